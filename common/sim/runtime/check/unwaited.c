/** @file unwaited.c
 *  lost-output and unwaited-timing: the host goes on as if work had finished. Both are judged when
 *  the program ends, because a later wait may show that it knew what it was doing. */
#include <pthread.h>
#include <string.h>

#include "sim/exec/events.h"
#include "sim/runtime/check/checks.h"

/* An interval that ended while its work was still running. */
typedef struct {
    Site start, stop; /* start is 0 for an interval between events */
    WorkId work;
    bool is_confirmed; /* a blocking copy came before the next time was taken */
    bool is_beside;    /* the events are in another stream than the work */
    bool is_excused;
} Timing;

typedef struct {
    WorkId launch;
    Site site;
} Print;

typedef struct {
    Site site;
    pthread_t thread;
    WorkId newest_work;
} ClockRead;

/* The site of a read before the simulator, which keeps the sites, has started. */
#define BEFORE_CUDA UINT32_MAX

typedef struct Unwaited {
    LIST(Print) last_prints; /* by stream */
    LIST(Timing) timings;    /* the latest for each pair of sites */
    ClockRead last_read;
} Unwaited;

static bool has_finished(WorkId id) {
    return work_precedes(runtime.sim->work, id, clock_view(&runtime.streams->host_clock));
}

static void note_print(void *state, const LaneGroup *group) {
    Unwaited *unwaited = state;
    const Work *launch = work_get(runtime.sim->work, work_current(runtime.sim->work));
    const uint32_t stream = launch->stream;
    *LIST_AT(unwaited->last_prints, stream) = (Print){launch->id, group->site};
}

static void remember(Timing timing) {
    FOR_EACH (known, runtime.unwaited->timings)
        if (known->start == timing.start && known->stop == timing.stop) {
            *known = known->is_confirmed && !known->is_excused ? *known : timing;
            return;
        }
    LIST_PUSH(runtime.unwaited->timings, timing);
}

/* Waiting and then taking another time is how the cost of a launch is measured on purpose. But if
 * a blocking copy did the waiting, that copy is charged with the kernel's time. */
static void excuse_those_timed_again(void) {
    FOR_EACH (timing, runtime.unwaited->timings)
        timing->is_excused |= timing->start && !timing->is_confirmed && has_finished(timing->work);
}

static void note_work(void *state, const Work *work, WorkClock after) {
    Unwaited *unwaited = state;
    (void)after;
    FOR_EACH (timing, unwaited->timings)
        timing->is_confirmed |= work->blocks_host;
}

/* The launch, or else the copy, that an interval was meant to time; 0 if any was waited for. */
static WorkId unfinished_work_after(WorkId before) {
    WorkId launch = 0, copy = 0;
    for (WorkId id = before + 1; id <= work_current(runtime.sim->work); id++) {
        const Work *work = work_get(runtime.sim->work, id);
        if (!work->is_launch && (work->blocks_host || !strstr(work->name, "Memcpy")))
            continue;
        if (work->is_launch && has_finished(id))
            return 0;
        *(work->is_launch ? &launch : &copy) = id;
    }
    return launch ? launch : copy && !has_finished(copy) ? copy : 0;
}

void note_clock_read(void) {
    Unwaited *unwaited = RUNTIME_PART(unwaited);
    if (!runtime.sim || !runtime.sim->settings.checks) {
        unwaited->last_read = (ClockRead){BEFORE_CUDA, pthread_self(), 0};
        return;
    }
    const Site site = site_of_host_call(runtime.sim->sites);
    const Site start = unwaited->last_read.site;
    excuse_those_timed_again();
    if (start == site) { /* a loop that watches the time */
        FOR_EACH (timing, unwaited->timings)
            timing->is_excused |= timing->stop == site;
    } else if (start && pthread_equal(unwaited->last_read.thread, pthread_self())) {
        const WorkId work = unfinished_work_after(unwaited->last_read.newest_work);
        if (work)
            remember((Timing){.start = start, .stop = site, .work = work});
    }
    unwaited->last_read = (ClockRead){site, pthread_self(), work_current(runtime.sim->work)};
}

