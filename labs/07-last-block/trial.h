/** @file labs/07-last-block/trial.h
 *  One trial of climb_per_ride() against the CPU, for the visible and the hidden tests. */
#ifndef LAB7_TRIAL_H
#define LAB7_TRIAL_H

#include "harness/labtest.h"

/** Logs random rides over bumpy ground, and compares each one's climb. */
static void try_rides(int rides, int samples) {
    lab_size("rides", rides);
    lab_size("samples", samples);
    const size_t log_length = (size_t)rides * samples;
    const int *altitudes = lab_random_ints(log_length, 40000, 40200);
    int *climbs = LAB_ARRAY(int, rides), *expected = LAB_ARRAY(int, rides);

    lab_call("climb_per_ride", IN(altitudes, log_length), OUT(climbs, rides), INT(rides),
             INT(samples));

    for (size_t i = 0; i < log_length; i++)
        if (i % samples > 0 && altitudes[i] > altitudes[i - 1])
            expected[i / samples] += altitudes[i] - altitudes[i - 1];
    lab_expect_ints("climbs", climbs, expected, rides);
}

#endif
