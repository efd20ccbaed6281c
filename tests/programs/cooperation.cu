// What threads do together without a library: warp intrinsics, barriers, atomics and fences.
#include "show.cuh"

#include <cuda_fp16.h>

constexpr unsigned FULL = 0xFFFFFFFF;

__device__ Word shuffles(int id) {
    const double real = id * 0.25;
    return mix(__shfl_sync(FULL, id, id * 7), __shfl_sync(FULL, real, 3, 8),
               __shfl_up_sync(FULL, id, 3), __shfl_up_sync(FULL, noise(id), 2, 4),
               __shfl_down_sync(FULL, float(id), 5, 16), __shfl_xor_sync(FULL, id, 9),
               __shfl_xor_sync(FULL, id, 4, 8), __shfl_down_sync(FULL, __half(id), 1));
}

__device__ Word votes(int id) {
    int same;
    const unsigned all = __match_all_sync(FULL, id / 64, &same);
    return mix(__ballot_sync(FULL, id % 3), __any_sync(FULL, id == 40), __all_sync(FULL, id > 5),
               __uni_sync(FULL, id < 48), __match_any_sync(FULL, id % 5),
               __match_any_sync(FULL, noise(id / 3)), all, same, __syncthreads_count(id % 7),
               __syncthreads_and(id > 0), __syncthreads_or(id == 200));
}

__device__ Word part_of_a_warp(int id) {
    const unsigned odd = __ballot_sync(FULL, id % 2);
    if (id % 2)
        return __shfl_sync(odd, id, 31) + __ballot_sync(odd, id % 3);
    return __shfl_xor_sync(~odd, id, 2);
}

// The upper lanes compute sums that nobody uses.
__device__ Word shuffle_reduction(int id) {
    __shared__ int partial[32];
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int sum = id;
    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_down_sync(FULL, sum, offset);
    if (lane == 0)
        partial[warp] = sum;
    __syncthreads();
    sum = threadIdx.x < THREADS / 32 ? partial[lane] : 0;
    if (warp == 0)
        for (int offset = 16; offset > 0; offset /= 2)
            sum += __shfl_down_sync(FULL, sum, offset);
    return threadIdx.x == 0 ? sum : 0;
}

__device__ Word syncwarp_reduction(int id) {
    __shared__ int sums[THREADS];
    const int t = threadIdx.x;
    sums[t] = id;
    __syncthreads();
    if (t < 64)
        sums[t] += sums[t + 64];
    __syncthreads();
    if (t < 32)
        for (int offset = 32; offset > 0; offset /= 2) {
            const int sum = sums[t] + sums[t + offset];
            __syncwarp();
            sums[t] = sum;
            __syncwarp();
        }
    return t == 0 ? sums[0] : 0;
}

__device__ Word bitonic_sort(int id) {
    __shared__ unsigned short keys[THREADS];
    const unsigned t = threadIdx.x;
    keys[t] = noise(id);
    __syncthreads();
    for (unsigned size = 2; size <= THREADS; size *= 2)
        for (unsigned stride = size / 2; stride > 0; stride /= 2) {
            const unsigned other = t ^ stride;
            if (other > t && (keys[t] > keys[other]) == !(t & size)) {
                const unsigned short key = keys[t];
                keys[t] = keys[other];
                keys[other] = key;
            }
            __syncthreads();
        }
    return keys[t];
}

__device__ Word work_efficient_scan(int id) {
    __shared__ int tree[THREADS];
    const int t = threadIdx.x;
    tree[t] = id % 17;
    for (int stride = 1; stride < THREADS; stride *= 2) {
        __syncthreads();
        const int right = (t + 1) * 2 * stride - 1;
        if (right < THREADS)
            tree[right] += tree[right - stride];
    }
    for (int stride = THREADS / 4; stride > 0; stride /= 2) {
        __syncthreads();
        const int left = (t + 1) * 2 * stride - 1;
        if (left + stride < THREADS)
            tree[left + stride] += tree[left];
    }
    __syncthreads();
    return tree[t];
}

__device__ Word neighbouring_bytes(int id) {
    __shared__ __align__(4) unsigned char bytes[THREADS];
    bytes[threadIdx.x * 37 % THREADS] = id;
    __syncthreads();
    return reinterpret_cast<unsigned *>(bytes)[threadIdx.x / 4];
}

// Two warps hand values to the other two, and only the receivers wait.
__device__ Word named_barriers(int id) {
    __shared__ int mailbox[64];
    if (threadIdx.x < 64) {
        mailbox[threadIdx.x] = id;
        asm volatile("bar.arrive 1, 128;" ::: "memory");
        return 0;
    }
    asm volatile("bar.sync 1, 128;" ::: "memory");
    return mailbox[127 - threadIdx.x];
}

struct Totals {
    Word wide_sum, wide_max, wide_bits;
    long long wide_min;
    double real_sum, swapped_max;
    int sum, difference, least, most;
    unsigned up, down, all, any, odd, exchanged;
    float float_sum;
    __half2 pair_sum;
    __half half_sum;
    unsigned short short_sum;
    unsigned scoped;
};

__device__ void max_by_swapping(double *address, double value) {
    Word *word = reinterpret_cast<Word *>(address), seen = *word, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(word, assumed, bits(fmax(value, __longlong_as_double(assumed))));
    } while (seen != assumed);
}

