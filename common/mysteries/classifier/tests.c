/** @file
 *  Compares classify() with the CPU. */
#include "harness/labtest.h"

#include <math.h>

static double *standardized(const float *sample, int features) {
    double mean = 0, mean_square = 0, *values = LAB_ARRAY(double, features);
    for (int f = 0; f < features; f++) {
        mean += (double)sample[f] / features;
        mean_square += pow(sample[f], 2) / features;
    }
    for (int f = 0; f < features; f++)
        values[f] = (sample[f] - mean) / sqrt(mean_square - mean * mean + 0.001);
    return values;
}

static double *layer_values(const double *in, long inputs, const float *layer, long outputs,
                            double lowest) {
    double *values = LAB_ARRAY(double, outputs);
    for (long k = 0; k < inputs * outputs; k++)
        values[k / inputs] += layer[k] * in[k % inputs];
    for (long neuron = 0; neuron < outputs; neuron++)
        values[neuron] = fmax(values[neuron] + layer[inputs * outputs + neuron], lowest);
    return values;
}

/* The offset is added to every bias of the output layer. */
static void try_network(long n, long features, long hidden, long classes, float offset) {
    lab_size("n", n);
    lab_size("features", features);
    lab_size("hidden", hidden);
    lab_size("classes", classes);
    const long first_size = (features + 1) * hidden, size = first_size + (hidden + 1) * classes;
    const float *samples = lab_random_floats(n * features, 0, 10);
    float *model = lab_random_floats(size, -0.5f, 0.5f);
    for (long c = size - classes; c < size; c++)
        model[c] += offset;
    float *probabilities = LAB_ARRAY(float, n *classes), *expected = LAB_ARRAY(float, n *classes);
    int *labels = LAB_ARRAY(int, n);
    lab_call("classify", IN(samples, n * features), INT(n), IN(model, size), INT(features),
             INT(hidden), INT(classes), OUT(probabilities, n * classes), OUT(labels, n));

    for (long i = 0; i < n; i++) {
        const double *in = standardized(samples + i * features, (int)features);
        const double *middle = layer_values(in, features, model, hidden, 0);
        const double *scores = layer_values(middle, hidden, model + first_size, classes, -INFINITY);
        for (long c = 0; c < classes; c++) {
            double odds = 0;
            for (long other = 0; other < classes; other++)
                odds += exp(scores[other] - scores[c]);
            expected[i * classes + c] = (float)(1 / odds);
        }
    }
    lab_expect_floats("probabilities", probabilities, expected, n * classes, 1e-3);
    for (long i = 0; i < n; i++)
        for (long c = 0; c < classes; c++)
            lab_require(labels[i] >= 0 && labels[i] < classes &&
                            expected[i * classes + labels[i]] > expected[i * classes + c] - 1e-3,
                        "labels[%ld] is %d, which is not the most probable class", i, labels[i]);
}

START_TEST(a_toy_network) {
    try_network(3, 4, 4, 2, 0);
}
END_TEST

START_TEST(a_small_network) {
    try_network(12, 16, 16, 4, -9);
}
END_TEST

START_TEST(handwriting) {
    try_network(67, 49, 21, 10, 0);
}
END_TEST

void lab_tests(TCase *tests) {
    tcase_add_test(tests, a_toy_network);
    tcase_add_test(tests, a_small_network);
    tcase_add_test(tests, handwriting);
}
