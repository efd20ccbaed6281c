/** @file
 *  Compares move_stars() with the CPU. */
#include "harness/labtest.h"

#include <math.h>
#include <string.h>

typedef struct {
    int n;
    float *bodies, *motion;
    double softening;
} Cluster;

static double distance(Cluster cluster, long a, long b) {
    double sum = cluster.softening * cluster.softening;
    for (int axis = 0; axis < 3; axis++)
        sum += pow(cluster.bodies[4 * a + axis] - cluster.bodies[4 * b + axis], 2);
    return sqrt(sum);
}

static void change_velocities(Cluster cluster, double time) {
    for (long a = 0; a < cluster.n; a++)
        for (long b = 0; b < cluster.n; b++) {
            const double scale = time * cluster.bodies[4 * b + 3] / pow(distance(cluster, a, b), 3);
            for (int axis = 0; axis < 3; axis++)
                cluster.motion[3 * a + axis] +=
                    (float)(scale * (cluster.bodies[4 * b + axis] - cluster.bodies[4 * a + axis]));
        }
}

static double energy_of(Cluster cluster) {
    double energy = 0;
    for (long a = 0; a < cluster.n; a++) {
        const double mass = cluster.bodies[4 * a + 3];
        for (int axis = 0; axis < 3; axis++)
            energy += mass * pow(cluster.motion[3 * a + axis], 2) / 2;
        for (long b = 0; b < a; b++)
            energy -= mass * cluster.bodies[4 * b + 3] / distance(cluster, a, b);
    }
    return energy;
}

static void try_cluster(int n, int steps) {
    lab_size("n", n);
    lab_size("steps", steps);
    const size_t values = 4 * (size_t)n, components = 3 * (size_t)n;
    const float dt = 0.125f;
    float *bodies = lab_random_floats(values, -1, 1),
          *motion = lab_random_floats(components, -1, 1);
    for (size_t i = 3; i < values; i += 4)
        bodies[i] = (float)lab_random_real(1, 9) / (float)n;
    const Cluster expected = {n, LAB_ARRAY(float, values), LAB_ARRAY(float, components), 0.5};
    memcpy(expected.bodies, bodies, values * sizeof(float));
    memcpy(expected.motion, motion, components * sizeof(float));
    const LabValue energy = lab_call("move_stars", INOUT(bodies, values), INOUT(motion, components),
                                     INT(n), REAL(expected.softening), REAL(dt), INT(steps));

    for (int step = 0; step < steps; step++) {
        change_velocities(expected, dt / 2);
        for (size_t i = 0; i < components; i++)
            expected.bodies[i + i / 3] += dt * expected.motion[i];
        change_velocities(expected, dt / 2);
    }
    lab_expect_floats("bodies", bodies, expected.bodies, values, 1e-4);
    lab_expect_floats("motion", motion, expected.motion, components, 1e-4);
    lab_expect_number("the energy", energy.real, energy_of(expected), 1e-4);
}

START_TEST(two_stars) {
    try_cluster(2, 1);
}
END_TEST

START_TEST(a_small_cluster) {
    try_cluster(40, 3);
}
END_TEST

START_TEST(a_large_cluster) {
    try_cluster(201, 2);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, two_stars);
    tcase_add_test(tests, a_small_cluster);
    tcase_add_test(tests, a_large_cluster);
}
