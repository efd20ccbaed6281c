/** @file compare.c
 *  Text is compared by lines. Blank lines and the amount of space do not count, and a number is
 *  compared by its value, wherever it stands. */
#include "harness/project/project.h"

#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_BEFORE = 40, SHOWN_BYTES = 120 };

#define WRONG(arena, ...) \
    problem_new(arena, PROBLEM_WRONG_RESULT, "the output is wrong", __VA_ARGS__)

/* As in a lab's tests. A long double holds any 64-bit integer, and NaN is close to nothing. */
static bool is_close(long double got, long double expected, double tolerance) {
    return got == expected ||
           (isfinite(expected) && fabsl(got - expected) <= tolerance * fmaxl(1, fabsl(expected)));
}

static bool starts_number(const char *text) {
    text += *text == '-' || *text == '+';
    return isdigit((unsigned char)text[*text == '.']);
}

static const char *skip_space(const char *text) {
    return text + strspn(text, " \t");
}

static bool splits_a_word(const char *line, const char *at) {
    return at > line && isalpha((unsigned char)at[-1]) && isalpha((unsigned char)*at);
}

/** Moves both to the first place where they differ. @return Whether there is none. */
static bool lines_agree(const char **got, const char **expected, double tolerance) {
    const char *got_line = *got, *expected_line = *expected;
    while (*(*got = skip_space(*got)) | *(*expected = skip_space(*expected))) {
        if (splits_a_word(got_line, *got) != splits_a_word(expected_line, *expected))
            return false;
        char *got_end = (char *)*got + 1, *expected_end = (char *)*expected + 1;
        if (starts_number(*got) && starts_number(*expected)
                ? !is_close(strtold(*got, &got_end), strtold(*expected, &expected_end), tolerance)
                : **got != **expected)
            return false;
        *got = got_end;
        *expected = expected_end;
    }
    return true;
}

typedef struct {
    char *rest;
    const regex_t *ignored;
    long number;
} Lines;

static const char *next_line(Lines *lines) {
    while (lines->rest) {
        const char *line = strsep(&lines->rest, "\n");
        lines->number++;
        if (*skip_space(line) &&
            !(lines->ignored && regexec(lines->ignored, line, 0, NULL, 0) == 0))
            return line;
    }
    return NULL;
}

static void quote(Arena *arena, Problem *problem, const char *label, const char *line,
                  const char *place) {
    const char *start = place - line > SHOWN_BYTES - SHOWN_BEFORE ? place - SHOWN_BEFORE : line;
    problem_add_line(arena, problem, "%12s | %s%.*s%s", label, start > line ? "..." : "",
                     SHOWN_BYTES, start, strlen(start) > SHOWN_BYTES ? "..." : "");
}

static Problem *compare_lines(Arena *arena, const char *what, Lines got, Lines expected,
                              double tolerance) {
    for (;;) {
        const char *got_line = next_line(&got), *expected_line = next_line(&expected);
        const char *got_at = got_line, *expected_at = expected_line;
        if (!got_line && !expected_line)
            return NULL;
        if (got_line && expected_line && lines_agree(&got_at, &expected_at, tolerance))
            continue;
        Problem *problem = !got_line ? WRONG(arena, "%s ends too soon", what)
                                     : WRONG(arena, "line %ld of %s is %s", got.number, what,
                                             expected_line ? "wrong" : "not expected");
        if (got_line)
            quote(arena, problem, "got", got_line, got_at);
        if (expected_line)
            quote(arena, problem, "expected", expected_line, expected_at);
        if (tolerance > 0 && got_line && expected_line)
            problem_add_line(arena, problem, "note: the tolerance for numbers is %g", tolerance);
        return problem;
    }
}

static double element(Output output, size_t index, bool is_float) {
    float value = (unsigned char)output.bytes[index];
    if (is_float)
        memcpy(&value, output.bytes + index * sizeof value, sizeof value);
    return value;
}

/* A byte's tolerance is absolute, so that 1 lets a pixel be rounded either way. */
static Problem *compare_binary(Arena *arena, const ProgramTest *test, const char *what, Output got,
                               Output expected) {
    const bool is_float = test->format == OUTPUT_FLOATS;
    const size_t width = is_float ? sizeof(float) : 1;
    if (got.size != expected.size)
        return WRONG(arena, "%s has %zu bytes, and should have %zu", what, got.size, expected.size);
    for (size_t i = 0; i < got.size / width; i++) {
        const double value = element(got, i, is_float), right = element(expected, i, is_float);
        if (memcmp(got.bytes + i * width, expected.bytes + i * width, width) != 0 &&
            !(is_float ? is_close(value, right, test->tolerance)
                       : fabs(value - right) <= test->tolerance))
            return WRONG(arena, "%s %zu of %s is %.9g, and should be %.9g",
                         is_float ? "float" : "byte", i, what, value, right);
    }
    return NULL;
}

Problem *output_compare(Arena *arena, const ProgramTest *test, Output got, Output expected) {
    const char *what = test->output ? test->output : "the output";
    AUTO_FREE char *right = text_from_file(expected.bytes, expected.size);
    if (test->format != OUTPUT_TEXT || !right)
        return compare_binary(arena, test, what, got, expected);
    AUTO_FREE char *text = text_from_file(got.bytes, got.size);
    if (!text)
        return WRONG(arena, "%s is not text", what);
    regex_t pattern;
    const regex_t *ignored =
        test->ignore && regcomp(&pattern, test->ignore, REG_EXTENDED | REG_NOSUB) == 0 ? &pattern
                                                                                       : NULL;
    Problem *problem = compare_lines(arena, what, (Lines){text, ignored, 0},
                                     (Lines){right, ignored, 0}, test->tolerance);
    if (ignored)
        regfree(&pattern);
    return problem;
}
