/** @file labs/22-write-a-histogram/trial.h
 *  One trial of count_delays() against the CPU, for the visible and the hidden tests. */
#ifndef LAB22_TRIAL_H
#define LAB22_TRIAL_H

#include "harness/labtest.h"

/** Counts @p n random delays, some of which lie up to one step outside the bins. */
static void try_delays(int n, int first, int step, int bins) {
    lab_size("n", n);
    lab_size("first", first);
    lab_size("step", step);
    lab_size("bins", bins);
    const int end = first + bins * step;
    int *delays = lab_random_ints(n, first - step, end + step);
    delays[0] = first - 1;
    delays[n / 2] = end;
    delays[n - 1] = end - 1;
    int *counts = lab_random_ints(bins, 1000, 9999), *expected = LAB_ARRAY(int, bins);
    for (int i = 0; i < n; i++)
        if (delays[i] >= first && delays[i] < end)
            expected[(delays[i] - first) / step]++;

    lab_call("count_delays", DEVICE(IN(delays, n)), INT(n), INT(first), INT(step), INT(bins),
             DEVICE(INOUT(counts, bins)));

    lab_expect_ints("d_counts", counts, expected, bins);
}

#endif
