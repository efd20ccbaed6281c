/** @file progress.c
 *  Draws the progress line, warns of a launch that will take minutes, and notices Ctrl-C. */
#include "sim/runtime/progress.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/str.h"
#include "sim/report/reporter.h"
#include "sim/runtime/runtime.h"

static const double quiet_seconds = 2, redraw_seconds = 0.1;
static const double long_seconds = 180, suggested_seconds = 10;

typedef struct Progress {
    bool has_terminal, is_drawn, has_warned;
    const char *kernel;
    uint64_t launches, blocks, blocks_done;
    double first_launch_at, counting_from, looked_at;
} Progress;

static atomic_bool is_in_launch, is_interrupted;

/* Outside a launch every finding has been reported. A second Ctrl-C does not wait. */
static void on_interrupt(int number) {
    if (!is_in_launch)
        raise(number);
    is_interrupted = true;
}

/* clock_gettime() is the program's, and would count as its taking a time. */
static double seconds_now(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static char *duration_text(double seconds) {
    return seconds < 100    ? str_format("%.0f s", seconds + 0.5)
           : seconds < 7200 ? str_format("%.0f minutes", seconds / 60)
                            : str_format("%.0f hours", seconds / 3600);
}

static void erase(Progress *progress) {
    if (progress->is_drawn)
        fputs("\r\033[K", stderr);
    progress->is_drawn = false;
}

/* It must fit in 80 columns, or it could not be erased. */
static void draw(Progress *progress, double seconds_left) {
    AUTO_FREE char *duration = duration_text(seconds_left);
    AUTO_FREE char *line = str_format(
        "clinic: '%.24s': %" PRIu64 " of %" PRIu64 " blocks done%s%s%s", progress->kernel,
        progress->blocks_done, progress->blocks, progress->blocks_done ? ", " : "",
        progress->blocks_done ? duration : "", progress->blocks_done ? " left" : "");
    fprintf(stderr, "\r%.79s\033[K", line);
    progress->is_drawn = true;
}

static void warn(Progress *progress, double seconds_left) {
    AUTO_FREE char *duration = duration_text(seconds_left);
    erase(progress);
    fprintf(
        stderr,
        "clinic: note: '%s' will take about %s more on the simulator\n"
        "clinic: note: most mistakes also show at a smaller size, and 1/%.0f of this work takes "
        "%.0f s; Ctrl-C stops, and prints the findings so far\n",
        progress->kernel, duration, seconds_left / suggested_seconds, suggested_seconds);
    progress->has_warned = true;
}

static void on_progress(void *state, uint64_t blocks_done, bool *stops) {
    Progress *progress = state;
    const double now = seconds_now();
    if (blocks_done < progress->blocks_done) /* the launch has started again */
        progress->counting_from = now;
    progress->blocks_done = blocks_done;
    *stops |= is_interrupted;
    if (now - progress->looked_at < redraw_seconds ||
        now - progress->first_launch_at < quiet_seconds)
        return;
    progress->looked_at = now;
    const double spent = now - progress->counting_from;
    const double left =
        blocks_done ? spent * (double)(progress->blocks - blocks_done) / (double)blocks_done : 0;
    if (!progress->has_warned && spent >= quiet_seconds && left >= long_seconds)
        warn(progress, left);
    if (progress->has_terminal)
        draw(progress, left);
}

static void on_launch_begin(void *state, const LaunchInfo *launch) {
    Progress *progress = state;
    progress->kernel = launch->facts->name;
    progress->blocks = dim3_volume(launch->request->grid);
    progress->blocks_done = 0;
    progress->counting_from = seconds_now();
    if (progress->launches++ == 0)
        progress->first_launch_at = progress->counting_from;
    is_in_launch = true;
}

static void on_launch_end(void *state, const LaunchInfo *launch) {
    (void)launch;
    erase(state);
    is_in_launch = false;
}

void progress_attach(void) {
    if (runtime.progress || sim_embedder || runtime.sim->events->probe.count)
        return;
    Progress *progress = RUNTIME_PART(progress);
    progress->has_terminal = isatty(STDERR_FILENO) && !str_equal(getenv("TERM"), "dumb");
    events_subscribe(runtime.sim->events,
                     (Observer){progress, .on_launch_begin = on_launch_begin,
                                .on_progress = on_progress, .on_launch_end = on_launch_end});
    struct sigaction before;
    if (sigaction(SIGINT, NULL, &before) == 0 && before.sa_handler == SIG_DFL)
        sigaction(
            SIGINT,
            &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART},
            NULL);
}

void progress_obey_interrupt(void) {
    if (!is_interrupted)
        return;
    const Progress *progress = runtime.progress;
    lifetime_settle();
    fflush(NULL);
    fprintf(stderr,
            "\nclinic: interrupted in '%s', after %" PRIu64 " of its %" PRIu64 " blocks; %s\n",
            progress->kernel, progress->blocks_done, progress->blocks,
            findings_have_error(runtime.sim->reporter) ? "the findings so far are above"
                                                       : "no error has been found so far");
    raise(SIGINT);
    _exit(128 + SIGINT); /* this thread may have blocked the signal */
}
