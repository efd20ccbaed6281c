/** @file labs/09-warp-lockstep/tests.c
 *  The tests behind `make check` for lab 9. */
#include "trial.h"

START_TEST(one_word) {
    try_search(1, 1);
}
END_TEST

START_TEST(one_past_a_warp) {
    try_search(2, 33);
}
END_TEST

START_TEST(one_past_a_block) {
    try_search(3, 129);
}
END_TEST

START_TEST(many_long_documents) {
    try_search(101, 1500);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_word);
    tcase_add_test(tests, one_past_a_warp);
    tcase_add_test(tests, one_past_a_block);
    tcase_add_test(tests, many_long_documents);
}
