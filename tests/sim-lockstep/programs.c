/** @file programs.c
 *  Whole programs: what lockstep leaves to other checks, and what a long launch shows. */
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/kit.h"
#include "sim-runtime/scenario.h"
#include "support/suite.h"

static const struct {
    const char *scenario, *output, *kind;
} mistakes[] = {{"last_thread_overruns", "1\n", "out-of-bounds"},
                {"host_reads_too_early", "1\n", "stream-race"},
                {"host_reads_between_the_elements", "0\n", NULL},
                {"later_stream_follows_too_little", "2\n", "stream-race"},
                {"stream_overtakes_many_launches", "1\n", "stream-race"},
                {"grid_is_short", "0\n", "short-grid"},
                {"output_is_half_written", "0\n", "unwritten-copy"},
                {"fill_is_read_as_ints", "16843009\n", "fill-value"},
                {"rows_come_from_a_table", "0\n", "pointer-table"},
                {"another_host_thread_writes_nearby", "0 lost\n", NULL},
                {"long_loops_add_floats", "90.2768631\n84.3949203\n", NULL},
                {"shared_memory_is_stale", "16128\n", "uninitialized-read"}};

static Outcome run(const char *scenario, const char *setting) {
    return run_scenario("lockstep-launches", scenario, setting);
}

TEST_EACH(a_large_launch_gets_the_same_finding_in_every_way, mistakes) {
    const char *scenario = mistakes[_i].scenario, *kind = mistakes[_i].kind;
    AUTO_OUTCOME Outcome general = run(scenario, "CLINIC_FAST_PATHS=off");
    AUTO_OUTCOME Outcome alone = run(scenario, "CLINIC_THREADS=1");
    setenv("CLINIC_FAST_PATHS", "always", true);
    AUTO_OUTCOME Outcome together = run(scenario, "CLINIC_THREADS=5");

    ck_assert_str_eq(alone.process.out, mistakes[_i].output);
    ck_assert_str_eq(text_of(json_array_get(alone.findings, 0), "kind"), kind ? kind : "");
    ck_assert_str_eq(together.process.out, alone.process.out);
    ck_assert_str_eq(together.process.err, alone.process.err);
    ck_assert_str_eq(general.process.out, alone.process.out);
    ck_assert_uint_eq(json_array_size(general.findings), json_array_size(alone.findings));
    if (str_equal(kind, "stream-race"))
        assert_contains(alone.process.err, "here by a thread in 'add_one'");
    else
        ck_assert_str_eq(general.process.err, alone.process.err);
}

TEST(a_budget_stops_a_launch_of_many_short_blocks) {
    AUTO_OUTCOME Outcome outcome = run("long_and_right", "CLINIC_BUDGET=1000000");
    ck_assert_str_eq(text_of(json_array_get(outcome.findings, 0), "kind"), "runaway");
}

static void read_until(int terminal, StrBuf *screen, const char *wanted) {
    char bytes[4096];
    for (ssize_t got; !(wanted && strstr(strbuf_text(screen), wanted)) &&
                      (got = read(terminal, bytes, sizeof bytes)) > 0;)
        strbuf_add_bytes(screen, bytes, (size_t)got);
}

static const struct {
    const char *scenario, *ending;
} long_launches[] = {{"long_and_right", "no error has been found so far"},
                     {"long_and_wrong", "[out-of-bounds]"}};

TEST_EACH(a_long_launch_shows_its_progress_and_ctrl_c_prints_the_findings, long_launches) {
    AUTO_FREE char *program = kit_build_path("tests/runtime-programs/lockstep-launches");
    int terminal, status;
    const pid_t child = forkpty(&terminal, NULL, NULL, NULL);
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        setenv("TERM", "xterm", true);
        setenv("CLINIC_THREADS", "2", true);
        execl(program, program, long_launches[_i].scenario, NULL);
        _exit(EXIT_FAILURE);
    }
    AUTO_STRBUF StrBuf screen = {0};
    read_until(terminal, &screen, "hours more on the simulator");
    assert_contains(strbuf_text(&screen), "'count_long' will take about");
    free(strbuf_take(&screen));
    read_until(terminal, &screen, " hours left");
    assert_contains(strbuf_text(&screen), " of 2147483647 blocks done, ");
    assert_lacks(strbuf_text(&screen), long_launches[_i].ending);

    ck_assert_int_eq(write(terminal, "\003", 1), 1);
    read_until(terminal, &screen, NULL);
    waitpid(child, &status, 0);
    assert_contains(strbuf_text(&screen), long_launches[_i].ending);
    assert_contains(strbuf_text(&screen), "clinic: interrupted in 'count_long', after ");
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
}
