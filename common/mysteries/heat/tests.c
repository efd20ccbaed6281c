/** @file
 *  Compares heat_plate() with the CPU. */
#include "harness/labtest.h"

#include <math.h>
#include <string.h>

typedef struct {
    int width, height;
    const float *conductivity;
} Plate;

static void exchange(Plate plate, const float *before, float *after, int a, int b) {
    const double resistance = 1.0 / plate.conductivity[a] + 1.0 / plate.conductivity[b];
    const float heat = (float)(0.4 / resistance * (before[a] - before[b]));
    after[a] -= heat;
    after[b] += heat;
}

static float *conducted(Plate plate, const float *before) {
    const int cells = plate.width * plate.height;
    float *after = memcpy(LAB_ARRAY(float, cells), before, cells * sizeof(float));
    for (int cell = 0; cell < cells; cell++) {
        if (cell % plate.width > 0)
            exchange(plate, before, after, cell, cell - 1);
        if (cell >= plate.width)
            exchange(plate, before, after, cell, cell - plate.width);
    }
    return after;
}

/* A plate that starts even is of one material. Two of its three heaters share a cell. */
static void try_plate(int width, int height, bool even, float power, float tolerance,
                      int most_steps) {
    lab_size("width", width);
    lab_size("height", height);
    lab_size("most_steps", most_steps);
    const int cells = width * height, heaters[] = {cells / 2, 1, cells / 2};
    const Plate plate = {width, height, lab_random_floats(cells, even ? 1 : 0.05f, 1)};
    float *temperature = lab_random_floats(cells, 20, even ? 20 : 90);
    float *expected = memcpy(LAB_ARRAY(float, cells), temperature, cells * sizeof(float));
    const LabValue result = lab_call(
        "heat_plate", INOUT(temperature, cells), IN(plate.conductivity, cells), INT(width),
        INT(height), IN(heaters, 3), INT(3), REAL(power), REAL(tolerance), INT(most_steps));

    int steps = 0;
    for (int moving = 1; steps < most_steps && (moving || steps % 5); steps++) {
        float *next = conducted(plate, expected);
        for (int i = 0; i < 3; i++)
            next[heaters[i]] += power;
        moving = 0;
        for (int cell = 0; cell < cells; cell++)
            moving += fabsf(next[cell] - expected[cell]) >= tolerance;
        expected = next;
    }
    lab_expect_number("the number of steps", (double)result.integer, steps, 0);
    lab_expect_floats("temperature", temperature, expected, cells, 1e-4);
}

START_TEST(a_coin) {
    try_plate(3, 2, false, 4, 0, 1);
}
END_TEST

START_TEST(a_pan) {
    try_plate(35, 21, false, 4, 0, 4);
}
END_TEST

START_TEST(a_hotplate) {
    try_plate(21, 11, true, 4, 0.6f, 22);
}
END_TEST

START_TEST(a_cold_plate) {
    try_plate(21, 11, true, -4, 0.6f, 22);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_coin);
    tcase_add_test(tests, a_pan);
    tcase_add_test(tests, a_hotplate);
    tcase_add_test(tests, a_cold_plate);
}
