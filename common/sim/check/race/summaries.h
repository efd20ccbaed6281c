/** @file summaries.h
 *  The footprints of launches that were announced as a whole. Such a launch has no race of its own
 *  and follows every earlier access to its words, so it matters only if later work fails to follow
 *  it. That is rare, so footprints wait, and enter a shadow only when that is about to be used. */
#ifndef SIM_CHECK_RACE_SUMMARIES_H
#define SIM_CHECK_RACE_SUMMARIES_H

#include "sim/check/race/history.h"

/** Whether @p after names all the work that has touched a word of @p summary. */
bool summaries_follow_history(History *history, const Summary *summary, WorkClock after);

/** Adds the footprints of the running launch. */
void summaries_add(History *history, const Summary *summary);

/** Moves the footprints of @p object, or all if that is NULL, into the shadows. */
void summaries_record(History *history, const Object *object);

/** Must come before any other use of the shadow of @p object. */
static inline void summaries_catch_up(History *history, const Object *object) {
    if (history->footprints.count && *LIST_AT(history->footprints_of, object->index))
        summaries_record(history, object);
}

/** Drops the footprints of @p object. */
void summaries_forget(History *history, const Object *object);

#endif
