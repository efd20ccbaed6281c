/* Mixes background music under a recorded voice. */
#include "clinic.h"

#include <cmath>
#include <cstdio>
#include <vector>

constexpr int BLOCKS = 64;
constexpr int THREADS = 256;

/* A sample must stay between -1 and 1, however loud the two tracks are together. */
__host__ __device__ float mix_sample(float voice, float music, float level) {
    return fminf(fmaxf(voice + level * music, -1.0f), 1.0f);
}

__global__ void mix(const float *voice, const float *music, float *mixed, int n, float level) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        mixed[i] = mix_sample(voice[i], music[i], level);
}

/* All three tracks are in host memory and hold n samples. */
void mix_tracks(const float *voice, const float *music, float *mixed, int n, float level) {
    const size_t bytes = n * sizeof(float);
    float *d_voice, *d_music, *d_mixed;
    CUDA_CHECK(cudaMalloc(&d_voice, bytes));
    CUDA_CHECK(cudaMalloc(&d_music, bytes));
    CUDA_CHECK(cudaMalloc(&d_mixed, bytes));
    CUDA_CHECK(cudaMemcpy(d_voice, voice, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_music, music, bytes, cudaMemcpyHostToDevice));

    mix<<<BLOCKS, THREADS>>>(d_voice, d_music, d_mixed, n, level);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(mixed, d_mixed, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_voice));
    CUDA_CHECK(cudaFree(d_music));
    CUDA_CHECK(cudaFree(d_mixed));
}

constexpr int SAMPLES_PER_SECOND = 44100;

static std::vector<float> tone(int n, double hertz) {
    std::vector<float> samples(n);
    for (int i = 0; i < n; i++)
        samples[i] = 0.7f * std::cos(6.283185307 * hertz * i / SAMPLES_PER_SECOND);
    return samples;
}

/* Mixes one recording and compares it with the CPU's mix. */
static bool try_recording(const char *name, double seconds) {
    const int n = seconds * SAMPLES_PER_SECOND;
    const float level = 0.5f;
    const std::vector<float> voice = tone(n, 220), music = tone(n, 330);
    std::vector<float> mixed(n);
    mix_tracks(voice.data(), music.data(), mixed.data(), n, level);

    int good = 0;
    while (good < n && std::fabs(mixed[good] - mix_sample(voice[good], music[good], level)) < 1e-5f)
        good++;
    printf("%-9s %5.2f s, %6d samples: ", name, seconds, n);
    if (good == n)
        printf("plays to the end\n");
    else
        printf("cuts out after %.2f s\n", (double)good / SAMPLES_PER_SECOND);
    return good == n;
}

int main() {
    bool right = try_recording("jingle", 0.25);
    right &= try_recording("interview", 10);
    return !right;
}
