/** @file hint.c
 *  `make hint`: one more hint each time, chosen for what is wrong with the file now. */
#include "base/terminal.h"
#include "cli/session.h"
#include "harness/course/hints.h"
#include "harness/course/progress.h"
#include "harness/mystery/mystery.h"

#include <stdlib.h>

/* The general steps speak of the starter's report, which the student may have left behind. */
static void print_hint(const StrList *hints, size_t index, size_t first_about_starter) {
    terminal_print(stdout, COLOR_BOLD, "\nHint %zu of %zu%s\n", index + 1, hints->count,
                   index >= first_about_starter
                       ? ", on the starter's fault, which you may have fixed already"
                       : "");
    report_paragraph(stdout, 2, hints->items[index]);
}

/* A practice mystery's folder holds no hints, since they would point at the fault. */
static StrList steps_of(const Lab *lab) {
    if (lab->mystery != MYSTERY_PRACTICE)
        return hints_for(lab, HINT_STEPS);
    AUTO_ARENA Arena arena = {0};
    AUTO_FREE char *error = NULL;
    const Mystery *mystery = mystery_of_lab(&arena, lab, &error);
    const Texts hints = mystery ? mystery_hints(mystery) : (Texts){0};
    StrList steps = {0};
    FOR_EACH (hint, hints)
        strlist_add(&steps, *hint);
    if (error)
        terminal_error("%s", error);
    return steps;
}

static void print_no_more(const Lab *lab, const char *solution) {
    if (lab->mystery == MYSTERY_PRACTICE)
        printf("\nThose are all the hints. `%s` gives up, and explains the fault.\n", solution);
    else if (lab->mystery)
        puts("\nThose are all the hints in a graded mystery. Your teaching assistant has another.");
    else
        printf("\nThose are all the hints. The handout teaches the idea under \"What you need to "
               "know\",\nand `%s` shows an answer where the course includes one.\n",
               solution);
}

/* The hints for the present reason come first, and the lab's general steps after them. */
static void give_next_hint(Session *session, const char *reason) {
    const Course *course = &session->course;
    AUTO_STRLIST StrList hints = hints_for(session->lab, reason);
    AUTO_STRLIST StrList steps = steps_of(session->lab);
    const size_t specific = hints.count;
    strlist_add_all(&hints, strlist_argv(&steps));
    const bool as_starter =
        session->lab->mystery || reason_index(session->lab->starter_reasons, reason) == 0;
    const size_t first_about_starter = as_starter ? hints.count : specific;
    size_t next = progress_hints_seen(course, session->lab, reason);
    if (next >= specific)
        next = specific + progress_hints_seen(course, session->lab, HINT_STEPS);
    if (hints.count == 0) {
        puts("\nThis lab has no hints. `make check` shows what to fix first.");
        return;
    }
    if (next >= hints.count) {
        for (size_t i = 0; i < hints.count; i++)
            print_hint(&hints, i, first_about_starter);
        print_no_more(session->lab, session_command(session, "solution"));
        return;
    }
    print_hint(&hints, next, first_about_starter);
    if (next < specific)
        progress_note_hints(course, session->lab, reason, next + 1);
    else
        progress_note_hints(course, session->lab, HINT_STEPS, next + 1 - specific);
    printf("\n`%s` again %s.\n", session_command(session, "hint"),
           next + 1 < hints.count ? "goes one step further" : "repeats them all");
}

static int give_hint(Session *session) {
    if (session->lab->mystery == MYSTERY_EXAM) {
        puts("This mystery is an exam, so it has no hints. `make debug` and `make explain` work.");
        return EXIT_SUCCESS;
    }
    AUTO_ARENA Arena arena = {0};
    AUTO_VERDICT Verdict verdict = {0};
    LabProgress last = progress_of(&arena, &session->course, session->lab);
    if (!last.fresh || session->file) {
        verdict = session_judge(session, session->lab);
        last = (LabProgress){.passed = verdict.outcome == OUTCOME_PASSED,
                             .reason = verdict.reason,
                             .summary = verdict.summary};
    }
    if (verdict.outcome == OUTCOME_NOT_JUDGED) {
        session_report(session, session->lab, &verdict);
        return EXIT_FAILURE;
    }
    if (last.passed) {
        printf("%s passes, so you need no hint.%s\n", session->lab->called,
               session->lab->mystery ? "" : " \"Going further\" in the handout has more to try.");
        return EXIT_SUCCESS;
    }
    AUTO_FREE char *state = str_format("Where you are: %s", last.summary);
    report_paragraph(stdout, 0, state);
    if (reason_index("compile-error,signature,missing-file", last.reason) >= 0)
        printf("\nGet the file to build first. `%s` shows the errors, and\n"
               "`%s` brings the starter back and keeps a copy of your work.\n",
               session_command(session, "check"), session_command(session, "reset"));
    else
        give_next_hint(session, last.reason);
    return EXIT_SUCCESS;
}

LAB_COMMAND(give_hint, TAKES_FILE, .name = "hint", .arguments = "[OPTIONS]",
            .summary = "Give the next hint for what is wrong with the current lab",
            .details = LAB_HELP FILE_HELP)
