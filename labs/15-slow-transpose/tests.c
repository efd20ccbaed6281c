/** @file labs/15-slow-transpose/tests.c
 *  The tests behind `make check` for lab 15. */
#include "trial.h"

START_TEST(one_element) {
    try_transpose(1, 1);
}
END_TEST

START_TEST(one_past_a_tile) {
    try_transpose(33, 33);
}
END_TEST

START_TEST(one_row) {
    try_transpose(1, 300);
}
END_TEST

START_TEST(tall_and_ragged) {
    try_transpose(301, 45);
}
END_TEST

START_TEST(large) {
    try_transpose(392, 520);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_element);
    tcase_add_test(tests, one_past_a_tile);
    tcase_add_test(tests, one_row);
    tcase_add_test(tests, tall_and_ragged);
    tcase_add_test(tests, large);
}

void lab_benchmark(void) {
    const int side = 8192;
    lab_time_next_call(sizeof(float) * side * side);
    try_transpose(side, side);
}
