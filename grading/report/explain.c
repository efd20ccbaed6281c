/** @file explain.c
 *  A mark in words. */
#include "report/report.h"

#include "values/moment.h"
#include "values/text.h"

#include <string.h>

char *explain_problem(const Problem *problem) {
    const Problem shown = problem_for_student(problem);
    return shown.test.hidden
               ? str_format("%s [%s]\nThis showed only in a hidden test.", shown.text, shown.reason)
               : str_copy(shown.text);
}

static const Problem *first_problem(const Verdict *verdict) {
    return verdict && verdict->problems.count ? verdict->problems.items : NULL;
}

char *explain_command(const LabMark *mark) {
    const char *seed = mark->verdict->public_seed;
    return str_format("make lab%d && make check%s%s", mark->lab->lab->number, seed ? " SEED=" : "",
                      seed ? seed : "");
}

const char *explain_command_purpose(const LabMark *mark) {
    if (!first_problem(mark->verdict)->test.hidden || mark->verdict->public_seed)
        return "This shows the same failure on public data";
    if (mark->lab->lab->assignment)
        return "The public tests do not show this failure, so look for what your code assumes "
               "about its input, and try other inputs with `clinic exec`. This runs the public "
               "tests";
    return "The public tests do not show this failure, so look for what your code assumes about "
           "the sizes, then try the sizes in your main() with `make run`. This runs the public "
           "tests";
}

char *explain_gpu(const LabMark *mark) {
    const bool passed = mark->gpu->outcome == OUTCOME_PASSED;
    const Problem *unchecked = problem_of_kind(&mark->gpu->warnings, PROBLEM_NO_SANITIZER);
    if (passed && unchecked)
        return str_format("On a real GPU the results were right, but %s. The mark stands.",
                          unchecked->message);
    if (passed)
        return str_copy(first_problem(mark->verdict)
                            ? "On a real GPU the tests passed. Hardware can hide a fault, so the "
                              "mark stands."
                            : "On a real GPU the tests passed too.");
    return str_format("On a real GPU the tests failed, which does not change the mark: %s",
                      mark->gpu->summary);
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

static void add_criteria(StrBuf *text, const Verdict *verdict) {
    FOR_EACH (criterion, verdict->criteria) {
        const long points = criterion->points;
        const long offered = criterion->max_points;
        strbuf_addf(text, "  %2ld of %-2ld %s\n", points, offered, criterion->says);
        if (points < offered)
            add_indented(text, "           ", criterion->why);
    }
}

static void add_tests(StrBuf *text, const Verdict *verdict) {
    FOR_EACH (test, verdict->tests) {
        strbuf_addf(text, "  %s  %s%s%s (%s)\n", test->passed ? "pass" : "FAIL",
                    test->id.hidden ? "hidden: " : "", test->id.optimized ? "optimized: " : "",
                    test->id.name, test->id.input);
    }
}

static void add_problems(StrBuf *text, const LabMark *mark, bool for_instructor) {
    FOR_EACH (problem, mark->verdict->problems) {
        AUTO_FREE char *shown = explain_problem(problem);
        strbuf_add(text, "\n");
        add_indented(text, "  ", for_instructor ? problem->text : shown);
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
    for (size_t i = 0; i < mark->flags.count; i++)
        add_indented(text, "  Flag: ", mark->flags.items[i]);
}

void explain_mark(StrBuf *text, const LabMark *mark, bool for_instructor) {
    add_indented(text, mark->status == MARK_NOT_GRADED ? "  Not graded: " : "  ", mark->summary);
    if (for_instructor)
        add_provenance(text, mark);
    if (mark->verdict)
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
    if (mark->verdict)
        add_problems(text, mark, for_instructor);
}
