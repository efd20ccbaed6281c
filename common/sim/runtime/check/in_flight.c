/** @file in_flight.c
 *  Gathers each piece of work's accesses to host-visible memory into a few spans. */
#include "sim/runtime/check/host_watch.h"

#include "sim/exec/events.h"
#include "sim/runtime/call.h"
#include "sim/runtime/queue.h"

enum {
    JOINING_GAP_BYTES = 4096, /* closer accesses share a page anyway */
    SPANS_PER_OBJECT = 8,     /* for one piece of work; beyond that, spans grow instead */
    MOST_SPANS = 2048         /* every call looks at each span, so the oldest are dropped */
};

typedef struct InFlight {
    LIST(Span) spans;   /* of earlier work, oldest first */
    LIST(Span) current; /* of the work that is running */
    Work running;
    bool signals_host;
} InFlight;

static uint64_t gap_between(const Span *span, uint64_t begin, uint64_t end) {
    return begin > span->end ? begin - span->end : span->begin > end ? span->begin - end : 0;
}

static void note(InFlight *flight, Object *object, uint64_t offset, uint64_t size, bool is_write) {
    uint64_t begin = object->address + offset, end = begin + size;
    Span *nearest = NULL;
    size_t count = 0;
    for (Span *span = flight->current.items;
         span && span < flight->current.items + flight->current.count; span++)
        if (span->object == object && span->is_write == is_write) {
            count++;
            if (!nearest || gap_between(span, begin, end) < gap_between(nearest, begin, end))
                nearest = span;
        }
    if (!nearest ||
        (count < SPANS_PER_OBJECT && gap_between(nearest, begin, end) >= JOINING_GAP_BYTES)) {
        LIST_PUSH(flight->current,
                  (Span){object, begin, end, flight->running.id, flight->running.stream, is_write});
        return;
    }
    nearest->begin = begin < nearest->begin ? begin : nearest->begin;
    nearest->end = end > nearest->end ? end : nearest->end;
}

static void on_access(void *state, const Access *access) {
    InFlight *flight = state;
    if (!object_is_host_visible(access->object))
        return;
    bool is_write = access->mode.kind != ACCESS_READ;
    flight->signals_host |=
        is_write && access->mode.is_volatile && access->object->kind != OBJECT_MANAGED;
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (int lane = 0; lane < WARP_SIZE; lane++)
        if (access->group.lanes >> lane & 1) {
            lowest = access->offsets[lane] < lowest ? access->offsets[lane] : lowest;
            highest = access->offsets[lane] > highest ? access->offsets[lane] : highest;
        }
    note(flight, access->object, lowest, (uint64_t)highest - lowest + access->mode.size, is_write);
}

static void on_summary(void *state, const Summary *summary) {
    FOR_EACH_FOOTPRINT (footprint, summary) {
        const uint64_t size = footprint->mode.size;
        if (object_is_host_visible(footprint->object))
            FOR_EACH_RANGE (first, end, footprint->elements, footprint->start / size,
                            footprint->end / size)
                note(state, footprint->object, first * size, (end - first) * size,
                     footprint->mode.kind != ACCESS_READ);
    }
}

static void on_transfer(void *state, const Transfer *transfer) {
    InFlight *flight = state;
    if (transfer->work && !flight->running.blocks_host && object_is_host_visible(transfer->object))
        note(flight, transfer->object, transfer->offset, transfer->size, transfer->is_write);
}

static void on_work_begin(void *state, const Work *work, WorkClock after) {
    InFlight *flight = state;
    (void)after;
    flight->running = *work;
    flight->signals_host = false;
}

static void remove_spans(InFlight *flight, bool (*is_unwanted)(const Span *, const Span *),
                         const Span *other) {
    size_t kept = 0;
    for (size_t i = 0; i < flight->spans.count; i++)
        if (!is_unwanted(&flight->spans.items[i], other))
            flight->spans.items[kept++] = flight->spans.items[i];
    flight->spans.count = kept;
}

/* A later span of the same stream stays in flight at least as long. */
static bool is_superseded(const Span *span, const Span *later) {
    return span->stream == later->stream && span->begin >= later->begin &&
           span->end <= later->end && span->is_write <= later->is_write;
}

static bool is_in_stream(const Span *span, const Span *other) {
    return span->stream == other->stream;
}

static bool is_too_old(const Span *span, const Span *oldest_kept) {
    return span->work < oldest_kept->work;
}

static bool has_landed(const Span *span, const Span *unused) {
    (void)unused;
    return span->object->is_freed ||
           span->work <= clock_get(&runtime.streams->host_clock, span->stream);
}

static bool conflicts(const Span *span, const Span *access) {
    return span_conflicts(span, access->begin, access->end, access->is_write);
}

static void on_work_end(void *state, const Work *work) {
    InFlight *flight = state;
    for (size_t i = 0; i < flight->current.count; i++) {
        remove_spans(flight, is_superseded, &flight->current.items[i]);
        LIST_PUSH(flight->spans, flight->current.items[i]);
    }
    flight->current.count = 0;
    /* A kernel that raises a volatile flag in pinned memory may be telling the host to go on. */
    if (flight->signals_host)
        remove_spans(flight, is_in_stream, &(Span){.stream = work->stream});
    if (flight->spans.count > MOST_SPANS) {
        simulator_note_limit(runtime.sim,
                             "more than 2,048 ranges of host memory are in use by work that the "
                             "host has not waited for; its accesses to the oldest are not checked");
        remove_spans(flight, is_too_old,
                     &(Span){.work = flight->spans.items[flight->spans.count - MOST_SPANS].work});
    }
}

void in_flight_attach(void) {
    events_subscribe(runtime.sim->events, (Observer){.state = RUNTIME_PART(in_flight),
                                                     .on_work_begin = on_work_begin,
                                                     .on_work_end = on_work_end,
                                                     .on_access = on_access,
                                                     .accepts_summaries = true,
                                                     .on_summary = on_summary,
                                                     .on_transfer = on_transfer});
}

const Span *in_flight_spans(size_t *count) {
    InFlight *flight = RUNTIME_PART(in_flight);
    remove_spans(flight, has_landed, NULL);
    *count = flight->spans.count;
    return flight->spans.items;
}

void in_flight_forget(uint64_t begin, uint64_t end, bool is_write) {
    InFlight *flight = RUNTIME_PART(in_flight);
    remove_spans(flight, conflicts, &(Span){.begin = begin, .end = end, .is_write = is_write});
}
