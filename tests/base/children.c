/** @file children.c
 *  Child processes and their limits. */
#include "base/process.h"
#include "support/suite.h"

#include <signal.h>

static ProcessResult run_script(const char *script, ProcessLimits limits) {
    return process_run(&(ProcessSpec){.argv = STRINGS("sh", "-c", script),
                                      .environment = STRINGS("GREETING=hello"),
                                      .limits = limits});
}

TEST(output_errors_and_status_come_back_apart) {
    AUTO_PROCESS ProcessResult result =
        run_script("echo $GREETING; echo oops >&2; exit 3", (ProcessLimits){0});
    ck_assert_int_eq(result.end, PROCESS_EXITED);
    ck_assert_int_eq(result.status, 3);
    ck_assert_str_eq(result.out, "hello\n");
    ck_assert_str_eq(result.err, "oops\n");
}

TEST(a_missing_program_is_named) {
    AUTO_PROCESS ProcessResult result = process_run(&(ProcessSpec){.argv = STRINGS("no-such")});
    ck_assert_int_eq(result.end, PROCESS_NOT_STARTED);
    assert_contains(result.err, "cannot run 'no-such': No such file");
}

static const struct {
    const char *script;
    ProcessLimits limits;
    ProcessEnd end;
    int signal;
} endings[] = {
    {"sleep 60", {.wall_seconds = 1}, PROCESS_TIMED_OUT, SIGKILL},
    {"yes", {.output_bytes = 1000}, PROCESS_TOO_MUCH_OUTPUT, SIGKILL},
    {"ulimit -c 0; while :; do :; done", {.cpu_seconds = 1}, PROCESS_SIGNALED, SIGXCPU},
    {"sleep 600 & exit 0", {.wall_seconds = 300}, PROCESS_EXITED, 0},
};

TEST_EACH(each_way_of_ending_is_told_apart, endings) {
    AUTO_PROCESS ProcessResult result = run_script(endings[_i].script, endings[_i].limits);
    ck_assert_int_eq(result.end, endings[_i].end);
    ck_assert_int_eq(result.signal, endings[_i].signal);
}
