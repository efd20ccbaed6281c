/** @file report.c
 *  Takes the class through every report once, and sums it up on the terminal. */
#include "report/report.h"

#include "base/path.h"
#include "base/terminal.h"
#include "run/results_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void report_attention(const Grading *grading, const Marks *marks, StrList *gaps, StrList *notices) {
    const Student *student = marks->student;
    AUTO_FREE char *who = student->name[0] ? str_format("%s (%s)", student->id, student->name)
                                           : str_copy(student->id);
    if (grading->roster.people.count && !student->listed && !student->doubt)
        strlist_addf(notices,
                     "%s is not on the roster; if that is a typo in their id, set roster = ID in "
                     "their section of the course file",
                     who);
    for (const LabMark *mark = marks->labs; mark < marks->labs + marks->count; mark++) {
        const int number = mark->lab->lab->number;
        if (mark->status == MARK_NOT_GRADED)
            strlist_addf(gaps, "%s, lab %d: %s. To settle it: %s.", who, number, mark->summary,
                         mark->remedy);
        for (size_t i = 0; i < mark->notices.count; i++)
            strlist_addf(notices, "%s, lab %d: %s", who, number, mark->notices.items[i]);
    }
}

void report_class_attention(const Grading *grading, StrList *gaps, StrList *notices) {
    for (size_t i = 0; i < grading->class.strays.count; i++)
        strlist_addf(gaps,
                     "%s may be somebody's work, but its name does not say whose. To settle "
                     "it: move it to their folder, or remove it.",
                     grading->class.strays.items[i]);
    strlist_add_all(notices, strlist_argv(&grading->notices));
}

static void print_list(const char *heading, Color color, const StrList *lines) {
    enum { MOST_LINES = 20 };
    if (lines->count > 0)
        terminal_print(stdout, color, "%s\n", heading);
    for (size_t i = 0; i < lines->count && i < MOST_LINES; i++)
        printf("  %s\n", lines->items[i]);
    if (lines->count > MOST_LINES)
        printf("  and %zu more, on the class page\n", lines->count - MOST_LINES);
}

static void print_outcome(const Grading *grading, size_t graded, size_t counted, Points sum) {
    printf("Graded %zu of %zu students on lab%s", graded, grading->class.count,
           grading->lab_count > 1 ? "s" : "");
    for (int i = 0; i < grading->lab_count; i++)
        printf("%s %d", i ? "," : "", grading->labs[i].lab->number);
    if (counted)
        printf("; the mean is %s of %s", points_text(points_scale(sum, 1, (long)counted)).text,
               points_text(grading->worth).text);
    printf(".\nOpen %s/index.html; grades.csv and the gradebook files are beside it.\n",
           grading->options.out);
}

char *report_class(const Grading *grading, bool *complete) {
    Grading staged = *grading;
    AUTO_FREE char *stage = staged.out = results_stage(grading->out);
    if (!stage || !directory_create(stage))
        return str_format("cannot write in %s: %s", grading->out, strerror(errno));
    const Report *const reports[] = {&feedback_report,   &results_report,   &junit_report,
                                     &class_page_report, &gradebook_report, &export_report};
    void *states[COUNT_OF(reports)];
    for (size_t r = 0; r < COUNT_OF(reports); r++)
        states[r] = reports[r]->begin(&staged);

    AUTO_STRLIST StrList gaps = {0};
    AUTO_STRLIST StrList notices = {0};
    report_class_attention(grading, &gaps, &notices);
    size_t graded = 0, counted = 0;
    Points sum = 0;
    for (size_t i = 0; i < grading->class.count; i++) {
        AUTO_MARKS Marks marks = marks_for(grading, &grading->class.students[i]);
        for (size_t r = 0; r < COUNT_OF(reports); r++)
            reports[r]->add(states[r], &marks);
        report_attention(grading, &marks, &gaps, &notices);
        graded += marks.status != MARK_NOT_GRADED;
        counted += marks.status == MARK_GRADED;
        sum += marks.status == MARK_GRADED ? marks.total : 0;
    }

    char *error = NULL;
    for (size_t r = 0; r < COUNT_OF(reports); r++)
        reports[r]->end(states[r], &error);
    *complete = gaps.count == 0;
    if (error || (error = results_publish(grading->out, stage)))
        return error;
    print_list("Worth a look:", COLOR_YELLOW, &notices);
    print_list("Not graded:", COLOR_RED, &gaps);
    print_outcome(grading, graded, counted, sum);
    return NULL;
}
