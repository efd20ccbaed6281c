/** @file grading/hidden/20-write-a-reduction/tests.c
 *  Lab 20 on sizes and data drawn from the course's seed. Each test is marked together with
 *  the visible test of the same name. */
#include "trial.h"

START_TEST(one_past_a_warp) {
    try_recording(lab_random_int(33, 63), 9);
}
END_TEST

START_TEST(one_past_a_block) {
    try_recording(1024 * lab_random_int(1, 3) + 1, 1000);
}
END_TEST

START_TEST(an_earthquake) {
    try_recording(lab_random_int(5000, 7000), 1000000);
}
END_TEST

START_TEST(a_whole_day) {
    try_recording(lab_random_int(262145, 300000), 1000000);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_past_a_warp);
    tcase_add_test(tests, one_past_a_block);
    tcase_add_test(tests, an_earthquake);
    tcase_add_test(tests, a_whole_day);
}
