/** @file grading/hidden/11-grid-limits/tests.c
 *  Lab 11 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(a_wide_image) {
    try_smooth(lab_random_int(200, 1500), 17, 1);
}
END_TEST

START_TEST(a_tall_image) {
    try_smooth(17, lab_random_int(200, 1500), 1);
}
END_TEST

START_TEST(a_volume) {
    const int width = lab_random_int(33, 70);
    const int height = lab_random_int(3, 30);
    try_smooth(width, height, lab_random_int(2, 70));
}
END_TEST

START_TEST(a_long_recording) {
    try_smooth(3, 1, lab_random_int(65537, 67000));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_wide_image);
    tcase_add_test(tests, a_tall_image);
    tcase_add_test(tests, a_volume);
    tcase_add_test(tests, a_long_recording);
}
