/** @file labs/20-write-a-reduction/trial.h
 *  One trial of signal_energy() against the CPU, for the visible and the hidden tests. */
#ifndef LAB20_TRIAL_H
#define LAB20_TRIAL_H

#include "harness/labtest.h"

#include <string.h>

/** Tries @p n random samples from -@p largest to @p largest, the last of which is the largest. */
static void try_recording(int n, int largest) {
    lab_size("n", n);
    int *samples = lab_random_ints(n, -largest, largest);
    samples[n - 1] = largest;
    const int *original = memcpy(LAB_ARRAY(int, n), samples, n * sizeof(int));
    long long expected = 0;
    for (int i = 0; i < n; i++)
        expected += (long long)samples[i] * samples[i];

    const long long energy = lab_call("signal_energy", DEVICE(INOUT(samples, n)), INT(n)).integer;

    lab_require(energy == expected, "the energy is %lld, and should be %lld", energy, expected);
    lab_expect_ints("d_samples", samples, original, n);
}

#endif
