/** @file stops.c
 *  Decides, at each tick, whether a goal, a breakpoint, a watchpoint or a finding stops the run.
 *  Going forwards and searching backwards ask the same question. */
#include "sim/debug/run/run.h"

#include <stdlib.h>
#include <string.h>

#include "base/str.h"
#include "sim/check/naming.h"
#include "sim/exec/memory/addresses.h"

static Warp *warp_of(const LaneGroup *group) {
    return &((Block *)group->block)->warps[group->warp];
}

static Stop stop_in(const Debugger *debugger, StopReason reason, int lane) {
    const LaneGroup *group = &debugger->event.group;
    Stop stop = {reason, debugger->clock.now, .block_began = debugger->clock.now - 1};
    if (group->lanes) {
        stop.thread =
            thread_in(debugger, group, lane < 0 ? first_lane(group->lanes) : (unsigned)lane);
        stop.block_began = debugger->block_began[group->block->slot];
    }
    return stop;
}

/** The bytes between @p element and a range: 0 if they overlap, 1 if they touch. */
static uint64_t distance_to(const Element *element, uint64_t address, uint64_t size) {
    if (address >= element->address + element->size)
        return address - element->address - element->size + 1;
    return element->address >= address + size ? element->address - address - size + 1 : 0;
}

static bool can_reach(const Debugger *debugger, const Access *access, const Element *element) {
    return object_contains(access->object, element->address, 1) &&
           (!address_is_shared(element->address) ||
            (element->owner.work == work_current(debugger->sim->work) &&
             element->owner.block == access->group.block->index));
}

static uint64_t address_of_lane(const Access *access, unsigned lane) {
    return access->object->address + access->offsets[lane];
}

LaneMask lanes_touching(const Debugger *debugger, const Access *access, const Element *element) {
    LaneMask lanes = 0;
    FOR_EACH_LANE (lane, can_reach(debugger, access, element) ? access->group.lanes : 0)
        if (distance_to(element, address_of_lane(access, lane), access->mode.size) == 0)
            lanes |= lane_bit(lane);
    return lanes;
}

/** @return Where the event first writes in @p element, or 0; @p lane gets who writes there. */
static uint64_t written_address(const Debugger *debugger, const Element *element, int *lane) {
    const Event *event = &debugger->event;
    uint64_t start = 0;
    const LaneMask lanes = event->access && event->access->mode.kind != ACCESS_READ
                               ? lanes_touching(debugger, event->access, element)
                               : 0;
    *lane = lanes ? (int)first_lane(lanes) : -1;
    if (lanes)
        start = address_of_lane(event->access, *lane);
    if (event->transfer) {
        start = event->transfer->object->address + event->transfer->offset;
        start = distance_to(element, start, event->transfer->size) ? 0 : start;
    }
    return start && start < element->address ? element->address : start;
}

static void describe_written(Debugger *debugger, char *text) {
    const Datum datum = {debugger->written.type, true, .bits = debugger->written.address};
    AUTO_FREE char *value =
        datum_text(debugger, datum, view_of_thread(debugger, debugger->watched.thread, 0), 0);
    snprintf(text, SHORT_TEXT, "%s", value);
}

/* An access is announced before it is made, so its watchpoint stops at the next tick. */
static void watch_write(Debugger *debugger, const Point *point) {
    int lane;
    const Element *whole = &point->element;
    const uint64_t address = written_address(debugger, whole, &lane);
    if (!address)
        return;
    const DebugType *type = debug_type_element(whole->type);
    const uint64_t offset = (address - whole->address) / type->size * type->size;
    debugger->written = (Element){whole->address + offset, .type = type};
    debugger->watched = stop_in(debugger, STOP_WATCHPOINT, lane);
    debugger->watched.point = point->number;
    snprintf(debugger->watched.what, SHORT_TEXT, "%.200s%.30s", whole->name,
             type == whole->type ? ""
                                 : debug_spell_part(&debugger->sim->arena, whole->type, false,
                                                    (int64_t)offset, (uint32_t)type->size));
    describe_written(debugger, debugger->watched.before);
}

static Stop stop_after_write(Debugger *debugger) {
    describe_written(debugger, debugger->watched.after);
    Stop stop = debugger->watched;
    stop.tick = debugger->clock.now;
    debugger->watched.reason = STOP_NONE;
    return stop;
}

