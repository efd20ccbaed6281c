/** @file lab_files.c
 *  Reading a lab's own files: lab.ini, hints.md and the transcripts of its pages. */
#include "harness/author/transcript.h"
#include "harness/course/hints.h"
#include "support/suite.h"

#define LAB "[lab]\ntitle = T\nfunction = void f(int n)\nstarter = leak\n"
#define POINTS "[criterion c]\npoints = 3\nneeds = results\nsays = S\n"

static Course course;

static char *load(const char *settings) {
    test_file("labs/07-x/lab.ini", settings);
    char *error;
    course_load(test_directory(), &course, &error);
    return error ? error : course.labs[0].error;
}

TEST(lab_ini_reads_the_same_as_editors_save_it) {
    ck_assert_ptr_null(
        load("\xef\xbb\xbf; A title\r\n\r\n[Lab]\r\nTitle=T\r\n"
             "function = float *f(const char text[],\r\n    double x);\r\n"
             "function = int g(void)\r\nstarter = Shared-Race  rule:r\r\ngraded = No\r\n"
             "[Criterion C]\r\npoints: 3\r\nneeds = Efficiency\r\nsays = one\r\n  two\r\n"
             "[rule r]\r\nlimit = bank_conflicts == 0\r\ncriterion = C\r\nsays = R"));
    const Lab *lab = course_find(&course, 7);
    ck_assert_str_eq(lab->fault_reasons, "shared-race,rule:r");
    ck_assert_str_eq(lab->criteria[0].says, "one two");
    ck_assert(!lab->graded && lab->rules[0].efficiency && lab->max_points == 3);
    ck_assert_int_eq(lab->function_count, 2);
    ck_assert_str_eq(lab->functions[0].names[0], "text");
    ck_assert(lab->functions[0].result == KIND_POINTER && lab->functions[0].kinds[1] == KIND_REAL);
    ck_assert_int_eq(lab->functions[1].count, 0);
}

static const char *const FAULTY[][2] = {
    {POINTS, "[lab] is missing"},
    {LAB, "needs a [criterion NAME]"},
    {LAB "format = 2\n" POINTS, "reads only format 1"},
    {LAB "promot = leak\n" POINTS, "there is no key 'promot'"},
    {LAB "function = void g(int)\n" POINTS, "named parameters"},
    {LAB POINTS "[rule r]\nlimit = n > 1 and n < 3\nsays = R\n", "must be one comparison"},
    {LAB "nonsense\n", "line 5: expected [section]"},
    {LAB "[criterion c] points = 3\n", "line 5: put the text after ]"},
    {LAB "fault = leak, erly-exit\n" POINTS, "'erly-exit', which is unknown; did you mean"},
    {LAB "fault = rule:none\n" POINTS, "'fault' lists 'rule:none'"},
    {LAB "promote = crash\n" POINTS, "'promote' lists 'crash'"},
    {LAB POINTS "[rules r]\nsays = S\n", "in [rules r]: expected"},
    {LAB "[criterion c]\npoints = 2,5\nneeds = clean\nsays = S\n", "whole number, not '2,5'"},
    {LAB "[criterion c]\npoints = 2\nneeds = luck\nsays = S\n", "must be one of"},
    {LAB POINTS "[rule r]\nlimit = launches\nsays = S\n", "'limit': expected"},
    {LAB POINTS "[rule r]\nlimit = launches < 2\nsays = S\ncriterion = c\n",
     "not a criterion that"},
    {LAB POINTS "[rule r]\nlimit = bank_conflicts < 2\nsays = S\n", "only for efficiency"},
};

TEST_EACH(a_faulty_lab_ini_is_refused_with_its_cause, FAULTY) {
    AUTO_FREE char *error = load(FAULTY[_i][0]);
    assert_contains(error, "labs/07-x/lab.ini: ");
    assert_contains(error, FAULTY[_i][1]);
}

TEST(two_labs_cannot_share_a_number) {
    test_file("labs/7-y/lab.ini", LAB POINTS);
    AUTO_FREE char *error = load(LAB POINTS);
    assert_contains(error, "the same number");
}

TEST(hints_are_found_by_any_reason_in_their_heading) {
    test_file("labs/07-x/hints.md", "\uFEFF## steps\r\n1. a\r\n   b\r\n2. c\r\n\r\n"
                                    "## leak, rule:r\r\n\r\n1. d\r\n");
    ck_assert_ptr_null(load(LAB POINTS));
    static const char *const expected[][2] = {{"steps", "a b|c"}, {"rule:r", "d"}, {"rule", ""}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        AUTO_STRLIST StrList hints = hints_for(course.labs, expected[i][0]);
        AUTO_FREE char *joined = strlist_join(&hints, "|");
        ck_assert_str_eq(joined, expected[i][1]);
    }
}

TEST(a_debrief_is_its_sections_without_the_warning_above_them) {
    test_file("labs/07-x/debrief.md", "\uFEFF# Title\r\nSpoilers.\r\n## Wrong \r\n\r\na\r\n b\r\n"
                                      "\r\n## 下一步\r\nc");
    ck_assert_ptr_null(load(LAB POINTS));
    AUTO_STRLIST StrList parts = debrief_of(course.labs);
    AUTO_FREE char *joined = strlist_join(&parts, "|");
    ck_assert_str_eq(joined, "Wrong|a b|下一步|c");
}

TEST(a_lab_can_follow_another_whatever_its_number) {
    test_file("labs/01-w/lab.ini", LAB "after = 7\n" POINTS);
    test_file("labs/08-y/lab.ini", LAB POINTS);
    test_file("labs/20-z/lab.ini", LAB "after = 7\n" POINTS);
    test_file("labs/21-z/lab.ini", LAB "after = 3\n" POINTS);
    ck_assert_ptr_null(load(LAB POINTS));
    static const int expected[] = {21, 7, 1, 20, 8};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_int_eq(course.labs[i].number, expected[i]);
    ck_assert(course_numbers(&course).lowest == 1 && course_numbers(&course).highest == 21);
}

static char *echo(void *context, const char *command, const char *version) {
    return str_equal(version, context) ? NULL : str_format("%s of %s  \nend\n", command, version);
}

TEST(only_marked_blocks_are_refilled) {
    AUTO_FREE char *bad = NULL;
    AUTO_FREE char *page =
        transcripts_fill("```\nkept\n```\n<!-- transcript: run -->\n```text\nold\n```\n"
                         "<!-- transcript: check fix lines=1 -->\n\n```\n```\n"
                         "<!-- transcript: run lost -->\n```\nold\n```\n",
                         echo, "lost", &bad);
    ck_assert_str_eq(page,
                     "```\nkept\n```\n"
                     "<!-- transcript: run -->\n```text\n$ make run\nrun of starter\nend\n```\n"
                     "<!-- transcript: check fix lines=1 -->\n\n"
                     "```\n$ make check\ncheck of fix\n...\n```\n"
                     "<!-- transcript: run lost -->\n```\nold\n```\n");
    ck_assert_str_eq(bad, "<!-- transcript: run lost -->");
}
