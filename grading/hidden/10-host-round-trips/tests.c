/** @file grading/hidden/10-host-round-trips/tests.c
 *  Lab 10 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(less_than_a_warp) {
    try_search(lab_random_int(3, 31), 3, MAX_COORDINATE);
}
END_TEST

START_TEST(ties) {
    try_search(lab_random_int(1025, 1500), 30, 7);
}
END_TEST

START_TEST(many_steps) {
    try_search(lab_random_int(257, 400), 150, MAX_COORDINATE);
}
END_TEST

START_TEST(many_blocks) {
    const int sites = lab_random_int(4097, 6000);
    try_search(sites, lab_random_int(20, 40), MAX_COORDINATE);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, less_than_a_warp);
    tcase_add_test(tests, ties);
    tcase_add_test(tests, many_steps);
    tcase_add_test(tests, many_blocks);
}
