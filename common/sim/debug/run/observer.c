/** @file observer.c
 *  Starts the debugger before main(), and turns the executor's events into ticks. */
#include "sim/debug/run/run.h"

#include <fcntl.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "sim/debug/lab_test.h"
#include "sim/report/reporter.h"
#include "sim/runtime/call.h"
#include "sim/runtime/registry.h"
#include "sim/runtime/runtime.h"

/* SimSettings::on_finding has no argument that could carry it. */
static Debugger the_debugger;

static const Tick BETWEEN_LOOKS = (Tick)1 << 28;

static Tick earlier(Tick one, Tick other) {
    return one < other ? one : other;
}

Tick first_tick_of_goal(const Debugger *debugger) {
    const Session *session = debugger->session;
    const bool follows_lines =
        session->goal.kind != GOAL_CONTINUE && session->goal.kind < GOAL_ACCESS;
    if (debugger->mode == MODE_TRAVEL || debugger->mode == MODE_TRACE)
        return session->found.tick;
    if (debugger->mode == MODE_LIVE)
        return follows_lines ? 0 : END_OF_TIME;
    return follows_lines ? session->after : session->before;
}

/* Most ticks need no more than counting. The output comes back at Session::furthest. */
static void plan_quiet_ticks(Debugger *debugger) {
    ProbeClock *clock = &debugger->clock;
    if (clock->now >= debugger->next_look) {
        debugger->next_look = clock->now + BETWEEN_LOOKS;
        debugger->wants_checkpoint = replay_wants_checkpoint(debugger, false);
    }
    clock->quiet_until = earlier(first_tick_of_goal(debugger), debugger->next_look);
    if (clock->now < debugger->session->furthest)
        clock->quiet_until = earlier(clock->quiet_until, debugger->session->furthest);
    if (debugger->watched.reason || debugger->wants_checkpoint)
        clock->quiet_until = 0;
}

static void stop_at(Debugger *debugger, const Stop *stop) {
    fflush(NULL);
    debugger->mode = MODE_LIVE;
    stop_report(debugger, stop);
    commands_serve(debugger);
    stops_prepare(debugger);
}

static void search(Debugger *debugger) {
    Session *session = debugger->session;
    const Tick now = debugger->clock.now;
    Stop stop;
    const bool stops = now < session->before && stop_for_event(debugger, &stop);
    if (stops && now > session->after)
        session->found = stop;
    const bool is_first =
        debugger->mode == MODE_FIRST && now > session->after && (stops || debugger->event.ended);
    if (is_first || now + 1 >= session->before || session->interrupted)
        replay_leave();
}

static void run_live(Debugger *debugger) {
    Session *session = debugger->session;
    replay_advance(debugger);
    Stop stop;
    if (debugger->mode == MODE_TRAVEL && debugger->clock.now >= session->found.tick) {
        stop = session->found;
        stop_at(debugger, &stop);
    } else if (debugger->mode == MODE_LIVE && stop_for_event(debugger, &stop)) {
        stop_at(debugger, &stop);
    }
}

/* At the start of a line no write is waiting for its watchpoint, so a replay can begin there. */
static void tick(Debugger *debugger, Event event) {
    ProbeClock *clock = &debugger->clock;
    if (clock->now == 0 || (debugger->wants_checkpoint && event.place && event.place->starts_line))
        replay_add_checkpoint(debugger);
    clock->now = event.finding ? clock->now + 1 : probe_next_tick(clock->now);
    debugger->event = event;
    if (debugger->mode == MODE_TRACE)
        trace_event(debugger);
    else if (debugger->mode >= MODE_FIRST)
        search(debugger);
    else
        run_live(debugger);
    plan_quiet_ticks(debugger);
}

/* The checkers have heard of the event first. What they found is blamed on the same lanes. */
static void collect_findings(Debugger *debugger, const LaneGroup *group) {
    debugger->event.group = *group;
    findings_flush(debugger->sim->reporter);
    debugger->event.group.lanes = 0;
}

static void on_finding(const Finding *finding) {
    Debugger *debugger = &the_debugger;
    if (finding->severity == SEVERITY_WARNING) {
        fflush(stdout);
        fputs(finding->text, stderr);
        return;
    }
    const LaneGroup group = debugger->launch ? debugger->event.group : (LaneGroup){0};
    tick(debugger, (Event){group, .finding = finding});
}

static void forget_values(Frame *frame, uint32_t count) {
    if (!frame->kept && count)
        frame->kept = alloc_sparse(count * sizeof *frame->kept);
    for (uint32_t i = 0; i < count; i++)
        frame->kept[i].assigned = 0;
}

static void on_probe(void *state, Warp *warp, const Instr *instr) {
    if (instr->probe->kind == PROBE_ENTRY)
        forget_values(warp->frame, instr->probe->kept);
    else
        tick(state, (Event){{&warp->block->info, warp->index, warp->active, instr->site},
                            .place = (const Mark *)instr->probe});
}

