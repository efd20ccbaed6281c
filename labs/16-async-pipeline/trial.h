/** @file labs/16-async-pipeline/trial.h
 *  One trial of process_samples() against the CPU, for the visible and the hidden tests. */
#ifndef LAB16_TRIAL_H
#define LAB16_TRIAL_H

#include <math.h>

#include "harness/labtest.h"

/** Bytes in a millisecond at 100 GB/s, which is more than the simulated bus carries. */
#define FASTEST_BUS_BYTES_PER_MS 1e8

/** Processes @p n random samples. They are whole numbers, so no energy is near the threshold. */
static void try_pipeline(int n) {
    lab_size("n", n);
    float *raw = LAB_ARRAY(float, n), *energy = LAB_ARRAY(float, n);
    float *expected = LAB_ARRAY(float, n);
    int *hits = LAB_ARRAY(int, 1), expected_hits = 0;
    for (int i = 0; i < n; i++) {
        raw[i] = (float)lab_random_int(0, 30);
        expected[i] = (0.25f * raw[i] + 2) * raw[i] + 1;
        expected_hits += expected[i] > 100;
    }

    const LabValue elapsed_ms = lab_call("process_samples", PINNED(IN(raw, n)),
                                         PINNED(OUT(energy, n)), INT(n), OUT(hits, 1));

    lab_expect_floats("energy", energy, expected, n, 1e-6);
    lab_expect_number("*hits", *hits, expected_hits, 0);
    const double least_ms = lab_on_gpu() ? 0 : sizeof(float) * n / FASTEST_BUS_BYTES_PER_MS;
    lab_require(isfinite(elapsed_ms.real) && elapsed_ms.real > least_ms,
                "the time returned is %g ms, but moving the samples alone takes over %g ms",
                elapsed_ms.real, least_ms);
}

#endif
