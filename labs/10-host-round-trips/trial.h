/** @file labs/10-host-round-trips/trial.h
 *  One trial of choose_sites() against the CPU, for the visible and the hidden tests. */
#ifndef LAB10_TRIAL_H
#define LAB10_TRIAL_H

#include "harness/labtest.h"

/** The largest coordinate: squared distances then just fit an int. */
enum { MAX_COORDINATE = 32767 };

/** The search as the handout states it. */
static const int *choose_on_cpu(const int *x, const int *y, int sites, int stations) {
    int *chosen = LAB_ARRAY(int, stations), *gap = LAB_ARRAY(int, sites);
    for (int step = 1; step < stations; step++) {
        const int station = chosen[step - 1];
        int farthest = 0;
        for (int i = 0; i < sites; i++) {
            const int dx = x[i] - x[station], dy = y[i] - y[station];
            if (step == 1 || dx * dx + dy * dy < gap[i])
                gap[i] = dx * dx + dy * dy;
            if (gap[i] > gap[farthest])
                farthest = i;
        }
        chosen[step] = farthest;
    }
    return chosen;
}

/** Searches random sites with coordinates up to @p extent. A small extent makes many ties. */
static void try_search(int sites, int stations, int extent) {
    lab_size("sites", sites);
    lab_size("stations", stations);
    const int *x = lab_random_ints(sites, 0, extent);
    const int *y = lab_random_ints(sites, 0, extent);
    int *chosen = LAB_ARRAY(int, stations);

    lab_call("choose_sites", IN(x, sites), IN(y, sites), INT(sites), INT(stations),
             OUT(chosen, stations));

    lab_expect_ints("chosen", chosen, choose_on_cpu(x, y, sites, stations), stations);
}

#endif
