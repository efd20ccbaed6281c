/** @file labs/13-fdtd-capstone/trial.h
 *  Trials of propagate() against physics and against the CPU, for the visible and the hidden tests.
 */
#ifndef LAB13_TRIAL_H
#define LAB13_TRIAL_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/labtest.h"

/** The materials, numbered as in lab13.cu. */
enum { VACUUM, GLASS, SILICON, ABSORBER, METAL, MATERIALS };

/** A line of cells and its fields. */
typedef struct {
    int cells;               /**< Its length. */
    float *e;                /**< The electric field. */
    float *h;                /**< The magnetic field. */
    unsigned char *material; /**< What each cell is made of. */
} Line;

/** A vacuum with no fields. */
static Line empty_line(int cells) {
    return (Line){cells, LAB_ARRAY(float, cells), LAB_ARRAY(float, cells),
                  LAB_ARRAY(unsigned char, cells)};
}

/** One step as the handout states it. */
static void step_on_cpu(Line line) {
    static const float permittivity[MATERIALS] = {1, 4, 12, 1, 1};
    static const float loss[MATERIALS] = {0, 0, 0.001f, 0.05f, 0};
    for (int i = 0; i < line.cells; i++)
        line.h[i] += 0.5f * ((i + 1 < line.cells ? line.e[i + 1] : 0) - line.e[i]);
    for (int i = 0; i < line.cells; i++) {
        const int kind = line.material[i];
        const float curl = line.h[i] - (i > 0 ? line.h[i - 1] : 0);
        const float driven = (1 - loss[kind]) * line.e[i] + 0.5f / permittivity[kind] * curl;
        line.e[i] = kind == METAL ? 0 : driven / (1 + loss[kind]);
    }
}

/** Has the student's code advance a copy of @p line, and returns the copy. */
static Line propagated(Line line, int steps) {
    const int cells = line.cells;
    lab_size("cells", cells);
    lab_size("steps", steps);
    const Line got = empty_line(cells);
    memcpy(got.e, line.e, cells * sizeof(float));
    memcpy(got.h, line.h, cells * sizeof(float));
    lab_call("propagate", DEVICE(INOUT(got.e, cells)), DEVICE(INOUT(got.h, cells)),
             DEVICE(IN(line.material, cells)), INT(cells), INT(steps));
    return got;
}

/** Advances @p line on the CPU, and compares every cell with @p got. */
static void expect_fields(Line got, Line line, int steps) {
    for (int step = 0; step < steps; step++)
        step_on_cpu(line);
    lab_expect_floats("d_e", got.e, line.e, line.cells, 1e-3);
    lab_expect_floats("d_h", got.h, line.h, line.cells, 1e-3);
}

/** Random fields in a random mixture of the five materials. */
static void try_mixture(int cells, int steps) {
    const Line line = empty_line(cells);
    for (int i = 0; i < cells; i++) {
        line.e[i] = (float)lab_random_real(-1, 1);
        line.h[i] = (float)lab_random_real(-1, 1);
        line.material[i] = lab_random_int(VACUUM, METAL);
    }
    line.material[0] = line.material[cells - 1] = VACUUM; /* metal would hide a wrong end */
    expect_fields(propagated(line, steps), line, steps);
}

/** Requires that the strongest field before cell @p end is a pulse of this place and height. */
static void require_pulse(const float *e, int end, int cell, double height) {
    int peak = 0;
    for (int i = 0; i < end; i++)
        if (fabsf(e[i]) > fabsf(e[peak]))
            peak = i;
    lab_require_at(abs(peak - cell) <= 3 && fabs(e[peak] - height) < 0.02, "d_e", e, peak,
                   "theory puts a pulse of height %.3f at cell %d, but the peak is %.3g at cell %d",
                   height, cell, e[peak], peak);
}

/** Lets a pulse travel 80 cells, towards a wall of @p material that begins 40 cells away. */
static void try_pulse(int cells, int wall, int material) {
    const int start = wall - 40, steps = 160;
    const Line line = empty_line(cells);
    for (int i = 0; i < cells; i++) {
        line.e[i] = (float)exp(-pow((i - start) / 12.0, 2));
        line.h[i] = (float)-exp(-pow((i - start + 0.75) / 12.0, 2));
        line.material[i] = i < wall ? VACUUM : material;
    }
    const Line got = propagated(line, steps);
    if (material == VACUUM)
        require_pulse(got.e, cells, start + steps / 2, 1);
    else
        require_pulse(got.e, wall, start, material == METAL ? -1 : -1.0 / 3);
    expect_fields(got, line, steps);
}

#endif
