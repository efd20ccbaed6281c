/** @file grading/hidden/03-missing-barrier/tests.c
 *  Lab 3 on sizes and images drawn from the course's seed. */
#include "trial.h"

START_TEST(less_than_a_warp) {
    try_blur(lab_random_int(2, 31), 2, 3);
}
END_TEST

START_TEST(full_rows) {
    try_blur(256, 4, lab_random_int(1, 8));
}
END_TEST

START_TEST(any_shape) {
    const int width = lab_random_int(34, 255);
    const int height = lab_random_int(10, 40);
    try_blur(width, height, lab_random_int(2, 12));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, less_than_a_warp);
    tcase_add_test(tests, full_rows);
    tcase_add_loop_test(tests, any_shape, 0, 2);
}
