/** @file tests/mysteries/named_lines.c
 *  Reading and marking the line that a student names. */
#include "example.h"

#include "harness/mystery/named_lines.h"

#include <string.h>

static const struct {
    const char *typed, *read;
} answers[] = {{"// Faulty line: 57", "line 57"},
               {"//faulty line 57", "line 57"},
               {"/* FAULTY LINES = 57, 103 */", "lines 57 and 103"},
               {"// Faulty line: ? 57", "line 57"},
               {"// Faulty line: Line 57.", "line 57"},
               {"// Faulty line: L57", "line 57"},
               {"// Faulty line: #57", "line 57"},
               {"// Faulty line: lab30.cu:57", "line 57"},
               {"// Faulty line: 56-58", "lines 56-58"},
               {"// Faulty line: 56 – 58", "lines 56-58"},
               {"// Faulty line: 56..58", "lines 56-58"},
               {"// Faulty line: lines 56 to 58 and line 70", "lines 56-58 and 70"},
               {"// Faulty line: it's between 56 and 57", "lines 56-57"},
               {"// Faulty line: 57 - it forgets 32 threads", "line 57"},
               {"// Faulty line: 57, which needs <= 32", "line 57"},
               {"// Faulty line: 57 (needs 32), 103 (needs 2)", "lines 57 and 103"},
               {"// Faulty line: the index is off by 1 in line 57", "line 57"},
               {"// Faulty lines: 57: no barrier; 103: off by 1", "lines 57 and 103"},
               {"// Faulty line：５７、１０３", "lines 57 and 103"},
               {"// Faulty line: 第57行", "line 57"},
               {"// Faulty line:\n// 57", "line 57"},
               {"/* Faulty line:\n * 57 */", "line 57"},
               {"// Faulty line: 57\n// Faulty line: 103", "lines 57 and 103"},
               {"// Faulty line: `b[2]=a[ 3 ];`", "line 2"},
               {"int a;\n\nb = 1; // faulty line", "line 3"},
               {"// Faulty line: ?\n\n// Adds 3 readings", "lines"},
               {"// Faulty line: 57\n// The default line 9 is a debug line 12", "line 57"},
               {"puts(\"Faulty line: 57\");", "lines"}};

TEST_EACH(an_answer_is_read_as_people_type_it, answers) {
    const LineNumbers lines =
        named_lines_read(&example_arena, answers[_i].typed, "int a[4];\n  b[2] = a[3];\n");
    ck_assert_str_eq(line_numbers_text(&example_arena, &lines), answers[_i].read);
}

static int points(const Mystery *mystery, const char *source, const char *format, int a, int b) {
    AUTO_FREE char *answer = str_format(format, a, b);
    AUTO_FREE char *label = str_format(": %s\n", answer);
    return named_lines_mark(mystery, example_edit(source, ": ?\n", label), false).points;
}

TEST(the_faulty_line_earns_the_points_and_guessing_does_not) {
    const Mystery mystery = example_mystery(example_series(EXAMPLE, 2), "owl");
    const char *text = mystery.starter;
    const int line = example_line_of(text, "k < BLOCK && ");
    ck_assert_int_eq(named_lines_mark(&mystery, text, false).points, 0);
    ck_assert_int_eq(named_lines_mark(&mystery, mystery.solution, false).points, LINE_POINTS);
    ck_assert_int_eq(points(&mystery, text, "%d-%d", line - 2, line + 2), LINE_POINTS);
    ck_assert_int_eq(points(&mystery, text, "%d, %d", line - 1, line + 1), 0);
    ck_assert_int_eq(points(&mystery, text, "%d, %d, 41", line, 40), LINE_POINTS);
    ck_assert_int_eq(points(&mystery, text, "%d, %d, 41, 42", line, 40), 0);
    ck_assert_int_eq(points(&mystery, text, "%d-%d", 1, 2000000000), 0);
}

TEST(the_number_may_be_that_of_the_edited_file) {
    const Mystery mystery = example_mystery(example_series(EXAMPLE, 2), "owl");
    const int line = example_line_of(mystery.starter, "k < BLOCK && ");
    const char *edited = example_edit(example_edit(mystery.starter, "k < BLOCK && ", ""),
                                      "#include", "// a\n// b\n// c\n// d\n// e\n#include");
    ck_assert_int_eq(points(&mystery, edited, "%d", line, 0), LINE_POINTS);
    ck_assert_int_eq(points(&mystery, edited, "%d", line + 5, 0), LINE_POINTS);
    ck_assert_int_eq(points(&mystery, edited, "%d", line + 3, 0), 0);
}

TEST(a_missing_line_is_named_by_either_neighbour_or_by_the_line_that_was_added) {
    const Mystery mystery = example_mystery(example_series(EXAMPLE, 1), "owl");
    const int below = example_line_of(mystery.starter, "const int t");
    ck_assert_int_eq(points(&mystery, mystery.starter, "%d", below, 0), LINE_POINTS);
    ck_assert_int_eq(points(&mystery, mystery.starter, "%d", below - 1, 0), LINE_POINTS);
    ck_assert_int_eq(points(&mystery, mystery.starter, "%d", below + 1, 0), 0);
    const char *marked =
        example_edit(example_edit(mystery.starter, "#include", "\n\n\n\n\n#include"), "const int t",
                     "__syncthreads(); // faulty line\nconst int t");
    ck_assert_int_eq(named_lines_mark(&mystery, marked, false).points, LINE_POINTS);
}

TEST(each_of_two_faults_earns_half) {
    const Mystery mystery = example_mystery(example_series(EXAMPLE, 3), "owl");
    const int line = example_line_of(mystery.starter, "k < BLOCK && ");
    ck_assert_int_eq(points(&mystery, mystery.starter, "%d", line, 0), LINE_POINTS / 2);
    ck_assert_int_eq(points(&mystery, mystery.starter, "%d, %d", line + 1, 40), LINE_POINTS / 2);
    ck_assert_int_eq(points(&mystery, mystery.starter, "%d, %d", line, line + 1), LINE_POINTS);
}

TEST(a_rewrite_earns_nothing_but_a_new_layout_is_no_rewrite) {
    const Mystery mystery = example_mystery(example_series(EXAMPLE, 2), "owl");
    const int line = example_line_of(mystery.starter, "k < BLOCK && ");
    const char *reformatted =
        example_edit(example_edit(mystery.starter, ", ", ",\n\t"), " = ", "=");
    ck_assert_int_eq(points(&mystery, reformatted, "%d", line, 0), LINE_POINTS);
    const char *rewritten =
        arena_format(&example_arena, "// Faulty line: ?\n__global__ void k(int *a) { *a = 1; }\n%s",
                     strstr(mystery.starter, "int main"));
    ck_assert_int_eq(points(&mystery, rewritten, "%d", line, 0), 0);
}

TEST(another_place_counts_if_a_small_fix_there_passes) {
    const Mystery mystery = example_mystery(example_series(EXAMPLE, 2), "owl");
    const char *fixed = example_edit(mystery.starter, "[t + 2];", "[t + 2] + more; // faulty line");
    ck_assert_int_eq(named_lines_mark(&mystery, fixed, true).points, LINE_POINTS);
    ck_assert_int_eq(named_lines_mark(&mystery, fixed, false).points, 0);
    ck_assert_int_eq(named_lines_mark(&mystery, example_edit(fixed, "d_in", "d_a"), true).points,
                     0);
}
