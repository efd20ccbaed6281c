/** @file labs/22-write-a-histogram/tests.c
 *  The tests behind `make check` for lab 22. */
#include "trial.h"

START_TEST(one_train) {
    try_delays(1, 0, 1, 1);
}
END_TEST

START_TEST(a_few_trains) {
    try_delays(12, -10, 10, 3);
}
END_TEST

START_TEST(many_bins) {
    try_delays(1025, -50000, 25, 4096);
}
END_TEST

START_TEST(a_week) {
    try_delays(5120, 30, 100, 37);
}
END_TEST

START_TEST(a_year) {
    try_delays(150000, -60, 60, 8);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_train);
    tcase_add_test(tests, a_few_trains);
    tcase_add_test(tests, many_bins);
    tcase_add_test(tests, a_week);
    tcase_add_test(tests, a_year);
}
