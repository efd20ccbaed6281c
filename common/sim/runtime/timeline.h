/** @file timeline.h
 *  The model of time behind cudaEventElapsedTime. It depends only on what the program did, never
 *  on a real clock, so it repeats exactly. Times are in nanoseconds from the program's start. */
#ifndef SIM_RUNTIME_TIMELINE_H
#define SIM_RUNTIME_TIMELINE_H

#include "sim/runtime/clock.h"

/** The speeds of the modeled device. */
enum {
    TIME_PER_CALL_NS = 1000, /**< What any API call costs the host. */
    TIME_PER_WORK_NS = 2000, /**< What a launch, a copy or a fill costs before it begins. */
    INSTRUCTIONS_PER_NS = 16,
    BANK_CONFLICTS_PER_NS = 4,
    DEVICE_BYTES_PER_NS = 64,
    PINNED_BYTES_PER_NS = 12,
    PAGEABLE_BYTES_PER_NS = 6
};

/** The parts of the device that work at the same time. Each does one thing at a time. */
typedef enum { ENGINE_COMPUTE, ENGINE_TO_DEVICE, ENGINE_TO_HOST, ENGINE_COUNT } Engine;

/** A point in the program, as an event records it. */
typedef struct {
    Clock after;        /**< The work that it follows. */
    WorkId last_issued; /**< The newest work of any stream when the host got there. */
    uint64_t host_ns;   /**< When the host got there. */
} Moment;

/** The model's state. */
typedef struct {
    Counters *totals;                   /**< Gets the counters of time. */
    LIST(struct TimelineEntry) entries; /**< Work 1 is the first. */
    LIST(struct Bookings) engines;      /**< By Engine. */
    uint64_t host_ns;                   /**< How far the host has got. */
    uint64_t busy_until_ns;             /**< The end of what busy_ns has counted. */
} Timeline;

/** Lets clocks name all the work that is @p issued, which has been placed, by its newest. */
void timeline_settle(Timeline *timeline, const Clock *issued);

/** Advances the host by the cost of one call. */
void timeline_count_call(Timeline *timeline);

/** Notes that the host issues @p work now. Its id is the next in order. */
void timeline_issue(Timeline *timeline, const Work *work);

/** Places the work @p id, once its duration is known, after @p after and where @p engine is
 *  free. */
void timeline_place(Timeline *timeline, WorkId id, const Clock *after, Engine engine,
                    uint64_t duration_ns);

/** Advances the host to the end of the work in @p clock, which has been placed. */
void timeline_wait(Timeline *timeline, const Clock *clock);

/** Makes @p moment the present point of the host, following @p after. */
void timeline_mark(Timeline *timeline, Moment *moment, const Clock *after);

/** The time from @p start to @p end, whose work has been placed. The launches that lie between
 *  them are counted as timed. */
int64_t timeline_measure(Timeline *timeline, const Moment *start, const Moment *end);

#endif
