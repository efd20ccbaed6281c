/** @file report.c
 *  Formats a verdict. */
#include "harness/show/report.h"

#include "base/terminal.h"
#include "harness/course/hints.h"
#include "harness/picture/page.h"

#include <string.h>

enum { OUTPUT_LINES = 10, ONE_TEST_OUTPUT_LINES = 500, OUTPUT_COLUMNS = 200 };
enum { DIAGNOSTIC_LINES = 14, OTHER_PROBLEMS = 3, PARAGRAPH_COLUMNS = 79 };

void report_diagnostic(FILE *out, const char *text) {
    AUTO_STRLIST StrList lines = strlist_split(text, "\n");
    /* The last line is kept, because that is where the help is. */
    const size_t skipped = lines.count > DIAGNOSTIC_LINES + 1 ? lines.count - DIAGNOSTIC_LINES : 0;
    for (size_t i = 0; i < lines.count; i++) {
        if (skipped && i == DIAGNOSTIC_LINES - 1) {
            terminal_print(out, COLOR_DIM, "      ... %zu more lines\n", skipped);
            i += skipped;
        }
        fprintf(out, "%s\n", lines.items[i]);
    }
}

void report_paragraph(FILE *out, int indent, const char *text) {
    AUTO_STRLIST StrList words = strlist_split(text, " \t\r\n");
    int column = 0;
    for (size_t i = 0; i < words.count; i++) {
        if (column > 0 && column + 1 + strlen(words.items[i]) > PARAGRAPH_COLUMNS) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s%s", column ? 1 : indent, "", words.items[i]);
    }
    fputc('\n', out);
}

static void print_heading(FILE *out, const Lab *lab, const Verdict *verdict, const char *test) {
    const bool passed = verdict->outcome == OUTCOME_PASSED;
    terminal_print(out, COLOR_BOLD, "%s, %s: ", lab->called, lab->title);
    if (test)
        fprintf(out, "the test '%s' ", test);
    terminal_print(out, passed ? COLOR_GREEN : COLOR_RED, "%s%s", passed ? "passed" : "failed",
                   verdict->on == ON_GPU ? " on the GPU" : "");
    if (lab->graded && verdict->max_points > 0)
        fprintf(out, " (%d of %d points)", verdict->points, verdict->max_points);
    fputs("\n\n", out);
}

/** @return The diagnostic as @p out wants it, for the caller to free. */
static char *text_for(FILE *out, const Problem *problem) {
    if (problem->finding)
        return finding_text(problem->finding, terminal_has_color(out));
    const int headline = (int)strcspn(problem->text, "\n");
    return str_format("%s%.*s%s%s", terminal_color(out, COLOR_BOLD), headline, problem->text,
                      terminal_color(out, COLOR_RESET), problem->text + headline);
}

static void print_in_full(FILE *out, const Problem *problem) {
    AUTO_FREE char *text = text_for(out, problem);
    report_diagnostic(out, text);
    if (!problem->test.name)
        return;
    const char *input = problem->test.input;
    terminal_print(out, COLOR_CYAN, "note:");
    fprintf(out, " in the test '%s'%s%s%s\n", problem->test.name, *input ? ", with " : "", input,
            problem->test.optimized ? " (optimized build)" : "");
}

/** The input is given if it is a wrong result's, or not that of @p first, which may be NULL. */
static void print_in_brief(FILE *out, const Problem *problem, const Problem *first) {
    const char *input = problem->test.input;
    AUTO_FREE char *text = text_for(out, problem);
    fprintf(out, "%.*s\n", (int)strcspn(text, "\n"), text);
    const bool is_other_test = first && !str_equal(input, first->test.input);
    if (input && *input && (is_other_test || problem->kind == PROBLEM_WRONG_RESULT))
        fprintf(out, "      with %s\n", input);
    AUTO_STRLIST StrList lines = strlist_split(text, "\n");
    for (size_t i = 1; i < lines.count; i++)
        if (str_starts_with(lines.items[i], PATTERN_NOTE) ||
            str_starts_with(lines.items[i], ORIGIN_NOTE))
            fprintf(out, "      %s\n", lines.items[i] + strlen("note: "));
}

