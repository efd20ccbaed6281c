/** @file labs/23-tile-in-flight/trial.h
 *  One trial of apply_layer() against the CPU, for the visible and the hidden tests. */
#ifndef LAB23_TRIAL_H
#define LAB23_TRIAL_H

#include "harness/labtest.h"

/** Multiples of 1/32 from -1 to 1. A half holds them exactly, and a float their sums of products.
 */
static float *random_matrix(int count) {
    float *values = LAB_ARRAY(float, count);
    for (int i = 0; i < count; i++)
        values[i] = (float)lab_random_int(-32, 32) / 32;
    return values;
}

/** Multiplies @p m x @p k inputs by @p k x @p n weights. */
static void try_layer(int m, int n, int k) {
    lab_size("m", m);
    lab_size("n", n);
    lab_size("k", k);
    float *inputs = random_matrix(m * k), *weights = random_matrix(k * n);
    float *outputs = LAB_ARRAY(float, m *n), *expected = LAB_ARRAY(float, m *n);
    for (int row = 0; row < m; row++)
        for (int i = 0; i < k; i++)
            for (int column = 0; column < n; column++)
                expected[row * n + column] += inputs[row * k + i] * weights[i * n + column];

    lab_call("apply_layer", DEVICE(IN(inputs, m * k)), DEVICE(IN(weights, k * n)),
             DEVICE(OUT(outputs, m * n)), INT(m), INT(n), INT(k));

    lab_expect_floats("d_outputs", outputs, expected, m * n, 1e-4);
}

#endif
