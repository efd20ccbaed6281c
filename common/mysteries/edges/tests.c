/** @file
 *  Compares find_edges() with the CPU. */
#include "harness/labtest.h"

#include <stdlib.h>

typedef struct {
    int width, height;
    int *levels;
} Picture;

static int level_at(Picture picture, int x, int y) {
    x = x < 0 ? 0 : x < picture.width ? x : picture.width - 1;
    y = y < 0 ? 0 : y < picture.height ? y : picture.height - 1;
    return picture.levels[y * picture.width + x];
}

/* The weighted sums of the 5 x 5 levels around each pixel. */
static int *filtered(Picture picture, const int across[5], const int down[5]) {
    int *sums = LAB_ARRAY(int, picture.width *picture.height);
    for (int i = 0; i < picture.width * picture.height; i++)
        for (int k = 0; k < 25; k++)
            sums[i] +=
                across[k % 5] * down[k / 5] *
                level_at(picture, i % picture.width + k % 5 - 2, i / picture.width + k / 5 - 2);
    return sums;
}

static int *strengths_of(const unsigned char *rgb, int width, int height) {
    static const int bell[] = {1, 4, 6, 4, 1}, slope[] = {0, -1, 0, 1, 0},
                     ridge[] = {0, 1, 2, 1, 0};
    const int pixels = width * height;
    Picture picture = {width, height, LAB_ARRAY(int, pixels)};
    for (int i = 0; i < pixels; i++, rgb += 3)
        picture.levels[i] = (77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) / 256;
    const int *sums = filtered(picture, bell, bell);
    for (int i = 0; i < pixels; i++)
        picture.levels[i] = (sums[i] + 128) / 256;
    const int *gx = filtered(picture, slope, ridge), *gy = filtered(picture, ridge, slope);
    for (int i = 0; i < pixels; i++) {
        const int both = abs(gx[i]) + abs(gy[i]);
        picture.levels[i] = both > 510 ? 255 : both / 2;
    }
    return picture.levels;
}

static int count_reaching(const int *strength, int pixels, int threshold) {
    int count = 0;
    for (int i = 0; i < pixels; i++)
        count += strength[i] >= threshold;
    return count;
}

/* Noise, on a chessboard whose light squares are brighter by the contrast. */
static void try_picture(int width, int height, int contrast, int percent) {
    lab_size("width", width);
    lab_size("height", height);
    lab_size("percent", percent);
    const int pixels = width * height, bytes = 3 * pixels;
    unsigned char *rgb = LAB_ARRAY(unsigned char, bytes);
    for (int i = 0; i < bytes; i++)
        rgb[i] = (i / 3 % width / 13 + i / 3 / width / 11) % 2 * contrast +
                 lab_random_int(0, 255 - contrast);
    int *strength = LAB_ARRAY(int, pixels);
    unsigned char *edges = LAB_ARRAY(unsigned char, pixels),
                  *marks = LAB_ARRAY(unsigned char, pixels);
    const LabValue threshold = lab_call("find_edges", IN(rgb, bytes), INT(width), INT(height),
                                        INT(percent), OUT(strength, pixels), OUT(edges, pixels));

    const int *expected = strengths_of(rgb, width, height);
    int lowest = 1;
    while (100 * count_reaching(expected, pixels, lowest) > percent * pixels)
        lowest++;
    for (int i = 0; i < pixels; i++)
        marks[i] = expected[i] >= lowest;
    lab_expect_ints("strength", strength, expected, pixels);
    lab_expect_number("the threshold", (double)threshold.integer, lowest, 0);
    lab_expect_bytes("edges", edges, marks, pixels);
}

START_TEST(an_icon) {
    try_picture(6, 6, 0, 25);
}
END_TEST

START_TEST(a_wide_picture) {
    try_picture(83, 37, 170, 20);
}
END_TEST

START_TEST(a_tall_picture) {
    try_picture(21, 50, 240, 60);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, an_icon);
    tcase_add_test(tests, a_wide_picture);
    tcase_add_test(tests, a_tall_picture);
}
