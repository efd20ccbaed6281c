/** @file grading/hidden/06-blocks-cannot-wait/tests.c
 *  Lab 6 on sizes and data drawn from the course's seed. */
#include "trial.h"

START_TEST(a_short_road) {
    const int cells = lab_random_int(2, 3000);
    try_road(cells, 2 * lab_random_int(1, 5) + 1);
}
END_TEST

START_TEST(a_long_road) {
    try_road(lab_random_int(30000, 70000), 4);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_short_road);
    tcase_add_test(tests, a_long_road);
}
