/** @file host_array.h
 *  How large one of the host's own arrays can be. Host code is not instrumented, so this is only
 *  an upper bound, but a certain one. */
#ifndef SIM_RUNTIME_CHECK_HOST_ARRAY_H
#define SIM_RUNTIME_CHECK_HOST_ARRAY_H

#include <stdint.h>

/** The most bytes that can belong to an array, and where it lives. */
typedef struct {
    uint64_t bytes;    /**< UINT64_MAX if nothing is known. */
    const char *owner; /**< Such as "its block from malloc or new". */
} HostRoom;

/** The room from @p address on. It is looked for only as far as @p needed bytes reach. */
HostRoom host_array_room(uint64_t address, uint64_t needed);

#endif
