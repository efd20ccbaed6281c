/* Simulates a plucked string, held at both ends, with a level meter that follows it. */
#include "clinic.h"

#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

constexpr int MAX_POINTS = 1024;
constexpr int METER_THREADS = 128;

/* The wave equation: a point keeps its speed, and its two neighbours pull on it. */
__host__ __device__ float next_height(float before, float left, float now, float right) {
    return 2.0f * now - before + 0.5f * (left - 2.0f * now + right);
}

/* Moves the string on by one time step, one thread per point. Every height is read three times a
 * step, so the string lives in fast shared memory, and `shape` gets a copy for others to read. */
__global__ void advance(const float *pluck, float *shape, int points, int step) {
    __shared__ float now[MAX_POINTS], before[MAX_POINTS];
    const int i = threadIdx.x;
    if (step == 0)
        now[i] = before[i] = pluck[i];
    __syncthreads();

    const float left = i > 0 ? now[i - 1] : 0.0f;
    const float right = i < points - 1 ? now[i + 1] : 0.0f;
    const float next = next_height(before[i], left, now[i], right);
    __syncthreads();

    before[i] = now[i];
    now[i] = next;
    shape[i] = next;
}

/* Finds how far the string is from rest, at its farthest point. */
__global__ void measure_level(const float *shape, int points, float *level) {
    __shared__ float farthest[METER_THREADS];
    const int t = threadIdx.x;
    farthest[t] = 0.0f;
    for (int i = t; i < points; i += METER_THREADS)
        farthest[t] = fmaxf(farthest[t], fabsf(shape[i]));
    for (int half = METER_THREADS / 2; half > 0; half /= 2) {
        __syncthreads();
        if (t < half)
            farthest[t] = fmaxf(farthest[t], farthest[t + half]);
    }
    if (t == 0)
        *level = farthest[0];
}

/* Lets go of a string held in the shape `pluck`. Gives its shape after the last step, and its
 * level after every step. All three arrays are in host memory. */
void pluck_string(const float *pluck, float *shape, int points, float *levels, int steps) {
    const size_t bytes = points * sizeof(float);
    float *d_pluck, *d_shape, *d_levels;
    CUDA_CHECK(cudaMalloc(&d_pluck, bytes));
    CUDA_CHECK(cudaMalloc(&d_shape, bytes));
    CUDA_CHECK(cudaMalloc(&d_levels, steps * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(d_pluck, pluck, bytes, cudaMemcpyHostToDevice));

    for (int step = 0; step < steps; step++) {
        advance<<<1, points>>>(d_pluck, d_shape, points, step);
        measure_level<<<1, METER_THREADS>>>(d_shape, points, d_levels + step);
    }
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(shape, d_shape, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(levels, d_levels, steps * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_pluck));
    CUDA_CHECK(cudaFree(d_shape));
    CUDA_CHECK(cudaFree(d_levels));
}

static std::vector<float> shape_on_cpu(std::vector<float> now, int steps) {
    const int points = now.size();
    std::vector<float> before = now;
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < points; i++)
            before[i] = next_height(before[i], i > 0 ? now[i - 1] : 0.0f, now[i],
                                    i < points - 1 ? now[i + 1] : 0.0f);
        std::swap(before, now);
    }
    return now;
}

int main() {
    const int points = 400, finger = 100, steps = 200;
    std::vector<float> pluck(points), shape(points), levels(steps);
    for (int i = 0; i < points; i++)
        pluck[i] = fminf((i + 1.0f) / finger, (float)(points - i) / (points - finger + 1));
    pluck_string(pluck.data(), shape.data(), points, levels.data(), steps);

    const std::vector<float> expected = shape_on_cpu(pluck, steps);
    int wrong = 0;
    for (int i = 0; i < points; i++) {
        wrong += !(std::fabs(shape[i] - expected[i]) < 0.001f);
        if (i % 80 == 40)
            printf("point %3d: height %7.3f, on the CPU %7.3f\n", i, shape[i], expected[i]);
    }
    printf("%d of %d points are wrong after %d steps\n", wrong, points, steps);
    return wrong != 0;
}
