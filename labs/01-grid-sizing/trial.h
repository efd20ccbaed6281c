/** @file labs/01-grid-sizing/trial.h
 *  One trial of mix_tracks() against the CPU, for the visible and the hidden tests. */
#ifndef LAB1_TRIAL_H
#define LAB1_TRIAL_H

#include "harness/labtest.h"

/** Mixes two random tracks, loud enough to clip now and then, and compares every sample. */
static void try_mix(int n) {
    lab_size("n", n);
    const float *voice = lab_random_floats(n, -1, 1);
    const float *music = lab_random_floats(n, -1, 1);
    const float level = (float)lab_random_real(0.2, 0.8);
    float *mixed = LAB_ARRAY(float, n), *expected = LAB_ARRAY(float, n);

    lab_call("mix_tracks", IN(voice, n), IN(music, n), OUT(mixed, n), INT(n), REAL(level));

    for (int i = 0; i < n; i++) {
        const float sum = voice[i] + level * music[i];
        expected[i] = sum < -1 ? -1 : sum > 1 ? 1 : sum;
    }
    lab_expect_floats("mixed", mixed, expected, n, 1e-5);
}

#endif
