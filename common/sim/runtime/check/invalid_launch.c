/** @file invalid_launch.c
 *  Checks a launch's configuration. A program that asks for the error has handled it, so a bad
 *  launch becomes a finding only if the program ends without having asked. */
#include "sim/runtime/check/checks.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

#include "sim/exec/device.h"
#include "sim/report/source.h"

typedef struct {
    cudaError_t error;
    char problem[200]; /* completes "'kernel' never runs: ..." */
    const char *help;
} Verdict;

typedef struct {
    Verdict verdict;
    const char *kernel;
    LaunchShape shape;
    Site site;
    pthread_t thread;
    uint64_t count;
} BadLaunch;

typedef struct BadLaunches {
    LIST(BadLaunch) unnoticed;
    BadLaunch noticed; /* its count is 0 once another launch has followed */
} BadLaunches;

static const cudaError_t bad_geometry =
    CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;

PRINTF_LIKE(3) static Verdict refuse(cudaError_t error, const char *help, const char *format, ...) {
    Verdict verdict = {.error = error, .help = help};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict.problem, sizeof verdict.problem, format, arguments);
    va_end(arguments);
    return verdict;
}

static Verdict check_extent(const char *what, const char *unit, Dim3 extent, Dim3 limit) {
    const uint32_t sizes[] = {extent.x, extent.y, extent.z}, limits[] = {limit.x, limit.y, limit.z};
    for (int axis = 0; axis < 3; axis++) {
        if (sizes[axis] == 0)
            return refuse(bad_geometry,
                          "how is that number computed, and what does it come to when the input "
                          "is small or empty?",
                          "its %s has 0 %s along %c", what, unit, "xyz"[axis]);
        if (sizes[axis] > limits[axis])
            return refuse(bad_geometry,
                          "how is that number computed, and could the same work be laid out "
                          "along another axis, or with more of it for each thread?",
                          "its %s has %u %s along %c, and the limit is %u", what, sizes[axis], unit,
                          "xyz"[axis], limits[axis]);
    }
    return (Verdict){0};
}

static Verdict check_geometry(const LaunchShape *shape) {
    uint64_t threads = dim3_volume(shape->block);
    if (threads > DEVICE_THREADS_PER_BLOCK)
        return refuse(bad_geometry,
                      "a block's size is limited, but a grid can have many blocks; how could "
                      "several smaller blocks share this work?",
                      "its blocks have %" PRIu64 " threads, and the limit is %d", threads,
                      DEVICE_THREADS_PER_BLOCK);
    Verdict verdict = check_extent("block", "threads", shape->block, LARGEST_BLOCK);
    return verdict.error ? verdict : check_extent("grid", "blocks", shape->grid, LARGEST_GRID);
}

static Verdict check_resources(const Kernel *kernel, const LaunchShape *shape) {
    uint32_t threads = dim3_volume(shape->block);
    const uint32_t registers = kernel->facts->registers;
    if (registers && threads > device_threads_with_registers(registers) &&
        kernel->facts->max_threads == device_threads_with_registers(registers))
        return refuse(cudaErrorLaunchOutOfResources,
                      "could smaller blocks do the same work, or __launch_bounds__ make the "
                      "compiler use fewer registers?",
                      "each thread needs %u registers, which allows blocks of %u threads, not %u",
                      registers, kernel->facts->max_threads, threads);
    if (threads > kernel->facts->max_threads)
        return refuse(cudaErrorInvalidValue,
                      "which is meant, the block's size or the promise made to the compiler?",
                      "its blocks have %u threads, and its __launch_bounds__ allow %u", threads,
                      kernel->facts->max_threads);
    if (shape->shared_bytes > kernel->dynamic_shared_limit)
        return refuse(cudaErrorInvalidValue,
                      "the third launch parameter is in bytes for each block; how much does one "
                      "block need at a time?",
                      "it asks for %zu bytes of dynamic shared memory, and the limit is %u",
                      shape->shared_bytes, kernel->dynamic_shared_limit);
    if (!shape->is_cooperative)
        return (Verdict){0};
    uint32_t resident =
        DEVICE_MULTIPROCESSORS *
        device_blocks_per_multiprocessor(runtime.sim->device, threads,
                                         kernel->facts->shared_bytes + shape->shared_bytes);
    if (dim3_volume(shape->grid) > resident)
        return refuse(cudaErrorCooperativeLaunchTooLarge,
                      "how many blocks do the occupancy query and multiProcessorCount say fit, "
                      "and how could that many cover all the work?",
                      "a cooperative launch needs all its %" PRIu64
                      " blocks resident at once, and this device holds %u",
                      dim3_volume(shape->grid), resident);
    return (Verdict){0};
}

