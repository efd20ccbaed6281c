/** @file labs/16-async-pipeline/tests.c
 *  The tests behind `make check` for lab 16. */
#include "trial.h"

START_TEST(one_sample) {
    try_pipeline(1);
}
END_TEST

START_TEST(one_past_a_chunk) {
    try_pipeline(CHUNK + 1);
}
END_TEST

START_TEST(more_chunks_than_streams) {
    try_pipeline(8 * CHUNK + 77);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, one_sample);
    tcase_add_test(tests, one_past_a_chunk);
    tcase_add_test(tests, more_chunks_than_streams);
}
