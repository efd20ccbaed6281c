/** @file labs/21-write-a-scan/tests.c
 *  The tests behind `make check` for lab 21. */
#include "trial.h"

START_TEST(one_message) {
    try_messages(1, 1, 9);
}
END_TEST

START_TEST(a_few_messages) {
    try_messages(7, 1, 9);
}
END_TEST

START_TEST(one_past_a_block) {
    try_messages(1025, 0, 9);
}
END_TEST

START_TEST(a_few_blocks) {
    try_messages(5120, 0, 10000);
}
END_TEST

START_TEST(a_full_file) {
    try_messages(100000, 0, 10000);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_message);
    tcase_add_test(tests, a_few_messages);
    tcase_add_test(tests, one_past_a_block);
    tcase_add_test(tests, a_few_blocks);
    tcase_add_test(tests, a_full_file);
}
