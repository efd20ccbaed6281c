/* Simulates traffic on a one-lane ring road. The road is a row of cells, each 1 for a car or 0 for
 * a gap. At every tick, each car with a gap ahead of it moves into that gap. */
#include "clinic.h"

#include <cstdio>
#include <utility>
#include <vector>

constexpr int THREADS = 256;

__host__ __device__ int next_cell(const int *road, int cell, int cells) {
    const int behind = cell > 0 ? cell - 1 : cells - 1;
    const int ahead = cell < cells - 1 ? cell + 1 : 0;
    return road[cell] ? road[ahead] : road[behind];
}

/* One tick, one thread per cell. No block needs anything from another block of the same launch, so
 * they may run in any order, and as few at a time as the GPU likes. */
__global__ void drive(const int *now, int *next, int cells) {
    const int cell = blockIdx.x * blockDim.x + threadIdx.x;
    if (cell < cells)
        next[cell] = next_cell(now, cell, cells);
}

/* Gives the road as it is `ticks` ticks later. Both arrays are in host memory. */
void simulate_traffic(const int *road, int *later, int cells, int ticks) {
    const size_t bytes = cells * sizeof(int);
    int *d_now, *d_next;
    CUDA_CHECK(cudaMalloc(&d_now, bytes));
    CUDA_CHECK(cudaMalloc(&d_next, bytes));
    CUDA_CHECK(cudaMemcpy(d_now, road, bytes, cudaMemcpyHostToDevice));

    const int blocks = (cells + THREADS - 1) / THREADS;
    /* A launch starts only when the one before it has ended: that is the grid-wide barrier. */
    for (int tick = 0; tick < ticks; tick++) {
        drive<<<blocks, THREADS>>>(d_now, d_next, cells);
        std::swap(d_now, d_next);
    }
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(later, d_now, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_now));
    CUDA_CHECK(cudaFree(d_next));
}

static std::vector<int> traffic_on_cpu(std::vector<int> now, int ticks) {
    const int cells = now.size();
    std::vector<int> next(cells);
    for (int tick = 0; tick < ticks; tick++) {
        for (int cell = 0; cell < cells; cell++)
            next[cell] = next_cell(now.data(), cell, cells);
        std::swap(now, next);
    }
    return now;
}

static bool try_road(const char *name, int cells) {
    const int ticks = 6;
    std::vector<int> road(cells), later(cells);
    unsigned state = 1;
    for (int &cell : road)
        cell = (state = state * 1664525u + 1013904223u) >> 31;

    printf("%s, %d cells, %d ticks\n", name, cells, ticks);
    fflush(stdout);
    simulate_traffic(road.data(), later.data(), cells, ticks);

    int waiting = 0;
    for (int cell = 0; cell < cells; cell++)
        waiting += later[cell] && later[(cell + 1) % cells];
    const bool right = later == traffic_on_cpu(road, ticks);
    printf("    %d cars are queueing; the CPU %s\n", waiting, right ? "agrees" : "disagrees");
    return right;
}

int main() {
    bool right = try_road("test track", 2000);
    right &= try_road("motorway", 500000);
    return !right;
}
