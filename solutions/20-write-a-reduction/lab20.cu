/* Measures the energy in a seismometer's recording. */
#include "clinic.h"

constexpr int THREADS = 256;
constexpr int MOST_BLOCKS = 64;

__global__ void add_squares(const int *samples, int n, unsigned long long *total) {
    __shared__ long long sums[THREADS];
    const int t = threadIdx.x;
    long long sum = 0;
    for (int i = blockIdx.x * THREADS + t; i < n; i += gridDim.x * THREADS)
        sum += (long long)samples[i] * samples[i];
    sums[t] = sum;
    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();
        if (t < half)
            sums[t] += sums[t + half];
    }
    if (t == 0)
        atomicAdd(total, (unsigned long long)sums[0]);
}

/* Returns the sum of the squares of the n samples, exactly. They are in device memory, and must not
 * change. */
long long signal_energy(const int *d_samples, int n) {
    unsigned long long *d_total, total;
    CUDA_CHECK(cudaMalloc(&d_total, sizeof total));
    CUDA_CHECK(cudaMemset(d_total, 0, sizeof total));
    add_squares<<<min((n + THREADS - 1) / THREADS, MOST_BLOCKS), THREADS>>>(d_samples, n, d_total);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_total));
    return total;
}

int main(void) {
    enum { N = 50000 };
    static int samples[N];
    long long expected = 0;
    for (int i = 0; i < N; i++) {
        samples[i] = (i % 200 - 100) * (N - i) / 10;
        expected += (long long)samples[i] * samples[i];
    }
    int *d_samples;
    CUDA_CHECK(cudaMalloc(&d_samples, sizeof samples));
    CUDA_CHECK(cudaMemcpy(d_samples, samples, sizeof samples, cudaMemcpyHostToDevice));
    const long long energy = signal_energy(d_samples, N);
    CUDA_CHECK(cudaFree(d_samples));
    printf("GPU: %lld\nCPU: %lld\n", energy, expected);
    return energy == expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
