/** @file tests/harness/course/labs/01-probe/trial.h
 *  Calls the probe with the behaviour that the variable PROBE names. */
#ifndef PROBE_TRIAL_H
#define PROBE_TRIAL_H

#include "harness/labtest.h"

#include <stdlib.h>
#include <string.h>

/** Doubles @p n random numbers. */
static void try_twice(int n) {
    const char *asked = getenv("PROBE");
    const char *behaviour = asked ? asked : "";
    lab_size("n", n);
    lab_size("owned_by_caller", 0);
    const float *in = lab_random_floats(n, 1, 2);
    float *out = LAB_ARRAY(float, n), *expected = LAB_ARRAY(float, n);
    for (int i = 0; i < n; i++)
        expected[i] = 2 * in[i];
    if (strcmp(behaviour, "nan") == 0)
        expected[0] = strtof("nan", NULL);
    if (strcmp(behaviour, "faulty-call") == 0)
        lab_call("twice", INT(n));
    if (strcmp(behaviour, "faulty-test") == 0)
        abort();
    lab_call("twice", IN(behaviour, strlen(behaviour) + 1), IN(in, n), OUT(out, n), INT(n));
    lab_expect_floats("out", out, expected, n, 1e-6);
    lab_require(strcmp(behaviour, "validator") != 0, "the %s said no", behaviour);
    ck_assert_msg(strcmp(behaviour, "assertion") != 0, "Check said no");
}

#endif
