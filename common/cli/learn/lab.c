/** @file cli/learn/lab.c
 *  `make labN`, `make run` and `make profile`: the commands that build a lab's own program. */
#include "base/path.h"
#include "base/terminal.h"
#include "cli/session.h"
#include "harness/course/progress.h"
#include "harness/show/demo.h"

#include <stdlib.h>

static int start_lab(Session *session) {
    const Lab *lab = session->lab;
    progress_set_current(&session->course, lab);
    const JudgeRequest request = session_request(session, lab);
    AUTO_FREE char *handout = path_join(lab->dir, "README.md");
    if (!demo_build(stdout, &request)) {
        printf("\n%s is the current lab, but it does not build. Fix %s, or start again with "
               "`make reset`.\n",
               lab->called, request.label);
        return EXIT_FAILURE;
    }
    terminal_print(stdout, COLOR_BOLD, "%s, %s, is built and is now the current lab.\n",
                   lab->called, lab->title);
    printf("  Read   %s\n  Edit   %s\n", session_shown(session, handout), request.label);
    printf("  Then   `make run` shows the symptom, and `make check` %s.\n",
           lab->mystery ? "runs the tests" : "the diagnosis");
    return EXIT_SUCCESS;
}

LAB_COMMAND(start_lab, TAKES_ON, .name = "lab", .arguments = "N [--on gpu]",
            .summary = "Build lab N and make it the current lab")

static int run_one_test(Session *session) {
    JudgeRequest request = session_request(session, session->lab);
    request.unchecked = true;
    AUTO_VERDICT Verdict verdict = judge(&request);
    if (session_refuse_test(session, &verdict))
        return EXIT_USAGE;
    if (verdict.outcome == OUTCOME_NOT_JUDGED || verdict.tests.count == 0) {
        session_report(session, session->lab, &verdict);
        return EXIT_FAILURE;
    }
    report_unchecked_test(stdout, &verdict, (Advice){.one_test = session->test});
    return EXIT_SUCCESS;
}

static int show_symptom(Session *session) {
    if (session->test)
        return run_one_test(session);
    const Course *course = &session->course;
    bool ran = true;
    const Lab *end = session->lab ? session->lab + 1 : course->labs + course->count;
    for (const Lab *lab = session->lab ? session->lab : course->labs; lab < end; lab++) {
        if (!session->lab)
            terminal_print(stdout, COLOR_BOLD, "\nLab %d, %s\n", lab->number, lab->title);
        const JudgeRequest request = session_request(session, lab);
        ran &= demo_run(stdout, &request);
        fflush(stdout);
    }
    return ran ? EXIT_SUCCESS : EXIT_FAILURE;
}

LAB_COMMAND(show_symptom, TAKES_ALL | TAKES_ON | TAKES_FILE | TAKES_TEST, .name = "symptom",
            .arguments = "[OPTIONS]",
            .summary = "Run the current lab as hardware would, with no checks",
            .details = LAB_HELP ON_HELP FILE_HELP TEST_HELP
            "\nThis is `make run`. The exit status is 0 if the program could be built and run,\n"
            "even if it then failed.\n")

static int show_profile(Session *session) {
    const JudgeRequest request = session_request(session, session->lab);
    return demo_profile(stdout, &request) ? EXIT_SUCCESS : EXIT_FAILURE;
}

LAB_COMMAND(show_profile, TAKES_FILE | NEEDS_FUNCTIONS, .name = "profile", .arguments = "[OPTIONS]",
            .summary = "Show what each line of the current lab costs",
            .details = LAB_HELP FILE_HELP)
