/* Sorts records by an integer key, a few bits at a time, starting with the lowest. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int BLOCK = 64;
constexpr int DIGIT_BITS = 4;
constexpr int DIGITS = 1 << DIGIT_BITS;
constexpr int SCAN_THREADS = 64;
constexpr int DEMO_RECORDS = 900;

struct Records {
    unsigned *codes;
    int *payloads;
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

__device__ int digit_of(unsigned code, int pass) {
    return code >> (pass * DIGIT_BITS) & (DIGITS - 1);
}

/* Lowers `range[0]` to the smallest key, and raises `range[1]` to the largest. */
__global__ void find_range(const int *keys, int n, int *range) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    int low = i < n ? keys[i] : INT_MAX;
    int high = i < n ? keys[i] : INT_MIN;
    for (int offset = 16; offset > 0; offset /= 2) {
        low = min(low, __shfl_down_sync(0xffffffff, low, offset));
        high = max(high, __shfl_down_sync(0xffffffff, high, offset));
    }
    if (threadIdx.x % 32 == 0) {
        atomicMin(&range[0], low);
        atomicMax(&range[1], high);
    }
}

/* A key's code is its distance from the smallest key, so a narrow range needs few passes. */
__global__ void encode(const int *keys, unsigned *codes, int n, int smallest) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        codes[i] = (unsigned)keys[i] - (unsigned)smallest;
}

__global__ void decode(const unsigned *codes, int *keys, int n, int smallest) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        keys[i] = (int)(codes[i] + (unsigned)smallest);
}

/* Where the table keeps this block's entry for `digit`. */
__device__ int entry_for(int digit) {
    return digit * gridDim.x + blockIdx.x;
}

__global__ void count_digits(const unsigned *codes, int n, int pass, int *table) {
    __shared__ int tally[DIGITS];
    if (threadIdx.x < DIGITS)
        tally[threadIdx.x] = 0;
    __syncthreads();
    const int i = blockIdx.x * BLOCK + threadIdx.x;
    if (i < n)
        atomicAdd(&tally[digit_of(codes[i], pass)], 1);
    __syncthreads();
    if (threadIdx.x < DIGITS)
        table[entry_for(threadIdx.x)] = tally[threadIdx.x];
}

/* Replaces each entry by the sum of those before it. Runs as one block. */
__global__ void scan_table(int *table, int entries) {
    __shared__ int sums[SCAN_THREADS];
    const int t = threadIdx.x;
    int carry = 0;
    for (int first = 0; first < entries; first += SCAN_THREADS) {
        const int own = first + t < entries ? table[first + t] : 0;
        sums[t] = own;
        __syncthreads();
        for (int reach = 1; reach < SCAN_THREADS; reach *= 2) {
            const int earlier = t >= reach ? sums[t - reach] : 0;
            __syncthreads();
            sums[t] += earlier;
            __syncthreads();
        }
        if (first + t < entries)
            table[first + t] = carry + sums[t] - own;
        carry += sums[SCAN_THREADS - 1];
        __syncthreads();
    }
}

/* Moves each record to its place among those that have the same digit. */
__global__ void scatter(Records from, Records to, int n, int pass, const int *table) {
    __shared__ int seen[BLOCK];
    const int i = blockIdx.x * BLOCK + threadIdx.x;
    const int digit = i < n ? digit_of(from.codes[i], pass) : DIGITS;
    seen[threadIdx.x] = digit;
    __syncthreads();
    if (i >= n)
        return;
    int rank = 0;
    for (int k = 0; k < threadIdx.x; k++)
        rank += seen[k] == digit;
    const int place = table[entry_for(digit)] + rank;
    to.codes[place] = from.codes[i];
    to.payloads[place] = from.payloads[i];
}

static int passes_for(unsigned largest_code) {
    int bits = 0;
    for (unsigned rest = largest_code; rest > 0; rest /= 2)
        bits++;
    return (bits + DIGIT_BITS - 1) / DIGIT_BITS;
}

void sort_records(int *keys, int *values, int n) {
    const int blocks = blocks_for(n, BLOCK), entries = blocks * DIGITS;
    int range[2] = {INT_MAX, INT_MIN}, *d_range, *d_keys, *d_table;
    Records current, spare;
    check(cudaMalloc(&d_range, sizeof range));
    check(cudaMalloc(&d_keys, n * sizeof(int)));
    check(cudaMalloc(&d_table, entries * sizeof(int)));
    check(cudaMalloc(&current.codes, n * sizeof(unsigned)));
    check(cudaMalloc(&current.payloads, n * sizeof(int)));
    check(cudaMalloc(&spare.codes, n * sizeof(unsigned)));
    check(cudaMalloc(&spare.payloads, n * sizeof(int)));
    check(cudaMemcpy(d_range, range, sizeof range, cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_keys, keys, n * sizeof(int), cudaMemcpyHostToDevice));
    check(cudaMemcpy(current.payloads, values, n * sizeof(int), cudaMemcpyHostToDevice));

    find_range<<<blocks, BLOCK>>>(d_keys, n, d_range);
    check(cudaMemcpy(range, d_range, sizeof range, cudaMemcpyDeviceToHost));
    encode<<<blocks, BLOCK>>>(d_keys, current.codes, n, range[0]);
    const int passes = passes_for((unsigned)range[1] - (unsigned)range[0]);
    for (int pass = 0; pass < passes; pass++) {
        count_digits<<<blocks, BLOCK>>>(current.codes, n, pass, d_table);
        scan_table<<<1, SCAN_THREADS>>>(d_table, entries);
        scatter<<<blocks, BLOCK>>>(current, spare, n, pass, d_table);
        const Records sorted = spare;
        spare = current;
        current = sorted;
    }
    decode<<<blocks, BLOCK>>>(current.codes, d_keys, n, range[0]);
    check(cudaGetLastError());

    check(cudaMemcpy(keys, d_keys, n * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(values, current.payloads, n * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaFree(d_range));
    check(cudaFree(d_keys));
    check(cudaFree(d_table));
    check(cudaFree(current.codes));
    check(cudaFree(current.payloads));
    check(cudaFree(spare.codes));
    check(cudaFree(spare.payloads));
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

/* Sorts bank transfers by amount. A transfer's value is its number. */
int main(void) {
    constexpr int N = DEMO_RECORDS;
    static int amounts[N], keys[N], values[N];
    for (int i = 0; i < N; i++)
        amounts[i] = next_random(2000) - 1000;
    amounts[45] = 3900;
    for (int i = 0; i < N; i++)
        keys[i] = amounts[i], values[i] = i;
    sort_records(keys, values, N);

    int strangers = 0, descents = 0, overtaken = 0;
    for (int i = 0; i < N; i++) {
        strangers += values[i] < 0 || values[i] >= N || amounts[values[i]] != keys[i];
        descents += i > 0 && keys[i] < keys[i - 1];
        overtaken += i > 0 && keys[i] == keys[i - 1] && values[i] <= values[i - 1];
    }
    printf("%d transfers, from %d to %d\n", N, keys[0], keys[N - 1]);
    int failed = confirm("the amounts are in order", descents == 0);
    failed += confirm("each transfer has kept its amount", strangers == 0);
    failed += confirm("equal amounts have kept their order", overtaken == 0);
    return failed != 0;
}