/** @return Whether that was all of it. */
static bool print_output(FILE *out, const TestRun *test, int most_lines) {
    terminal_print(out, COLOR_BOLD, "\nThe test '%s'%s%s%s printed:\n", test->id.name,
                   *test->id.input ? ", with " : "", test->id.input, *test->id.input ? "," : "");
    const char *line = test->output;
    for (; *line && most_lines > 0; most_lines--) {
        const size_t length = strcspn(line, "\n");
        fprintf(out, "  | %.*s\n", (int)(length < OUTPUT_COLUMNS ? length : OUTPUT_COLUMNS), line);
        line += length + (line[length] == '\n');
    }
    return !*line;
}

/** The test of the first problem, or else the first that printed. With TEST=, all that ran. */
static void print_outputs(FILE *out, const Verdict *verdict, Advice advice) {
    const Problem *first = verdict->problems.count ? verdict->problems.items : NULL;
    const TestRun *chosen = NULL;
    FOR_EACH (test, verdict->tests) {
        if (test->output && advice.one_test && !print_output(out, test, ONE_TEST_OUTPUT_LINES))
            fputs("  ... and more. Print from fewer threads to see the rest.\n", out);
        const bool is_first = first && str_equal(first->test.name, test->id.name) &&
                              str_equal(first->test.input, test->id.input);
        if (test->output && (!chosen || is_first))
            chosen = test;
    }
    if (chosen && !advice.one_test && !(first && first->output) &&
        !print_output(out, chosen, OUTPUT_LINES))
        fprintf(out, "  ... `make check%s TEST=%s` shows more.\n", advice.settings,
                chosen->id.name);
}

static void print_side_notes(FILE *out, const Verdict *verdict, Advice advice) {
    if (verdict->compiler_warnings) {
        terminal_print(out, COLOR_BOLD, "\nThe compiler's warnings, which cost nothing:\n");
        report_diagnostic(out, verdict->compiler_warnings);
    }
    print_outputs(out, verdict, advice);
}

bool report_mentions_rules(const Verdict *verdict) {
    const Problem *first = verdict->problems.items;
    return verdict->problems.count > 0 && (first->kind == PROBLEM_WRONG_RESULT || first->rule);
}

static void mention(Arena *arena, Problems *shown, const Verdict *verdict, const Problem *problem) {
    if (!problem_find(shown, problem->reason) && (report_mentions_rules(verdict) || !problem->rule))
        ARENA_PUSH(arena, *shown, *problem);
}

/** The first problem, and then the others by how much they say about the lab; each reason once. */
static Problems problems_to_show(Arena *arena, const Lab *lab, const Verdict *verdict) {
    Problems shown = {0};
    mention(arena, &shown, verdict, verdict->problems.items);
    FOR_EACH (warning, verdict->warnings)
        if (reason_index(lab->starter_reasons, warning->reason) >= 0)
            mention(arena, &shown, verdict, warning);
    FOR_EACH (problem, verdict->problems)
        mention(arena, &shown, verdict, problem);
    FOR_EACH (warning, verdict->warnings)
        if (warning->kind != PROBLEM_FINDING || warning->finding->kind != FINDING_LEAK)
            mention(arena, &shown, verdict, warning); /* a leak never causes anything else */
    return shown;
}

