/** @file
 *  Compares plan_routes() with the CPU. */
#include "harness/labtest.h"

/* Goes over all the roads once for each distance. */
static void compare(const int *first_road, const int *road_end, int towns, const int *depots,
                    int depot_count) {
    lab_size("towns", towns);
    lab_size("depot_count", depot_count);
    int *distance = LAB_ARRAY(int, towns), *previous = LAB_ARRAY(int, towns);
    unsigned *routes = LAB_ARRAY(unsigned, towns), *counts = LAB_ARRAY(unsigned, towns);
    lab_call("plan_routes", IN(first_road, towns + 1), IN(road_end, first_road[towns]), INT(towns),
             IN(depots, depot_count), INT(depot_count), OUT(distance, towns), OUT(routes, towns),
             OUT(previous, towns));

    int *fewest = lab_random_ints(towns, -1, -1), *lowest = lab_random_ints(towns, -1, -1);
    for (int i = 0; i < depot_count; i++) {
        fewest[depots[i]] = 0;
        counts[depots[i]] = 1;
    }
    for (int length = 0; length < towns; length++)
        for (int from = 0; from < towns; from++)
            for (int k = first_road[from]; fewest[from] == length && k < first_road[from + 1];
                 k++) {
                const int to = road_end[k];
                if (fewest[to] < 0) {
                    fewest[to] = length + 1;
                    lowest[to] = from;
                }
                counts[to] += fewest[to] == length + 1 ? counts[from] : 0;
            }
    lab_expect_ints("distance", distance, fewest, towns);
    lab_expect_unsigneds("routes", routes, counts, towns);
    lab_expect_ints("previous", previous, lowest, towns);
}

/* No road leads to the last town. */
static void try_map(int towns, int roads_each, int depot_count) {
    int *first_road = LAB_ARRAY(int, towns + 1), *depots = LAB_ARRAY(int, depot_count);
    for (int town = 0; town <= towns; town++)
        first_road[town] = town * roads_each;
    for (int i = 0; i < depot_count; i++)
        depots[i] = 2 * i + 1;
    compare(first_road, lab_random_ints(first_road[towns], 0, towns - 2), towns, depots,
            depot_count);
}

START_TEST(a_crossroads) {
    compare((int[]){0, 2, 4, 5, 6, 7, 8}, (int[]){2, 1, 3, 2, 3, 4, 5, 0}, 6, (int[]){0}, 1);
}
END_TEST

START_TEST(a_valley) {
    compare((int[]){0, 1, 2, 3, 4, 4}, (int[]){1, 2, 3, 4}, 5, (int[]){0}, 1);
}
END_TEST

START_TEST(a_county) {
    try_map(40, 3, 2);
}
END_TEST

START_TEST(a_country) {
    try_map(1100, 5, 3);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_crossroads);
    tcase_add_test(tests, a_valley);
    tcase_add_test(tests, a_county);
    tcase_add_test(tests, a_country);
}
