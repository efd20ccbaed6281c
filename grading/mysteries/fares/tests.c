/** @file
 *  Compares cheapest_fares() with the CPU. */
#include "harness/labtest.h"

/* Tries every flight again and again, until no fare from this airport falls. */
static void fares_from(int *fares, const int *flights, long flight_count) {
    for (bool fell = true; fell;) {
        fell = false;
        for (const int *flight = flights; flight < flights + 3 * flight_count; flight += 3) {
            const int total = fares[flight[0]] + flight[2];
            if (fares[flight[0]] >= 0 && (fares[flight[1]] < 0 || total < fares[flight[1]])) {
                fares[flight[1]] = total;
                fell = true;
            }
        }
    }
}

static void compare(const int *flights, long flight_count, long airports) {
    lab_size("airports", airports);
    lab_size("flight_count", flight_count);
    const long pairs = airports * airports;
    int *fares = LAB_ARRAY(int, pairs), *expected = lab_random_ints(pairs, -1, -1);
    lab_call("cheapest_fares", IN(flights, 3 * flight_count), INT(flight_count), INT(airports),
             OUT(fares, pairs));
    for (long from = 0; from < airports; from++) {
        expected[from * airports + from] = 0;
        fares_from(expected + from * airports, flights, flight_count);
    }
    lab_expect_ints("fares", fares, expected, pairs);
}

static void try_network(int airports, long flight_count) {
    int *flights = lab_random_ints(3 * flight_count, 0, airports - 1);
    for (long k = 0; k < flight_count; k++)
        flights[3 * k + 2] = lab_random_int(1, 500);
    compare(flights, flight_count, airports);
}

START_TEST(four_islands) {
    compare((int[]){0, 2, 50, 0, 2, 30, 0, 2, 70, 2, 1, 20, 1, 0, 40, 3, 1, 90}, 6, 4);
}
END_TEST

START_TEST(a_country) {
    try_network(19, 50);
}
END_TEST

START_TEST(a_continent) {
    try_network(45, 150);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, four_islands);
    tcase_add_test(tests, a_country);
    tcase_add_test(tests, a_continent);
}