__device__ void add_to(Totals *totals, int id) {
    atomicAdd(&totals->wide_sum, noise(id));
    atomicMax(&totals->wide_max, noise(id));
    atomicXor(&totals->wide_bits, noise(id));
    atomicMin(&totals->wide_min, (long long)noise(id));
    atomicAdd(&totals->real_sum, id * 0.5);
    max_by_swapping(&totals->swapped_max, id % 101);
    atomicAdd(&totals->sum, id);
    atomicSub(&totals->difference, id);
    atomicMin(&totals->least, int(noise(id)));
    atomicMax(&totals->most, int(noise(id)));
    atomicInc(&totals->up, 99);
    atomicDec(&totals->down, 99);
    atomicAnd(&totals->all, ~(1u << id % 20));
    atomicOr(&totals->any, 1u << id % 20);
    atomicXor(&totals->odd, id * id);
    atomicExch(&totals->exchanged, 7);
    atomicAdd(&totals->float_sum, id * 0.25f);
    atomicAdd(&totals->pair_sum, __floats2half2_rn(1, -2));
    atomicAdd(&totals->half_sum, __half(1));
    atomicCAS(&totals->short_sum, (unsigned short)0, (unsigned short)9);
    atomicAdd_system(&totals->scoped, 1);
}

__global__ void every_atomic(Totals *totals) {
    __shared__ Totals own;
    if (threadIdx.x == 0)
        own = Totals{};
    __syncthreads();
    add_to(&own, threadIdx.x);
    add_to(&totals[BLOCKS], blockIdx.x * THREADS + threadIdx.x);
    __syncthreads();
    atomicAdd_block(&own.sum, 1);
    __syncthreads();
    if (threadIdx.x == 0)
        totals[blockIdx.x] = own;
}

// One atomic serves all the lanes that happen to be together.
__global__ void aggregated_filter(int *count, int *taken) {
    if (noise(blockIdx.x * THREADS + threadIdx.x) % 3)
        return;
    const unsigned active = __activemask(), lane = threadIdx.x % 32;
    const int leader = __ffs(active) - 1;
    int first;
    if (lane == leader)
        first = atomicAdd(count, __popc(active));
    first = __shfl_sync(active, first, leader);
    taken[first + __popc(active & ((1u << lane) - 1))] = 1;
}

__global__ void locked_sum(int *lock, volatile int *sum) {
    if (threadIdx.x % 8)
        return;
    while (atomicCAS(lock, 0, 1) != 0)
        __nanosleep(20);
    __threadfence();
    *sum = *sum + threadIdx.x;
    __threadfence();
    atomicExch(lock, 0);
}

__device__ unsigned g_blocks_done;

__global__ void last_block_sums(volatile int *partial, int *total) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = blockIdx.x * blockIdx.x;
        __threadfence();
        is_last = atomicInc(&g_blocks_done, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last && threadIdx.x < gridDim.x)
        atomicAdd(total, partial[threadIdx.x]);
}

// Each block waits for the total of those that took a ticket before it.
__global__ void chained_scan(int *ticket, int *ready, volatile int *totals) {
    if (threadIdx.x != 0)
        return;
    const int turn = atomicAdd(ticket, 1);
    while (turn > 0 && atomicAdd(&ready[turn - 1], 0) == 0) {
    }
    __threadfence();
    totals[turn] = (turn > 0 ? totals[turn - 1] : 0) + turn;
    __threadfence();
    atomicAdd(&ready[turn], 1);
}

__global__ void hash_insert(unsigned *keys, int *counts, unsigned slots) {
    const unsigned key = noise(blockIdx.x * THREADS + threadIdx.x) % 50 + 1;
    for (unsigned slot = key * 7 % slots;; slot = (slot + 1) % slots) {
        const unsigned found = atomicCAS(&keys[slot], 0, key);
        if (found == 0 || found == key) {
            atomicAdd(&counts[key], 1);
            return;
        }
    }
}

__global__ void transpose_volume(int *out) {
    extern __shared__ int cube[];
    const int size = blockDim.x * blockDim.y * blockDim.z;
    const int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    cube[(threadIdx.x * blockDim.y + threadIdx.y) * blockDim.z + threadIdx.z] = t + block;
    __syncthreads();
    out[block * size + t] = cube[t];
}

template <class Launch> void show_launch(const char *name, Launch launch) {
    DeviceArray<int> cells(1024);
    launch(cells.data);
    must(cudaGetLastError());
    cells.show(name);
}

int main() {
    SHOW(shuffles);
    SHOW(votes);
    SHOW(part_of_a_warp);
    SHOW(shuffle_reduction);
    SHOW(syncwarp_reduction);
    SHOW(bitonic_sort);
    SHOW(work_efficient_scan);
    SHOW(neighbouring_bytes);
    SHOW(named_barriers);

    DeviceArray<unsigned> keys(61);
    show_launch("every_atomic", [](int *d) { every_atomic<<<BLOCKS, THREADS>>>((Totals *)d); });
    show_launch("aggregated_filter",
                [](int *d) { aggregated_filter<<<BLOCKS, THREADS>>>(d, d + 1); });
    show_launch("locked_sum", [](int *d) { locked_sum<<<BLOCKS, THREADS>>>(d, d + 1); });
    show_launch("last_block_sums", [](int *d) { last_block_sums<<<40, 64>>>(d + 1, d); });
    show_launch("chained_scan", [](int *d) { chained_scan<<<90, 32>>>(d, d + 1, d + 100); });
    show_launch("hash_insert", [&](int *d) { hash_insert<<<BLOCKS, THREADS>>>(keys.data, d, 61); });
    show_launch("transpose_volume", [](int *d) {
        transpose_volume<<<dim3(2, 1, 3), dim3(5, 3, 7), 105 * sizeof(int)>>>(d);
    });
}