static bool is_at(const Point *point, const Mark *place) {
    if (point->kind > POINT_TEMPORARY || !place->is_first_of_line)
        return false;
    if (point->function)
        return place->is_first_of_body && str_equal(place->scope->owner->name, point->function);
    return same_line(place->line, point->line);
}

void stops_prepare(Debugger *debugger) {
    const Session *session = debugger->session;
    const GoalKind goal = session->goal.kind;
    const bool searches = debugger->mode == MODE_FIRST || debugger->mode == MODE_LAST;
    const bool has_points = goal <= GOAL_UNTIL && (searches || debugger->mode == MODE_LIVE);
    const Point *end = session->points + (has_points ? session->point_count : 0);
    debugger->watches_reads = searches && goal == GOAL_ACCESS;
    debugger->watches_writes = searches && goal >= GOAL_ACCESS;
    debugger->clock.quiet_until = 0;
    FOR_EACH (place, debugger->map.lines)
        (*place)->probe.is_watched = false;
    for (const Point *point = session->points; point < end; point++) {
        debugger->watches_writes |= point->kind == POINT_WATCH;
        FOR_EACH (place, debugger->map.lines)
            (*place)->probe.is_watched |= is_at(point, *place);
    }
}

/* As in cuda-gdb, a condition picks the lowest lane. Otherwise the focus stays if it can, in a
 * later launch too. */
static bool stops_at_breakpoint(Debugger *debugger, const Point *point, LaneMask lanes,
                                Stop *stop) {
    const Event *event = &debugger->event;
    jmp_buf on_failure;
    debugger->on_failure = &on_failure;
    if (setjmp(on_failure)) {
        *stop = stop_in(debugger, STOP_BREAKPOINT, -1);
        stop->point = point->number;
        memcpy(stop->what, debugger->failure, sizeof stop->what);
        return true;
    }
    Warp *warp = warp_of(&event->group);
    const View view = {
        warp, 0, warp->frame, event->place->scope, event->place->line, event->place->statement};
    ThreadId focus = debugger->session->stop.thread;
    focus.work = work_current(debugger->sim->work);
    const LaneMask hit = point->expression
                             ? expression_true_lanes(debugger, point->expression, view, lanes)
                             : lanes_of_thread(debugger, &event->group, focus) ?: lanes;
    if (!hit)
        return false;
    *stop = stop_in(debugger, STOP_BREAKPOINT, (int)first_lane(hit));
    stop->point = point->number;
    return true;
}

/* As in gdb, landing in the middle of a line makes that the line to step out of. */
static bool ends_step(Goal *from, const Mark *place, unsigned depth) {
    const bool has_moved = depth != from->depth || !same_line(place->line, from->line);
    if (!place->starts_line && depth <= from->depth) {
        from->depth = depth;
        from->line = place->line;
    }
    return place->starts_line && has_moved;
}

static bool is_goal_of_thread(Debugger *debugger, Goal *goal, const Mark *place, unsigned depth) {
    if (goal->kind == GOAL_THREAD)
        return place->starts_line && same_line(place->line, goal->line);
    if (goal->kind != GOAL_STEP && depth > goal->depth)
        return false;
    if (goal->kind == GOAL_FINISH || (goal->kind == GOAL_UNTIL && depth < goal->depth))
        return depth < goal->depth;
    if (goal->kind == GOAL_UNTIL)
        return place->starts_line && same_line(place->line, goal->line);
    if (depth == goal->depth && place->statement < goal->past)
        return false;
    if (!debugger->session->is_backward)
        return ends_step(goal, place, depth);
    const bool is_new_line = ends_step(&debugger->last_line, place, depth);
    if (is_new_line)
        debugger->last_line = (Goal){.depth = depth, .line = place->line};
    return is_new_line;
}

/* A step whose thread has exited ends at whatever comes next. */
static Stop stop_at_line(Debugger *debugger, Goal *goal) {
    const Event *event = &debugger->event;
    const bool is_backward = debugger->session->is_backward;
    const LaneMask own = lanes_of_thread(debugger, &event->group, goal->thread);
    if (event->place && own) {
        const unsigned depth = view_depth(view_of_lane(warp_of(&event->group), first_lane(own)));
        const bool is_goal = is_goal_of_thread(debugger, goal, event->place, depth);
        return stop_in(debugger, is_goal ? STOP_GOAL : STOP_NONE, (int)first_lane(own));
    }
    if (goal->kind == GOAL_THREAD || (is_backward && goal->thread.work))
        return (Stop){0};
    const bool takes_any = goal->kind <= GOAL_NEXT && event->place && event->place->starts_line &&
                           !path_of_thread(debugger, goal->thread);
    return stop_in(debugger,
                   takes_any || (event->ended && event->ended->is_launch) ? STOP_GOAL : STOP_NONE,
                   -1);
}