static void on_access(void *state, const Access *access) {
    Debugger *debugger = state;
    const bool is_read = access->mode.kind == ACCESS_READ;
    debugger->last_access = access;
    collect_findings(debugger, &access->group);
    debugger->last_access = NULL;
    if ((is_read ? debugger->watches_reads : debugger->watches_writes) ||
        !probe_clock_passes(&debugger->clock))
        tick(debugger, (Event){access->group, .access = access});
    if (is_read || access->object->kind == OBJECT_SHARED)
        return;
    FOR_EACH_LANE (lane, access->is_contiguous ? lane_bit(0) : access->group.lanes)
        *page_write(debugger, access->object->address + access->offsets[lane]) =
            debugger->clock.now;
}

static void on_transfer(void *state, const Transfer *transfer) {
    Debugger *debugger = state;
    if (!transfer->is_write)
        debugger->last_read = *transfer;
    if (!transfer->is_write || !transfer->work || transfer->is_release)
        return;
    tick(debugger, (Event){.transfer = transfer});
    note_writes(debugger, transfer->object->address + transfer->offset, transfer->size,
                debugger->clock.now);
}

static void on_launch_begin(void *state, const LaunchInfo *launch) {
    Debugger *debugger = state;
    debugger->launch = (Launch *)((char *)launch - offsetof(Launch, info));
    debugger->kernel = launch->request->kernel;
    if (debugger->clock.now == 0 || replay_wants_checkpoint(debugger, true))
        replay_add_checkpoint(debugger);
    shortcuts_begin_launch(debugger);
}

static void on_launch_end(void *state, const LaunchInfo *launch) {
    Debugger *debugger = state;
    (void)launch;
    debugger->launch = NULL;
    debugger->clock.now = end_of_launch(debugger);
}

static void on_work_end(void *state, const Work *work) {
    const Work copy = *work;
    tick(state, (Event){.ended = &copy});
}

static void on_block_begin(void *state, const BlockInfo *block) {
    Debugger *debugger = state;
    const Tick start = start_of_block(debugger, block->index);
    debugger->next_look += start - debugger->clock.now;
    debugger->block_began[block->slot] = debugger->clock.now = start;
    if (debugger->mode != MODE_TRACE)
        return;
    const ThreadId traced = debugger->session->found.thread;
    debugger->watches_reads = debugger->launch->announces_instructions =
        traced.work == work_current(debugger->sim->work) && resident_block(debugger, traced.block);
    if (debugger->watches_reads && !debugger->trace.tracer)
        debugger->trace.tracer = tracer_create(debugger, traced);
}

static void on_fault(void *state, const Fault *fault) {
    collect_findings(state, &fault->group);
}

static void on_undefined_use(void *state, const LaneGroup *group, UseKind use,
                             const Origin *origin) {
    (void)use, (void)origin;
    collect_findings(state, group);
}

static void on_barrier(void *state, const BarrierEvent *barrier) {
    if (barrier->arrival_count)
        collect_findings(state, barrier->arrivals);
}

static void on_bad_matrix(void *state, const MatrixEvent *event) {
    collect_findings(state, &event->group);
}

static void on_bad_mask(void *state, const MaskEvent *event) {
    collect_findings(state, &event->group);
}

static void on_hang(void *state, const HangEvent *hang) {
    if (hang->running_count || hang->blocked_count)
        collect_findings(state, hang->running_count ? hang->running : hang->blocked);
}

/* This object is linked last, so the program's modules have been registered by now. */
__attribute__((constructor)) static void start_debugger(void) {
    const char *channel = getenv("CLINIC_DEBUG_CHANNEL");
    if (!channel)
        return;
    Debugger *debugger = &the_debugger;
    debugger->session = session_create((int)strtol(channel, NULL, 10));
    fcntl(debugger->session->channel, F_SETFD, FD_CLOEXEC);
    unsetenv("CLINIC_DEBUG_CHANNEL");
    runtime_lock();
    lifetime_start();
    registry_add_modules();
    debugger->sim = runtime.sim;
    debugger->sim->settings.on_finding = on_finding;
    debugger->sim->settings.host_threads = 1; /* Ctrl-C changes probes while a launch runs */
    debugger->checker_count = debugger->sim->events->observers.count;
    debugger->page_writes = alloc_sparse(PAGE_SLOTS * sizeof(Tick));
    lab_test_attach(debugger);
    debugger->map = source_map_read(debugger->sim, &debugger->clock);
    events_subscribe(debugger->sim->events,
                     (Observer){debugger, .on_probe = on_probe, .on_access = on_access,
                                .on_transfer = on_transfer, .on_launch_begin = on_launch_begin,
                                .on_launch_end = on_launch_end, .on_work_end = on_work_end,
                                .on_block_begin = on_block_begin, .on_fault = on_fault,
                                .on_undefined_use = on_undefined_use, .on_barrier = on_barrier,
                                .on_bad_matrix = on_bad_matrix, .on_bad_mask = on_bad_mask,
                                .on_hang = on_hang, .accepts_summaries = true});
    shortcuts_attach(debugger);
    runtime_unlock();
    replay_serve_first_process(debugger);
}
