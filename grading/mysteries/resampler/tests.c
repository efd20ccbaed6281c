/** @file
 *  Compares resample() with the CPU. */
#include "harness/labtest.h"

#include <stdlib.h>

static void try_sound(long frames, int tap_count, int factor, int loudness) {
    lab_size("frames", frames);
    lab_size("tap_count", tap_count);
    lab_size("factor", factor);
    const long outputs = (frames - 1) / factor + 1;
    short *audio = LAB_ARRAY(short, 2 * frames);
    for (long i = 0; i < 2 * frames; i++)
        audio[i] = (short)lab_random_int(-loudness, loudness);
    const int *taps = lab_random_ints(tap_count, 100, 256);
    int *output = LAB_ARRAY(int, outputs), *expected = LAB_ARRAY(int, outputs), clipped = 0;
    const LabValue result =
        lab_call("resample", IN(audio, 2 * frames), INT(frames), IN(taps, tap_count),
                 INT(tap_count), INT(factor), OUT(output, outputs));

    int *echoes = LAB_ARRAY(int, frames + tap_count);
    for (long frame = 0; frame < frames; frame++)
        for (int delay = 0; delay < tap_count; delay++)
            echoes[frame + delay] += (audio[2 * frame] + audio[2 * frame + 1]) / 2 * taps[delay];
    for (long i = 0; i < outputs; i++) {
        const int level = echoes[i * factor] / 256;
        clipped += abs(level) > 32767;
        expected[i] = abs(level) <= 32767 ? level : level < 0 ? -32767 : 32767;
    }
    lab_expect_ints("output", output, expected, outputs);
    lab_expect_number("the number of clipped outputs", (double)result.integer, clipped, 0);
}

START_TEST(a_tick) {
    try_sound(12, 3, 1, 1000);
}
END_TEST

START_TEST(a_word) {
    try_sound(301, 8, 3, 1000);
}
END_TEST

START_TEST(a_shout) {
    try_sound(2500, 13, 4, 32000);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_tick);
    tcase_add_test(tests, a_word);
    tcase_add_test(tests, a_shout);
}
