/** @file settings.c
 *  Reads the settings of this run from the embedding program or from the environment. */

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "sim/runtime/runtime.h"

/* So that a loop which prints forever does not fill a disk. */
enum { MOST_PRINTS = 10 * 1000 * 1000 };

enum {
    DEFAULT_MEMORY_MB = 4096,
    MOST_MEMORY_MB = 1 << 20,
    MOST_THREADS = 1024,
    EXIT_BAD_SETTING = 2
};

/* Exit handlers would ask for the settings again, so they are skipped. */
static _Noreturn void refuse(const char *variable, const char *expected) {
    fflush(NULL);
    fprintf(stderr, "clinic: %s is '%s', but it must be %s\n", variable, getenv(variable),
            expected);
    _exit(EXIT_BAD_SETTING);
}

/* An empty variable counts as unset, which is what `make run SEED=` passes on. */
static const char *read_text(const char *variable) {
    const char *text = getenv(variable);
    return text && *text ? text : NULL;
}

static bool read_switch(const char *variable, bool fallback) {
    static const char *const spellings[] = {"off", "on", "0", "1", "no", "yes", "false", "true"};
    const char *text = read_text(variable);
    if (!text)
        return fallback;
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (strcasecmp(text, spellings[i]) == 0)
            return i % 2;
    refuse(variable, "'on' or 'off'");
}

static uint64_t read_number(const char *variable, uint64_t fallback, uint64_t least,
                            uint64_t most) {
    const char *text = read_text(variable);
    if (!text)
        return fallback;
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && !errno && value >= least && value <= most)
        return value;
    char expected[100];
    snprintf(expected, sizeof expected, "a whole number from %" PRIu64 " to %" PRIu64 ", in digits",
             least, most);
    refuse(variable, expected);
}

static uint64_t usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1;
}

static void read_environment(SimSettings *settings) {
    settings->checks = read_switch("CLINIC_CHECKS", settings->checks);
    const char *fast_paths = read_text("CLINIC_FAST_PATHS");
    settings->always_lockstep = fast_paths && strcasecmp(fast_paths, "always") == 0;
    settings->general_paths_only =
        !settings->always_lockstep && !read_switch("CLINIC_FAST_PATHS", true);
    settings->host_threads =
        (uint32_t)read_number("CLINIC_THREADS", usable_cores(), 1, MOST_THREADS);
    settings->seed = read_number("CLINIC_SEED", settings->seed, 0, UINT64_MAX);
    settings->instruction_budget = read_number("CLINIC_BUDGET", 0, 0, UINT64_MAX);
    settings->memory_limit_bytes =
        read_number("CLINIC_MEMORY_MB", DEFAULT_MEMORY_MB, 1, MOST_MEMORY_MB) << 20;
    settings->findings_path = read_text("CLINIC_FINDINGS");
    settings->profile_path = read_text("CLINIC_PROFILE");
    settings->promoted_kinds = read_text("CLINIC_PROMOTE");
}

SimSettings settings_read(void) {
    SimSettings settings = {.checks = true,
                            .seed = 1,
                            .most_prints = MOST_PRINTS,
                            .memory_limit_bytes = (uint64_t)DEFAULT_MEMORY_MB << 20};
    if (sim_embedder)
        sim_embedder(&settings);
    else
        read_environment(&settings);
    if (settings.profile_path)
        settings.count_costs = settings.count_work = true;
    return settings;
}
