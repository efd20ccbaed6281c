/** @file labs/24-column-major/tests.c
 *  The tests behind `make check` for lab 24. */
#include "trial.h"

START_TEST(more_films_than_features) {
    try_ratings(2, 3, 4, 4);
}
END_TEST

START_TEST(square) {
    try_ratings(5, 5, 5, 5);
}
END_TEST

START_TEST(part_of_the_catalog) {
    try_ratings(4, 6, 7, 11);
}
END_TEST

START_TEST(one_viewer) {
    try_ratings(1, 8, 20, 20);
}
END_TEST

START_TEST(many_viewers) {
    try_ratings(300, 24, 70, 90);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, more_films_than_features);
    tcase_add_test(tests, square);
    tcase_add_test(tests, part_of_the_catalog);
    tcase_add_test(tests, one_viewer);
    tcase_add_test(tests, many_viewers);
}
