/** @file grading/hidden/02-out-of-bounds/tests.c
 *  Lab 2 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(less_than_a_block) {
    const int cards = lab_random_int(2, 255);
    try_day(cards, lab_random_int(2, 255));
}
END_TEST

START_TEST(one_past_a_whole_number_of_blocks) {
    try_day(1024 * lab_random_int(2, 20) + 1, 30);
}
END_TEST

START_TEST(a_large_bank) {
    const int cards = lab_random_int(50000, 150000);
    try_day(cards, lab_random_int(50000, 150000));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, less_than_a_block);
    tcase_add_test(tests, one_past_a_whole_number_of_blocks);
    tcase_add_test(tests, a_large_bank);
}
