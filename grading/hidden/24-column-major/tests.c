/** @file grading/hidden/24-column-major/tests.c
 *  Lab 24 on sizes and data drawn from the course's seed. Each test is marked together with
 *  the visible test of the same name. */
#include "trial.h"

START_TEST(more_films_than_features) {
    const int films = lab_random_int(20, 40);
    try_ratings(lab_random_int(2, 8), lab_random_int(9, 19), films, films);
}
END_TEST

START_TEST(square) {
    const int side = lab_random_int(6, 40);
    try_ratings(side, side, side, side);
}
END_TEST

START_TEST(part_of_the_catalog) {
    try_ratings(lab_random_int(2, 9), lab_random_int(10, 19), lab_random_int(20, 40),
                lab_random_int(41, 80));
}
END_TEST

START_TEST(one_viewer) {
    try_ratings(1, lab_random_int(2, 20), lab_random_int(21, 60), 60);
}
END_TEST

START_TEST(many_viewers) {
    try_ratings(lab_random_int(200, 400), lab_random_int(16, 40), lab_random_int(50, 99),
                lab_random_int(100, 130));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, more_films_than_features);
    tcase_add_test(tests, square);
    tcase_add_test(tests, part_of_the_catalog);
    tcase_add_test(tests, one_viewer);
    tcase_add_test(tests, many_viewers);
}
