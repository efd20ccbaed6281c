/** @file shortcuts.c
 *  Leaves a launch with nothing to stop at to sim/lockstep, which is several times faster. That
 *  gives up by itself at a breakpoint. The blocks of a launch that it keeps are independent, so
 *  `origin` then needs to replay only the one that wrote the element. */
#include "sim/debug/run/run.h"

#include "sim/exec/memory/addresses.h"
#include "sim/lockstep/lockstep.h"

static bool seeks_write(const Debugger *debugger) {
    return debugger->mode > MODE_TRAVEL && debugger->session->goal.kind == GOAL_WRITE;
}

static bool runs_slice(const Debugger *debugger) {
    return seeks_write(debugger) &&
           debugger->session->slice.work == work_current(debugger->sim->work);
}

void shortcuts_begin_launch(Debugger *debugger) {
    debugger->writers = (Slice){.work = work_current(debugger->sim->work)};
    debugger->is_in_lockstep = false;
    if (runs_slice(debugger))
        debugger->launch->blocks_started = debugger->session->slice.first;
}

/** With @p is_any false, only atomics count. */
static bool may_write(const Debugger *debugger, const Summary *summary, const Element *element,
                      bool is_any) {
    FOR_EACH_FOOTPRINT (write, summary)
        if ((is_any ? write->mode.kind != ACCESS_READ : write->mode.kind == ACCESS_ATOMIC) &&
            object_contains(write->object, element->address, 1))
            return true;
    return address_is_shared(element->address) &&
           element->owner.work == work_current(debugger->sim->work);
}

/* Only the first byte of an element is followed in lockstep, so it must be a single value. */
static bool has_watched_write(const Debugger *debugger, const Summary *summary) {
    const Session *session = debugger->session;
    const Element *sought = &session->goal.element;
    if (seeks_write(debugger))
        return may_write(debugger, summary, sought,
                         session->wants_nearest ||
                             (sought->type && sought->type->kind > TYPE_POINTER));
    for (const Point *point = session->points; point < session->points + session->point_count;
         point++)
        if (point->kind == POINT_WATCH && may_write(debugger, summary, &point->element, true))
            return true;
    return false;
}

static void on_review(void *state, const Summary *summary, bool *needs_details) {
    Debugger *debugger = state;
    const Session *session = debugger->session;
    const Tick now = debugger->clock.now, end = end_of_launch(debugger);
    *needs_details |= first_tick_of_goal(debugger) <= end || debugger->watches_reads ||
                      debugger->watched.reason || session->interrupted || runs_slice(debugger) ||
                      (now < session->furthest && session->furthest <= end) ||
                      (debugger->watches_writes && has_watched_write(debugger, summary));
    debugger->is_in_lockstep = true;
}

static void on_block_begin(void *state, const BlockInfo *block) {
    (void)block;
    ((Debugger *)state)->is_in_lockstep = false;
}

/* After Ctrl-C, lockstep must give up wherever it is. */
static void on_progress(void *state, uint64_t blocks_done, bool *stops) {
    Debugger *debugger = state;
    Slice *writers = &debugger->writers;
    (void)stops;
    if (debugger->session->interrupted)
        FOR_EACH (place, debugger->map.lines)
            (*place)->probe.is_watched = true;
    if (!debugger->is_in_lockstep || !debugger->watches_writes || !seeks_write(debugger))
        return;
    if (!lockstep_has_stored(debugger->launch, debugger->session->goal.element.address))
        *writers = (Slice){writers->work, .first = (uint32_t)blocks_done};
    else if (!writers->end)
        writers->end = start_of_block(debugger, blocks_done);
}

void note_writes(const Debugger *debugger, uint64_t address, uint64_t size, Tick tick) {
    for (uint64_t at = 0; at < size; at += PAGE_BYTES)
        *page_write(debugger, address + at) = tick;
}

static void on_summary(void *state, const Summary *summary) {
    Debugger *debugger = state;
    FOR_EACH_FOOTPRINT (write, summary)
        if (write->mode.kind != ACCESS_READ)
            note_writes(debugger, write->object->address + write->start, write->end - write->start,
                        end_of_launch(debugger));
    if (!debugger->writers.end)
        return;
    debugger->session->found = (Stop){STOP_GOAL, .tick = end_of_launch(debugger)};
    debugger->session->found_in = debugger->writers;
}

void shortcuts_attach(Debugger *debugger) {
    events_subscribe(debugger->sim->events,
                     (Observer){debugger, .on_block_begin = on_block_begin, .on_review = on_review,
                                .on_progress = on_progress, .on_summary = on_summary});
}
