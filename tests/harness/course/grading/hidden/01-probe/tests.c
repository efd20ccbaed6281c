/** @file tests/harness/course/grading/hidden/01-probe/tests.c
 *  The probe on a size drawn from the seed. */
#include "../../../labs/01-probe/trial.h"

START_TEST(secret_size) {
    try_twice(lab_random_int(1000, 9999));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, secret_size);
}
