/* One layer of a neural network on the tensor cores: outputs = inputs x weights. While a block
 * multiplies one pair of tiles, the next pair is already on its way to shared memory. */
#include "clinic.h"
#include <cstdio>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <mma.h>
#include <vector>

using namespace nvcuda;

constexpr int TILE = 32;     /* a block computes TILE x TILE outputs */
constexpr int FRAGMENT = 16; /* and each of its four warps a quarter of them */
constexpr int THREADS = 128;
constexpr int PIECE = 8; /* the halves in one copy of 16 bytes */

__global__ void to_half(const float *from, half *to, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        to[i] = __float2half(from[i]);
}

/* Starts to copy the tile whose first element is `corner`. Each thread takes one piece of it. */
__device__ void fetch(half tile[TILE][TILE], const half *corner, int row_length) {
    const int row = threadIdx.x / (TILE / PIECE), column = threadIdx.x % (TILE / PIECE) * PIECE;
    __pipeline_memcpy_async(&tile[row][column], corner + row * row_length + column, 16);
}

__global__ void multiply(const half *inputs, const half *weights, float *outputs, int n, int k) {
    __shared__ __align__(32) half left[2][TILE][TILE], right[2][TILE][TILE];
    const int warp = threadIdx.x / 32, top = warp / 2 * FRAGMENT, side = warp % 2 * FRAGMENT;
    const half *rows = inputs + blockIdx.y * TILE * k, *columns = weights + blockIdx.x * TILE;
    const int steps = k / TILE;
    wmma::fragment<wmma::matrix_a, FRAGMENT, FRAGMENT, FRAGMENT, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, FRAGMENT, FRAGMENT, FRAGMENT, half, wmma::row_major> b;
    wmma::fragment<wmma::accumulator, FRAGMENT, FRAGMENT, FRAGMENT, float> sum;
    wmma::fill_fragment(sum, 0.0f);

    fetch(left[0], rows, k);
    fetch(right[0], columns, n);
    __pipeline_commit();
    for (int step = 0; step < steps; step++) {
        const int now = step % 2, next = step + 1;
        if (next < steps) {
            fetch(left[1 - now], rows + next * TILE, k);
            fetch(right[1 - now], columns + next * TILE * n, n);
            __pipeline_commit();
        }
        __pipeline_wait_prior(1); /* the next pair may still be on its way */
        __syncthreads();
        for (int i = 0; i < TILE; i += FRAGMENT) {
            wmma::load_matrix_sync(a, &left[now][top][i], TILE);
            wmma::load_matrix_sync(b, &right[now][i][side], TILE);
            wmma::mma_sync(sum, a, b, sum);
        }
        __syncthreads();
    }
    float *corner = outputs + (blockIdx.y * TILE + top) * n + blockIdx.x * TILE + side;
    wmma::store_matrix_sync(corner, sum, n, wmma::mem_row_major);
}

static half *half_copy_of(const float *d_values, int count) {
    half *d_halves;
    CUDA_CHECK(cudaMalloc(&d_halves, count * sizeof(half)));
    to_half<<<(count + 255) / 256, 256>>>(d_values, d_halves, count);
    CUDA_CHECK_LAUNCH();
    return d_halves;
}

/* Multiplies the m x k inputs by the k x n weights. All three matrices are in device memory and
 * stored by rows, and m, n and k are multiples of 32. */
void apply_layer(const float *d_inputs, const float *d_weights, float *d_outputs, int m, int n,
                 int k) {
    half *d_left = half_copy_of(d_inputs, m * k), *d_right = half_copy_of(d_weights, k * n);
    multiply<<<dim3(n / TILE, m / TILE), THREADS>>>(d_left, d_right, d_outputs, n, k);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaFree(d_left));
    CUDA_CHECK(cudaFree(d_right));
}

static float *upload(const std::vector<float> &values) {
    float *d_values;
    const size_t bytes = values.size() * sizeof(float);
    CUDA_CHECK(cudaMalloc(&d_values, bytes));
    CUDA_CHECK(cudaMemcpy(d_values, values.data(), bytes, cudaMemcpyHostToDevice));
    return d_values;
}

int main() {
    const int m = 64, n = 64, k = 128;
    std::vector<float> inputs(m * k), weights(k * n), outputs(m * n);
    for (int i = 0; i < m * k; i++)
        inputs[i] = i * 7 % 13 - 6;
    for (int i = 0; i < k * n; i++)
        weights[i] = i * 5 % 11 - 5;
    float *d_inputs = upload(inputs), *d_weights = upload(weights), *d_outputs = upload(outputs);
    apply_layer(d_inputs, d_weights, d_outputs, m, n, k);
    CUDA_CHECK(
        cudaMemcpy(outputs.data(), d_outputs, m * n * sizeof(float), cudaMemcpyDeviceToHost));
    for (float *d_values : {d_inputs, d_weights, d_outputs})
        CUDA_CHECK(cudaFree(d_values));

    int wrong = 0;
    for (int i = 0; i < m * n; i++) {
        float expected = 0;
        for (int j = 0; j < k; j++)
            expected += inputs[i / n * k + j] * weights[j * n + i % n];
        wrong += outputs[i] != expected;
        if (i < 3)
            printf("output %d: %4.0f on the GPU, %4.0f on the CPU\n", i, outputs[i], expected);
    }
    printf("%d of the %d outputs are wrong\n", wrong, m * n);
    return 0;
}
