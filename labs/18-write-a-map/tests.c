/** @file labs/18-write-a-map/tests.c
 *  The tests behind `make check` for lab 18. */
#include "trial.h"

START_TEST(a_few_pixels) {
    try_photo(3, 2);
}
END_TEST

START_TEST(a_square) {
    try_photo(32, 32);
}
END_TEST

START_TEST(a_wide_strip) {
    try_photo(2000, 3);
}
END_TEST

START_TEST(a_tall_strip) {
    try_photo(1, 2000);
}
END_TEST

START_TEST(a_photo) {
    try_photo(321, 211);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_few_pixels);
    tcase_add_test(tests, a_square);
    tcase_add_test(tests, a_wide_strip);
    tcase_add_test(tests, a_tall_strip);
    tcase_add_test(tests, a_photo);
}
