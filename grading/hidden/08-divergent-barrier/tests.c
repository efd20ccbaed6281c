/** @file grading/hidden/08-divergent-barrier/tests.c
 *  Lab 8 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(gentle_hills) {
    try_lines(3, lab_random_int(20, 60), 0);
}
END_TEST

START_TEST(a_deep_gorge) {
    try_lines(1, 100, lab_random_int(1500, 4000));
}
END_TEST

START_TEST(many_lines) {
    const int lines = lab_random_int(20, 60);
    try_lines(lines, lab_random_int(100, 400), 150);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, gentle_hills);
    tcase_add_test(tests, a_deep_gorge);
    tcase_add_test(tests, many_lines);
}
