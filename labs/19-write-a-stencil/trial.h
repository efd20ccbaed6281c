/** @file labs/19-write-a-stencil/trial.h
 *  One trial of local_relief() against the CPU, for the visible and the hidden tests. */
#ifndef LAB19_TRIAL_H
#define LAB19_TRIAL_H

#include "harness/labtest.h"

/** The highest minus the lowest ground within two cells of (x, y). */
static int relief_at(const int *ground, int width, int height, int x, int y) {
    int low = ground[y * width + x], high = low;
    for (int row = y - 2; row <= y + 2; row++)
        for (int column = x - 2; column <= x + 2; column++) {
            if (row < 0 || row >= height || column < 0 || column >= width)
                continue;
            const int level = ground[row * width + column];
            low = level < low ? level : low;
            high = level > high ? level : high;
        }
    return high - low;
}

/** Tries a map of this shape, with random ground from @p lowest to @p highest. */
static void try_map(int width, int height, int lowest, int highest) {
    lab_size("width", width);
    lab_size("height", height);
    const int cells = width * height;
    const int *ground = lab_random_ints(cells, lowest, highest);
    int *relief = LAB_ARRAY(int, cells), *expected = LAB_ARRAY(int, cells);
    for (int i = 0; i < cells; i++)
        expected[i] = relief_at(ground, width, height, i % width, i / width);

    lab_call("local_relief", IN(ground, cells), OUT(relief, cells), INT(width), INT(height));

    lab_expect_ints("relief", relief, expected, cells);
}

#endif
