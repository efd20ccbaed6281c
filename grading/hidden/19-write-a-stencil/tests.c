/** @file grading/hidden/19-write-a-stencil/tests.c
 *  Lab 19 on sizes and data drawn from the course's seed. Each test is marked together with
 *  the visible test of the same name. */
#include "trial.h"

START_TEST(a_few_cells) {
    try_map(1, lab_random_int(2, 6), 10, 99);
}
END_TEST

START_TEST(a_square) {
    try_map(64, 64, 100, 999);
}
END_TEST

START_TEST(a_valley) {
    try_map(2, lab_random_int(1025, 1100), -10000, 10000);
}
END_TEST

START_TEST(a_sea_floor) {
    try_map(lab_random_int(1025, 1100), 2, -10000, -10);
}
END_TEST

START_TEST(a_large_map) {
    try_map(lab_random_int(150, 170), lab_random_int(135, 150), -10000, 10000);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_few_cells);
    tcase_add_test(tests, a_square);
    tcase_add_test(tests, a_valley);
    tcase_add_test(tests, a_sea_floor);
    tcase_add_test(tests, a_large_map);
}
