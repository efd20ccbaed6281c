/** @file grading/hidden/18-write-a-map/tests.c
 *  Lab 18 on sizes and data drawn from the course's seed. Each test is marked together with
 *  the visible test of the same name. */
#include "trial.h"

START_TEST(a_few_pixels) {
    try_photo(1, lab_random_int(1, 5));
}
END_TEST

START_TEST(a_square) {
    const int side = 16 * lab_random_int(1, 4);
    try_photo(side, side);
}
END_TEST

START_TEST(a_wide_strip) {
    try_photo(lab_random_int(1025, 2000), 2);
}
END_TEST

START_TEST(a_tall_strip) {
    try_photo(3, lab_random_int(1025, 2000));
}
END_TEST

START_TEST(a_photo) {
    try_photo(lab_random_int(290, 330), lab_random_int(230, 260));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_few_pixels);
    tcase_add_test(tests, a_square);
    tcase_add_test(tests, a_wide_strip);
    tcase_add_test(tests, a_tall_strip);
    tcase_add_test(tests, a_photo);
}
