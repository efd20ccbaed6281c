/** @file labs/19-write-a-stencil/tests.c
 *  The tests behind `make check` for lab 19. */
#include "trial.h"

START_TEST(a_few_cells) {
    try_map(4, 1, 10, 99);
}
END_TEST

START_TEST(a_square) {
    try_map(32, 32, 100, 999);
}
END_TEST

START_TEST(a_valley) {
    try_map(3, 1100, -10000, 10000);
}
END_TEST

START_TEST(a_sea_floor) {
    try_map(1100, 3, -10000, -10);
}
END_TEST

START_TEST(a_large_map) {
    try_map(161, 131, -10000, 10000);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_few_cells);
    tcase_add_test(tests, a_square);
    tcase_add_test(tests, a_valley);
    tcase_add_test(tests, a_sea_floor);
    tcase_add_test(tests, a_large_map);
}
