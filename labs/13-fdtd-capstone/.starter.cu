/* Sends a pulse of light along a line of materials, by the finite-difference time-domain (FDTD)
 * method. e[i] is the electric field in cell i, and h[i] the magnetic field between cells i and
 * i + 1. Both are zero beyond the ends of the line. */
#include "clinic.h"
#include <cmath>
#include <cstdio>
#include <vector>

constexpr int MAX_CELLS = 1000;
constexpr float COURANT = 0.5f; /* cells that light in a vacuum crosses in one step */

enum Material : unsigned char { VACUUM, GLASS, SILICON, ABSORBER, METAL };

/* The next electric field in a material that slows the wave and drains some of it. */
__device__ float respond(float e, float curl, float permittivity, float loss) {
    return ((1 - loss) * e + COURANT / permittivity * curl) / (1 + loss);
}

__global__ void run_steps(float *e, float *h, const unsigned char *material, int steps) {
    float e_line[MAX_CELLS], h_line[MAX_CELLS];
    const int i = threadIdx.x;
    e_line[i] = e[i];
    h_line[i] = h[i];
    __syncthreads();

    for (int step = 0; step < steps; step++) {
        h_line[i] += COURANT * (e_line[i + 1] - e_line[i]);
        __syncthreads();

        const float curl = h_line[i] - (i > 0 ? h_line[i - 1] : 0);
        switch (material[i]) {
        case VACUUM:
            e_line[i] += COURANT * curl;
            break;
        case GLASS:
            e_line[i] = respond(e_line[i], curl, 4, 0);
            break;
        case SILICON:
            e_line[i] = respond(e_line[i], curl, 12, 0.001f);
            break;
        case ABSORBER:
            e_line[i] = respond(e_line[i], curl, 1, 0.05f);
            break;
        case METAL:
            e_line[i] = 0;
            break;
        }
        __syncthreads();
    }
    e[i] = e_line[i];
    h[i] = h_line[i];
}

/* Advances both fields by `steps` steps. All three arrays are in device memory. */
void propagate(float *d_e, float *d_h, const unsigned char *d_material, int cells, int steps) {
    run_steps<<<1, cells>>>(d_e, d_h, d_material, steps);
    CUDA_CHECK_LAUNCH();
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
