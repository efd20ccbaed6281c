#include "harness/labtest.h"

static void try_sums(int n) {
    lab_size("n", n);
    int *readings = lab_random_ints(n, 1, 99);
    int *sums = LAB_ARRAY(int, n), *expected = LAB_ARRAY(int, n);
    lab_call("moving_sum", IN(readings, n), OUT(sums, n), INT(n));
    for (int i = 0; i < n; i++)
        for (int k = i; k < i + 3 && k < n; k++)
            expected[i] += readings[k];
    lab_expect_ints("sums", sums, expected, n);
}

START_TEST(a_few_readings) {
    try_sums(lab_random_int(3, 9));
}
END_TEST

START_TEST(many_readings) {
    try_sums(1025);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_few_readings);
    tcase_add_test(tests, many_readings);
}
