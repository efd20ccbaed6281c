/** @file grading/hidden/15-slow-transpose/tests.c
 *  Lab 15 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(one_column) {
    try_transpose(lab_random_int(2, 300), 1);
}
END_TEST

START_TEST(ragged) {
    const int rows = lab_random_int(2, 100);
    try_transpose(rows, lab_random_int(101, 300));
}
END_TEST

START_TEST(large) {
    /* Rows of whole sectors, as the handout promises where costs are marked. */
    const int rows = 8 * lab_random_int(64, 75);
    try_transpose(rows, 8 * lab_random_int(50, 60));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_column);
    tcase_add_test(tests, ragged);
    tcase_add_test(tests, large);
}
