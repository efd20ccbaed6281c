/** @file labs/11-grid-limits/tests.c
 *  The tests behind `make check` for lab 11. */
#include "trial.h"

START_TEST(one_voxel) {
    try_smooth(1, 1, 1);
}
END_TEST

START_TEST(a_square_image) {
    try_smooth(65, 65, 1);
}
END_TEST

START_TEST(a_wide_image) {
    try_smooth(1100, 9, 1);
}
END_TEST

START_TEST(a_tall_image) {
    try_smooth(9, 1100, 1);
}
END_TEST

START_TEST(a_volume) {
    try_smooth(37, 21, 70);
}
END_TEST

START_TEST(more_slices_than_a_grid_has_rows) {
    try_smooth(2, 2, 65540);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_voxel);
    tcase_add_test(tests, a_square_image);
    tcase_add_test(tests, a_wide_image);
    tcase_add_test(tests, a_tall_image);
    tcase_add_test(tests, a_volume);
    tcase_add_test(tests, more_slices_than_a_grid_has_rows);
}
