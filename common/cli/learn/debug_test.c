/** @file debug_test.c
 *  `make debug`: opens one of a lab's visible tests in the debugger. */
#include "cli/learn/debug_test.h"

#include "base/terminal.h"
#include "cli/session.h"
#include "harness/debug/console.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* session_run() passes its action nothing but the session. */
static TestReplay *opened;

/** The test of the problem that `make check` puts first, or else the first test that ran. */
static const TestRun *choose_test(const Verdict *verdict, const Problem **cause) {
    FOR_EACH (problem, verdict->problems)
        if (test_replay_find(verdict, problem->test)) {
            *cause = problem;
            return test_replay_find(verdict, problem->test);
        }
    FOR_EACH (test, verdict->tests)
        if (!test->skipped)
            return test;
    return NULL;
}

static void introduce(const TestRun *test, const Problem *cause, bool stops_at_result) {
    printf("Debugging the test '%s'%s%s. It %s\n", test->id.name, *test->id.input ? ", with " : "",
           test->id.input, cause ? "fails:" : "passes.");
    if (cause)
        printf("%.*s\n", (int)strcspn(cause->text, "\n"), cause->text);
    if (cause && cause->finding)
        puts("'run' stops at that error.");
    else if (stops_at_result)
        puts("'run' stops when your function has returned; 'origin' then traces the result.");
    else
        puts("Set a breakpoint with 'break LINE' or 'break KERNEL', and then type 'run'.");
}

static int open_test(Session *session) {
    AUTO_VERDICT Verdict verdict = session_judge(session, session->lab);
    if (session_refuse_test(session, &verdict))
        return EXIT_USAGE;
    const Problem *cause = NULL;
    const TestRun *test = choose_test(&verdict, &cause);
    if (!test || verdict.outcome == OUTCOME_NOT_JUDGED) {
        session_report(session, session->lab, &verdict);
        return EXIT_FAILURE;
    }
    const JudgeRequest request = session_request(session, session->lab);
    *opened = test_replay_open(&request, &verdict, test);
    if (opened->fault) {
        terminal_error("cannot open the test in the debugger: %s", opened->fault);
        return EXIT_FAILURE;
    }
    introduce(test, cause, opened->notes->kind && opened->notes->call >= 0);
    return EXIT_SUCCESS;
}

int debug_test_open(int argc, char **argv, TestReplay *replay) {
    test_replay_close(replay);
    opened = replay;
    optind = 0; /* an editor may try again after a failure */
    const int status =
        session_run(argc, argv, TAKES_FILE | TAKES_TEST | NEEDS_FUNCTIONS, open_test);
    opened = NULL;
    return status;
}

static int run_debug_test(int argc, char **argv) {
    Console console = {0};
    int kept = 1;
    for (int next = 1; next < argc; next++)
        if (!console_take_option(&console, argv, &next))
            argv[kept++] = argv[next];
    argv[kept] = NULL;
    AUTO_REPLAY TestReplay replay = {0};
    const int status = console.is_refused ? EXIT_USAGE : debug_test_open(kept, argv, &replay);
    if (status == EXIT_SUCCESS)
        return console_run(&console, STRINGS(replay.worker), replay.input_path);
    strlist_free(&console.scripts);
    return status;
}

COMMAND(debug_test, .name = "debug-test", .arguments = "[OPTIONS]",
        .summary = "Open the current lab's first failing test in the debugger",
        .details = LAB_HELP FILE_HELP
        "  --test NAME     Open that visible test.\n" CONSOLE_OPTIONS_HELP,
        .run = run_debug_test)
