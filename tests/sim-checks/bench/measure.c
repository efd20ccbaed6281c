/** @file measure.c
 *  `make bench-sim`: times the jobs of workloads.cu with every check on: beside plain loops, at ten
 *  times the size, and on more host threads. */
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/process.h"
#include "base/str.h"

enum { MOST_RUNS = 5, ENOUGH_SECONDS = 5 };

typedef struct {
    const char *name;
    int scale;
} Job;

typedef struct {
    double cpu_seconds, wall_seconds; /* the medians */
    double peak_megabytes;
    unsigned long checksum;
} Measurement;

static int ascending(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[count / 2];
}

/* With no @p threads, the job is done by plain loops. */
static Measurement measure(const char *program, Job job, int threads) {
    AUTO_FREE char *scale = str_format("%d", job.scale);
    AUTO_FREE char *setting = str_format("CLINIC_THREADS=%d", threads ? threads : 1);
    Measurement result = {0};
    double cpu[MOST_RUNS], wall[MOST_RUNS], total = 0;
    int runs = 0;
    for (; runs < MOST_RUNS && total < ENOUGH_SECONDS; runs++) {
        AUTO_PROCESS ProcessResult process = process_run(
            &(ProcessSpec){.argv = STRINGS(program, job.name, threads ? "device" : "host", scale),
                           .environment = STRINGS(setting)});
        if (process.status != 0 || *process.err) {
            fprintf(stderr, "%s ended with status %d\n%s", job.name, process.status, process.err);
            exit(EXIT_FAILURE);
        }
        cpu[runs] = process.cpu_seconds;
        total += wall[runs] = process.wall_seconds;
        result.peak_megabytes = (double)process.peak_bytes / (1 << 20);
        result.checksum = strtoul(process.out, NULL, 10);
    }
    result.cpu_seconds = median(cpu, runs);
    result.wall_seconds = median(wall, runs);
    return result;
}

static void require_same_result(Job job, Measurement one, Measurement other) {
    if (one.checksum == other.checksum)
        return;
    fprintf(stderr, "%s gives two different results\n", job.name);
    exit(EXIT_FAILURE);
}

static void compare_with_plain_loops(const char *program) {
    static const Job jobs[] = {
        {"empty", 1},       {"vector-add", 1},     {"reduction", 1},      {"shuffles", 1},
        {"matmul", 1},      {"matmul-untiled", 1}, {"matmul-by-warp", 1}, {"matmul", 4},
        {"matmul-wmma", 4}, {"matmul-cublas", 4},  {"histogram", 1},      {"stencil", 1},
        {"stencil", 10},    {"blur-bytes", 1},     {"blur-bytes", 10},    {"many-launches", 1}};
    puts("| Job | Scale | CPU, ms | Peak, MB | Plain loops, ms | Ratio |\n"
         "|---|--:|--:|--:|--:|--:|");
    for (const Job *job = jobs; job < jobs + COUNT_OF(jobs); job++) {
        const Measurement checked = measure(program, *job, 1), plain = measure(program, *job, 0);
        require_same_result(*job, checked, plain);
        printf("| %s | %d | %.0f | %.0f | %.1f | %.1f |\n", job->name, job->scale,
               1000 * checked.cpu_seconds, checked.peak_megabytes, 1000 * plain.cpu_seconds,
               checked.cpu_seconds / plain.cpu_seconds);
    }
}

static void compare_sizes(const char *program) {
    static const char *const names[] = {"allocations", "streams", "many-launches",
                                        "vector-add",  "stencil", "blur-bytes"};
    puts("\n| Job | CPU, ms | At ten times the size | Ratio | Ratio of peak memory |\n"
         "|---|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Measurement small = measure(program, (Job){names[i], 1}, 1);
        const Measurement large = measure(program, (Job){names[i], 10}, 1);
        printf("| %s | %.0f | %.0f | %.1f | %.1f |\n", names[i], 1000 * small.cpu_seconds,
               1000 * large.cpu_seconds, large.cpu_seconds / small.cpu_seconds,
               large.peak_megabytes / small.peak_megabytes);
    }
}

static void compare_threads(const char *program) {
    const Job job = {"matmul", 4};
    const Measurement alone = measure(program, job, 1);
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    puts("\n| Host threads | Wall time, ms | Times faster | Peak, MB |\n|--:|--:|--:|--:|");
    for (int threads = 1; threads <= CPU_COUNT(&cores); threads *= 2) {
        const Measurement together = threads == 1 ? alone : measure(program, job, threads);
        require_same_result(job, alone, together);
        printf("| %d | %.0f | %.1f | %.0f |\n", threads, 1000 * together.wall_seconds,
               alone.wall_seconds / together.wall_seconds, together.peak_megabytes);
    }
}

int main(int argc, char **argv) {
    if (argc != 2)
        return EXIT_FAILURE;
    setvbuf(stdout, NULL, _IOLBF, 0);
    compare_with_plain_loops(argv[1]);
    compare_sizes(argv[1]);
    compare_threads(argv[1]);
    return EXIT_SUCCESS;
}
