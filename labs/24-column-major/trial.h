/** @file labs/24-column-major/trial.h
 *  One trial of rate_films() against the CPU, for the visible and the hidden tests. */
#ifndef LAB24_TRIAL_H
#define LAB24_TRIAL_H

#include "harness/labtest.h"

/** Rates the first @p films of a @p catalog. The tolerance leaves room for TF32 arithmetic. */
static void try_ratings(int viewers, int features, int films, int catalog) {
    lab_size("viewers", viewers);
    lab_size("features", features);
    lab_size("films", films);
    lab_size("catalog", catalog);
    const int count = viewers * films;
    float *tastes = lab_random_floats(viewers * features, 0, 2);
    float *amounts = lab_random_floats(features * catalog, 0, 4);
    float *ratings = LAB_ARRAY(float, count), *expected = LAB_ARRAY(float, count);
    for (int i = 0; i < count; i++)
        for (int feature = 0; feature < features; feature++)
            expected[i] +=
                tastes[i / films * features + feature] * amounts[feature * catalog + i % films];

    lab_call("rate_films", DEVICE(IN(tastes, viewers * features)),
             DEVICE(IN(amounts, features * catalog)), DEVICE(OUT(ratings, count)), INT(viewers),
             INT(features), INT(films), INT(catalog));

    lab_expect_floats("d_ratings", ratings, expected, count, 2e-3);
}

#endif
