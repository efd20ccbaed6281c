/** @file copies.h
 *  The words of shared memory that a cp.async is still writing. Until a copy is known to be over,
 *  every other access to them is a race: no barrier helps, and neither does being the same thread.
 *  Its start and its end are ordinary writes to the rest of the checker. */
#ifndef SIM_CHECK_RACE_COPIES_H
#define SIM_CHECK_RACE_COPIES_H

#include "sim/check/race/order.h"

/** The copies in flight in one block slot. A zeroed one has none. */
typedef struct {
    struct Copier *words; /**< Who is writing each word of its shared memory. */
    uint32_t count;       /**< How many are being written. */
} Copies;

/** Reports the lanes of @p access, to shared memory, that meet a copy; and notes it if it is one.
 */
void copies_check(Copies *copies, Order *order, const Access *access, Role role);

/** Notes that the copy @p store is over. */
void copies_end(Copies *copies, const Access *store);

/** Forgets the copies of a block that has ended, and frees what @p copies holds. */
void copies_clear(Copies *copies);

#endif
