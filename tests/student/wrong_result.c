/** @file tests/student/wrong_result.c
 *  A logic bug that no checker reports, as `make check`, `make debug` and `make explain` show it.
 */
#include "student/course.h"

#include <unistd.h>

#define LAB15 "labs/15-slow-transpose/lab15.cu"

TEST(a_wrong_result_explains_itself_and_opens_in_the_debugger) {
    ck_assert(chdir(test_directory()) == 0);
    clinic(0, "init", "course", "--labs", "15");
    ck_assert(chdir("course") == 0);
    edit(LAB15, "row < rows && column < columns", "row < rows && column < columns && row != 300");
    edit(LAB15, "= in[row * columns + column];\n}",
         "= in[row * columns + column] + (column == 128);\n}");

    const char *said = clinic(1, "check", "--lab", "15");
    assert_contains(said, "note: pattern: the last row, if a row has 65 elements\n");
    assert_contains(said, "by block (4,0,0), thread (0,0,0) at lab15.cu:12, in launch 1 ('flip'");
    said = clinic(1, "check", "--lab", "15", "--test", "ragged");
    assert_contains(said, "pattern: the last column, if a row has 301 elements\n");
    assert_contains(said, "origin: nothing has written 'd_out[300]'; the nearest write was to");
    assert_lacks(clinic(1, "check", "--lab", "15", "--test", "ragged", "--json"), "origin:");

    said = clinic(0, "debug-test", "--lab", "15", "--batch", "-ex",
                  "tbreak lab15.cu:12 if column == 128", "-ex", "run", "-ex", "print rows", "-ex",
                  "continue", "-ex", "origin");
    assert_contains(said, "the test 'one_past_a_tile', with rows = 65, columns = 129. It fails:");
    assert_contains(said, ") at " LAB15 ":12\n");
    assert_contains(said, "$1 = 65\n[The function has returned, and the test says: wrong");
    assert_contains(said, "1: 'in[128]' = ");
    assert_contains(clinic(2, "debug-test", "--lab", "15", "--test", "none"), "are its tests");

    clinic(0, "pictures", "--lab", "15");
    const char *page = run_expecting(0, STRINGS("cat", "build/lab15.html"));
    assert_contains(page, "8320 elements are right, 65 are wrong, and 0 were never written");
    assert_contains(page, "<b>&#39;in[128]&#39; = ");
    assert_contains(page, "written by the test, before it called your function");
    assert_lacks(page, "sectors of global memory");
}

#define LAB7 "labs/07-last-block/"

TEST(a_wrong_number_is_traced_through_the_copy_that_brought_it) {
    ck_assert(chdir(test_directory()) == 0);
    clinic(0, "init", "course", "--labs", "7");
    ck_assert(chdir("course") == 0);
    edit(LAB7 "trial.h", "lab_expect_ints(\"climbs\", climbs, expected, rides);",
         "lab_expect_number(\"the climb\", *climbs, *expected + 1, 0);");
    const char *said = clinic(1, "check", "--lab", "7", "--test", "one_sample");
    assert_contains(said, "origin: the climb = ");
    assert_contains(said, " was written by block (0,0,0), thread (0,0,0) at lab7.cu:");
    assert_lacks(said, "pattern:");
}
