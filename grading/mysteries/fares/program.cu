/* The cheapest fare between every two airports, by the blocked Floyd-Warshall algorithm. Each round
 * allows changes of plane at one more group of airports. */
#include <stdio.h>
#include <stdlib.h>

constexpr int TILE = 8;
constexpr int BLOCK = 64;
constexpr int NO_ROUTE = 1000000000;
constexpr int DEMO_AIRPORTS = 29;

/* A square matrix, padded to whole tiles. */
struct Prices {
    int *entries;
    int pitch;
};

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        printf("CUDA error: %s\n", cudaGetErrorString(status));
        exit(EXIT_FAILURE);
    }
}

static int blocks_for(int count, int per_block) {
    return (count + per_block - 1) / per_block;
}

/* This thread's entry in one tile. */
__device__ int &entry(Prices prices, int tile_row, int tile_column) {
    const int row = tile_row * TILE + threadIdx.y, column = tile_column * TILE + threadIdx.x;
    return prices.entries[row * prices.pitch + column];
}

__global__ void clear_prices(Prices prices) {
    const bool on_diagonal = blockIdx.x == blockIdx.y && threadIdx.x == threadIdx.y;
    entry(prices, blockIdx.y, blockIdx.x) = on_diagonal ? 0 : NO_ROUTE;
}

__global__ void add_flights(Prices prices, const int *list, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    const int from = list[3 * i], to = list[3 * i + 1], price = list[3 * i + 2];
    atomicMin(&prices.entries[from * prices.pitch + to], price);
}

/* Improves `own` by journeys with one leg in `first` and one in `second`. Either may be `own`. */
__device__ void improve(int own[TILE][TILE], int first[TILE][TILE], int second[TILE][TILE]) {
    const int x = threadIdx.x, y = threadIdx.y;
    __syncthreads();
    for (int via = 0; via < TILE; via++) {
        const int offer = first[y][via] + second[via][x];
        __syncthreads();
        own[y][x] = min(own[y][x], offer);
        __syncthreads();
    }
}

/* Journeys within the group. */
__global__ void solve_pivot(Prices prices, int group) {
    __shared__ int pivot[TILE][TILE];
    pivot[threadIdx.y][threadIdx.x] = entry(prices, group, group);
    improve(pivot, pivot, pivot);
    entry(prices, group, group) = pivot[threadIdx.y][threadIdx.x];
}

/* Journeys that begin in the group, for `blockIdx.y` 0, and those that end in it, for 1. */
__global__ void solve_cross(Prices prices, int group) {
    __shared__ int pivot[TILE][TILE], arm[TILE][TILE];
    if (blockIdx.x == group)
        return;
    const bool outward = blockIdx.y == 0;
    int &price = outward ? entry(prices, group, blockIdx.x) : entry(prices, blockIdx.x, group);
    pivot[threadIdx.y][threadIdx.x] = entry(prices, group, group);
    arm[threadIdx.y][threadIdx.x] = price;
    improve(arm, outward ? pivot : arm, outward ? arm : pivot);
    price = arm[threadIdx.y][threadIdx.x];
}

/* Journeys that only pass through the group. */
__global__ void solve_rest(Prices prices, int group) {
    __shared__ int inbound[TILE][TILE], outbound[TILE][TILE];
    if (blockIdx.x == group || blockIdx.y == group)
        return;
    const int x = threadIdx.x, y = threadIdx.y;
    inbound[y][x] = entry(prices, blockIdx.y, group);
    outbound[y][x] = entry(prices, group, blockIdx.x);
    __syncthreads();
    int best = entry(prices, blockIdx.y, blockIdx.x);
    for (int stop = 0; stop < TILE; stop++)
        best = min(best, inbound[y][stop] + outbound[stop][x]);
    entry(prices, blockIdx.y, blockIdx.x) = best;
}

__global__ void publish(Prices prices, int n, int *table) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n * n)
        return;
    const int price = prices.entries[i / n * prices.pitch + i % n];
    table[i] = price < NO_ROUTE ? price : -1;
}

void cheapest_fares(const int *flights, int flight_count, int airports, int *fares) {
    const int groups = blocks_for(airports, TILE), pairs = airports * airports;
    Prices prices = {NULL, groups * TILE};
    int *d_list, *d_table;
    check(cudaMalloc(&prices.entries, prices.pitch * prices.pitch * sizeof(int)));
    check(cudaMalloc(&d_list, 3 * flight_count * sizeof(int)));
    check(cudaMalloc(&d_table, pairs * sizeof(int)));
    check(cudaMemcpy(d_list, flights, 3 * flight_count * sizeof(int), cudaMemcpyHostToDevice));

    const dim3 square(TILE, TILE), all_tiles(groups, groups);
    clear_prices<<<all_tiles, square>>>(prices);
    add_flights<<<blocks_for(flight_count, BLOCK), BLOCK>>>(prices, d_list, flight_count);
    for (int group = 0; group < groups; group++) {
        solve_pivot<<<1, square>>>(prices, group);
        solve_cross<<<dim3(groups, 2), square>>>(prices, group);
        solve_rest<<<all_tiles, square>>>(prices, group);
    }
    publish<<<blocks_for(pairs, BLOCK), BLOCK>>>(prices, airports, d_table);
    check(cudaGetLastError());

    check(cudaMemcpy(fares, d_table, pairs * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaFree(prices.entries));
    check(cudaFree(d_list));
    check(cudaFree(d_table));
}

static int confirm(const char *property, bool holds) {
    printf("%s: %s\n", property, holds ? "yes" : "NO");
    return !holds;
}

/* A number from 0 to `limit` - 1, the same on every machine. */
static int next_random(int limit) {
    static unsigned state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

/* One airline flies round all the airports in one direction, for 10 a flight. Others sell the same
 * flights for more. */
int main(void) {
    constexpr int N = DEMO_AIRPORTS, AIRLINES = 3;
    static int order[N], flights[AIRLINES * N][3], fares[N][N];
    for (int i = 0; i < N; i++) {
        const int other = next_random(i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (int k = 0; k < AIRLINES * N; k++) {
        const int leg = k / AIRLINES;
        flights[k][0] = order[leg];
        flights[k][1] = order[(leg + 1) % N];
        flights[k][2] = 10 + (k + leg) % AIRLINES * 5;
    }
    cheapest_fares(flights[0], AIRLINES * N, N, fares[0]);

    int wrong_flights = 0, wrong_journeys = 0, wrong_stays = 0;
    for (int i = 0; i < N; i++) {
        wrong_stays += fares[order[i]][order[i]] != 0;
        wrong_flights += fares[order[i]][order[(i + 1) % N]] != 10;
        for (int legs = 2; legs < N; legs++)
            wrong_journeys += fares[order[i]][order[(i + legs) % N]] != 10 * legs;
    }
    printf("%d airports; from the first to the last costs %d\n", N, fares[0][N - 1]);
    int failed = confirm("staying at home is free", wrong_stays == 0);
    failed += confirm("a single flight costs 10", wrong_flights == 0);
    failed += confirm("longer journeys cost 10 a flight", wrong_journeys == 0);
    return failed != 0;
}