static void print_where_help_is(FILE *out, const Verdict *verdict, const Problem *problem,
                                const char *settings) {
    const Finding *finding = problem->finding;
    if (verdict->on == ON_GPU)
        fputs("Without ON=gpu, the simulator looks for the cause.\n", out);
    else if (explanation_has_picture(finding))
        fprintf(out,
                "Stuck? Try `make hint%s`, `make debug%s`, `make explain%s` for a picture, or "
                "`build/bin/clinic explain %s`.\n",
                settings, settings, settings, verdict->reason);
    else if (problem->kind == PROBLEM_FINDING)
        fprintf(out,
                "Stuck? Try `make hint%s`, `make debug%s`, or `build/bin/clinic explain %s`.\n",
                settings, settings, verdict->reason);
    else if (problem->kind == PROBLEM_WRONG_RESULT && strstr(problem->text, PATTERN_NOTE))
        fprintf(out, "Stuck? Try `make hint%s`, `make explain%s` for a map, or `make debug%s`.\n",
                settings, settings, settings);
    else if (problem->kind == PROBLEM_WRONG_RESULT && !problem->test.optimized)
        fprintf(out, "Stuck? Try `make hint%s` or `make debug%s`.\n", settings, settings);
    else if (problem->test.optimized)
        fprintf(out,
                "`make profile%s` shows the most expensive lines; `make hint%s` gives a hint.\n",
                settings, settings);
    else if (problem->test.name)
        fprintf(out, "Stuck? Try `make hint%s`.\n", settings);
}

static void print_partial_marks(FILE *out, const Verdict *verdict) {
    terminal_print(out, COLOR_BOLD, "\nPoints so far:\n");
    FOR_EACH (criterion, verdict->criteria) {
        fprintf(out, "%4d of %-2d  %s\n", criterion->points, criterion->max_points,
                criterion->says);
        if (criterion->points < criterion->max_points)
            report_paragraph(out, 12, criterion->why);
    }
}

static void print_failure(FILE *out, const Lab *lab, const Verdict *verdict, Advice advice) {
    const Problem *first = verdict->problems.items;
    if (first->rule)
        fputs("The results are right and there is no error, but a rule of this lab is broken.\n",
              out);
    print_in_full(out, first);
    AUTO_ARENA Arena arena = {0};
    const Problems shown = problems_to_show(&arena, lab, verdict);
    if (shown.count > 1)
        terminal_print(out, COLOR_BOLD, "\nAlso, perhaps for the same cause:\n");
    for (size_t i = 1; i < shown.count && i <= OTHER_PROBLEMS; i++)
        print_in_brief(out, &shown.items[i], first);
    print_side_notes(out, verdict, advice);
    if (lab->graded && verdict->points > 0)
        print_partial_marks(out, verdict);

    terminal_print(out, COLOR_BOLD, "\nNext:");
    const char *where = lab->assignment ? "your work in " : "";
    if (advice.watching)
        fprintf(out, " edit %s%s and save it. Ctrl-C stops watching.\n", where, advice.file);
    else if (advice.folder)
        fprintf(out, " edit %s and run `clinic mystery check %s` again.\n", advice.file,
                advice.folder);
    else
        fprintf(out, " edit %s%s and run `make check%s%s%s` again.\n", where, advice.file,
                advice.settings, advice.one_test ? " TEST=" : "",
                advice.one_test ? advice.one_test : "");
    if (lab->assignment && first->finding)
        fprintf(out, "Stuck? Try `make explain%s`, or `build/bin/clinic explain %s`.\n",
                advice.settings, verdict->reason);
    else if (lab->assignment && first->test.name && !advice.one_test)
        fprintf(out, "`make check%s TEST=%s` shows all that the test printed.\n", advice.settings,
                first->test.name);
    else if (lab->assignment)
        return;
    else if (advice.folder)
        fprintf(out,
                "Stuck? Try `clinic hint %s`, `clinic pictures %s` or `clinic debug-test %s`.\n",
                advice.folder, advice.folder, advice.folder);
    else if (lab->mystery != MYSTERY_EXAM)
        print_where_help_is(out, verdict, first, advice.settings);
    else if (first->test.name)
        fprintf(out, "Stuck? Try `make explain%s` or `make debug%s`.\n", advice.settings,
                advice.settings);
}

static void print_criteria(FILE *out, const Lab *lab, const Verdict *verdict) {
    FOR_EACH (criterion, verdict->criteria) {
        terminal_print(out, COLOR_GREEN, "  ok ");
        if (lab->graded)
            fprintf(out, "%3d ", criterion->points);
        fprintf(out, " %s\n", criterion->says);
    }
}

