/** @file grading/hidden/16-async-pipeline/tests.c
 *  Lab 16 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(a_few_samples) {
    try_pipeline(lab_random_int(2, 30));
}
END_TEST

START_TEST(a_short_recording) {
    try_pipeline(lab_random_int(1000, 20000));
}
END_TEST

START_TEST(a_long_recording) {
    try_pipeline(lab_random_int(900000, 1000000));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_few_samples);
    tcase_add_test(tests, a_short_recording);
    tcase_add_test(tests, a_long_recording);
}
