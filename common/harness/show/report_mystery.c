/** @file report_mystery.c
 *  What a student is told about a mystery once it is fixed, or on giving up. */
#include "harness/show/report.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/terminal.h"
#include "base/text.h"
#include "harness/mystery/named_lines.h"

#include <errno.h>
#include <string.h>

static void print_explanation(FILE *out, const Mystery *mystery) {
    const Texts paragraphs = mystery_explanation(mystery);
    terminal_print(out, COLOR_BOLD, "What was wrong\n");
    FOR_EACH (paragraph, paragraphs)
        report_paragraph(out, 2, *paragraph);
}

static void print_named_lines(FILE *out, Arena *arena, const Lab *lab) {
    AUTO_FREE char *source = text_read(lab->source, NULL);
    AUTO_FREE char *starter = file_read(lab->starter, NULL);
    if (!source || !starter)
        return;
    const LineNumbers named = named_lines_read(arena, source, starter);
    terminal_print(out, COLOR_BOLD, "\nThe grader gives %d more points for naming the fault\n",
                   LINE_POINTS);
    report_paragraph(
        out, 2,
        named.count ? arena_format(arena, "Your file names %s.", line_numbers_text(arena, &named))
                    : "Your file names no line yet. Put its number at the top, in the comment "
                      "\"Faulty line:\".");
    if (!str_equal(mystery_ticket_in(arena, source), mystery_ticket_in(arena, starter)))
        report_paragraph(out, 2,
                         "The comment that identifies your mystery is gone or changed. Copy it "
                         "back from the first line of .starter.cu.");
}

void report_mystery(FILE *out, const Lab *lab) {
    AUTO_ARENA Arena arena = {0};
    AUTO_FREE char *error = NULL;
    if (lab->mystery != MYSTERY_PRACTICE) {
        print_named_lines(out, &arena, lab);
        return;
    }
    const Mystery *mystery = mystery_of_lab(&arena, lab, &error);
    if (mystery) {
        fputc('\n', out);
        print_explanation(out, mystery);
    }
}

static char *write_solution(const Mystery *mystery, const char *path) {
    AUTO_FREE char *present = file_read(path, NULL);
    if (path_exists(path) && !str_equal(present, mystery->solution))
        return str_format("%s holds something else, and is left as it is; move it away to get "
                          "the solution",
                          path);
    return file_write_text(path, mystery->solution)
               ? NULL
               : str_format("cannot write %s: %s", path, strerror(errno));
}

bool report_mystery_solution(FILE *out, const Lab *lab) {
    AUTO_ARENA Arena arena = {0};
    AUTO_FREE char *error = NULL;
    const Mystery *mystery = mystery_of_lab(&arena, lab, &error);
    if (mystery)
        print_explanation(out, mystery);
    if (!mystery || (error = write_solution(mystery, lab->solution))) {
        fflush(out);
        terminal_error("%s", error);
        return false;
    }
    AUTO_PROCESS ProcessResult diff = process_run(&(ProcessSpec){
        .argv = STRINGS("diff", "-u", "--label", "the original", "--label", "the solution",
                        terminal_has_color(out) ? "--color=always" : "--color=never", lab->starter,
                        lab->solution),
        .streams = PROCESS_MERGE});
    fprintf(out, "\n%s\nThe fixed program is %s. Your own file is unchanged.\n", diff.out,
            lab->solution);
    return true;
}
