/* Runs a trained neural network with one hidden layer on a batch of samples. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int TILE = 8;
constexpr int BLOCK = 64;
constexpr int WARP = 32;
constexpr int DEMO_SAMPLES = 21;

struct Layer {
    const float *weights, *biases;
    int inputs, outputs;
};

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        printf("CUDA error: %s\n", cudaGetErrorString(status));
        exit(EXIT_FAILURE);
    }
}

static int blocks_for(int count, int per_block) {
    return (count + per_block - 1) / per_block;
}

/* Every lane gets the sum over its warp. */
__device__ float warp_sum(float value) {
    for (int mask = WARP / 2; mask > 0; mask /= 2)
        value += __shfl_xor_sync(0xffffffff, value, mask);
    return value;
}

/* One warp for each sample. */
__global__ void standardize(float *rows, int count, int length) {
    const int sample = (blockIdx.x * blockDim.x + threadIdx.x) / WARP, lane = threadIdx.x % WARP;
    if (sample >= count)
        return;
    float *row = rows + sample * length;
    float sum = 0, squares = 0;
    for (int i = lane; i < length; i += WARP)
        sum += row[i];
    const float mean = warp_sum(sum) / length;
    for (int i = lane; i < length; i += WARP)
        squares += (row[i] - mean) * (row[i] - mean);
    const float scale = rsqrtf(warp_sum(squares) / length + 0.001f);
    for (int i = lane; i < length; i += WARP)
        row[i] = (row[i] - mean) * scale;
}

/* A block computes one square of the results: a few samples by a few neurons. */
__global__ void dense(const float *in, Layer layer, float *out, int count, bool rectify) {
    __shared__ float signals[TILE][TILE], factors[TILE][TILE];
    const int tx = threadIdx.x, ty = threadIdx.y;
    const int sample = blockIdx.y * TILE + ty, neuron = blockIdx.x * TILE + tx;
    const int loaded_neuron = blockIdx.x * TILE + ty;
    float sum = 0;
    for (int first = 0; first < layer.inputs; first += TILE) {
        const int k = first + tx;
        const bool has_signal = sample < count && k < layer.inputs;
        const bool has_factor = loaded_neuron < layer.outputs && k < layer.inputs;
        signals[ty][tx] = has_signal ? in[sample * layer.inputs + k] : 0;
        factors[ty][tx] = has_factor ? layer.weights[loaded_neuron * layer.inputs + k] : 0;
        __syncthreads();
        for (int j = 0; j < TILE; j++)
            sum += signals[ty][j] * factors[tx][j];
        __syncthreads();
    }
    if (sample >= count || neuron >= layer.outputs)
        return;
    const float bias = layer.biases[neuron];
    out[sample * layer.outputs + neuron] = rectify ? fmaxf(sum + bias, 0) : sum + bias;
}

/* Turns each sample's scores into probabilities, in place, and picks its class. */
__global__ void softmax(float *scores, int *choices, int count, int length) {
    const int sample = blockIdx.x * blockDim.x + threadIdx.x;
    if (sample >= count)
        return;
    float *row = scores + sample * length;
    float top = -INFINITY;
    int choice = 0;
    for (int c = 0; c < length; c++)
        if (row[c] > top) {
            top = row[c];
            choice = c;
        }
    float total = 0;
    for (int c = 0; c < length; c++) {
        row[c] = expf(row[c] - top);
        total += row[c];
    }
    for (int c = 0; c < length; c++)
        row[c] /= total;
    choices[sample] = choice;
}

static void run_layer(const float *d_in, Layer layer, float *d_out, int count, bool rectify) {
    const dim3 grid(blocks_for(layer.outputs, TILE), blocks_for(count, TILE));
    dense<<<grid, dim3(TILE, TILE)>>>(d_in, layer, d_out, count, rectify);
}

