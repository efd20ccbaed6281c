/** @file grading/hidden/07-last-block/tests.c
 *  Lab 7 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(less_than_a_block) {
    try_rides(4, lab_random_int(2, 2047));
}
END_TEST

START_TEST(several_rides) {
    const int rides = lab_random_int(2, 4);
    try_rides(rides, lab_random_int(20000, 30000));
}
END_TEST

START_TEST(a_long_ride) {
    try_rides(1, lab_random_int(265000, 300000));
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, less_than_a_block);
    tcase_add_test(tests, several_rides);
    tcase_add_test(tests, a_long_ride);
}
