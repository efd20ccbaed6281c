/** @file grading/hidden/22-write-a-histogram/tests.c
 *  Lab 22 on sizes and data drawn from the course's seed. Each test is marked together with
 *  the visible test of the same name. */
#include "trial.h"

START_TEST(a_few_trains) {
    try_delays(lab_random_int(10, 31), -10, 10, lab_random_int(2, 5));
}
END_TEST

START_TEST(many_bins) {
    try_delays(1025, -50000, 25, lab_random_int(1025, 4096));
}
END_TEST

START_TEST(a_week) {
    try_delays(lab_random_int(5000, 7000), 30, 100, lab_random_int(33, 60));
}
END_TEST

START_TEST(a_year) {
    try_delays(lab_random_int(131073, 150000), -60, 60, lab_random_int(6, 8));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_few_trains);
    tcase_add_test(tests, many_bins);
    tcase_add_test(tests, a_week);
    tcase_add_test(tests, a_year);
}
