/* Finds each particle's neighbours in a box whose opposite walls are joined. The particles are
 * sorted into square cells first, so that only nine cells need to be searched. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int BLOCK = 64;
constexpr int DEMO_PARTICLES = 500;

struct Grid {
    int box, side; /* the box's width, and the cells along it */
    int *starts;   /* where each cell's members begin */
    int *members;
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

__device__ int cell_along(int coordinate, Grid grid) {
    return coordinate * grid.side / grid.box;
}

__device__ int cell_of(int2 place, Grid grid) {
    return cell_along(place.y, grid) * grid.side + cell_along(place.x, grid);
}

/* The shorter way between two coordinates. */
__device__ int separation(int a, int b, int box) {
    const int direct = abs(a - b);
    return min(direct, box - direct);
}

__global__ void count_members(const int2 *places, int n, Grid grid, int *sizes) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&sizes[cell_of(places[i], grid)], 1);
}

/* Runs as one block. Each thread takes a range of cells. */
__global__ void find_starts(const int *sizes, int cells, int *starts) {
    __shared__ int subtotals[BLOCK];
    const int share = (cells + BLOCK - 1) / BLOCK;
    const int begin = min((int)threadIdx.x * share, cells), end = min(begin + share, cells);
    int sum = 0;
    for (int cell = begin; cell < end; cell++)
        sum += sizes[cell];
    subtotals[threadIdx.x] = sum;
    __syncthreads();
    int start = 0;
    for (int t = 0; t < threadIdx.x; t++)
        start += subtotals[t];
    for (int cell = begin; cell < end; cell++) {
        starts[cell] = start;
        start += sizes[cell];
    }
    if (threadIdx.x == BLOCK - 1)
        starts[cells] = start;
}

__global__ void place_members(const int2 *places, int n, Grid grid, int *filled) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const int cell = cell_of(places[i], grid);
    grid.members[grid.starts[cell] + atomicAdd(&filled[cell], 1)] = i;
}

__global__ void search(const int2 *places, int n, Grid grid, int range, int *found, int *closest) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const int2 own = places[i];
    int count = 0, best = -1, least = INT_MAX;
    for (int around = 0; around < 9; around++) {
        const int column = (cell_along(own.x, grid) + around % 3 - 1 + grid.side) % grid.side;
        const int row = (cell_along(own.y, grid) + around / 3 - 1 + grid.side) % grid.side;
        const int cell = row * grid.side + column;
        for (int k = grid.starts[cell]; k < grid.starts[cell + 1]; k++) {
            const int other = grid.members[k];
            const int dx = separation(own.x, places[other].x, grid.box);
            const int dy = separation(own.y, places[other].y, grid.box);
            const int squared = dx * dx + dy * dy;
            if (other == i || squared > range * range)
                continue;
            count++;
            if (squared < least || (squared == least && other < best))
                least = squared, best = other;
        }
    }
    found[i] = count;
    closest[i] = best;
}

static Grid build_grid(const int2 *d_places, int n, int box, int range) {
    Grid grid = {box, min(box / range, 100)};
    const int cells = grid.side * grid.side;
    int *d_sizes;
    check(cudaMalloc(&d_sizes, cells * sizeof(int)));
    check(cudaMalloc(&grid.starts, (cells + 1) * sizeof(int)));
    check(cudaMalloc(&grid.members, n * sizeof(int)));
    check(cudaMemset(d_sizes, 0, cells * sizeof(int)));
    count_members<<<blocks_for(n, BLOCK), BLOCK>>>(d_places, n, grid, d_sizes);
    find_starts<<<1, BLOCK>>>(d_sizes, cells, grid.starts);
    check(cudaMemset(d_sizes, 0, cells * sizeof(int)));
    place_members<<<blocks_for(n, BLOCK), BLOCK>>>(d_places, n, grid, d_sizes);
    check(cudaFree(d_sizes));
    return grid;
}

void find_neighbours(const int *xy, int n, int box, int radius, int *neighbours, int *nearest) {
    int2 *d_places;
    int *d_found, *d_closest;
    check(cudaMalloc(&d_places, n * sizeof(int2)));
    check(cudaMalloc(&d_found, n * sizeof(int)));
    check(cudaMalloc(&d_closest, n * sizeof(int)));
    check(cudaMemcpy(d_places, xy, n * sizeof(int2), cudaMemcpyHostToDevice));

    const Grid grid = build_grid(d_places, n, box, radius);
    search<<<blocks_for(n, BLOCK), BLOCK>>>(d_places, n, grid, radius, d_found, d_closest);
    check(cudaGetLastError());

    check(cudaMemcpy(neighbours, d_found, n * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(nearest, d_closest, n * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaFree(d_places));
    check(cudaFree(d_found));
    check(cudaFree(d_closest));
    check(cudaFree(grid.starts));
    check(cudaFree(grid.members));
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

/* Particles 0 and 1 are in one place, and 2 is just within their reach. */
static bool worked_example_holds(void) {
    const int xy[] = {12, 12, 12, 12, 15, 16};
    int neighbours[3], nearest[3];
    find_neighbours(xy, 3, 30, 5, neighbours, nearest);
    return neighbours[0] == 2 && nearest[0] == 1 && nearest[2] == 0;
}

int main(void) {
    constexpr int N = DEMO_PARTICLES, BOX = 93, RADIUS = 9;
    static int gas[N][2], shifted[N][2], neighbours[2][N], nearest[2][N];
    for (int i = 0; i < N; i++)
        for (int axis = 0; axis < 2; axis++) {
            gas[i][axis] = next_random(BOX);
            shifted[i][axis] = (gas[i][axis] + 41) % BOX;
        }
    find_neighbours(gas[0], N, BOX, RADIUS, neighbours[0], nearest[0]);
    find_neighbours(shifted[0], N, BOX, RADIUS, neighbours[1], nearest[1]);
    int total = 0, changed = 0;
    for (int i = 0; i < N; i++) {
        total += neighbours[0][i];
        changed += neighbours[0][i] != neighbours[1][i] || nearest[0][i] != nearest[1][i];
    }
    printf("%d particles have %.2f neighbours each\n", N, (double)total / N);
    int failed = confirm("moving the whole gas changes nothing", changed == 0);
    failed += confirm("the worked example comes out right", worked_example_holds());
    return failed != 0;
}
