/** @file labs/06-blocks-cannot-wait/trial.h
 *  One trial of simulate_traffic() against the CPU, for the visible and the hidden tests. */
#ifndef LAB6_TRIAL_H
#define LAB6_TRIAL_H

#include "harness/labtest.h"

/** The road one tick later, in a new array. */
static const int *tick_once(const int *road, int cells) {
    int *next = LAB_ARRAY(int, cells);
    for (int cell = 0; cell < cells; cell++) {
        const int ahead = (cell + 1) % cells;
        if (road[cell])
            next[road[ahead] ? cell : ahead] = 1;
    }
    return next;
}

/** Drives on a random road, and compares every cell. */
static void try_road(int cells, int ticks) {
    lab_size("cells", cells);
    lab_size("ticks", ticks);
    const int *road = lab_random_ints(cells, 0, 1);
    int *later = LAB_ARRAY(int, cells);

    lab_call("simulate_traffic", IN(road, cells), OUT(later, cells), INT(cells), INT(ticks));

    const int *expected = road;
    for (int tick = 0; tick < ticks; tick++)
        expected = tick_once(expected, cells);
    lab_expect_ints("later", later, expected, cells);
}

#endif
