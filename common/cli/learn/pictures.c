/** @file cli/learn/pictures.c
 *  `make explain`: draws what the current lab's own run did. */
#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "cli/session.h"
#include "harness/picture/page.h"
#include "harness/show/demo.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/** The costs that the lab has rules for. While there is a fault, they would only distract. */
static unsigned costs_to_draw(const Lab *lab, const Verdict *verdict) {
    unsigned costs = 0;
    for (int i = 0; i < lab->rule_count; i++)
        costs |= costs_in_rule(lab->rules[i].limit);
    return verdict->problems.count == 0 || verdict->problems.items[0].rule ? costs : 0;
}

static int write_page(Session *session, Verdict *verdict) {
    const Lab *lab = session->lab;
    const JudgeRequest request = session_request(session, lab);
    const WrongArray *wrong_array = wrong_result_explain(&request, verdict, true);
    AUTO_ARENA Arena arena = {0};
    Problems shown = {0};
    FOR_EACH (problem, verdict->problems)
        if (!problem->rule || report_mentions_rules(verdict))
            ARENA_PUSH(&arena, shown, *problem);
    FOR_EACH (warning, verdict->warnings)
        ARENA_PUSH(&arena, shown, *warning);
    const unsigned costs = lab->assignment ? 0 : costs_to_draw(lab, verdict);
    const Profile *profile = costs ? demo_costs(stdout, &request, &arena) : NULL;
    AUTO_FREE char *title = str_format("%s: %s", lab->called, lab->title);
    const char *summary =
        verdict->outcome == OUTCOME_PASSED
            ? "This version passes the visible tests."
            : "This is what the simulator saw in the visible tests. Start with the first.";
    AUTO_FREE char *page = explanation_page(&(Explanation){title, summary, shown, profile,
                                                           lab->assignment ? NULL : request.source,
                                                           wrong_array, ~costs});
    AUTO_FREE char *stem = path_stem(lab->file_name);
    AUTO_FREE char *name = str_format("%s.html", stem);
    const char *path = session_build_folder(session, name);
    if (!file_write_text(path, page)) {
        terminal_error("cannot write %s: %s", path, strerror(errno));
        return EXIT_FAILURE;
    }
    printf("Open %s in a browser.\n", session_shown(session, path));
    return EXIT_SUCCESS;
}

static int draw_lab(Session *session) {
    AUTO_VERDICT Verdict verdict = session_judge(session, session->lab);
    const bool has_run = verdict.tests.count > 0 && verdict.outcome != OUTCOME_NOT_JUDGED;
    if (!has_run)
        session_report(session, session->lab, &verdict);
    return has_run ? write_page(session, &verdict) : EXIT_FAILURE;
}

LAB_COMMAND(draw_lab, TAKES_FILE, .name = "pictures", .arguments = "[OPTIONS]",
            .summary = "Write a page that draws what went wrong in the current lab",
            .details = LAB_HELP FILE_HELP
            "\nThe page is build/labN.html. It needs no other file.\n")
