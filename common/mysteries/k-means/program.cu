/* Groups points with whole-number coordinates into clusters, by Lloyd's method. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int BLOCK = 64;
constexpr int MOST_VALUES = 256; /* coordinates of all the centers together */
constexpr int DEMO_POINTS = 600;

struct Shape {
    int points, dims, clusters;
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

/* From one row for each point to one row for each axis, which a warp reads faster. */
__global__ void by_axis(const int *rows, int *columns, Shape shape) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= shape.points)
        return;
    for (int axis = 0; axis < shape.dims; axis++)
        columns[axis * shape.points + i] = rows[i * shape.dims + axis];
}

__device__ long long squared_distance(const int *columns, int i, const int *center, Shape shape) {
    long long sum = 0;
    for (int axis = 0; axis < shape.dims; axis++) {
        const long long gap = columns[axis * shape.points + i] - center[axis];
        sum += gap * gap;
    }
    return sum;
}

/* Gives each point its nearest center, and counts the points that changed cluster. */
__global__ void assign(const int *columns, const int *means, int *owners, int *moved, Shape shape) {
    __shared__ int cached[MOST_VALUES];
    for (int v = threadIdx.x; v < shape.clusters * shape.dims; v += blockDim.x)
        cached[v] = means[v];
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= shape.points)
        return;
    int best = 0;
    long long least = LLONG_MAX;
    for (int c = 0; c < shape.clusters; c++) {
        const long long distance = squared_distance(columns, i, &cached[c * shape.dims], shape);
        if (distance < least) {
            least = distance;
            best = c;
        }
    }
    if (owners[i] != best)
        atomicAdd(moved, 1);
    owners[i] = best;
}

/* Adds each point to its cluster's sums, through the block's own in shared memory. */
__global__ void accumulate(const int *columns, const int *owners, int *sums, int *sizes,
                           Shape shape) {
    __shared__ int local[MOST_VALUES];
    const int values = shape.clusters * shape.dims;
    for (int v = threadIdx.x; v < values; v += blockDim.x)
        local[v] = 0;
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < shape.points) {
        const int owner = owners[i];
        for (int axis = 0; axis < shape.dims; axis++)
            atomicAdd(&local[owner * shape.dims + axis], columns[axis * shape.points + i]);
        atomicAdd(&sizes[owner], 1);
    }
    __syncthreads();
    for (int v = threadIdx.x; v < values; v += blockDim.x)
        atomicAdd(&sums[v], local[v]);
}

/* One block for each cluster, and one thread for each axis. */
__global__ void recenter(const int *sums, const int *sizes, int *means) {
    const int size = sizes[blockIdx.x], v = blockIdx.x * blockDim.x + threadIdx.x;
    if (size > 0)
        means[v] = sums[v] / size;
}

int find_clusters(const int *points, int n, int dims, int *centers, int k, int most_rounds,
                  int *labels) {
    const Shape shape = {n, dims, k};
    const size_t point_bytes = n * dims * sizeof(int), center_bytes = k * dims * sizeof(int);
    int *d_rows, *d_columns, *d_means, *d_owners, *d_sums, *d_sizes, *d_moved;
    check(cudaMalloc(&d_rows, point_bytes));
    check(cudaMalloc(&d_columns, point_bytes));
    check(cudaMalloc(&d_means, center_bytes));
    check(cudaMalloc(&d_owners, n * sizeof(int)));
    check(cudaMalloc(&d_sums, center_bytes));
    check(cudaMalloc(&d_sizes, k * sizeof(int)));
    check(cudaMalloc(&d_moved, sizeof(int)));
    check(cudaMemcpy(d_rows, points, point_bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_means, centers, center_bytes, cudaMemcpyHostToDevice));
    check(cudaMemset(d_owners, 0xff, n * sizeof(int)));

    const int blocks = blocks_for(n, BLOCK);
    by_axis<<<blocks, BLOCK>>>(d_rows, d_columns, shape);
    int rounds = 0;
    while (rounds < most_rounds) {
        int moved;
        check(cudaMemset(d_moved, 0, sizeof(int)));
        assign<<<blocks, BLOCK>>>(d_columns, d_means, d_owners, d_moved, shape);
        check(cudaMemcpy(&moved, d_moved, sizeof moved, cudaMemcpyDeviceToHost));
        if (moved == 0)
            break;
        check(cudaMemset(d_sums, 0, center_bytes));
        check(cudaMemset(d_sizes, 0, k * sizeof(int)));
        accumulate<<<blocks, BLOCK>>>(d_columns, d_owners, d_sums, d_sizes, shape);
        recenter<<<k, dims>>>(d_sums, d_sizes, d_means);
        rounds++;
    }
    check(cudaGetLastError());

    check(cudaMemcpy(centers, d_means, center_bytes, cudaMemcpyDeviceToHost));
    check(cudaMemcpy(labels, d_owners, n * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaFree(d_rows));
    check(cudaFree(d_columns));
    check(cudaFree(d_means));
    check(cudaFree(d_owners));
    check(cudaFree(d_sums));
    check(cudaFree(d_sizes));
    check(cudaFree(d_moved));
    return rounds;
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

/* Three houses on one street, and three first guesses for bus stops. */
static bool gives_stops(int first, int second, int third, int stop_0, int stop_1) {
    const int houses[] = {first, second, third};
    int stops[] = {10, 30, 900}, labels[3];
    find_clusters(houses, 3, 1, stops, 3, 9, labels);
    return stops[0] == stop_0 && stops[1] == stop_1 && stops[2] == 900;
}

/* Customers live in four towns. Their coordinates are in meters. */
int main(void) {
    constexpr int N = DEMO_POINTS, K = 4, MOST_ROUNDS = 20;
    const int towns[K][2] = {{5000, 9000}, {70000, 12000}, {8000, 76000}, {90000, 95000}};
    int centers[K][2] = {{30000, 30000}, {41000, 30000}, {30000, 45000}, {50000, 50000}};
    static int homes[N][2], labels[N];
    for (int i = 0; i < N; i++)
        for (int axis = 0; axis < 2; axis++)
            homes[i][axis] = towns[i % K][axis] + next_random(9000);
    const int rounds = find_clusters(homes[0], N, 2, centers[0], K, MOST_ROUNDS, labels);

    int strays = 0, off_center = 0, pull[K][2] = {};
    for (int i = 0; i < N; i++) {
        strays += labels[i] != i % K;
        for (int axis = 0; axis < 2; axis++)
            pull[i % K][axis] += homes[i][axis] - centers[i % K][axis];
    }
    for (int town = 0; town < K; town++)
        off_center += abs(pull[town][0]) >= N / K || abs(pull[town][1]) >= N / K;
    printf("%d customers were grouped; rounds: %d\n", N, rounds);
    int failed = confirm("each town is one cluster", strays == 0);
    failed += confirm("each center is in the middle of its town", off_center == 0);
    failed += confirm("the clusters settle", rounds < MOST_ROUNDS);
    failed += confirm("the bus stops on Long Street are right", gives_stops(8, 20, 32, 14, 32));
    failed += confirm("the bus stops on Short Street are right", gives_stops(1, 2, 6, 3, 30));
    failed += confirm("the bus stops on Mill Street are right", gives_stops(2, 19, 24, 2, 21));
    return failed != 0;
}
