/** @file shared.h
 *  The shared memory of a resident block. */
#ifndef SIM_EXEC_SHARED_H
#define SIM_EXEC_SHARED_H

#include "sim/exec/machine.h"

/** The shared memory of one block slot. */
enum { SHARED_SLOT_BYTES = MOST_SHARED_BYTES_PER_MULTIPROCESSOR + 256 };

/** Gives a block that starts its variables: undefined, but holding whatever its slot last held. */
void shared_prepare(Block *block, const Launch *launch);

/** Ends the variables that a slot had for the launch that is over. */
void shared_release(Simulator *sim, Block *block);

/** The variable of @p block that is nearest to a shared address; NULL if it has none. */
Object *shared_find(const Block *block, uint64_t address);

/** The bytes that hardware has at @p offset from the start of @p object, or NULL. */
uint8_t *shared_bytes_beside(const Block *block, const Object *object, int64_t offset,
                             uint32_t size);

#endif
