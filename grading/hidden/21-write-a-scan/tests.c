/** @file grading/hidden/21-write-a-scan/tests.c
 *  Lab 21 on sizes and data drawn from the course's seed. Each test is marked together with
 *  the visible test of the same name. */
#include "trial.h"

START_TEST(a_few_messages) {
    try_messages(lab_random_int(3, 30), 1, 9);
}
END_TEST

START_TEST(one_past_a_block) {
    try_messages(1024 * lab_random_int(1, 3) + 1, 0, 9);
}
END_TEST

START_TEST(a_few_blocks) {
    try_messages(1024 * lab_random_int(5, 7), 0, 10000);
}
END_TEST

START_TEST(a_full_file) {
    try_messages(lab_random_int(90000, 100000), 0, 10000);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_few_messages);
    tcase_add_test(tests, one_past_a_block);
    tcase_add_test(tests, a_few_blocks);
    tcase_add_test(tests, a_full_file);
}
