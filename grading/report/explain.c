/** @file explain.c
 *  A mark in words. What a student may see of a hidden test is decided here, once. */
#include "report/report.h"

#include "values/json.h"
#include "values/moment.h"
#include "values/text.h"

#include <string.h>

char *explain_problem(const json_t *problem) {
    if (!flag_field(problem, "hidden"))
        return str_copy(text_field(problem, "text"));
    return str_format("%s [%s]\nThis showed only in a hidden test.", text_field(problem, "public"),
                      text_field(problem, "reason"));
}

static const json_t *first_problem(const json_t *verdict) {
    return json_array_get(json_object_get(verdict, "problems"), 0);
}

char *explain_command(const LabMark *mark) {
    const char *seed = text_field(mark->verdict, "public_seed");
    return str_format("make lab%d && make check%s%s", mark->lab->lab->number,
                      seed[0] ? " SEED=" : "", seed);
}

const char *explain_command_purpose(const LabMark *mark) {
    if (!flag_field(first_problem(mark->verdict), "hidden") ||
        text_field(mark->verdict, "public_seed")[0])
        return "This shows the same failure on public data";
    return "The public tests do not show this failure, so look for what your code assumes about "
           "the sizes, then try the sizes in your main() with `make run`. This runs the public "
           "tests";
}

char *explain_gpu(const LabMark *mark) {
    const bool passed = str_equal(text_field(mark->gpu, "outcome"), "passed");
    const json_t *unchecked = problem_find(json_object_get(mark->gpu, "warnings"), "no-sanitizer");
    if (passed && unchecked)
        return str_format("On a real GPU the results were right, but %s. The mark stands.",
                          text_field(unchecked, "message"));
    if (passed)
        return str_copy(first_problem(mark->verdict)
                            ? "On a real GPU the tests passed. Hardware can hide a fault, so the "
                              "mark stands."
                            : "On a real GPU the tests passed too.");
    return str_format("On a real GPU the tests failed, which does not change the mark: %s",
                      text_field(mark->gpu, "summary"));
}

/* A program's output can hold anything, and this text may go to a terminal. */
static void add_indented(StrBuf *text, const char *indent, const char *lines) {
    AUTO_FREE char *spaced = str_replace(lines, "\t", "    ");
    AUTO_STRLIST StrList each = strlist_split(spaced, "\n");
    for (size_t i = 0; i < each.count; i++) {
        AUTO_FREE char *line = text_printable(each.items[i]);
        strbuf_addf(text, "%s%s\n", indent, line);
    }
}

static void add_criteria(StrBuf *text, const json_t *verdict) {
    const json_t *criterion;
    FOR_EACH_IN(criterion, verdict, "criteria") {
        const long points = number_field(criterion, "points");
        const long offered = number_field(criterion, "max_points");
        strbuf_addf(text, "  %2ld of %-2ld %s\n", points, offered, text_field(criterion, "says"));
        if (points < offered)
            add_indented(text, "           ", text_field(criterion, "why"));
    }
}

static void add_tests(StrBuf *text, const json_t *verdict) {
    const json_t *test;
    FOR_EACH_IN(test, verdict, "tests") {
        strbuf_addf(text, "  %s  %s%s%s (%s)\n", flag_field(test, "passed") ? "pass" : "FAIL",
                    flag_field(test, "hidden") ? "hidden: " : "",
                    flag_field(test, "optimized") ? "optimised: " : "", text_field(test, "name"),
                    text_field(test, "input"));
    }
}

static void add_problems(StrBuf *text, const LabMark *mark, bool for_instructor) {
    const json_t *problem;
    FOR_EACH_IN(problem, mark->verdict, "problems") {
        AUTO_FREE char *shown = explain_problem(problem);
        strbuf_add(text, "\n");
        add_indented(text, "  ", for_instructor ? text_field(problem, "text") : shown);
    }
    AUTO_FREE char *command = explain_command(mark);
    if (first_problem(mark->verdict))
        strbuf_addf(text, "\n  %s: %s\n", explain_command_purpose(mark), command);
}

static void add_provenance(StrBuf *text, const LabMark *mark) {
    if (mark->file)
        strbuf_addf(text, "  File: %s, SHA-256 %.16s%s%s\n", mark->file->path,
                    mark->file->digest.hex, mark->file->time ? ", handed in at " : "",
                    mark->file->time ? moment_text(mark->file->time).text : "");
    for (size_t i = 0; i < mark->notices.count; i++)
        add_indented(text, "  Note: ", mark->notices.items[i]);
}

void explain_mark(StrBuf *text, const LabMark *mark, bool for_instructor) {
    add_indented(text, mark->status == MARK_NOT_GRADED ? "  Not graded: " : "  ", mark->summary);
    if (for_instructor)
        add_provenance(text, mark);
    add_criteria(text, mark->verdict);
    for (size_t i = 0; i < mark->steps.count; i++)
        add_indented(text, "  ", mark->steps.items[i]);
    if (mark->gpu) {
        AUTO_FREE char *gpu = explain_gpu(mark);
        add_indented(text, "  ", gpu);
    }
    if (for_instructor && mark->verdict) {
        strbuf_add(text, "\n");
        add_tests(text, mark->verdict);
    }
    add_problems(text, mark, for_instructor);
}
