/** @file
 *  Compares sort_records() with the CPU. */
#include "harness/labtest.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    int key, value;
} Record;

static int by_key_then_value(const void *first, const void *second) {
    const Record *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->value - b->value;
}

/* Two of the keys are the lowest and the highest, and the others lie within a third of those. */
static void try_sort(int n, int lowest, int highest) {
    lab_size("n", n);
    int *keys = lab_random_ints(n, lowest / 3, highest / 3), *values = LAB_ARRAY(int, n);
    keys[n > 50 ? 45 : 1] = lowest;
    keys[n - 1] = highest;
    Record *records = LAB_ARRAY(Record, n);
    for (int i = 0; i < n; i++) {
        values[i] = i;
        records[i] = (Record){keys[i], i};
    }
    lab_call("sort_records", INOUT(keys, n), INOUT(values, n), INT(n));

    qsort(records, n, sizeof(Record), by_key_then_value);
    int *sorted_keys = LAB_ARRAY(int, n), *sorted_values = LAB_ARRAY(int, n);
    for (int i = 0; i < n; i++) {
        sorted_keys[i] = records[i].key;
        sorted_values[i] = records[i].value;
    }
    lab_expect_ints("keys", keys, sorted_keys, n);
    lab_expect_ints("values", values, sorted_values, n);
}

START_TEST(a_dozen_scores) {
    try_sort(12, 0, 15);
}
END_TEST

START_TEST(a_class_list) {
    try_sort(30, 0, 255);
}
END_TEST

START_TEST(temperatures) {
    try_sort(190, -200, 250);
}
END_TEST

START_TEST(any_integers) {
    try_sort(300, INT_MIN, INT_MAX);
}
END_TEST

START_TEST(many_transfers) {
    try_sort(2100, -3000, 5000);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_dozen_scores);
    tcase_add_test(tests, a_class_list);
    tcase_add_test(tests, temperatures);
    tcase_add_test(tests, any_integers);
    tcase_add_test(tests, many_transfers);
}
