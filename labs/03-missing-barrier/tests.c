/** @file labs/03-missing-barrier/tests.c
 *  The tests behind `make check` for lab 3. */
#include "trial.h"

START_TEST(one_pixel) {
    try_blur(1, 1, 1);
}
END_TEST

START_TEST(one_past_a_warp) {
    try_blur(33, 1, 1);
}
END_TEST

START_TEST(full_rows_and_two_passes) {
    try_blur(256, 3, 2);
}
END_TEST

START_TEST(many_rows_and_an_odd_number_of_passes) {
    try_blur(201, 40, 9);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_pixel);
    tcase_add_test(tests, one_past_a_warp);
    tcase_add_test(tests, full_rows_and_two_passes);
    tcase_add_test(tests, many_rows_and_an_odd_number_of_passes);
}
