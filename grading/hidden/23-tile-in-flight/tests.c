/** @file grading/hidden/23-tile-in-flight/tests.c
 *  Lab 23 on sizes and data drawn from the course's seed. Each test is marked together with
 *  the visible test of the same name. */
#include "trial.h"

START_TEST(one_step) {
    try_layer(32 * lab_random_int(1, 3), 32 * lab_random_int(1, 3), 32);
}
END_TEST

START_TEST(two_steps) {
    try_layer(32 * lab_random_int(1, 3), 32 * lab_random_int(1, 3), 64);
}
END_TEST

START_TEST(an_odd_number_of_steps) {
    try_layer(32 * lab_random_int(1, 4), 32 * lab_random_int(1, 4), 32 + 64 * lab_random_int(1, 3));
}
END_TEST

START_TEST(many_steps) {
    try_layer(32 * lab_random_int(2, 3), 32 * lab_random_int(2, 3), 64 * lab_random_int(12, 18));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_step);
    tcase_add_test(tests, two_steps);
    tcase_add_test(tests, an_odd_number_of_steps);
    tcase_add_test(tests, many_steps);
}
