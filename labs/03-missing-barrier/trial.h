/** @file labs/03-missing-barrier/trial.h
 *  One trial of blur_rows() against the CPU, for the visible and the hidden tests. */
#ifndef LAB3_TRIAL_H
#define LAB3_TRIAL_H

#include "harness/labtest.h"

/** One pass over every row, into a new image. */
static const float *blur_once(const float *image, int width, int pixels) {
    float *next = LAB_ARRAY(float, pixels);
    for (int i = 0; i < pixels; i++) {
        const float left = image[i % width == 0 ? i : i - 1];
        const float right = image[i % width == width - 1 ? i : i + 1];
        next[i] = 0.25f * left + 0.5f * image[i] + 0.25f * right;
    }
    return next;
}

/** Blurs a random image of this shape, and compares every pixel. */
static void try_blur(int width, int height, int passes) {
    lab_size("width", width);
    lab_size("height", height);
    lab_size("passes", passes);
    const int pixels = width * height;
    const float *image = lab_random_floats(pixels, 0, 1);
    float *blurred = LAB_ARRAY(float, pixels);

    lab_call("blur_rows", IN(image, pixels), OUT(blurred, pixels), INT(width), INT(height),
             INT(passes));

    const float *expected = image;
    for (int pass = 0; pass < passes; pass++)
        expected = blur_once(expected, width, pixels);
    lab_expect_floats("blurred", blurred, expected, pixels, 1e-5);
}

#endif
