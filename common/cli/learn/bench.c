/** @file bench.c
 *  `make bench`: times the student's function on a GPU, beside a copy of the same bytes. */
#include "cli/session.h"

#include <stdlib.h>

/** Beyond this many times the copy's time, a percentage says little. */
enum { FAR_SLOWER = 10 };

static void print_timing(const Timing *timing) {
    const double call_ms = timing->call_ms, copy_ms = timing->copy_ms,
                 bytes = (double)timing->copy_bytes;
    printf("%s, with %s\n", timing->function, timing->input);
    printf("  your version            %10.3f ms\n", call_ms);
    printf("  a copy on the device    %10.3f ms   %.1f MB, at %.0f GB/s read and written\n",
           copy_ms, bytes / 1e6, 2 * bytes / copy_ms / 1e6);
    if (call_ms > FAR_SLOWER * copy_ms)
        printf("  your version takes %.0f times as long as the copy\n", call_ms / copy_ms);
    else
        printf("  you reach %.0f%% of the copy's speed\n", 100 * copy_ms / call_ms);
}

static int bench_lab(Session *session) {
    JudgeRequest request = session_request(session, session->lab);
    request.suites = SUITE_BENCHMARK;
    AUTO_VERDICT Verdict verdict = judge(&request);
    FOR_EACH (timing, verdict.timings)
        print_timing(timing);
    const bool right = verdict.outcome == OUTCOME_PASSED, timed = verdict.timings.count > 0;
    if (!right) {
        fputs(timed ? "\nThese times mean little, because the run went wrong.\n" : "", stdout);
        session_report(session, session->lab, &verdict);
    } else if (!timed) {
        printf("%s is not about speed, so it has no benchmark.\n", session->lab->called);
    }
    return right && timed ? EXIT_SUCCESS : EXIT_FAILURE;
}

LAB_COMMAND(bench_lab, TAKES_FILE | NEEDS_GPU | NEEDS_FUNCTIONS, .name = "bench",
            .arguments = "[OPTIONS]",
            .summary = "Time the current lab on a GPU, beside a copy of the same bytes",
            .details = LAB_HELP FILE_HELP)
