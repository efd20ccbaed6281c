/* Turns a particle detector's raw samples into energies and counts the hits. The samples go
 * through the GPU in chunks, so that one chunk travels while another is being computed. */
#include "clinic.h"
#include <algorithm>
#include <cstdio>

constexpr int CHUNKS = 8;
constexpr int STREAMS = 3;
constexpr int THREADS = 256;
constexpr float HIT_ENERGY = 100;

/* The detector's response curve. */
__host__ __device__ float energy_of(float sample) {
    return (0.25f * sample + 2) * sample + 1;
}

__global__ void calibrate(float *samples, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        samples[i] = energy_of(samples[i]);
}

/* Queues one chunk's journey: to the device, through the kernel, and back. */
static void queue_chunk(const float *raw, float *energy, int count, float *d_chunk,
                        cudaStream_t stream) {
    const size_t bytes = count * sizeof(float);
    CUDA_CHECK(cudaMemcpyAsync(d_chunk, raw, bytes, cudaMemcpyHostToDevice, stream));
    calibrate<<<(count + THREADS - 1) / THREADS, THREADS, 0, stream>>>(d_chunk, count);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpyAsync(energy, d_chunk, bytes, cudaMemcpyDeviceToHost, stream));
}

/* Fills energy[0..n) and *hits. Both arrays are in pinned host memory. Returns how long the
 * copies and kernels took, in milliseconds. */
float process_samples(const float *raw, float *energy, int n, int *hits) {
    const int chunk = (n + CHUNKS - 1) / CHUNKS;
    cudaStream_t streams[STREAMS];
    float *d_chunks[STREAMS];
    for (int s = 0; s < STREAMS; s++) {
        CUDA_CHECK(cudaStreamCreateWithFlags(&streams[s], cudaStreamNonBlocking));
        CUDA_CHECK(cudaMalloc(&d_chunks[s], chunk * sizeof(float)));
    }

    const GpuTimer timer = timer_start();
    for (int first = 0; first < n; first += chunk) {
        const int s = first / chunk % STREAMS;
        queue_chunk(raw + first, energy + first, std::min(chunk, n - first), d_chunks[s],
                    streams[s]);
    }
    const float elapsed_ms = timer_stop_ms(timer);

    *hits = 0;
    for (int i = 0; i < n; i++)
        *hits += energy[i] > HIT_ENERGY;

    for (int s = 0; s < STREAMS; s++) {
        CUDA_CHECK(cudaFree(d_chunks[s]));
        CUDA_CHECK(cudaStreamDestroy(streams[s]));
    }
    return elapsed_ms;
}

int main() {
    const int n = 1 << 23;
    float *raw, *energy;
    CUDA_CHECK(cudaMallocHost(&raw, n * sizeof(float)));
    CUDA_CHECK(cudaMallocHost(&energy, n * sizeof(float)));
    int true_hits = 0;
    unsigned random = 1;
    for (int i = 0; i < n; i++) {
        raw[i] = ((random = random * 1664525 + 1013904223) >> 16) % 20;
        energy[i] = 0;
        true_hits += energy_of(raw[i]) > HIT_ENERGY;
    }

    int hits;
    const float elapsed_ms = process_samples(raw, energy, n, &hits);

    printf("%d hits in %d samples (the CPU finds %d)\n", hits, n, true_hits);
    printf("%.3f ms, which is %.0f GB/s each way\n", elapsed_ms,
           n * sizeof(float) / (elapsed_ms * 1e6));
    CUDA_CHECK(cudaFreeHost(raw));
    CUDA_CHECK(cudaFreeHost(energy));
    return 0;
}