static void note_near_miss(Debugger *debugger, const Access *access, const Element *element) {
    Session *session = debugger->session;
    FOR_EACH_LANE (lane, can_reach(debugger, access, element) ? access->group.lanes : 0) {
        const uint64_t distance =
            distance_to(element, address_of_lane(access, lane), access->mode.size);
        if (distance < session->nearest_distance) {
            session->nearest_distance = distance;
            session->nearest = stop_in(debugger, STOP_GOAL, (int)lane);
        }
    }
}

static Stop stop_at_element(Debugger *debugger, const Goal *goal) {
    const Access *access = debugger->event.access;
    int lane = -1;
    if (goal->kind == GOAL_WRITE) {
        if (written_address(debugger, &goal->element, &lane))
            return stop_in(debugger, STOP_GOAL, lane);
        if (access && access->mode.kind != ACCESS_READ)
            note_near_miss(debugger, access, &goal->element);
    } else if (access && (access->mode.kind != ACCESS_READ || !goal->must_write)) {
        const LaneMask own = lanes_of_thread(debugger, &access->group, goal->thread) &
                             lanes_touching(debugger, access, &goal->element);
        lane = own ? (int)first_lane(own) : -1;
    }
    return stop_in(debugger, lane >= 0 ? STOP_GOAL : STOP_NONE, lane);
}

/* A race names one of the lanes, which need not be the first. */
static int lane_at_fault(const Debugger *debugger, const Finding *finding) {
    const LaneGroup *group = &debugger->event.group;
    FOR_EACH_LANE (lane, race_of(finding) ? group->lanes : 0)
        if (str_equal(race_of(finding)->later.thread,
                      position_text(debugger->sim, debugger->launch->info.request->block,
                                    group->warp * WARP_SIZE + lane)))
            return (int)lane;
    return -1;
}

const RaceDetail *race_of(const Finding *finding) {
    const bool is_race =
        finding && (finding->kind == FINDING_SHARED_RACE || finding->kind == FINDING_GLOBAL_RACE ||
                    finding->kind == FINDING_SAME_VALUE_RACE);
    return is_race ? finding->detail.race : NULL;
}

/* While one thread is stepped, the others run too, but do not stop at breakpoints. */
static bool stops_at_points(Debugger *debugger, const Goal *goal, Stop *stop) {
    Session *session = debugger->session;
    const Event *event = &debugger->event;
    const LaneMask lanes = goal->kind == GOAL_CONTINUE
                               ? event->group.lanes
                               : lanes_of_thread(debugger, &event->group, goal->thread);
    bool stops = debugger->watched.reason;
    if (stops)
        *stop = stop_after_write(debugger);
    for (const Point *point = session->points; point < session->points + session->point_count;
         point++)
        if (point->kind == POINT_WATCH && !debugger->watched.reason)
            watch_write(debugger, point);
        else if (!stops && lanes && event->place && is_at(point, event->place))
            stops = stops_at_breakpoint(debugger, point, lanes, stop);
    return stops;
}

bool stop_for_event(Debugger *debugger, Stop *stop) {
    Goal *goal = &debugger->session->goal;
    const Event *event = &debugger->event;
    if (goal->kind <= GOAL_UNTIL && event->finding)
        *stop = stop_in(debugger, STOP_FINDING, lane_at_fault(debugger, event->finding));
    else if (goal->kind <= GOAL_UNTIL && stops_at_points(debugger, goal, stop))
        return true;
    else if (debugger->session->interrupted && debugger->mode == MODE_LIVE)
        *stop = stop_in(debugger, STOP_INTERRUPT, -1);
    else if (goal->kind >= GOAL_ACCESS && (event->access || event->transfer))
        *stop = stop_at_element(debugger, goal);
    else if (goal->kind != GOAL_CONTINUE && goal->kind < GOAL_ACCESS)
        *stop = stop_at_line(debugger, goal);
    else
        return false;
    return stop->reason != STOP_NONE;
}