static void remember(const Kernel *kernel, const LaunchShape *shape, const Verdict *verdict) {
    BadLaunches *bad = RUNTIME_PART(bad_launches);
    for (size_t i = 0; i < bad->unnoticed.count; i++)
        if (bad->unnoticed.items[i].site == call_site() &&
            pthread_equal(bad->unnoticed.items[i].thread, pthread_self())) {
            bad->unnoticed.items[i].count++;
            return;
        }
    LIST_PUSH(bad->unnoticed,
              (BadLaunch){*verdict, kernel->facts->name, *shape, call_site(), pthread_self(), 1});
}

cudaError_t check_launch(const Kernel *kernel, const LaunchShape *shape, const Stream *stream) {
    Verdict verdict = check_geometry(shape);
    if (!verdict.error)
        verdict = check_resources(kernel, shape);
    if (!verdict.error && !stream)
        verdict = refuse(cudaErrorInvalidResourceHandle,
                         "where is the fourth launch parameter created, and where destroyed?",
                         "its stream was never created, or has been destroyed");
    RUNTIME_PART(bad_launches)->noticed.count = 0;
    if (verdict.error)
        remember(kernel, shape, &verdict);
    return verdict.error;
}

void launches_noticed(void) {
    BadLaunches *bad = RUNTIME_PART(bad_launches);
    size_t kept = 0;
    for (size_t i = 0; i < bad->unnoticed.count; i++)
        if (!pthread_equal(bad->unnoticed.items[i].thread, pthread_self()))
            bad->unnoticed.items[kept++] = bad->unnoticed.items[i];
        else
            bad->noticed = bad->unnoticed.items[i];
    bad->unnoticed.count = kept;
}

bool has_unnoticed_launch(void) {
    return RUNTIME_PART(bad_launches)->unnoticed.count > 0 && runtime.sim->settings.checks;
}

static void report_launch(const BadLaunch *launch, const char *sequel) {
    Finding *finding = finding_open(runtime.sim->reporter, FINDING_INVALID_LAUNCH, launch->site, 0,
                                    0, launch->count);
    if (!finding)
        return;
    finding_put_first(finding);
    Dim3 grid = launch->shape.grid, block = launch->shape.block;
    finding_say(finding, "'%s' never runs: %s", launch->kernel, launch->verdict.problem);
    finding_site(finding, launch->site, "launched with (%u,%u,%u) blocks of (%u,%u,%u) threads",
                 grid.x, grid.y, grid.z, block.x, block.y, block.z);
    finding_note(finding, "CUDA refuses the launch with %s%s",
                 cudaGetErrorName(launch->verdict.error), sequel);
    finding_help(finding, "%s", launch->verdict.help);
}

void report_unnoticed_launches(void) {
    BadLaunches *bad = RUNTIME_PART(bad_launches);
    while (bad->unnoticed.count > 0) {
        const BadLaunch *launch = &bad->unnoticed.items[--bad->unnoticed.count];
        report_launch(
            launch,
            launch->shape.is_bracketed
                ? " and prints nothing; the program never calls cudaGetLastError to find out"
                : ", which this call returns");
    }
}

void explain_noticed_launch(void) {
    BadLaunches *bad = RUNTIME_PART(bad_launches);
    if (!bad->noticed.count || !runtime.sim->settings.checks)
        return;
    if (runtime.sim->settings.on_finding) {
        report_launch(&bad->noticed, "; the program noticed, and ended before the test was over");
        findings_flush(runtime.sim->reporter);
        return;
    }
    SourceLine where = site_blame(runtime.sim->sites, bad->noticed.site);
    fflush(stdout);
    if (where.file)
        fprintf(stderr, "%s:%u: ", source_shown_name(where.file), where.line);
    fprintf(stderr, "note: CUDA refused to launch '%s': %s\n", bad->noticed.kernel,
            bad->noticed.verdict.problem);
}
