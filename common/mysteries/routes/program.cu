/* Breadth-first search: how many roads lie between each town and its nearest depot, and by how many
 * different routes. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int BLOCK = 64;
constexpr int QUEUE = 48;
constexpr int SEARCH_BLOCKS = 2;
constexpr int UNREACHED = -1;
constexpr int DEMO_BITS = 10;

struct Roads {
    int *firsts;
    int *ends;
};

struct Search {
    int *level;
    unsigned *ways;
    int *parent;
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

__global__ void clear_towns(Search search, int towns) {
    const int town = blockIdx.x * blockDim.x + threadIdx.x;
    if (town >= towns)
        return;
    search.level[town] = UNREACHED;
    search.ways[town] = 0;
    search.parent[town] = INT_MAX;
}

__global__ void open_depots(Search search, const int *frontier, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    const int depot = frontier[i];
    search.level[depot] = 0;
    search.ways[depot] = 1;
}

/* Follows one road. Returns whether it is the first to reach `to`. */
__device__ bool visit(Search search, int from, int to, int depth) {
    const int before = atomicCAS(&search.level[to], UNREACHED, depth);
    if (before == UNREACHED || before == depth) {
        atomicAdd(&search.ways[to], search.ways[from]);
        atomicMin(&search.parent[to], from);
    }
    return before == UNREACHED;
}

/* Finds the towns one road beyond the frontier. A block collects them in shared memory, so that it
 * seldom needs the global counter. */
__global__ void expand(Roads roads, Search search, const int *frontier, int count, int depth,
                       int *next, int *next_count) {
    __shared__ int found[QUEUE], found_count, offset;
    if (threadIdx.x == 0)
        found_count = 0;
    __syncthreads();
    for (int i = blockIdx.x * BLOCK + threadIdx.x; i < count; i += gridDim.x * BLOCK) {
        const int town = frontier[i];
        for (int road = roads.firsts[town]; road < roads.firsts[town + 1]; road++) {
            const int neighbour = roads.ends[road];
            if (!visit(search, town, neighbour, depth))
                continue;
            const int slot = atomicAdd(&found_count, 1);
            int *place = slot < QUEUE ? &found[slot] : &next[atomicAdd(next_count, 1)];
            *place = neighbour;
        }
    }
    __syncthreads();
    const int kept = min(found_count, QUEUE);
    if (threadIdx.x == 0)
        offset = atomicAdd(next_count, kept);
    __syncthreads();
    for (int k = threadIdx.x; k < kept; k += BLOCK)
        next[offset + k] = found[k];
}

__global__ void finish_towns(Search search, int towns) {
    const int town = blockIdx.x * blockDim.x + threadIdx.x;
    if (town < towns && search.level[town] <= 0)
        search.parent[town] = -1;
}

static void search_from(Roads roads, Search search, int towns, const int *depots, int count) {
    int *d_frontier, *d_next, *d_next_count;
    check(cudaMalloc(&d_frontier, towns * sizeof(int)));
    check(cudaMalloc(&d_next, towns * sizeof(int)));
    check(cudaMalloc(&d_next_count, sizeof(int)));
    check(cudaMemcpy(d_frontier, depots, count * sizeof(int), cudaMemcpyHostToDevice));
    open_depots<<<blocks_for(count, BLOCK), BLOCK>>>(search, d_frontier, count);
    for (int depth = 1; count > 0 && depth < towns; depth++) {
        check(cudaMemset(d_next_count, 0, sizeof(int)));
        expand<<<SEARCH_BLOCKS, BLOCK>>>(roads, search, d_frontier, count, depth, d_next,
                                         d_next_count);
        check(cudaMemcpy(&count, d_next_count, sizeof count, cudaMemcpyDeviceToHost));
        int *filled = d_next;
        d_next = d_frontier;
        d_frontier = filled;
    }
    check(cudaFree(d_frontier));
    check(cudaFree(d_next));
    check(cudaFree(d_next_count));
}

void plan_routes(const int *first_road, const int *road_end, int towns, const int *depots,
                 int depot_count, int *distance, unsigned *routes, int *previous) {
    const size_t town_bytes = towns * sizeof(int), road_bytes = first_road[towns] * sizeof(int);
    const size_t index_bytes = (towns + 1) * sizeof(int);
    Roads roads;
    Search search;
    check(cudaMalloc(&roads.firsts, index_bytes));
    check(cudaMalloc(&roads.ends, road_bytes));
    check(cudaMalloc(&search.level, town_bytes));
    check(cudaMalloc(&search.ways, town_bytes));
    check(cudaMalloc(&search.parent, town_bytes));
    check(cudaMemcpy(roads.firsts, first_road, index_bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(roads.ends, road_end, road_bytes, cudaMemcpyHostToDevice));

    clear_towns<<<blocks_for(towns, BLOCK), BLOCK>>>(search, towns);
    search_from(roads, search, towns, depots, depot_count);
    finish_towns<<<blocks_for(towns, BLOCK), BLOCK>>>(search, towns);
    check(cudaGetLastError());

    check(cudaMemcpy(distance, search.level, town_bytes, cudaMemcpyDeviceToHost));
    check(cudaMemcpy(routes, search.ways, town_bytes, cudaMemcpyDeviceToHost));
    check(cudaMemcpy(previous, search.parent, town_bytes, cudaMemcpyDeviceToHost));
    check(cudaFree(roads.firsts));
    check(cudaFree(roads.ends));
    check(cudaFree(search.level));
    check(cudaFree(search.ways));
    check(cudaFree(search.parent));
}

static int confirm(const char *property, bool holds) {
    printf("%s: %s\n", property, holds ? "yes" : "NO");
    return !holds;
}

/* Two towns have a road between them if their numbers differ in one bit. The distance from town 0
 * is then the count of one bits, and the bits can be set in any order. */
int main(void) {
    constexpr int BITS = DEMO_BITS, TOWNS = 1 << BITS;
    static int first_road[TOWNS + 1], road_end[TOWNS * BITS], distance[TOWNS], previous[TOWNS];
    static unsigned routes[TOWNS];
    for (int road = 0; road < TOWNS * BITS; road++) {
        road_end[road] = road / BITS ^ 1 << road % BITS;
        first_road[road / BITS + 1] = road + 1;
    }
    const int depot = 0;
    plan_routes(first_road, road_end, TOWNS, &depot, 1, distance, routes, previous);
    int wrong_distances = 0, wrong_counts = 0, wrong_steps = 0;
    for (int town = 1; town < TOWNS; town++) {
        unsigned ones = 0, orders = 1, highest = 0;
        for (int bit = 1; bit <= town; bit *= 2)
            if (town & bit)
                orders *= ++ones, highest = bit;
        wrong_distances += distance[town] != (int)ones;
        wrong_counts += routes[town] != orders;
        wrong_steps += previous[town] != town - (int)highest;
    }
    printf("%d towns; the last is %d roads away\n", TOWNS, distance[TOWNS - 1]);
    int failed = confirm("the distances agree with the map", wrong_distances == 0);
    failed += confirm("the numbers of routes agree with the map", wrong_counts == 0);
    failed += confirm("the directions agree with the map", wrong_steps == 0 && previous[0] == -1);

    const int valley_firsts[] = {0, 1, 2, 3, 3}, valley_ends[] = {1, 2, 3};
    plan_routes(valley_firsts, valley_ends, 4, &depot, 1, distance, routes, previous);
    failed += confirm("the whole valley is served", distance[3] == 3);
    return failed != 0;
}
