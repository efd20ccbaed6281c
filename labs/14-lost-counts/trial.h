/** @file labs/14-lost-counts/trial.h
 *  One trial of histogram() against the CPU, for the visible and the hidden tests. */
#ifndef LAB14_TRIAL_H
#define LAB14_TRIAL_H

#include "harness/labtest.h"

/** How many levels of brightness there are. */
enum { LEVELS = 256 };

/** Counts @p n random pixels with levels from @p darkest to @p brightest. */
static void try_histogram(int n, int darkest, int brightest) {
    lab_size("n", n);
    unsigned char *pixels = LAB_ARRAY(unsigned char, n);
    unsigned *counts = LAB_ARRAY(unsigned, LEVELS), *expected = LAB_ARRAY(unsigned, LEVELS);
    for (int i = 0; i < n; i++) {
        pixels[i] = lab_random_int(darkest, brightest);
        expected[pixels[i]]++;
    }
    for (int level = 0; level < LEVELS; level++)
        counts[level] = lab_random_int(1, 1000); /* left over from the picture before */

    lab_call("histogram", DEVICE(IN(pixels, n)), INT(n), DEVICE(INOUT(counts, LEVELS)));

    lab_expect_unsigneds("d_counts", counts, expected, LEVELS);
}

#endif
