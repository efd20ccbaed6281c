/** @file watch.c
 *  `make watch`: checks the current lab on every save, and moves on when it passes. It compares
 *  the file's contents at intervals, because WSL and NFS do not report changes. */
#include "base/path.h"
#include "base/terminal.h"
#include "cli/session.h"
#include "harness/course/assignment.h"
#include "harness/course/progress.h"
#include "harness/debug/wrong_result.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 150000, LINGER_MILLISECONDS = 100 };

/* Ctrl-C is how watching is meant to end, so it is no failure. It reaches make too, which must
 * get the signal before its child has gone, or it complains "wait: No child processes". */
static void stop_watching(int signal_number) {
    (void)signal_number;
    poll(NULL, 0, LINGER_MILLISECONDS);
    _exit(EXIT_SUCCESS);
}

/* An editor may empty or remove a file as it saves, so a change counts once it has settled. */
static void wait_for_change(const Course *course, const Lab *lab, const char *checked) {
    AUTO_FREE char *previous = NULL;
    while (progress_current(course) == lab) {
        usleep(POLL_MICROSECONDS);
        char *text = lab_work_text(lab, lab->source);
        const bool settled = text && !str_equal(text, checked) && str_equal(text, previous);
        free(previous);
        previous = text;
        if (settled)
            return;
    }
}

static Outcome check_and_report(Session *session, const Lab *lab) {
    Verdict verdict = session_judge(session, lab);
    const Outcome outcome = verdict.outcome;
    const JudgeRequest request = session_request(session, lab);
    wrong_result_explain(&request, &verdict, false);
    report_verdict(
        stdout, lab, &verdict,
        (Advice){.file = session_shown(session, lab->source), .settings = "", .watching = true});
    verdict_release(&verdict);
    return outcome;
}

/** @return The lab after @p lab, now the current one, or NULL at the end of the course. */
static const Lab *move_on(Session *session, const Lab *lab) {
    if (lab->mystery)
        return NULL;
    const Lab *next = progress_next(&session->course, lab);
    if (!next) {
        puts("\nThat is the whole course. Well done.");
        return NULL;
    }
    progress_set_current(&session->course, next);
    AUTO_FREE char *handout = path_join(next->dir, "README.md");
    terminal_print(stdout, COLOR_BOLD, "\nNext is lab %d. Its handout is %s.\n\n", next->number,
                   session_shown(session, handout));
    return next;
}

static int watch_labs(Session *session) {
    const Course *course = &session->course;
    setvbuf(stdout, NULL, _IOLBF, 0);
    sigaction(SIGINT, &(struct sigaction){.sa_handler = stop_watching}, NULL);
    progress_set_current(course, session->lab);
    for (const Lab *lab = session->lab; lab;) {
        if (lab->assignment)
            assignment_start(lab);
        AUTO_FREE char *checked = lab_work_text(lab, lab->source);
        terminal_print(stdout, COLOR_DIM, "Checking %s\n", session_shown(session, lab->source));
        if (check_and_report(session, lab) == OUTCOME_PASSED) {
            lab = move_on(session, lab);
            continue;
        }
        wait_for_change(course, lab, checked);
        lab = progress_current(course); /* `make labN` in another terminal changes it */
        if (!lab)
            return EXIT_FAILURE;
        fputs(terminal_has_color(stdout) ? "\033[H\033[2J" : "\n", stdout);
    }
    return EXIT_SUCCESS;
}

LAB_COMMAND(watch_labs, DEFAULTS_TO_FIRST, .name = "watch", .arguments = "[--lab N]",
            .summary = "Check the current lab on every save, and move on when it passes",
            .details = LAB_HELP)
