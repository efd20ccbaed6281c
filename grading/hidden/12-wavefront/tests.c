/** @file grading/hidden/12-wavefront/tests.c
 *  Lab 12 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(one_letter_against_many) {
    try_relatives(1, lab_random_int(2, 300));
}
END_TEST

START_TEST(long_against_short) {
    const int m = lab_random_int(257, 400);
    try_relatives(m, lab_random_int(2, 100));
}
END_TEST

START_TEST(two_letter_alphabet) {
    const char *a = lab_random_text(40, "AT");
    try_alignment(a, lab_random_text(70, "AT"));
}
END_TEST

START_TEST(long_diagonals) {
    const int m = lab_random_int(1025, 1060);
    try_relatives(m, lab_random_int(1025, 1060));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_letter_against_many);
    tcase_add_test(tests, long_against_short);
    tcase_add_test(tests, two_letter_alphabet);
    tcase_add_test(tests, long_diagonals);
}
