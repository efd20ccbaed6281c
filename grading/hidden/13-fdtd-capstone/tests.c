/** @file grading/hidden/13-fdtd-capstone/tests.c
 *  Lab 13 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(a_short_line) {
    try_mixture(lab_random_int(2, 31), 7);
}
END_TEST

START_TEST(a_pulse_in_a_vacuum) {
    try_pulse(1000, lab_random_int(100, 900), VACUUM);
}
END_TEST

START_TEST(a_pulse_meets_glass) {
    const int cells = lab_random_int(1025, 1300);
    try_pulse(cells, lab_random_int(100, 950), GLASS);
}
END_TEST

START_TEST(a_long_mixture) {
    const int cells = lab_random_int(6000, 8000);
    try_mixture(cells, lab_random_int(30, 70));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_short_line);
    tcase_add_test(tests, a_pulse_in_a_vacuum);
    tcase_add_test(tests, a_pulse_meets_glass);
    tcase_add_test(tests, a_long_mixture);
}
