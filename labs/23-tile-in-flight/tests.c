/** @file labs/23-tile-in-flight/tests.c
 *  The tests behind `make check` for lab 23. */
#include "trial.h"

START_TEST(one_step) {
    try_layer(32, 32, 32);
}
END_TEST

START_TEST(two_steps) {
    try_layer(32, 64, 64);
}
END_TEST

START_TEST(an_odd_number_of_steps) {
    try_layer(96, 64, 160);
}
END_TEST

START_TEST(many_steps) {
    try_layer(64, 96, 1024);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_step);
    tcase_add_test(tests, two_steps);
    tcase_add_test(tests, an_odd_number_of_steps);
    tcase_add_test(tests, many_steps);
}
