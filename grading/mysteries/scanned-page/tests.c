/** @file
 *  Compares clean_page() with the CPU. */
#include "harness/labtest.h"

#include <stdlib.h>

static void try_page(int width, int height, int radius) {
    lab_size("width", width);
    lab_size("height", height);
    lab_size("radius", radius);
    const int pixels = width * height, percent = 5;
    unsigned char *scan = LAB_ARRAY(unsigned char, pixels), *ink = LAB_ARRAY(unsigned char, pixels);
    for (int i = 0; i < pixels; i++)
        scan[i] = lab_random_int(100, 255);
    int *row_ink = LAB_ARRAY(int, height), *counts = LAB_ARRAY(int, height);
    lab_call("clean_page", IN(scan, pixels), INT(width), INT(height), INT(radius), INT(percent),
             OUT(ink, pixels), OUT(row_ink, height));

    unsigned char *expected = LAB_ARRAY(unsigned char, pixels);
    for (int i = 0; i < pixels; i++) {
        int sum = 0, neighbours = 0;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width && abs(y - i / width) <= radius; x++)
                if (abs(x - i % width) <= radius) {
                    sum += scan[y * width + x];
                    neighbours++;
                }
        expected[i] = neighbours && 100 * scan[i] < (100 - percent) * (sum / neighbours);
        counts[i / width] += expected[i];
    }
    lab_expect_bytes("ink", ink, expected, pixels);
    lab_expect_ints("row_ink", row_ink, counts, height);
}

START_TEST(a_stamp) {
    try_page(9, 7, 1);
}
END_TEST

START_TEST(a_receipt) {
    try_page(128, 19, 2);
}
END_TEST

START_TEST(a_banner) {
    try_page(301, 10, 3);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_stamp);
    tcase_add_test(tests, a_receipt);
    tcase_add_test(tests, a_banner);
}
