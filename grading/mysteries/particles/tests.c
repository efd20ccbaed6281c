/** @file
 *  Compares find_neighbours() with the CPU. */
#include "harness/labtest.h"

#include <math.h>

static void compare(const int *xy, long n, int box, int radius) {
    lab_size("n", n);
    lab_size("box", box);
    lab_size("radius", radius);
    int *neighbours = LAB_ARRAY(int, n), *nearest = LAB_ARRAY(int, n);
    lab_call("find_neighbours", IN(xy, 2 * n), INT(n), INT(box), INT(radius), OUT(neighbours, n),
             OUT(nearest, n));

    int *counts = LAB_ARRAY(int, n), *first = lab_random_ints(n, -1, -1);
    for (long a = 0; a < n; a++) {
        double record = radius * radius;
        for (long b = n - 1; b >= 0; b--) {
            const double x = remainder(xy[2 * a] - xy[2 * b], box),
                         y = remainder(xy[2 * a + 1] - xy[2 * b + 1], box);
            counts[a] += a != b && x * x + y * y <= radius * radius;
            if (a != b && x * x + y * y <= record) {
                record = x * x + y * y;
                first[a] = (int)b;
            }
        }
    }
    lab_expect_ints("neighbours", neighbours, counts, n);
    lab_expect_ints("nearest", nearest, first, n);
}

START_TEST(five_atoms) {
    compare((int[]){10, 10, 13, 14, 7, 6, 22, 22, 22, 22}, 5, 30, 5);
}
END_TEST

START_TEST(a_small_box) {
    compare(lab_random_ints(200, 0, 39), 100, 40, 10);
}
END_TEST

START_TEST(a_large_box) {
    compare(lab_random_ints(1800, 0, 100), 900, 101, 8);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, five_atoms);
    tcase_add_test(tests, a_small_box);
    tcase_add_test(tests, a_large_box);
}
