/** @file summaries.h
 *  The footprints of launches that were announced as a whole. Such a launch has no race of its own
 *  and follows all earlier work, so its accesses matter only if later work fails to follow it. That
 *  is rare, so they wait here, and enter the history only when it is about to be used. */
#ifndef SIM_CHECK_RACE_SUMMARIES_H
#define SIM_CHECK_RACE_SUMMARIES_H

#include "sim/check/race/history.h"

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
