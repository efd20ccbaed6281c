/** @file solution.c
 *  `make solution`: shows the walk-through and the difference. It changes none of the student's
 * files. */
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/terminal.h"
#include "cli/session.h"
#include "harness/author/transcript.h"
#include "harness/course/assignment.h"

#include <stdlib.h>

static bool show_difference(Session *session, const char *from, const char *to) {
    AUTO_PROCESS ProcessResult diff = process_run(&(ProcessSpec){
        .argv = STRINGS("diff", "-uN", "--strip-trailing-cr", "--label",
                        session_shown(session, from), "--label", session_shown(session, to),
                        terminal_has_color(stdout) ? "--color=always" : "--color=never", from, to),
        .streams = PROCESS_MERGE});
    fputs(diff.out, stdout);
    return diff.status <= 1;
}

static int show_solution(Session *session) {
    const Lab *lab = session->lab;
    if (lab->mystery == MYSTERY_PRACTICE)
        return report_mystery_solution(stdout, lab) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (lab->mystery) {
        terminal_error("this mystery is graded, so only your instructor has its solution");
        return EXIT_FAILURE;
    }
    if (!path_exists(lab->solution)) {
        terminal_error("this copy of the course has no solutions. Try `make hint%s`.",
                       session_settings(session, lab));
        return EXIT_FAILURE;
    }
    AUTO_FREE char *page = file_read(lab->walk_through, NULL);
    AUTO_FREE char *walk_through = transcripts_unmarked(page ? page : "");
    puts(walk_through);
    const bool same = lab_same_work(lab, lab->source, lab->solution);
    const char *from = same || !path_exists(lab->source) ? lab->starter : lab->source;
    terminal_print(stdout, COLOR_BOLD, "## From %s to the solution\n\n",
                   from == lab->source ? "your file" : "the starter");
    AUTO_SOURCES Sources files = assignment_collect(lab, lab->solution);
    bool shown = true;
    for (size_t i = 0; i < files.names.count; i++) {
        AUTO_FREE char *own =
            lab->assignment ? path_join(from, files.names.items[i]) : str_copy(from);
        shown &= show_difference(session, own, files.paths.items[i]);
    }
    return shown ? EXIT_SUCCESS : EXIT_FAILURE;
}

LAB_COMMAND(show_solution, 0, .name = "solution", .arguments = "[--lab N]",
            .summary = "Show the current lab's walk-through and solution", .details = LAB_HELP)
