/** @file exec/reporter.c
 *  The simulator's end of harness/project/reporter.h. */
#include "harness/project/reporter.h"

#include "sim/sim.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_PRINTS = 1000 * 1000 };

extern const char reporter_settings_path[] __attribute__((visibility("hidden")));

static ReporterSettings given;
static unsigned findings;

/* A program that cannot report must not go on unchecked. */
static void send_line(const char *line) {
    const int channel = open(given.channel, O_WRONLY | O_CLOEXEC);
    if (channel < 0 || write(channel, line, strlen(line)) < 0)
        __builtin_trap();
    close(channel);
}

/* The simulator itself appends the finding to the channel. */
static void count_finding(const Finding *finding) {
    (void)finding;
    findings++;
}

static void send_end(void) {
    static bool is_sent;
    if (is_sent)
        return;
    is_sent = true;
    const Counters totals = sim_counters();
    char line[PIPE_BUF];
    int length = sprintf(line, REPORT_END " %u", findings);
#define ADD(name, meaning) length += sprintf(line + length, " %" PRIu64, totals.name);
    KERNEL_COUNTERS(ADD) COST_COUNTERS(ADD) HOST_COUNTERS(ADD) sprintf(line + length, "\n");
    send_line(line);
}

void sim_embedder(SimSettings *settings) {
    const int file = open(reporter_settings_path, O_RDONLY | O_CLOEXEC);
    if (read(file, &given, sizeof given) != sizeof given)
        __builtin_trap();
    close(file);
    if (!*given.channel)
        return;
    settings->checks = !given.unchecked;
    settings->count_work = true;
    settings->count_costs = given.optimized;
    settings->needs_debug_code = !given.optimized;
    settings->instruction_budget = given.budget;
    settings->promoted_kinds = given.promoted;
    settings->most_prints = MOST_PRINTS;
    settings->findings_path = given.channel;
    settings->on_finding = count_finding;
    settings->on_end = send_end;
    send_line(REPORT_START "\n");
}
