/** @file summaries.h
 *  The footprints of launches that were announced as a whole. Such a launch has no race of its own
 *  and follows all earlier work, so its accesses matter only if later work fails to follow it. That
 *  is rare, so they wait here, and enter the history only when it is about to be used. */
#ifndef SIM_CHECK_RACE_SUMMARIES_H
#define SIM_CHECK_RACE_SUMMARIES_H

#include "sim/check/race/history.h"

/** The footprints that wait. A zeroed one has none. */
typedef struct {
    LIST(struct WaitingFootprint) waiting; /**< Oldest first. Free the items at the end. */
    size_t bytes;                          /**< What their bitmaps take. */
} Summaries;

/** Adds the footprints of the running launch. */
void summaries_add(Summaries *summaries, History *history, const Summary *summary);

/** Moves the footprints of @p object, or all if that is NULL, to @p history.
 *  @return whether there were any. */
bool summaries_record(Summaries *summaries, History *history, const Object *object);

/** Drops the footprints of @p object. */
void summaries_forget(Summaries *summaries, const Object *object);

#endif
