/** @file grading/hidden/16-async-pipeline/tests.c
 *  Lab 16 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(part_of_a_chunk) {
    try_pipeline(lab_random_int(2, 5000));
}
END_TEST

START_TEST(whole_chunks) {
    try_pipeline(CHUNK * lab_random_int(1, 3));
}
END_TEST

START_TEST(many_chunks) {
    try_pipeline(lab_random_int(8 * CHUNK, 10 * CHUNK));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, part_of_a_chunk);
    tcase_add_test(tests, whole_chunks);
    tcase_add_test(tests, many_chunks);
}
