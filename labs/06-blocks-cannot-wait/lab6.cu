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

/* __syncthreads() for the whole grid. The counter only ever rises, so at the nth meeting it has to
 * reach n times the number of blocks. The fences hand each block's writes over to the others. */
__device__ void meet_other_blocks(unsigned *arrivals, unsigned meeting) {
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(arrivals, 1);
        while (atomicAdd(arrivals, 0) < meeting * gridDim.x) {
        }
        __threadfence();
    }
    __syncthreads();
}

/* One thread per cell. Ticks go back and forth between the two copies of the road, and all of them
 * run in one launch, which saves the cost of launching again and again. */
__global__ void drive(int *even, int *odd, int cells, int ticks, unsigned *arrivals) {
    const int cell = blockIdx.x * blockDim.x + threadIdx.x;
    for (int tick = 0; tick < ticks; tick++) {
        const int *now = tick % 2 ? odd : even;
        int *next = tick % 2 ? even : odd;
        if (cell < cells)
            next[cell] = next_cell(now, cell, cells);
        meet_other_blocks(arrivals, tick + 1);
    }
}

/* Gives the road as it is `ticks` ticks later. Both arrays are in host memory. */
void simulate_traffic(const int *road, int *later, int cells, int ticks) {
    const size_t bytes = cells * sizeof(int);
    int *d_even, *d_odd;
    unsigned *d_arrivals;
    CUDA_CHECK(cudaMalloc(&d_even, bytes));
    CUDA_CHECK(cudaMalloc(&d_odd, bytes));
    CUDA_CHECK(cudaMalloc(&d_arrivals, sizeof(unsigned)));
    CUDA_CHECK(cudaMemcpy(d_even, road, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_arrivals, 0, sizeof(unsigned)));

    const int blocks = (cells + THREADS - 1) / THREADS;
    drive<<<blocks, THREADS>>>(d_even, d_odd, cells, ticks, d_arrivals);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(later, ticks % 2 ? d_odd : d_even, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_even));
    CUDA_CHECK(cudaFree(d_odd));
    CUDA_CHECK(cudaFree(d_arrivals));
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
