/** @file grading/hidden/01-grid-sizing/tests.c
 *  Lab 1 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(less_than_a_block) {
    try_mix(lab_random_int(2, 255));
}
END_TEST

START_TEST(one_past_a_whole_number_of_blocks) {
    try_mix(1024 * lab_random_int(17, 60) + 1);
}
END_TEST

START_TEST(a_long_recording) {
    try_mix(lab_random_int(450000, 600000));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, less_than_a_block);
    tcase_add_test(tests, one_past_a_whole_number_of_blocks);
    tcase_add_test(tests, a_long_recording);
}
