/* Chooses where to put weather stations so that they cover a region evenly. The first goes on
 * site 0, and each later one on the site that is farthest from all the stations so far. */
#include "clinic.h"
#include <algorithm>
#include <climits>
#include <cstdio>
#include <vector>

constexpr int THREADS = 256;

/* A site's gap above its inverted index: the largest bid has the widest gap, then the lowest
 * index. */
typedef unsigned long long Bid;

__host__ __device__ int bidder(Bid bid) {
    return ~(unsigned)bid;
}

__device__ Bid make_bid(int gap, int site) {
    return (Bid)gap << 32 | ~(unsigned)site;
}

/* One step of the search. gap[i] is the squared distance from site i to its nearest station. */
__global__ void place_station(const int *x, const int *y, int *gap, int sites, Bid *best) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < sites)
        atomicMax(best, make_bid(gap[i], i));
    __syncthreads();
    if (i < sites) {
        const int station = bidder(*best);
        const int dx = x[i] - x[station], dy = y[i] - y[station];
        gap[i] = min(gap[i], dx * dx + dy * dy);
    }
}

/* Fills chosen[0..stations) with the sites to build on, in the order of choosing. */
void choose_sites(const int *x, const int *y, int sites, int stations, int *chosen) {
    const size_t bytes = sites * sizeof(int);
    const int blocks = (sites + THREADS - 1) / THREADS;
    std::vector<int> gap(sites, INT_MAX);
    int *d_x, *d_y, *d_gap;
    Bid *d_best;
    CUDA_CHECK(cudaMalloc(&d_x, bytes));
    CUDA_CHECK(cudaMalloc(&d_y, bytes));
    CUDA_CHECK(cudaMalloc(&d_gap, bytes));
    CUDA_CHECK(cudaMalloc(&d_best, sizeof(Bid)));

    for (int step = 0; step < stations; step++) {
        CUDA_CHECK(cudaMemcpy(d_x, x, bytes, cudaMemcpyHostToDevice));
        CUDA_CHECK(cudaMemcpy(d_y, y, bytes, cudaMemcpyHostToDevice));
        CUDA_CHECK(cudaMemcpy(d_gap, gap.data(), bytes, cudaMemcpyHostToDevice));
        CUDA_CHECK(cudaMemset(d_best, 0, sizeof(Bid)));

        place_station<<<blocks, THREADS>>>(d_x, d_y, d_gap, sites, d_best);
        CUDA_CHECK_LAUNCH();

        Bid best;
        CUDA_CHECK(cudaMemcpy(&best, d_best, sizeof(Bid), cudaMemcpyDeviceToHost));
        CUDA_CHECK(cudaMemcpy(gap.data(), d_gap, bytes, cudaMemcpyDeviceToHost));
        chosen[step] = bidder(best);
    }

    CUDA_CHECK(cudaFree(d_x));
    CUDA_CHECK(cudaFree(d_y));
    CUDA_CHECK(cudaFree(d_gap));
    CUDA_CHECK(cudaFree(d_best));
}

/* Follows the search on the CPU and counts the stations that are not on the farthest site. */
static int count_misplaced(const int *x, const int *y, int sites, const std::vector<int> &chosen) {
    std::vector<int> gap(sites, INT_MAX);
    int misplaced = 0;
    for (int station : chosen) {
        misplaced += gap[station] < *std::max_element(gap.begin(), gap.end());
        for (int i = 0; i < sites; i++) {
            const int dx = x[i] - x[station], dy = y[i] - y[station];
            gap[i] = std::min(gap[i], dx * dx + dy * dy);
        }
    }
    return misplaced;
}

int main() {
    const int sites = 5000, stations = 2000;
    std::vector<int> x(sites), y(sites), chosen(stations);
    unsigned random = 1;
    for (int i = 0; i < sites; i++) {
        x[i] = (random = random * 1664525 + 1013904223) >> 17;
        y[i] = (random = random * 1664525 + 1013904223) >> 17;
    }

    choose_sites(x.data(), y.data(), sites, stations, chosen.data());

    printf("%d stations on %d sites, starting with", stations, sites);
    for (int step = 0; step < 6; step++)
        printf(" %d", chosen[step]);
    printf("\nstations that are not on the farthest site: %d\n",
           count_misplaced(x.data(), y.data(), sites, chosen));
    return 0;
}
