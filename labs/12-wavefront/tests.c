/** @file labs/12-wavefront/tests.c
 *  The tests behind `make check` for lab 12. */
#include "trial.h"

START_TEST(one_letter_each) {
    try_alignment("G", "G");
}
END_TEST

START_TEST(a_gap_in_each_sequence) {
    try_alignment("TTACGTCACGGATC", "ACGTACGGTATCAA");
}
END_TEST

START_TEST(nothing_in_common) {
    try_alignment("AAAAA", "CCC");
}
END_TEST

START_TEST(many_best_alignments) {
    try_alignment("ACACACACGACACACAC", "CACACCACAC");
}
END_TEST

START_TEST(short_against_long) {
    try_relatives(3, 300);
}
END_TEST

START_TEST(long_against_short) {
    try_relatives(257, 33);
}
END_TEST

START_TEST(two_hundred_letters_each) {
    try_relatives(200, 210);
}
END_TEST

START_TEST(diagonals_longer_than_a_block) {
    try_relatives(1040, 1030);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_letter_each);
    tcase_add_test(tests, a_gap_in_each_sequence);
    tcase_add_test(tests, nothing_in_common);
    tcase_add_test(tests, many_best_alignments);
    tcase_add_test(tests, short_against_long);
    tcase_add_test(tests, long_against_short);
    tcase_add_test(tests, two_hundred_letters_each);
    tcase_add_test(tests, diagonals_longer_than_a_block);
}
