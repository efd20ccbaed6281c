/** @file labs/21-write-a-scan/trial.h
 *  One trial of pack_offsets() against the CPU, for the visible and the hidden tests. */
#ifndef LAB21_TRIAL_H
#define LAB21_TRIAL_H

#include "harness/labtest.h"

#include <string.h>

/** Packs @p n messages of random lengths, from @p shortest to @p longest. */
static void try_messages(int n, int shortest, int longest) {
    lab_size("n", n);
    int *lengths = lab_random_ints(n, shortest, longest);
    const int *original = memcpy(LAB_ARRAY(int, n), lengths, n * sizeof(int));
    int *offsets = lab_random_ints(n, -9, -1), *expected = LAB_ARRAY(int, n);
    for (int i = 1; i < n; i++)
        expected[i] = expected[i - 1] + lengths[i - 1];

    lab_call("pack_offsets", DEVICE(INOUT(lengths, n)), INT(n), DEVICE(INOUT(offsets, n)));

    lab_expect_ints("d_offsets", offsets, expected, n);
    lab_expect_ints("d_lengths", lengths, original, n);
}

#endif
