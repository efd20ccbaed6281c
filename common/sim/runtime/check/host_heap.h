/** @file host_heap.h
 *  The size of an array from the host's malloc() or new, where that can be known for certain. */
#ifndef SIM_RUNTIME_CHECK_HOST_HEAP_H
#define SIM_RUNTIME_CHECK_HOST_HEAP_H

#include <stdint.h>

/** The room in the heap block that starts at @p address, if that is less than @p needed bytes.
 *  The room is a little more than was asked for, because malloc() rounds up.
 *  @return 0 if there is enough, or no block is known to start there. */
uint64_t host_heap_room_if_short(uint64_t address, uint64_t needed);

#endif
