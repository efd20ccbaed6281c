/** @file labs/15-slow-transpose/trial.h
 *  One trial of transpose() against the CPU, for the visible and the hidden tests. */
#ifndef LAB15_TRIAL_H
#define LAB15_TRIAL_H

#include "harness/labtest.h"

/** Transposes a random matrix of this shape, and compares every element. */
static void try_transpose(int rows, int columns) {
    lab_size("rows", rows);
    lab_size("columns", columns);
    const int count = rows * columns;
    const float *in = lab_random_floats(count, -1, 1);
    float *out = LAB_ARRAY(float, count), *expected = LAB_ARRAY(float, count);

    lab_call("transpose", DEVICE(IN(in, count)), DEVICE(OUT(out, count)), INT(rows), INT(columns));

    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            expected[column * rows + row] = in[row * columns + column];
    lab_expect_floats("d_out", out, expected, count, 0);
}

#endif
