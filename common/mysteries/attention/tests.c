/** @file
 *  Compares attend() with the CPU. */
#include "harness/labtest.h"

#include <math.h>

/* The offset is added to the first feature of every query and key. */
static void try_attention(long tokens, long heads, long size, float offset) {
    lab_size("tokens", tokens);
    lab_size("heads", heads);
    lab_size("head_size", size);
    const long vectors = tokens * heads, count = vectors * size;
    float *queries = lab_random_floats(count, -2, 2), *keys = lab_random_floats(count, -2, 2);
    const float *values = lab_random_floats(count, -2, 2);
    for (long i = 0; i < count; i += size) {
        queries[i] += offset;
        keys[i] += offset;
    }
    float *output = LAB_ARRAY(float, count), *expected = LAB_ARRAY(float, count);
    lab_call("attend", IN(queries, count), IN(keys, count), IN(values, count), INT(tokens),
             INT(heads), INT(size), OUT(output, count));

    for (long own = 0; own < vectors; own++) {
        double total = 0, *sums = LAB_ARRAY(double, size);
        for (long other = own; other >= 0; other -= heads) {
            double weight = 1;
            for (long f = 0; f < size; f++)
                weight *=
                    exp(queries[own * size + f] * keys[other * size + f] / sqrt((double)size));
            for (long f = 0; f < size; f++)
                sums[f] += weight * values[other * size + f];
            total += weight;
        }
        for (long f = 0; f < size; f++)
            expected[own * size + f] = (float)(sums[f] / total);
    }
    lab_expect_floats("output", output, expected, count, 1e-3);
}

START_TEST(a_word) {
    try_attention(3, 1, 4, 0);
}
END_TEST

START_TEST(a_sentence) {
    try_attention(12, 3, 5, 0);
}
END_TEST

START_TEST(a_pointed_remark) {
    try_attention(9, 2, 4, 18);
}
END_TEST

START_TEST(a_paragraph) {
    try_attention(133, 2, 3, 0);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_word);
    tcase_add_test(tests, a_sentence);
    tcase_add_test(tests, a_pointed_remark);
    tcase_add_test(tests, a_paragraph);
}
