/* Chooses where to put weather stations so that they cover a region evenly. The first goes on
 * site 0, and each later one on the site that is farthest from all the stations so far. */
#include "clinic.h"
#include <algorithm>
#include <climits>
#include <cstdio>
#include <vector>

constexpr int THREADS = 256;
constexpr int SITES_PER_BLOCK = 4 * THREADS;

/* A site's gap above its inverted index: the largest bid has the widest gap, then the lowest
 * index. */
typedef unsigned long long Bid;

__host__ __device__ int bidder(Bid bid) {
    return ~(unsigned)bid;
}

__host__ __device__ Bid make_bid(int gap, int site) {
    return (Bid)gap << 32 | ~(unsigned)site;
}

/* The largest bid of the block, in thread 0. Every thread of the block must call this. */
__device__ Bid best_in_block(Bid bid) {
    __shared__ Bid warp_best[THREADS / 32];
    for (int offset = 16; offset > 0; offset /= 2)
        bid = max(bid, __shfl_down_sync(0xffffffff, bid, offset));
    if (threadIdx.x % 32 == 0)
        warp_best[threadIdx.x / 32] = bid;
    __syncthreads();
    if (threadIdx.x == 0)
        for (int warp = 1; warp < THREADS / 32; warp++)
            bid = max(bid, warp_best[warp]);
    return bid;
}

/* Updates the gaps from the winner of the step before, then bids for this step. The launch that
 * settled best[step - 1] is over, and nothing reads best[step] until this one is. */
__global__ void update_and_bid(const int *x, const int *y, int *gap, int sites, Bid *best,
                               int step) {
    const int station = bidder(best[step - 1]);
    const int station_x = x[station], station_y = y[station];
    Bid bid = 0;
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < sites; i += gridDim.x * THREADS) {
        const int dx = x[i] - station_x, dy = y[i] - station_y;
        const int before = step == 1 ? INT_MAX : gap[i];
        const int now = min(before, dx * dx + dy * dy);
        if (now < before)
            gap[i] = now;
        bid = max(bid, make_bid(now, i));
    }
    bid = best_in_block(bid);
    if (threadIdx.x == 0)
        atomicMax(&best[step], bid);
}

/* Fills chosen[0..stations) with the sites to build on, in the order of choosing. */
void choose_sites(const int *x, const int *y, int sites, int stations, int *chosen) {
    const size_t bytes = sites * sizeof(int), best_bytes = stations * sizeof(Bid);
    const int blocks = (sites + SITES_PER_BLOCK - 1) / SITES_PER_BLOCK;
    std::vector<Bid> best(stations);
    best[0] = make_bid(INT_MAX, 0);
    int *d_x, *d_y, *d_gap;
    Bid *d_best;
    CUDA_CHECK(cudaMalloc(&d_x, bytes));
    CUDA_CHECK(cudaMalloc(&d_y, bytes));
    CUDA_CHECK(cudaMalloc(&d_gap, bytes));
    CUDA_CHECK(cudaMalloc(&d_best, best_bytes));
    CUDA_CHECK(cudaMemcpy(d_x, x, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_y, y, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_best, best.data(), best_bytes, cudaMemcpyHostToDevice));

    for (int step = 1; step < stations; step++)
        update_and_bid<<<blocks, THREADS>>>(d_x, d_y, d_gap, sites, d_best, step);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(best.data(), d_best, best_bytes, cudaMemcpyDeviceToHost));
    std::transform(best.begin(), best.end(), chosen, bidder);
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
