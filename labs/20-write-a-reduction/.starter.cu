/* Measures the energy in a seismometer's recording. */
#include "clinic.h"

/* Returns the sum of the squares of the n samples, exactly. They are in device memory, and must not
 * change. */
long long signal_energy(const int *d_samples, int n) {
    return 0;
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
