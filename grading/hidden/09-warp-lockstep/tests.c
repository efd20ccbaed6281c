/** @file grading/hidden/09-warp-lockstep/tests.c
 *  Lab 9 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(less_than_a_warp) {
    try_search(5, lab_random_int(2, 31));
}
END_TEST

START_TEST(less_than_a_block) {
    try_search(7, lab_random_int(34, 127));
}
END_TEST

START_TEST(many_long_documents) {
    const int documents = lab_random_int(50, 120);
    try_search(documents, lab_random_int(500, 2000));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, less_than_a_warp);
    tcase_add_test(tests, less_than_a_block);
    tcase_add_test(tests, many_long_documents);
}
