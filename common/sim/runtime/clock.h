/** @file clock.h
 *  Vector clocks that own their storage. A stream, an event and the host each have one, which
 *  names the work that has certainly finished at that point. A zeroed Clock names none. */
#ifndef SIM_RUNTIME_CLOCK_H
#define SIM_RUNTIME_CLOCK_H

#include "sim/exec/work.h"

/** A WorkClock that owns its list. */
typedef struct {
    LIST(StreamTime) ahead; /**< See WorkClock::ahead. */
    WorkId all_until;       /**< See WorkClock::all_until. */
} Clock;

/** @p clock as the executor takes it; valid until it changes. */
static inline WorkClock clock_view(const Clock *clock) {
    return (WorkClock){clock->ahead.items, clock->ahead.count, clock->all_until};
}

/** The work of @p stream has finished up to this id. */
static inline WorkId clock_get(const Clock *clock, uint32_t stream) {
    return work_clock_get(clock_view(clock), stream);
}

/** The newest work that @p clock names, or 0. */
WorkId clock_newest(const Clock *clock);

/** Adds the work @p id, and that of every stream before it. Every clock that is known to be
 *  later than this one must be joined with it, or clock_covers() would not see that. */
void clock_include_all(Clock *clock, WorkId id);

/** Adds the work @p id of @p stream, and so all of that stream before it. */
void clock_include(Clock *clock, uint32_t stream, WorkId id);

/** Adds all that @p other names. */
void clock_join(Clock *clock, const Clock *other);

/** Whether @p clock names all that @p other does. */
bool clock_covers(const Clock *clock, const Clock *other);

/** Frees the storage and leaves the clock empty. */
void clock_release(Clock *clock);

#endif
