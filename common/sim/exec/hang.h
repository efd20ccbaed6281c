/** @file hang.h
 *  Notices a launch that will never end. The schedule is deterministic, so if every path has had
 *  a turn and the whole state is as it was before, that is proof. A loop that counts as it spins
 *  never repeats, and is stopped by a budget instead. */
#ifndef SIM_EXEC_HANG_H
#define SIM_EXEC_HANG_H

#include "sim/exec/machine.h"

/** What has been seen of one launch; it starts zeroed. */
typedef struct {
    uint64_t progress;        /**< Launch::progress when it last changed. */
    uint64_t progressed_at;   /**< The effort spent by then. */
    uint64_t instructions;    /**< The instructions run by then. */
    uint64_t polls;           /**< The polls made by then. */
    uint64_t blocks_finished; /**< So far. */
    uint64_t finished_at;     /**< The effort spent when the last of them ended. */
    uint64_t idle_rounds;     /**< Rounds since the last progress. */
    uint64_t kept_state;      /**< The hash of the state after one of those. */
} HangWatch;

/** Looks at @p launch after a round, and ends it with an announcement if it hangs.
 *  @p all_had_turns says that every path that could run did. */
void hang_check(HangWatch *watch, Launch *launch, bool all_had_turns);

#endif
