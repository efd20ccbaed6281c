/* A seismic survey records one row for each instant, with a column for each sensor. The analysis
 * wants one row for each sensor, so the recording is transposed on the GPU. */
#include "clinic.h"
#include <cstdio>
#include <vector>

constexpr int TILE = 64;
constexpr int BLOCK_ROWS = 8; /* so each thread has eight loads in flight at once */

/* A block reads one tile along the rows of `in`, and writes it along the rows of `out`. The turn
 * happens in shared memory. */
__global__ void flip(const float *in, float *out, int rows, int columns) {
    /* The spare column puts neighbours in a column in different banks. */
    __shared__ float tile[TILE][TILE + 1];
    const int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    const int x = threadIdx.x;

    for (int pass = 0; pass < TILE / BLOCK_ROWS; pass++) {
        const int y = pass * BLOCK_ROWS + threadIdx.y;
        if (top + y < rows && left + x < columns)
            tile[y][x] = in[(top + y) * columns + left + x];
    }
    __syncthreads();
    for (int pass = 0; pass < TILE / BLOCK_ROWS; pass++) {
        const int y = pass * BLOCK_ROWS + threadIdx.y;
        if (left + y < columns && top + x < rows)
            out[(left + y) * rows + top + x] = tile[x][y];
    }
}

/* Writes the transpose of the rows x columns matrix d_in to d_out. Both are in device memory,
 * stored row after row. */
void transpose(const float *d_in, float *d_out, int rows, int columns) {
    const dim3 block(TILE, BLOCK_ROWS);
    const dim3 grid((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    flip<<<grid, block>>>(d_in, d_out, rows, columns);
    CUDA_CHECK_LAUNCH();
}

/* The device's time for some work, after one run to warm up. */
template <typename Work> static float milliseconds_for(Work work) {
    work();
    const GpuTimer timer = timer_start();
    work();
    return timer_stop_ms(timer);
}

static int count_wrong(const std::vector<float> &in, const std::vector<float> &out, int rows,
                       int columns) {
    int wrong = 0;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            wrong += out[column * rows + row] != in[row * columns + column];
    return wrong;
}

int main() {
    const int instants = 2048, sensors = 1024;
    const size_t bytes = sizeof(float) * instants * sensors;
    std::vector<float> recording(instants * sensors), traces(instants * sensors);
    for (size_t i = 0; i < recording.size(); i++)
        recording[i] = i;

    float *d_in, *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMemcpy(d_in, recording.data(), bytes, cudaMemcpyHostToDevice));
    const float copy_ms = milliseconds_for(
        [&] { CUDA_CHECK(cudaMemcpy(d_out, d_in, bytes, cudaMemcpyDeviceToDevice)); });
    const float transpose_ms = milliseconds_for([&] { transpose(d_in, d_out, instants, sensors); });
    CUDA_CHECK(cudaMemcpy(traces.data(), d_out, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));

    printf("transposed %d x %d readings, %d of them wrongly\n", instants, sensors,
           count_wrong(recording, traces, instants, sensors));
    printf("copying them:     %.3f ms\n", copy_ms);
    printf("transposing them: %.3f ms, %.1f times as long\n", transpose_ms, transpose_ms / copy_ms);
    return 0;
}
