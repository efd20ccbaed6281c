/** @file
 *  Compares compress_log() with the CPU. */
#include "harness/labtest.h"

static void compare(const int *readings, int n, int lowest, int highest) {
    lab_size("n", n);
    int *values = LAB_ARRAY(int, n), *lengths = LAB_ARRAY(int, n);
    const LabValue result = lab_call("compress_log", IN(readings, n), INT(n), INT(lowest),
                                     INT(highest), OUT(values, n), OUT(lengths, n));

    int *run_values = LAB_ARRAY(int, n), *run_lengths = LAB_ARRAY(int, n), runs = 0;
    for (int i = 0; i < n; i++) {
        if (readings[i] < lowest || readings[i] > highest)
            continue;
        if (runs == 0 || run_values[runs - 1] != readings[i])
            run_values[runs++] = readings[i];
        run_lengths[runs - 1]++;
    }
    lab_expect_number("the number of runs", (double)result.integer, runs, 0);
    lab_expect_ints("values", values, run_values, runs);
    lab_expect_ints("lengths", lengths, run_lengths, runs);
}

static void try_log(int n) {
    int *readings = lab_random_ints(n, -1, 10);
    for (int i = 1; i < n; i++)
        readings[i] = lab_random_int(0, 3) ? readings[i - 1] : readings[i];
    compare(readings, n, 0, 9);
}

START_TEST(a_minute) {
    compare((int[]){4, 4, 99, 4, 9, 9, 0, -5, 2, 2}, 10, 0, 9);
}
END_TEST

START_TEST(a_broken_sensor) {
    compare((int[]){99, 99, -5}, 3, 0, 9);
}
END_TEST

START_TEST(an_hour) {
    try_log(300);
}
END_TEST

START_TEST(a_week) {
    try_log(17000);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_minute);
    tcase_add_test(tests, a_broken_sensor);
    tcase_add_test(tests, an_hour);
    tcase_add_test(tests, a_week);
}
