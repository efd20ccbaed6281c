/** @file timeline.c
 *  Work starts when the host has issued it, its predecessors have ended and its engine is free. */
#include "sim/runtime/timeline.h"

#include <string.h>

#include "sim/check/counting.h"

enum { BOOKINGS_KEPT = 64 };

typedef struct {
    uint64_t start_ns, end_ns;
} Interval;

typedef struct TimelineEntry {
    Interval time; /* until it is placed, both ends are when it was issued */
    uint32_t stream;
    bool is_untimed_launch;
    uint64_t all_end_ns; /* when all work up to it has ended, if a clock has it as all_until */
} Entry;

/* An engine's latest busy times, in order. Work that is held back is placed out of order, so
 * the gaps between them matter. */
typedef struct Bookings {
    Interval busy[BOOKINGS_KEPT];
    size_t count;
} Bookings;

static uint64_t later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static uint64_t end_of(Timeline *timeline, const Clock *clock, uint64_t earliest_ns) {
    const Entry *entries = timeline->entries.items;
    if (clock->all_until)
        earliest_ns = later(earliest_ns, entries[clock->all_until - 1].all_end_ns);
    FOR_EACH (time, clock->ahead)
        earliest_ns = later(earliest_ns, entries[time->latest - 1].time.end_ns);
    return earliest_ns;
}

void timeline_settle(Timeline *timeline, const Clock *issued) {
    timeline->entries.items[clock_newest(issued) - 1].all_end_ns = end_of(timeline, issued, 0);
}

static Interval book(Bookings *engine, uint64_t start_ns, uint64_t duration_ns) {
    Interval *busy = engine->busy;
    if (engine->count == BOOKINGS_KEPT) {
        busy[1].start_ns = busy[0].start_ns;
        memmove(busy, busy + 1, --engine->count * sizeof *busy);
    }
    size_t at = 0;
    for (; at < engine->count && busy[at].start_ns < start_ns + duration_ns; at++)
        start_ns = later(start_ns, busy[at].end_ns);
    memmove(busy + at + 1, busy + at, (engine->count++ - at) * sizeof *busy);
    return busy[at] = (Interval){start_ns, start_ns + duration_ns};
}

static void advance_host(Timeline *timeline, uint64_t to_ns) {
    timeline->totals->elapsed_ns += to_ns - timeline->host_ns;
    timeline->host_ns = to_ns;
}

/* Work that fills an earlier gap is left out, so the count is never too high. */
static void count_busy(Timeline *timeline, Interval time) {
    const uint64_t from_ns = later(time.start_ns, timeline->busy_until_ns);
    timeline->busy_until_ns = later(time.end_ns, timeline->busy_until_ns);
    timeline->totals->busy_ns += timeline->busy_until_ns - from_ns;
}

void timeline_count_call(Timeline *timeline) {
    advance_host(timeline, timeline->host_ns + TIME_PER_CALL_NS);
}

void timeline_issue(Timeline *timeline, const Work *work) {
    LIST_PUSH(timeline->entries,
              (Entry){{timeline->host_ns, timeline->host_ns}, work->stream, work->is_launch, 0});
}

void timeline_place(Timeline *timeline, WorkId id, const Clock *after, Engine engine,
                    uint64_t duration_ns) {
    Interval *time = &timeline->entries.items[id - 1].time;
    *time = book(LIST_AT(timeline->engines, engine), end_of(timeline, after, time->start_ns),
                 TIME_PER_WORK_NS + duration_ns);
    if (engine != ENGINE_COMPUTE || timeline->entries.items[id - 1].is_untimed_launch)
        count_busy(timeline, *time);
}

void timeline_wait(Timeline *timeline, const Clock *clock) {
    advance_host(timeline, end_of(timeline, clock, timeline->host_ns));
}

void timeline_mark(Timeline *timeline, Moment *moment, const Clock *after) {
    clock_release(&moment->after);
    clock_join(&moment->after, after);
    moment->last_issued = timeline->entries.count;
    moment->host_ns = timeline->host_ns;
}

int64_t timeline_measure(Timeline *timeline, const Moment *start, const Moment *end) {
    uint64_t start_ns = end_of(timeline, &start->after, start->host_ns);
    for (WorkId id = start->last_issued + 1; id <= end->last_issued; id++) {
        Entry *entry = &timeline->entries.items[id - 1];
        if (entry->is_untimed_launch && entry->time.start_ns >= start_ns &&
            id <= clock_get(&end->after, entry->stream)) {
            entry->is_untimed_launch = false;
            timeline->totals->timed_launches++;
        }
    }
    return (int64_t)(end_of(timeline, &end->after, end->host_ns) - start_ns);
}
