/* Counts how many trains arrived how late. */
#include "clinic.h"

constexpr int THREADS = 256;
constexpr int MOST_BLOCKS = 64;

/* Each block counts in shared memory, and then adds its counts to the totals. */
__global__ void tally(const int *delays, int n, int first, int step, int bins, int *totals) {
    extern __shared__ int counts[];
    for (int bin = threadIdx.x; bin < bins; bin += THREADS)
        counts[bin] = 0;
    __syncthreads();
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS) {
        const int above = delays[i] - first;
        if (above >= 0 && above / step < bins)
            atomicAdd(&counts[above / step], 1);
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < bins; bin += THREADS)
        if (counts[bin] > 0)
            atomicAdd(&totals[bin], counts[bin]);
}

/* Sets d_counts[b] to the number of delays that are at least first + b * step, and less than
 * first + (b + 1) * step. Other delays are ignored. Both arrays are in device memory. */
void count_delays(const int *d_delays, int n, int first, int step, int bins, int *d_counts) {
    const int blocks = min((n + THREADS - 1) / THREADS, MOST_BLOCKS);
    CUDA_CHECK(cudaMemset(d_counts, 0, bins * sizeof(int)));
    tally<<<blocks, THREADS, bins * sizeof(int)>>>(d_delays, n, first, step, bins, d_counts);
    CUDA_CHECK_LAUNCH();
}

int main(void) {
    enum { N = 20000, FIRST = -60, STEP = 60, BINS = 6 };
    static int delays[N];
    int expected[BINS] = {0}, counts[BINS] = {0}, *d_delays, *d_counts;
    for (int i = 0; i < N; i++) {
        delays[i] = i % 23 * (i % 19) - 90 + i % 101;
        for (int bin = 0, from = FIRST; bin < BINS; bin++, from += STEP)
            expected[bin] += delays[i] >= from && delays[i] < from + STEP;
    }
    CUDA_CHECK(cudaMalloc(&d_delays, sizeof delays));
    CUDA_CHECK(cudaMalloc(&d_counts, sizeof counts));
    CUDA_CHECK(cudaMemcpy(d_delays, delays, sizeof delays, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_counts, 0, sizeof counts));
    count_delays(d_delays, N, FIRST, STEP, BINS, d_counts);
    CUDA_CHECK(cudaMemcpy(counts, d_counts, sizeof counts, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_delays));
    CUDA_CHECK(cudaFree(d_counts));

    int wrong = 0;
    puts("from (s)    GPU    CPU");
    for (int bin = 0; bin < BINS; bin++) {
        printf("%8d %6d %6d\n", FIRST + bin * STEP, counts[bin], expected[bin]);
        wrong += counts[bin] != expected[bin];
    }
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
