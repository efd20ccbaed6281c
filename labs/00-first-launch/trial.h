/** @file labs/00-first-launch/trial.h
 *  One trial of convert_log() against the CPU. */
#ifndef LAB0_TRIAL_H
#define LAB0_TRIAL_H

#include "harness/labtest.h"

/** Converts a random log of this many days, and compares every reading. */
static void try_log(int days) {
    lab_size("days", days);
    const int readings = 24 * days;
    const float *celsius = lab_random_floats(readings, -30, 45);
    float *fahrenheit = LAB_ARRAY(float, readings), *expected = LAB_ARRAY(float, readings);

    lab_call("convert_log", IN(celsius, readings), OUT(fahrenheit, readings), INT(days));

    for (int i = 0; i < readings; i++)
        expected[i] = celsius[i] * 1.8f + 32.0f;
    lab_expect_floats("fahrenheit", fahrenheit, expected, readings, 1e-4);
}

#endif
