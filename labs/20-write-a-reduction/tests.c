/** @file labs/20-write-a-reduction/tests.c
 *  The tests behind `make check` for lab 20. */
#include "trial.h"

START_TEST(one_sample) {
    try_recording(1, 7);
}
END_TEST

START_TEST(one_past_a_warp) {
    try_recording(33, 9);
}
END_TEST

START_TEST(one_past_a_block) {
    try_recording(1025, 1000);
}
END_TEST

START_TEST(an_earthquake) {
    try_recording(5000, 1000000);
}
END_TEST

START_TEST(a_whole_day) {
    try_recording(300000, 1000000);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_sample);
    tcase_add_test(tests, one_past_a_warp);
    tcase_add_test(tests, one_past_a_block);
    tcase_add_test(tests, an_earthquake);
    tcase_add_test(tests, a_whole_day);
}
