/** @file hosted_json.c
 *  One student's result, on standard output, as each hosted autograder reads it. */
#include "report/report.h"

#include "report/points_json.h"

#include <stdio.h>

/* PrairieLearn refuses a result over 1 MB, and Autolab cuts the middle out of long output. */
enum { MOST_BYTES_A_LAB = 40000 };

static char *account_of(const LabMark *mark) {
    AUTO_STRBUF StrBuf text = {0};
    explain_mark(&text, mark, false);
    size_t length = text.length < MOST_BYTES_A_LAB ? text.length : MOST_BYTES_A_LAB;
    while (length < text.length && (text.data[length] & 0xc0) == 0x80) /* within a character */
        length--;
    return str_copy_n(strbuf_text(&text), length);
}

static json_t *describe_labs(const Marks *marks, const char *points_key, const char *maximum_key) {
    json_t *tests = json_array();
    for (const LabMark *mark = marks->labs; mark < marks->labs + marks->count; mark++) {
        AUTO_FREE char *name =
            str_format("Lab %d. %s", mark->lab->lab->number, mark->lab->lab->title);
        AUTO_FREE char *account = account_of(mark);
        json_array_append_new(
            tests, json_pack("{ss so so ss}", "name", name, points_key, points_json(mark->points),
                             maximum_key, points_json(mark->lab->terms.weight), "output", account));
    }
    return tests;
}

/* Staff see what is not "visible", and extra_data. */
static json_t *for_gradescope(const Marks *marks) {
    if (marks->status == MARK_NOT_GRADED)
        return NULL; /* it has no way to say so, but reports a missing result as its own failure */
    const char *visibility = "visible";
    for (int i = 0; i < marks->count; i++)
        if (marks->labs[i].lab->lab->mystery == MYSTERY_EXAM)
            visibility = "after_published"; /* or the points would tell which line is right */
    json_t *notices = json_array();
    for (const LabMark *mark = marks->labs; mark < marks->labs + marks->count; mark++)
        for (size_t i = 0; i < mark->notices.count; i++) {
            json_array_append_new(notices, json_string(mark->notices.items[i]));
            fprintf(stderr, "lab %d: %s\n", mark->lab->lab->number, mark->notices.items[i]);
        }
    return json_pack("{so ss ss ss ss so s{so}}", "score", points_json(marks->total),
                     "test_output_format", "text", "test_name_format", "text", "visibility",
                     visibility, "stdout_visibility", "hidden", "tests",
                     describe_labs(marks, "score", "max_score"), "extra_data", "notices", notices);
}

static json_t *for_autolab(const Marks *marks) {
    json_t *scores = json_object();
    for (const LabMark *mark = marks->labs; mark < marks->labs + marks->count; mark++) {
        AUTO_FREE char *problem = str_format("lab%d", mark->lab->lab->number);
        AUTO_FREE char *account = account_of(mark);
        printf("%s: %s of %s\n%s\n", problem, mark_text(mark->status, mark->points).text,
               points_text(mark->lab->terms.weight).text, account);
        json_object_set_new(scores, problem,
                            mark->status == MARK_NOT_GRADED ? json_null()
                                                            : points_json(mark->points));
    }
    return json_pack("{so}", "scores", scores);
}

/* An upload costs no attempt if it has no lab's file, or if one lab could not be graded. */
static json_t *for_prairielearn(const Marks *marks) {
    json_auto_t *errors = json_array();
    Points worth = 0;
    for (const LabMark *mark = marks->labs; mark < marks->labs + marks->count; mark++) {
        worth += mark->lab->terms.weight;
        AUTO_FREE char *not_markup = str_replace(mark->summary, "<", "&lt;");
        if (mark->status == MARK_MISSING || mark->status == MARK_NOT_GRADED)
            json_array_append_new(errors, json_string(not_markup));
    }
    if (marks->status == MARK_NOT_GRADED || json_array_size(errors) == (size_t)marks->count)
        return json_pack("{sb sO}", "gradable", false, "format_errors", errors);
    return json_pack("{sb sf so}", "gradable", true, "score",
                     worth ? (double)marks->total / (double)worth : 0.0, "tests",
                     describe_labs(marks, "points", "max_points"));
}

static void print_line(json_t *result) {
    json_dumpf(result, stdout, JSON_COMPACT | JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(result);
}

bool report_to_host(const Grading *grading, const Marks *marks) {
    static json_t *(*const describe[])(const Marks *) = {[HOST_GRADESCOPE] = for_gradescope,
                                                         [HOST_AUTOLAB] = for_autolab,
                                                         [HOST_PRAIRIELEARN] = for_prairielearn};
    json_t *result = grading->faults.count ? NULL : describe[grading->options.host](marks);
    if (result)
        print_line(result);
    return result != NULL;
}

/* Autolab releases a 0 for each problem that the last line does not name. */
static json_t *no_scores(const LabSet *labs) {
    json_t *scores = json_object();
    for (int number = 0; number < LAB_NUMBERS; number++) {
        AUTO_FREE char *problem = str_format("lab%d", number);
        if (labs->has[number])
            json_object_set_new(scores, problem, json_null());
    }
    return json_pack("{so}", "scores", scores);
}

void report_fault_to_host(const Options *options) {
    if (options->host == HOST_AUTOLAB)
        print_line(no_scores(&options->labs));
    if (options->host == HOST_PRAIRIELEARN)
        print_line(json_pack("{sb ss}", "gradable", false, "format_errors",
                             "The grader could not run. This cost no attempt; tell the staff."));
}
