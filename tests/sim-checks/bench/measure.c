/** @file measure.c
 *  `make bench-sim`: times each job of workloads.cu with every check on, beside plain loops. */
#include <stdio.h>
#include <stdlib.h>

#include "base/process.h"
#include "base/str.h"

enum { RUNS = 5 };

typedef struct {
    double seconds; /* the median */
    long peak_kilobytes;
    char *checksum;
} Measurement;

static int ascending(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static Measurement measure(const char *const *argv) {
    Measurement result = {0};
    double seconds[RUNS];
    for (int run = 0; run < RUNS; run++) {
        AUTO_PROCESS ProcessResult process = process_run(&(ProcessSpec){.argv = argv});
        if (process.status != 0 || *process.err) {
            fprintf(stderr, "%s ended with status %d\n%s", argv[1], process.status, process.err);
            exit(EXIT_FAILURE);
        }
        seconds[run] = process.cpu_seconds;
        result.peak_kilobytes = (long)(process.peak_bytes / 1024);
        result.checksum = result.checksum ? result.checksum : str_copy(process.out);
    }
    qsort(seconds, RUNS, sizeof *seconds, ascending);
    result.seconds = seconds[RUNS / 2];
    return result;
}

int main(int argc, char **argv) {
    static const char *const jobs[][2] = {
        {"empty", "1"},       {"vector-add", "1"},     {"vector-add", "10"},
        {"reduction", "1"},   {"reduction", "10"},     {"shuffles", "1"},
        {"matmul", "1"},      {"matmul-untiled", "1"}, {"matmul", "4"},
        {"matmul-wmma", "4"}, {"matmul-cublas", "4"},  {"histogram", "1"},
        {"stencil", "1"},     {"stencil", "10"},       {"blur-bytes", "1"},
        {"blur-bytes", "10"}, {"many-launches", "1"}};
    int status = argc == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
    puts("| Job | Scale | CPU, ms | Peak, MB | Plain loops, ms | Ratio "
         "|\n|---|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(jobs) && status == EXIT_SUCCESS; i++) {
        const Measurement checked = measure(STRINGS(argv[1], jobs[i][0], "device", jobs[i][1]));
        const Measurement plain = measure(STRINGS(argv[1], jobs[i][0], "host", jobs[i][1]));
        printf("| %s | %s | %.0f | %ld | %.1f | %.1f |\n", jobs[i][0], jobs[i][1],
               1000 * checked.seconds, checked.peak_kilobytes / 1024, 1000 * plain.seconds,
               checked.seconds / plain.seconds);
        if (!str_equal(checked.checksum, plain.checksum)) {
            fprintf(stderr, "%s gives another result on the simulator\n", jobs[i][0]);
            status = EXIT_FAILURE;
        }
        free(checked.checksum);
        free(plain.checksum);
    }
    return status;
}