/* A launch between two events, if the second waits for none of the work between them; or 0. */
static WorkId launch_beside(const Moment *start, const Moment *end) {
    WorkId launch = 0;
    for (WorkId id = start->last_issued + 1; id <= end->last_issued; id++) {
        if (work_precedes(runtime.sim->work, id, clock_view(&end->after)))
            return 0;
        launch = work_get(runtime.sim->work, id)->is_launch ? id : launch;
    }
    return launch;
}

void note_event_timing(const Moment *start, const Moment *end, cudaError_t status) {
    const Clock *work = &end->after;
    const WorkId newest = clock_newest(work);
    if (!runtime.sim->settings.checks)
        return;
    if (status == cudaErrorNotReady && newest)
        remember((Timing){.stop = call_site(), .work = newest});
    if (status != cudaSuccess)
        return;
    FOR_EACH (timing, runtime.unwaited->timings)
        timing->is_excused |= timing->start
                                  ? work_precedes(runtime.sim->work, timing->work, clock_view(work))
                                  : timing->work == newest && !timing->is_beside;
    const WorkId beside = launch_beside(start, end);
    if (beside)
        remember((Timing){.stop = call_site(), .work = beside, .is_beside = true});
}

static const char *title_of_work(const Work *work) {
    return phrase(runtime.sim, work->is_launch ? "'%s'" : "%s", work->name);
}

/* Libraries read clocks too, to wait with a timeout. */
static bool is_users_read(Site site) {
    return site == BEFORE_CUDA || site_is_users(runtime.sim->sites, site);
}

static void report_timing(const Timing *timing) {
    Simulator *sim = runtime.sim;

    if (timing->start && !(is_users_read(timing->start) && is_users_read(timing->stop)))
        return;
    Finding *finding = finding_open(sim->reporter, FINDING_UNWAITED_TIMING, timing->stop, 0, 0, 1);
    if (!finding)
        return;
    const Work *work = work_get(sim->work, timing->work);
    finding_say(finding, "a time is taken while %s may still be running", title_of_work(work));
    finding_site(finding, timing->stop,
                 timing->is_beside ? "the second event does not wait for it"
                                   : "nothing has waited for it yet");
    finding_site(finding, work->site, "started here; this call returns at once");
    finding_note(
        finding, "%s",
        timing->start ? "the clock measures only how long it takes to start the work; "
                        "the rest is charged to the next call that waits"
        : timing->is_beside
            ? "an event waits only for the work in its own stream, and this work is in another"
            : "cudaEventElapsedTime does not wait: it returns "
              "cudaErrorNotReady, and sets no time");
    finding_help(finding, timing->is_beside
                              ? "in which stream should the events be recorded?"
                              : "which call makes the host wait until the work has finished?");
}

static void report_lost_output(const Print *print) {
    const Work *launch = work_get(runtime.sim->work, print->launch);
    Finding *finding =
        finding_open(runtime.sim->reporter, FINDING_LOST_OUTPUT, launch->site, 0, 0, 1);
    if (!finding)
        return;
    finding_say(finding, "the program ends without waiting for '%s', so its output can be lost",
                launch->name);
    finding_site(finding, launch->site, "a launch returns at once");
    finding_site(finding, print->site, "the kernel prints here");
    finding_note(finding, "the simulator shows the output anyway, but with a GPU the program "
                          "usually ends before the kernel has run");
    finding_help(finding, "which call makes the host wait until the kernel has finished?");
}

static void judge_all(void *state, bool ends_well) {
    Unwaited *unwaited = state;
    FOR_EACH (timing, unwaited->timings)
        if (!timing->is_excused)
            report_timing(timing);
    unwaited->timings.count = 0;
    FOR_EACH (print, unwaited->last_prints)
        if (ends_well && print->launch && !has_finished(print->launch))
            report_lost_output(print);
}

void unwaited_attach(void) {
    events_subscribe(runtime.sim->events, (Observer){.state = RUNTIME_PART(unwaited),
                                                     .on_print = note_print,
                                                     .on_work_begin = note_work,
                                                     .on_program_end = judge_all});
}
