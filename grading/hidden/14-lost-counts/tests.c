/** @file grading/hidden/14-lost-counts/tests.c
 *  Lab 14 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(less_than_a_warp) {
    try_histogram(lab_random_int(2, 31), 0, 3);
}
END_TEST

START_TEST(one_level) {
    const int level = lab_random_int(0, 255);
    try_histogram(lab_random_int(66000, 80000), level, level);
}
END_TEST

START_TEST(a_large_picture) {
    try_histogram(lab_random_int(1000000, 1100000), 0, 255);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, less_than_a_warp);
    tcase_add_test(tests, one_level);
    tcase_add_test(tests, a_large_picture);
}
