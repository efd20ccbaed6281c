/** @file clock.h
 *  Vector clocks that own their storage. A stream, an event and the host each have one, which
 *  names the work that has certainly finished at that point. A zeroed Clock names none. */
#ifndef SIM_RUNTIME_CLOCK_H
#define SIM_RUNTIME_CLOCK_H

#include "sim/exec/work.h"

/** For each stream, by its number, the last of its work that has finished. */
typedef struct {
    WorkId *latest;        /**< 0 where there is none. */
    uint32_t stream_count; /**< Length of latest. */
} Clock;

/** The last finished work of @p stream, or 0. */
static inline WorkId clock_get(const Clock *clock, uint32_t stream) {
    return stream < clock->stream_count ? clock->latest[stream] : 0;
}

/** @p clock as the executor takes it; valid until it changes. */
static inline WorkClock clock_view(const Clock *clock) {
    return (WorkClock){clock->latest, clock->stream_count};
}

/** Adds the work @p id of @p stream, and so all of that stream before it. */
void clock_include(Clock *clock, uint32_t stream, WorkId id);

/** Adds all that @p other names. */
void clock_join(Clock *clock, const Clock *other);

/** Whether @p clock names all that @p other does. */
bool clock_covers(const Clock *clock, const Clock *other);

/** Frees the storage and leaves the clock empty. */
void clock_release(Clock *clock);

#endif
