/** @file grading/hidden/05-double-pointer/tests.c
 *  Lab 5 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(more_rows_than_columns) {
    const int rows = lab_random_int(50, 100);
    try_read(rows, lab_random_int(2, 49));
}
END_TEST

START_TEST(more_columns_than_rows) {
    const int rows = lab_random_int(20, 100);
    try_read(rows, lab_random_int(1100, 2000));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, more_rows_than_columns);
    tcase_add_test(tests, more_columns_than_rows);
}