void classify(const float *samples, int n, const float *model, int features, int hidden,
              int classes, float *probabilities, int *labels) {
    const int first_size = (features + 1) * hidden, second_size = (hidden + 1) * classes;
    const size_t model_bytes = (first_size + second_size) * sizeof(float);
    float *d_samples, *d_model, *d_hidden, *d_scores;
    int *d_choices;
    check(cudaMalloc(&d_samples, n * features * sizeof(float)));
    check(cudaMalloc(&d_model, model_bytes));
    check(cudaMalloc(&d_hidden, n * hidden * sizeof(float)));
    check(cudaMalloc(&d_scores, n * classes * sizeof(float)));
    check(cudaMalloc(&d_choices, n * sizeof(int)));
    check(cudaMemcpy(d_samples, samples, n * features * sizeof(float), cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_model, model, model_bytes, cudaMemcpyHostToDevice));

    const float *d_rest = d_model + first_size;
    const Layer lower = {d_model, d_model + features * hidden, features, hidden};
    const Layer upper = {d_rest, d_rest + hidden * classes, hidden, classes};
    standardize<<<blocks_for(n * WARP, BLOCK), BLOCK>>>(d_samples, n, features);
    run_layer(d_samples, lower, d_hidden, n, true);
    run_layer(d_hidden, upper, d_scores, n, false);
    softmax<<<blocks_for(n, BLOCK), BLOCK>>>(d_scores, d_choices, n, classes);
    check(cudaGetLastError());

    check(cudaMemcpy(probabilities, d_scores, n * classes * sizeof(float), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(labels, d_choices, n * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaFree(d_samples));
    check(cudaFree(d_model));
    check(cudaFree(d_hidden));
    check(cudaFree(d_scores));
    check(cudaFree(d_choices));
}

static int confirm(const char *property, bool holds) {
    printf("%s: %s\n", property, holds ? "yes" : "NO");
    return !holds;
}

/* A number from 0 to `limit` - 1, the same on every machine. */
static int next_random(int limit) {
    static unsigned state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

/* The sample becomes (-1, 1), the hidden layer (0, 2), and the scores (-3, -1). */
static bool worked_example_holds(void) {
    const float sample[] = {10, 30};
    const float model[] = {3, 1, -2, 1, 1, -1, 5, -2, 4, 1, 1, -3};
    float chances[2];
    int label;
    classify(sample, 1, model, 2, 2, 2, chances, &label);
    return fabsf(chances[1] - 0.8808f) < 1e-3f && label == 1;
}

int main(void) {
    constexpr int N = DEMO_SAMPLES, FEATURES = 45, HIDDEN = 19, CLASSES = 3;
    static float model[(FEATURES + 1) * HIDDEN + (HIDDEN + 1) * CLASSES];
    static float samples[N][FEATURES], brighter[N][FEATURES];
    static float chances[N][CLASSES], again[N][CLASSES];
    static int labels[N];
    for (float &value : model)
        value = next_random(1000) / 1000.0f - 0.5f;
    for (int i = 0; i < N; i++)
        for (int f = 0; f < FEATURES; f++) {
            samples[i][f] = next_random(100);
            brighter[N - 1 - i][f] = 2 * samples[i][f] + 50;
        }
    classify(samples[0], N, model, FEATURES, HIDDEN, CLASSES, chances[0], labels);
    classify(brighter[0], N, model, FEATURES, HIDDEN, CLASSES, again[0], labels);
    int changed = 0, not_whole = 0;
    for (int i = 0; i < N; i++) {
        changed += !(fabsf(chances[i][0] - again[N - 1 - i][0]) < 1e-4f);
        not_whole += !(fabsf(chances[i][0] + chances[i][1] + chances[i][2] - 1) < 1e-4f);
    }
    printf("the first of %d pictures is class 0 with probability %.3f\n", N, chances[0][0]);
    int failed = confirm("each picture's probabilities add up to 1", not_whole == 0);
    failed += confirm("brightness and order make no difference", changed == 0);
    failed += confirm("the worked example comes out right", worked_example_holds());
    return failed != 0;
}
