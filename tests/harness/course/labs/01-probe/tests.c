/** @file tests/harness/course/labs/01-probe/tests.c
 *  The probe's visible tests, which pass every kind of argument. */
#include "trial.h"

START_TEST(doubles) {
    try_twice(128);
}
END_TEST

START_TEST(every_kind_of_argument) {
    lab_size("n", 3);
    lab_size("owned_by_caller", 1);
    const double host[] = {1, 2, 0.1};
    int device[] = {1, -2, 3};
    float pinned[3];
    const LabValue result = lab_call("mix", IN(host, 3), DEVICE(INOUT(device, 3)),
                                     PINNED(OUT(pinned, 3)), INT(3), REAL(0.5), INT('-'));
    lab_expect_number("the result", result.real, -0.1, 0);
    lab_expect_ints("device", device, (int[]){-1, 2, -3}, 3);
    lab_expect_floats("pinned", pinned, (float[]){0, 0.5f, 1}, 3, 0);
}
END_TEST

START_TEST(state_lasts_between_calls) {
    lab_size("n", 0);
    lab_size("owned_by_caller", 0);
    const LabValue counter = lab_call("counter_open", INT(-7));
    lab_call("counter_next", HANDLE(counter));
    ck_assert_int_eq(lab_call("counter_next", HANDLE(counter)).integer, (1LL << 41) - 7);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, doubles);
    tcase_add_test(tests, every_kind_of_argument);
    tcase_add_test(tests, state_lasts_between_calls);
}
