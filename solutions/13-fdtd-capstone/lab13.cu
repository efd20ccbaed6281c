/* Sends a pulse of light along a line of materials, by the finite-difference time-domain (FDTD)
 * method. e[i] is the electric field in cell i, and h[i] the magnetic field between cells i and
 * i + 1. Both are zero beyond the ends of the line. */
#include "clinic.h"
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

constexpr int THREADS = 512;
constexpr int HALO = 32; /* cells borrowed from each neighbour, and steps in a launch */
constexpr int OWNED = THREADS - 2 * HALO;
constexpr float COURANT = 0.5f; /* cells that light in a vacuum crosses in one step */

enum Material : unsigned char { VACUUM, GLASS, SILICON, ABSORBER, METAL };

/* Every material updates its field in the same way: e = keep * e + gain * curl. */
struct Response {
    float keep, gain;
};

constexpr Response response(float permittivity, float loss) {
    return {(1 - loss) / (1 + loss), COURANT / permittivity / (1 + loss)};
}

__device__ const Response RESPONSES[] = {
    response(1, 0), response(4, 0), response(12, 0.001f), response(1, 0.05f), {0, 0}};

struct Fields {
    float *e, *h;
};

/* Advances the block's own cells by at most HALO steps. The block cannot see past its tile, so
 * the tile's ends go wrong; but the error moves one cell a step, and stays within the halo. */
__global__ void run_steps(Fields from, Fields to, const unsigned char *material, int cells,
                          int steps) {
    __shared__ float e_tile[THREADS], h_tile[THREADS];
    const int t = threadIdx.x, left = max(t - 1, 0), right = min(t + 1, THREADS - 1);
    const int i = blockIdx.x * OWNED + t - HALO;

    /* Threads beyond the line hold its zero fields, and keep them zero by having no gain. */
    const bool on_line = i >= 0 && i < cells;
    const Response cell = RESPONSES[on_line ? material[i] : METAL];
    const float h_gain = on_line ? COURANT : 0;
    float e = on_line ? from.e[i] : 0, h = on_line ? from.h[i] : 0;

    for (int step = 0; step < steps; step++) {
        e_tile[t] = e;
        __syncthreads();
        h += h_gain * (e_tile[right] - e);
        h_tile[t] = h;
        __syncthreads();
        e = cell.keep * e + cell.gain * (h - h_tile[left]);
    }
    if (on_line && t >= HALO && t < HALO + OWNED) {
        to.e[i] = e;
        to.h[i] = h;
    }
}

/* Advances both fields by `steps` steps. All three arrays are in device memory. */
void propagate(float *d_e, float *d_h, const unsigned char *d_material, int cells, int steps) {
    const size_t bytes = cells * sizeof(float);
    const int blocks = (cells + OWNED - 1) / OWNED;
    float *d_spare;
    CUDA_CHECK(cudaMalloc(&d_spare, 2 * bytes));

    /* A block's halo is its neighbour's output, so a launch must not write where it reads. */
    Fields now = {d_e, d_h}, next = {d_spare, d_spare + cells};
    for (int done = 0; done < steps; done += HALO) {
        run_steps<<<blocks, THREADS>>>(now, next, d_material, cells, std::min(HALO, steps - done));
        std::swap(now, next);
    }
    CUDA_CHECK_LAUNCH();
    if (now.e != d_e) {
        CUDA_CHECK(cudaMemcpy(d_e, now.e, bytes, cudaMemcpyDeviceToDevice));
        CUDA_CHECK(cudaMemcpy(d_h, now.h, bytes, cudaMemcpyDeviceToDevice));
    }
    CUDA_CHECK(cudaFree(d_spare));
}

static float pulse(float distance) {
    return expf(-distance * distance / 400);
}

static void print_peak(const char *name, const std::vector<float> &e, int from, int to,
                       const char *theory) {
    int peak = from;
    for (int i = from; i < to; i++)
        if (fabsf(e[i]) > fabsf(e[peak]))
            peak = i;
    printf("%-11s pulse: %+.3g at cell %d (theory: %s)\n", name, e[peak], peak, theory);
}

int main() {
    const int cells = 1000, steps = 800, start = 300, glass = 500, films = 700;
    std::vector<float> e(cells), h(cells);
    std::vector<unsigned char> material(cells);
    for (int i = 0; i < cells; i++) {
        /* h is half a cell to the right and half a step behind; its sign sends the pulse right. */
        e[i] = pulse(i - start);
        h[i] = -pulse(i - start + 0.5f + COURANT / 2);
        /* Behind the glass is a stack of thin films, which the pulse has yet to reach. */
        material[i] = i < glass ? VACUUM : i < films ? GLASS : i % (METAL + 1);
    }

    const size_t bytes = cells * sizeof(float);
    float *d_e, *d_h;
    unsigned char *d_material;
    CUDA_CHECK(cudaMalloc(&d_e, bytes));
    CUDA_CHECK(cudaMalloc(&d_h, bytes));
    CUDA_CHECK(cudaMalloc(&d_material, cells));
    CUDA_CHECK(cudaMemcpy(d_e, e.data(), bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_h, h.data(), bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_material, material.data(), cells, cudaMemcpyHostToDevice));
    propagate(d_e, d_h, d_material, cells, steps);
    CUDA_CHECK(cudaMemcpy(e.data(), d_e, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_e));
    CUDA_CHECK(cudaFree(d_h));
    CUDA_CHECK(cudaFree(d_material));

    printf("a pulse of height 1 left cell %d and met glass at cell %d\n", start, glass);
    print_peak("reflected", e, 0, glass, "-0.333 near cell 300");
    print_peak("transmitted", e, glass, cells, "+0.667 near cell 600");
    return 0;
}
