/* A camera's light meter: counts how many pixels of a photograph have each level of brightness,
 * and draws the histogram. */
#include "clinic.h"
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

constexpr int LEVELS = 256;
constexpr int THREADS = 256;

__global__ void tally(const unsigned char *pixels, int n, unsigned *counts) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        counts[pixels[i]]++;
}

/* Sets d_counts[level] to the number of the n pixels that have that level. Both arrays are in
 * device memory. */
void histogram(const unsigned char *d_pixels, int n, unsigned *d_counts) {
    CUDA_CHECK(cudaMemset(d_counts, 0, LEVELS * sizeof(unsigned)));
    tally<<<(n + THREADS - 1) / THREADS, THREADS>>>(d_pixels, n, d_counts);
    CUDA_CHECK_LAUNCH();
}

/* A bright sky above dark hills, with a little grain. */
static std::vector<unsigned char> photograph(int width, int height) {
    std::vector<unsigned char> pixels(width * height);
    unsigned random = 1;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const bool sky = y < height * (0.6 + 0.1 * sin(x / 40.0));
            const int grain = (random = random * 1664525 + 1013904223) >> 27;
            pixels[y * width + x] = (sky ? 220 - 120 * y / height : 90 - 80 * y / height) + grain;
        }
    return pixels;
}

static void draw(const unsigned *counts, int n) {
    const int band = LEVELS / 8;
    unsigned total = 0;
    for (int first = 0; first < LEVELS; first += band) {
        unsigned in_band = 0;
        for (int level = first; level < first + band; level++)
            in_band += counts[level];
        const std::string bar(ceil(100.0 * in_band / n), '#');
        printf("%3d-%3d %6u |%s\n", first, first + band - 1, in_band, bar.c_str());
        total += in_band;
    }
    printf("counted %u of %d pixels\n", total, n);
}

int main() {
    const std::vector<unsigned char> pixels = photograph(640, 480);
    const int n = pixels.size();
    unsigned counts[LEVELS];

    unsigned char *d_pixels;
    unsigned *d_counts;
    CUDA_CHECK(cudaMalloc(&d_pixels, n));
    CUDA_CHECK(cudaMalloc(&d_counts, sizeof counts));
    CUDA_CHECK(cudaMemcpy(d_pixels, pixels.data(), n, cudaMemcpyHostToDevice));
    histogram(d_pixels, n, d_counts);
    CUDA_CHECK(cudaMemcpy(counts, d_counts, sizeof counts, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_pixels));
    CUDA_CHECK(cudaFree(d_counts));

    draw(counts, n);
    return 0;
}
