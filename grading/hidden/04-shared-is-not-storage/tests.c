/** @file grading/hidden/04-shared-is-not-storage/tests.c
 *  Lab 4 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(a_short_string) {
    const int points = lab_random_int(2, 127);
    try_string(points, 2 * lab_random_int(2, 20) + 1);
}
END_TEST

START_TEST(a_long_string) {
    const int points = lab_random_int(513, 1024);
    try_string(points, 2 * lab_random_int(25, 40));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_short_string);
    tcase_add_test(tests, a_long_string);
}
