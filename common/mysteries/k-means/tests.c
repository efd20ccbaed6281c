/** @file
 *  Compares find_clusters() with the CPU. */
#include "harness/labtest.h"

#include <math.h>
#include <string.h>

typedef struct {
    size_t n, dims, k;
    const int *points;
    int *centers, *labels;
} Clustering;

static double distance(Clustering state, size_t point, size_t cluster) {
    double sum = 0;
    for (size_t axis = 0; axis < state.dims; axis++)
        sum += pow(state.points[point * state.dims + axis] -
                       state.centers[cluster * state.dims + axis],
                   2);
    return sum;
}

static bool relabel(Clustering state) {
    bool changed = false;
    for (size_t point = 0; point < state.n; point++) {
        size_t nearest = state.k - 1;
        for (size_t cluster = state.k; cluster-- > 0;)
            nearest = distance(state, point, cluster) > distance(state, point, nearest) ? nearest
                                                                                        : cluster;
        changed |= state.labels[point] != (int)nearest;
        state.labels[point] = (int)nearest;
    }
    return changed;
}

static void move_centers(Clustering state) {
    for (size_t value = 0; value < state.k * state.dims; value++) {
        long sum = 0, members = 0;
        for (size_t point = 0; point < state.n; point++)
            if (state.labels[point] == (int)(value / state.dims)) {
                sum += state.points[point * state.dims + value % state.dims];
                members++;
            }
        state.centers[value] = members ? (int)(sum / members) : state.centers[value];
    }
}

static void compare(const int *points, int n, int dims, int *centers, int k, int most_rounds) {
    lab_size("n", n);
    lab_size("dims", dims);
    lab_size("k", k);
    const size_t coordinates = (size_t)n * dims, values = (size_t)k * dims;
    const Clustering expected = {
        n, dims, k, points, LAB_ARRAY(int, values), lab_random_ints(n, -1, -1)};
    memcpy(expected.centers, centers, values * sizeof(int));
    int *labels = LAB_ARRAY(int, n), rounds = 0;
    const LabValue result =
        lab_call("find_clusters", IN(points, coordinates), INT(n), INT(dims),
                 INOUT(centers, values), INT(k), INT(most_rounds), OUT(labels, n));

    for (; rounds < most_rounds && relabel(expected); rounds++)
        move_centers(expected);
    lab_expect_ints("labels", labels, expected.labels, n);
    lab_expect_ints("centers", centers, expected.centers, values);
    lab_expect_number("the number of rounds", (double)result.integer, rounds, 0);
}

static void try_random(int n, int dims, int k, int largest, int most_rounds) {
    compare(lab_random_ints((size_t)n * dims, 0, largest), n, dims,
            lab_random_ints((size_t)k * dims, 0, largest), k, most_rounds);
}

START_TEST(a_street) {
    compare((int[]){2, 10, 15, 21}, 4, 1, (int[]){5, 15, 80}, 3, 9);
}
END_TEST

START_TEST(a_village) {
    compare((int[]){1, 2, 3, 8, 5, 2}, 3, 2, (int[]){4, 5, 60, 70}, 2, 9);
}
END_TEST

START_TEST(colors) {
    try_random(150, 3, 5, 255, 4);
}
END_TEST

START_TEST(a_region) {
    try_random(520, 2, 4, 200000, 3);
}
END_TEST

START_TEST(a_survey) {
    try_random(90, 12, 12, 9, 2);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_street);
    tcase_add_test(tests, a_village);
    tcase_add_test(tests, colors);
    tcase_add_test(tests, a_region);
    tcase_add_test(tests, a_survey);
}