static void print_debrief(FILE *out, const Lab *lab) {
    AUTO_STRLIST StrList parts = debrief_of(lab);
    if (lab->question)
        strlist_add_all(&parts, STRINGS("Can you answer this?", lab->question));
    for (size_t i = 0; i < parts.count; i += 2) {
        terminal_print(out, COLOR_BOLD, "%s%s\n", i ? "" : "\n", parts.items[i]);
        report_paragraph(out, 2, parts.items[i + 1]);
    }
}

static void print_success(FILE *out, const Lab *lab, const Verdict *verdict, Advice advice) {
    const Problems *warnings = &verdict->warnings;
    if (verdict->on == ON_GPU) {
        const Problem *unchecked = problem_of_kind(warnings, PROBLEM_NO_SANITIZER);
        fprintf(out, "The results were right this time, %s %s.\n", unchecked ? "but" : "and",
                unchecked ? unchecked->message : "compute-sanitizer found nothing");
        fputs("A GPU can hide a fault, so marks come from `make check` without ON=gpu.\n", out);
        print_side_notes(out, verdict, advice);
        return;
    }
    if (advice.one_test)
        fputs("Points are given only when all tests run.\n", out);
    print_criteria(out, lab, verdict);
    if (warnings->count > 0)
        terminal_print(out, COLOR_BOLD, "\nWarnings, which cost nothing:\n");
    for (size_t i = 0; i < warnings->count && i < OTHER_PROBLEMS; i++)
        print_in_brief(out, &warnings->items[i], NULL);
    print_side_notes(out, verdict, advice);
    if (!advice.one_test) /* one test may pass while the fault is still there */
        print_debrief(out, lab);
    if (!advice.one_test && lab->mystery)
        report_mystery(out, lab);
    if (advice.watching)
        return;
    terminal_print(out, COLOR_BOLD, "\nNext:");
    if (advice.one_test)
        fprintf(out, " `make check%s` runs all the tests.\n", advice.settings);
    else if (lab->mystery == MYSTERY_PRACTICE)
        fprintf(out, " `%s` makes another.\n",
                advice.folder ? "clinic mystery new DIR" : "make mystery");
    else if (lab->mystery)
        fprintf(out, " `make submit LAB=%d` packs it, to hand in.\n", lab->number);
    else if (advice.next)
        fprintf(out, " `make lab%d` starts \"%s\".\n", advice.next->number, advice.next->title);
    else
        fputs(" `make progress` shows the whole course.\n", out);
}

void report_verdict(FILE *out, const Lab *lab, const Verdict *verdict, Advice advice) {
    if (verdict->outcome == OUTCOME_NOT_JUDGED) {
        fprintf(out, "%s could not be checked. Your code is not the cause:\n%s\n", lab->called,
                verdict->summary);
        fputs("`make doctor` checks this machine.\n", out);
        return;
    }
    print_heading(out, lab, verdict, advice.one_test);
    if (verdict->outcome == OUTCOME_PASSED)
        print_success(out, lab, verdict, advice);
    else
        print_failure(out, lab, verdict, advice);
}

void report_unchecked_test(FILE *out, const Verdict *verdict, Advice advice) {
    fprintf(out, "The test '%s' ran with no checks, as it would on a GPU.\n", advice.one_test);
    print_side_notes(out, verdict, advice);
    fputc('\n', out);
    if (verdict->problems.count > 0)
        print_in_full(out, verdict->problems.items);
    else
        fputs("The results were right this time.\n", out);
}

void report_row(FILE *out, const Lab *lab, const Verdict *verdict) {
    const bool passed = verdict->outcome == OUTCOME_PASSED;
    const bool judged = verdict->outcome != OUTCOME_NOT_JUDGED;
    AUTO_FREE char *points = lab->graded && judged && verdict->max_points
                                 ? str_format("%d/%d", verdict->points, verdict->max_points)
                                 : str_copy("");
    fprintf(out, "%3d  %-36s %5s  ", lab->number, lab->title, points);
    terminal_print(out, passed ? COLOR_GREEN : COLOR_RED, "%s", OUTCOME_NAMES[verdict->outcome]);
    fprintf(out, "%s%s\n", passed ? "" : ": ", judged ? verdict->reason : verdict->summary);
}
