/** @file async.h
 *  cp.async and mbarrier. The decoder turns a copy into a load, and a store that has
 *  AccessMode::is_async. That store stays in flight until its thread waits for it, or until some
 *  thread sees the end of the mbarrier phase that it was tied to. With checks off, its bytes
 *  arrive only then, so that a read which comes too early finds the old ones. */
#ifndef SIM_EXEC_ASYNC_H
#define SIM_EXEC_ASYNC_H

#include "sim/exec/machine.h"

/** The variants of OP_COPY_GROUP. */
typedef enum {
    COPIES_COMMIT, /**< Closes each thread's open group. */
    COPIES_WAIT    /**< Waits for all but as many of the newest groups as its displacement. */
} CopyGroupKind;

/** The variants of OP_MBARRIER. Sources: the address, then a count or a phase. */
typedef enum {
    MBARRIER_ARRIVE,      /**< Gives the state before the arrival. */
    MBARRIER_ARRIVE_DROP, /**< Later phases also expect that many fewer. */
    MBARRIER_TIE_COPIES,  /**< The phase cannot end before the thread's copies so far. */
    MBARRIER_TEST,        /**< Gives whether the phase of that parity has ended. */
    MBARRIER_INVALIDATE   /**< Changes nothing. */
} MbarrierKind;

/** An mbarrier is the arrivals that its phase still needs, then from these bits on the arrivals
 *  that each phase needs, and the number of the phase. */
enum { MBARRIER_EXPECTED_SHIFT = 20, MBARRIER_PHASE_SHIFT = 40 };

/** Adds the store @p access to the copies that @p warp has in flight. */
void copies_issue(Warp *warp, const Access *access);

/** Ties the copies that @p lanes have in flight to @p phase of the mbarrier at @p barrier. */
void copies_tie(Warp *warp, LaneMask lanes, const void *barrier, uint32_t phase);

/** Ends the copies of the whole block that are tied to a phase of @p barrier before @p phase. */
void copies_land_tied(Warp *warp, const void *barrier, uint32_t phase);

Handler run_copy_group; /**< OP_COPY_GROUP. */
Handler run_mbarrier;   /**< OP_MBARRIER. */

#endif
