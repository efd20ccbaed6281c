/* Compresses a sensor's log: drops the faulty readings, and stores each run of equal ones once. */
#include <stdio.h>
#include <stdlib.h>

constexpr int BLOCK = 64;
constexpr int WARP = 32;
constexpr int DEMO_READINGS = 5000;

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        printf("CUDA error: %s\n", cudaGetErrorString(status));
        exit(EXIT_FAILURE);
    }
}

static int blocks_for(int count, int per_block) {
    return (count + per_block - 1) / per_block;
}

/* The sum of `value` over this lane and those below it. */
__device__ int warp_scan(int value) {
    const int lane = threadIdx.x % WARP;
    for (int reach = 1; reach < WARP; reach *= 2) {
        const int below = __shfl_up_sync(0xffffffff, value, reach);
        if (lane >= reach)
            value += below;
    }
    return value;
}

/* Gives each element the sum of those before it in its block, and each block its total. */
__global__ void scan_blocks(const int *in, int *out, int *totals, int count) {
    __shared__ int by_warp[BLOCK / WARP];
    const int i = blockIdx.x * BLOCK + threadIdx.x, warp = threadIdx.x / WARP;
    const int own = i < count ? in[i] : 0;
    int sum = warp_scan(own);
    if (threadIdx.x % WARP == WARP - 1)
        by_warp[warp] = sum;
    __syncthreads();
    for (int earlier = 0; earlier < warp; earlier++)
        sum += by_warp[earlier];
    if (i < count)
        out[i] = sum - own;
    if (threadIdx.x == BLOCK - 1)
        totals[blockIdx.x] = sum;
}

__global__ void add_offsets(int *out, const int *offsets, int count) {
    const int i = blockIdx.x * BLOCK + threadIdx.x;
    if (i < count)
        out[i] += offsets[blockIdx.x];
}

/* Gives each element the sum of those before it. Returns the sum of all. */
static int scan(const int *d_in, int *d_out, int count) {
    const int blocks = blocks_for(count, BLOCK);
    int *d_totals, *d_offsets, total;
    check(cudaMalloc(&d_totals, blocks * sizeof(int)));
    check(cudaMalloc(&d_offsets, blocks * sizeof(int)));
    scan_blocks<<<blocks, BLOCK>>>(d_in, d_out, d_totals, count);
    if (blocks > 1) {
        total = scan(d_totals, d_offsets, blocks);
        add_offsets<<<blocks, BLOCK>>>(d_out, d_offsets, count);
    } else {
        check(cudaMemcpy(&total, d_totals, sizeof total, cudaMemcpyDeviceToHost));
    }
    check(cudaFree(d_totals));
    check(cudaFree(d_offsets));
    return total;
}

__global__ void flag_valid(const int *readings, int *flags, int count, int low, int high) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        flags[i] = readings[i] >= low && readings[i] <= high;
}

__global__ void compact(const int *in, const int *flags, const int *places, int *out, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && flags[i])
        out[places[i]] = in[i];
}

__global__ void flag_heads(const int *clean, int *flags, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        flags[i] = i == 0 || clean[i] != clean[i - 1];
}

__global__ void note_starts(const int *flags, const int *places, int *starts, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && flags[i])
        starts[places[i]] = i;
}

__global__ void describe_runs(const int *clean, int count, const int *starts, int runs, int *levels,
                              int *sizes) {
    const int run = blockIdx.x * blockDim.x + threadIdx.x;
    if (run >= runs)
        return;
    const int end = run + 1 < runs ? starts[run + 1] : count;
    levels[run] = clean[starts[run]];
    sizes[run] = end - starts[run];
}

int compress_log(const int *log, int n, int lowest, int highest, int *values, int *lengths) {
    const size_t bytes = n * sizeof(int);
    int *d_log, *d_flags, *d_places, *d_clean, *d_starts, *d_levels, *d_sizes;
    check(cudaMalloc(&d_log, bytes));
    check(cudaMalloc(&d_flags, bytes));
    check(cudaMalloc(&d_places, bytes));
    check(cudaMalloc(&d_clean, bytes));
    check(cudaMalloc(&d_starts, bytes));
    check(cudaMalloc(&d_levels, bytes));
    check(cudaMalloc(&d_sizes, bytes));
    check(cudaMemcpy(d_log, log, bytes, cudaMemcpyHostToDevice));

    const int blocks = blocks_for(n, BLOCK);
    flag_valid<<<blocks, BLOCK>>>(d_log, d_flags, n, lowest, highest);
    const int kept = scan(d_flags, d_places, n);
    int runs = 0;
    if (kept > 0) {
        compact<<<blocks, BLOCK>>>(d_log, d_flags, d_places, d_clean, n);
        flag_heads<<<blocks, BLOCK>>>(d_clean, d_flags, kept);
        runs = scan(d_flags, d_places, kept);
        note_starts<<<blocks, BLOCK>>>(d_flags, d_places, d_starts, kept);
        describe_runs<<<blocks, BLOCK>>>(d_clean, kept, d_starts, runs, d_levels, d_sizes);
    }
    check(cudaGetLastError());

    check(cudaMemcpy(values, d_levels, runs * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(lengths, d_sizes, runs * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaFree(d_log));
    check(cudaFree(d_flags));
    check(cudaFree(d_places));
    check(cudaFree(d_clean));
    check(cudaFree(d_starts));
    check(cudaFree(d_levels));
    check(cudaFree(d_sizes));
    return runs;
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

/* A thermometer that is good from 0 to 9 degrees, and now and then reports 999. */
int main(void) {
    constexpr int N = DEMO_READINGS;
    static int readings[N], good[N], values[N], lengths[N];
    int degrees = 5, good_count = 0;
    for (int i = 0; i < N; i++) {
        degrees = next_random(4) ? degrees : next_random(10);
        readings[i] = next_random(8) ? good[good_count++] = degrees : 999;
    }
    const int runs = compress_log(readings, N, 0, 9, values, lengths);

    int unpacked = 0, wrong = 0, repeats = 0;
    for (int run = 0; run < runs && run < N; run++) {
        for (int k = 0; k < lengths[run] && unpacked < N; k++)
            wrong += values[run] != good[unpacked++];
        repeats += run > 0 && values[run] == values[run - 1];
    }
    printf("%d good readings became %d runs\n", good_count, runs);
    int failed = confirm("the lengths add up to the good readings", unpacked == good_count);
    failed += confirm("unpacking gives the good readings back", wrong == 0);
    failed += confirm("neighbouring runs differ", repeats == 0);
    return failed != 0;
}
