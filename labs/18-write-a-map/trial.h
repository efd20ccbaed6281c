/** @file labs/18-write-a-map/trial.h
 *  One trial of vignette() against the CPU, for the visible and the hidden tests. */
#ifndef LAB18_TRIAL_H
#define LAB18_TRIAL_H

#include "harness/labtest.h"

/** Shades a random photo of this shape, and compares every pixel. */
static void try_photo(int width, int height) {
    lab_size("width", width);
    lab_size("height", height);
    const int pixels = width * height;
    const float *photo = lab_random_floats(pixels, 0.5f, 1);
    float *shaded = LAB_ARRAY(float, pixels), *expected = LAB_ARRAY(float, pixels);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const double u = (2.0 * x + 1) / width - 1, v = (2.0 * y + 1) / height - 1;
            expected[y * width + x] = (float)(photo[y * width + x] * (1 - (u * u + v * v) / 2));
        }

    lab_call("vignette", IN(photo, pixels), OUT(shaded, pixels), INT(width), INT(height));

    lab_expect_floats("shaded", shaded, expected, pixels, 1e-4);
}

#endif
