/** @file assignments/format.c
 *  An assignment's lab.ini, and the comparison of outputs. */
#include "base/path.h"
#include "harness/project/project.h"
#include "support/suite.h"

#include <string.h>

#define HEAD "[assignment]\ntitle = T\nhand_in = a.cu\nbuild = make\nprogram = ./a\n"

static const Lab *load(const char *text) {
    static Course course;
    test_file("labs/01-a/lab.ini", text);
    test_file("labs/01-a/starter/a.cu", "");
    test_file("labs/01-a/open.out", "");
    test_file("grading/hidden/01-a/closed.out", "");
    AUTO_FREE char *error = NULL;
    ck_assert(course_load(test_directory(), &course, &error));
    return course.labs;
}

TEST(tests_take_their_defaults_from_the_assignment_and_add_up_their_points) {
    const Lab *lab = load(HEAD "tolerance = 0.5\n[test One]\npoints = 1\nsizes = n=3, m = 4\n"
                               "[test two]\npoints = 2\ntolerance = 1e-3\nhidden = Yes\n");
    ck_assert_msg(!lab->error, "%s", lab->error);
    const ProgramTest *tests = lab->assignment->tests.items;
    ck_assert(tests[0].tolerance == 0.5 && tests[1].tolerance == 1e-3);
    ck_assert(tests[0].sizes.count == 2 && tests[0].sizes.items[1].value == 4);
    ck_assert(lab->max_points == 3 && lab->hidden_points == 2);
    ck_assert_str_eq(lab->criteria[1].name, "hidden test 1");
}

static const char *const mistakes[][2] = {
    {HEAD "[test a]\narguments = 1\n", "'points' is missing"},
    {HEAD "[test a]\npoints = 1\nargs = 3\n", "there is no key 'args'"},
    {HEAD "[test a]\npoints = 1\ntolerance = 0,01\n", "not '0,01'"},
    {HEAD "[test a]\npoints = 1\nignore = (\n", "regular expression"},
    {HEAD "[test a]\npoints = 1\ninput = ../../secret\n", "leads out"},
    {HEAD "[test a]\npoints = 1\nexpected = closed.out\n", "there is no file closed.out"},
    {HEAD "[test a]\npoints = 1\nhidden = yes\n", "that is not hidden"},
    {HEAD "[test a]\npoints = 1\n[test b]\npoints = 1\nhidden = yes\nexpected = open.out\n",
     "students can read open.out"},
    {HEAD "[test a]\npoints = 1\n[test A]\npoints = 2\n", "is given twice"},
    {"[test a]\npoints = 1\n" HEAD, "expected [assignment] first"},
    {"[assignment]\ntitle = T\nhand_in = *.cu\nbuild = make\n", "the name of one file"}};

TEST_EACH(a_mistake_in_the_file_is_named, mistakes) {
    const Lab *lab = load(mistakes[_i][0]);
    assert_contains(lab->error ? lab->error : "no error", mistakes[_i][1]);
}

TEST(the_students_copy_has_no_word_of_a_hidden_test) {
    static const char text[] = HEAD "; secret above\n  [ Test  X ] ; secret\n  hidden: true\n"
                                    "  arguments = secret\n      [secret too]\n  points = 7\n"
                                    "# secret below\n[test a]\n; kept\npoints = 1\n";
    AUTO_FREE char *copy = assignment_for_students(
        load("[assignment]\ntitle = T\nhand_in = a.cu\nbuild = make\nprogram = ./a\n[test "
             "x]\nhidden = yes\npoints = 7\n[test a]\npoints = 1\n"),
        text);
    assert_lacks(copy, "secret");
    assert_contains(copy, "[test a]\n; kept\npoints = 1\n");
    assert_contains(copy, "7 more points");
}

static const struct {
    const char *got, *expected;
    double tolerance;
    const char *problem; /* NULL if it is right */
} outputs[] = {{"sum=1.0001, ok\n", "\ufeffsum=1.0,  ok \r\n\r\n", 1e-3, NULL},
               {"-0.000 1e3\ntime 4\n", "time 9\n0 1000", 0, NULL},
               {"a\n\nx[2]=1.01\n", "a\nx[2]=1\n", 1e-3, "line 3 of the output is wrong"},
               {"1 2\n", "12\n", 0, "is wrong"},
               {"no t\n", "not\n", 0, "is wrong"},
               {"nan\n", "1\n", 1e9, "is wrong"},
               {"18446744073709551614", "18446744073709551615", 0, "is wrong"},
               {"id 0e1", "id 0e2x", 0, "is wrong"},
               {"1\n", "1\n2\n", 0, "ends too soon"},
               {"1\n2\n", "1\n", 0, "line 2 of the output is not expected"},
               {"1 2\n", "1 2 3\n", 0, "is wrong"}};

TEST_EACH(text_is_compared_by_its_words_and_numbers, outputs) {
    AUTO_ARENA Arena arena = {0};
    const ProgramTest test = {.tolerance = outputs[_i].tolerance, .ignore = "^time"};
    const Problem *problem =
        output_compare(&arena, &test, (Output){outputs[_i].got, strlen(outputs[_i].got)},
                       (Output){outputs[_i].expected, strlen(outputs[_i].expected)});
    assert_contains(problem ? problem->message : "right",
                    outputs[_i].problem ? outputs[_i].problem : "right");
}

TEST(bytes_and_floats_have_a_tolerance_too) {
    AUTO_ARENA Arena arena = {0};
    const ProgramTest image = {.tolerance = 1}, array = {.tolerance = 0.1, .format = OUTPUT_FLOATS};
    ck_assert(!output_compare(&arena, &image, (Output){"\0\201", 2}, (Output){"\0\200", 2}));
    assert_contains(
        output_compare(&arena, &image, (Output){"\0\202", 2}, (Output){"\0\200", 2})->message,
        "byte 1 of the output is 130, and should be 128");
    const float got[] = {10.5F, 3}, expected[] = {10, 2};
    assert_contains(output_compare(&arena, &array, (Output){(const char *)got, sizeof got},
                                   (Output){(const char *)expected, sizeof expected})
                        ->message,
                    "float 1 of the output is 3");
}
