// One mistake in device code for each scenario. The line that must be blamed says FAULT.
#include <cub/block/block_reduce.cuh>

#include "device.h"

KERNEL(before_start, 1, 32) {
    out[(int)threadIdx.x - 1] = 1; // FAULT
}

KERNEL(unsigned_wrap, 1, 32) {
    out[threadIdx.x - 1] = 1; // FAULT
}

KERNEL(shared_unsigned_wrap, 1, 32) {
    __shared__ int tile[32];
    tile[threadIdx.x - 1] = 1; // FAULT
}

KERNEL(shared_into_neighbour, 1, 32) {
    __shared__ int first[4][8], second[32];
    second[threadIdx.x] = 0;
    first[threadIdx.x / 8 + 1][threadIdx.x % 8] = 1; // FAULT
}

KERNEL(local_into_neighbour, 1, 1) {
    int small[4], large[64];
    for (int i = 0; i < 64; i++)
        large[i] = 0;
    for (int i = 0; i <= 4; i++)
        small[i] = i; // FAULT
    out[0] = small[n % 4] + large[n % 64];
}

__device__ void fill(int *list, int count) {
    for (int i = 0; i < count; i++)
        list[i] = i; // FAULT
}

KERNEL(local_through_call, 1, 4) {
    int list[3];
    fill(list, threadIdx.x + 1);
    out[threadIdx.x] = list[0];
}

__constant__ int weights[3];

KERNEL(past_constant, 1, 4) {
    out[threadIdx.x] = weights[threadIdx.x]; // FAULT
}

KERNEL(null_pointer, 1, 1) {
    int *nothing = (int *)(size_t)out[0];
    nothing[3] = 1; // FAULT
}

KERNEL(wild_pointer, 1, 1) {
    *(int *)(0x1F3456789A00ull + out[0]) = 1; // FAULT
}

KERNEL(misaligned_shared, 1, 1) {
    __shared__ char bytes[32];
    *(double *)(bytes + 4 + out[0]) = 1; // FAULT
}

KERNEL(heap_overrun, 1, 1) {
    int *own = (int *)malloc(4 * sizeof(int));
    own[4] = 1; // FAULT
    free(own);
}

KERNEL(heap_after_free, 1, 1) {
    int *own = new int(7);
    delete own;
    out[0] = *own; // FAULT
}

KERNEL(heap_double_free, 1, 1) {
    void *own = malloc(8);
    free(own);
    free(own); // FAULT
}

struct Matrix {
    int rows;
    float *values;
};

__global__ void scale(Matrix matrix) {
    matrix.values[threadIdx.x] = 2; // FAULT
}

SCENARIO(host_pointer_in_struct) {
    float values[4];
    scale<<<1, 4>>>(Matrix{4, values});
    EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
}

KERNEL(unassigned_sum, 1, 32) {
    int sum;
    for (int i = 0; i < 4; i++)
        sum += out[100 + i]; // FAULT
    out[threadIdx.x] = sum;
}

KERNEL(unassigned_element, 1, 1) {
    int bins[4];
    bins[n % 4] = 1;
    if (bins[n % 4 + 1] > 0) // FAULT
        out[0] = 1;
}

KERNEL(counting_from_garbage, 1, 32) {
    __shared__ int count;
    atomicAdd(&count, 1); // FAULT
    __syncthreads();
    out[threadIdx.x] = count;
}

__global__ void copy(int *to, const int *from) {
    to[threadIdx.x] = from[threadIdx.x]; // FAULT
}

SCENARIO(garbage_reaches_host) {
    Device<int> from(32, UNWRITTEN), between(32), to(32);
    copy<<<1, 32>>>(between.data, from.data);
    cudaMemcpy(to.data, between.data, 32 * sizeof(int), cudaMemcpyDeviceToDevice);
    to.fetch(0);
}

__global__ void every_other(int *out) {
    out[2 * threadIdx.x] = 1;
}

SCENARIO(gaps_copied_back) {
    int host[64];
    Device<int> out(64, UNWRITTEN);
    every_other<<<1, 32>>>(out.data);
    cudaMemcpy(host, out.data, sizeof host, cudaMemcpyDeviceToHost); // FAULT
}

KERNEL(lost_update, 4, 64) {
    out[0] = threadIdx.x; // FAULT
}

KERNEL(flush_too_early, 1, 64) {
    __shared__ int bins[2];
    if (threadIdx.x < 2)
        bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&bins[threadIdx.x % 2], 1);
    if (threadIdx.x == 63)
        out[0] = bins[1]; // FAULT
}

KERNEL(shuffle_is_no_barrier, 1, 32) {
    __shared__ int tile[32];
    tile[threadIdx.x] = 1;
    int other = __shfl_xor_sync(~0u, (int)threadIdx.x, 1);
    out[threadIdx.x] = tile[other]; // FAULT
}

KERNEL(highest_block_is_not_last, 8, 1) {
    atomicAdd(&out[1], 1);
    __threadfence();
    if (blockIdx.x == gridDim.x - 1)
        out[0] = out[1]; // FAULT
}

KERNEL(ticket_without_fence, 4, 1) {
    out[10 + blockIdx.x] = 1;
    if (atomicAdd(&out[1], 1) == 3)
        out[0] = out[10]; // FAULT
}

KERNEL(ticket_with_block_fence, 4, 1) {
    out[10 + blockIdx.x] = 1;
    __threadfence_block();
    if (atomicAdd(&out[1], 1) == 3)
        out[0] = out[10]; // FAULT
}

KERNEL(numbers_as_pointers, 1, 1) {
    out[2] = out[3] = 0x3F800000;
    ((int **)out)[1][0] = 1; // FAULT
}

KERNEL(library_storage_reused, 1, 128) {
    using Reduce = cub::BlockReduce<int, 128>;
    __shared__ Reduce::TempStorage storage;
    int first = Reduce(storage).Sum(1);
    int second = Reduce(storage).Sum(2); // FAULT
    if (threadIdx.x == 0) out[0] = first + second;
}

KERNEL(one_barrier_in_a_loop, 1, 64) {
    __shared__ int ring[64];
    for (int pass = 0; pass < 2; pass++) {
        ring[threadIdx.x] = pass;
        __syncthreads();
        out[threadIdx.x] = ring[63 - threadIdx.x]; // FAULT
    }
}

KERNEL(race_after_many_barriers, 2, 256) {
    __shared__ int ring[256];
    for (int step = 0; step < 6000; step++) {
        ring[threadIdx.x] = step;
        __syncthreads();
    }
    if (blockIdx.x == 0 && threadIdx.x == 0)
        out[0] = 1;
    for (int step = 0; step < 6000; step++) {
        ring[threadIdx.x] = step;
        __syncthreads();
    }
    if (blockIdx.x == 1 && threadIdx.x == 0)
        out[1] = out[0]; // FAULT
}

KERNEL(same_flag, 2, 64) {
    out[0] = 1; // FAULT
}

KERNEL(two_barriers, 1, 64) {
    if (threadIdx.x % 2)
        __syncthreads(); // FAULT
    else
        __syncthreads();
}

KERNEL(guard_before_barrier, 1, 64) {
    if (threadIdx.x >= 40)
        return; // FAULT
    __syncthreads();
}

KERNEL(not_in_own_mask, 1, 32) {
    __syncwarp(0xFFFF); // FAULT
}

KERNEL(masks_differ, 1, 32) {
    out[threadIdx.x] = __ballot_sync(threadIdx.x < 16 ? ~0u : 0xFFFF0000u, 1); // FAULT
}

KERNEL(mask_names_the_absent, 1, 32) {
    if (threadIdx.x < 16)
        __syncwarp(); // FAULT
    __syncthreads();
}

KERNEL(partial_warp_sum, 1, 20) {
    int sum = 1;
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(~0u, sum, distance); // FAULT
    if (threadIdx.x == 0)
        out[0] = sum;
}

KERNEL(lock_never_released, 1, 32) {
    while (atomicCAS(&out[1], 0, 1) != 0) // FAULT
        ;
}

KERNEL(waits_for_late_block, 100, 32) {
    if (blockIdx.x == 99 && threadIdx.x == 0)
        atomicExch(&out[1], 1);
    while (atomicOr(&out[1], 0) == 0) // FAULT
        ;
}

KERNEL(waits_behind_barrier, 1, 64) {
    for (int spins = 0; threadIdx.x == 0 && *(volatile int *)out == 0; spins++) // FAULT
        if (spins < 0)
            out[1] = spins;
    __syncthreads();
    out[threadIdx.x] = 1;
}

KERNEL(plain_flag_never_set, 1, 64) {
    while (threadIdx.x == 0 && out[1] == 0) {} // FAULT
    __syncthreads();
    out[threadIdx.x] = 1;
}

KERNEL(wait_that_keeps_count, 100, 1) {
    atomicAdd(&out[1], 1);
    while (atomicAdd(&out[1], 0) < 100) // FAULT
        atomicAdd(&out[2], 1);
}

KERNEL(search_that_stalls, 1, 32) {
    int low = 0, high = 100;
    while (low < high) if (out[(low + high) / 2] < 5) low = (low + high) / 2; else high--; // FAULT
    out[200 + threadIdx.x] = low;
}

KERNEL(unassigned_maximum, 1, 32) {
    int best;
    for (int i = 0; i < 4; i++)
        best = max(best, out[100 + i]); // FAULT
    out[threadIdx.x] = best;
}

KERNEL(vote_meets_shuffle, 1, 32) {
    if (threadIdx.x < 10)
        out[threadIdx.x] = __ballot_sync(~0u, 1); // FAULT
    else
        out[threadIdx.x] = __shfl_sync(~0u, 1, 0);
}

KERNEL(stride_never_zero, 1, 32) {
    for (int stride = 16; stride >= 0; stride /= 2) __syncthreads(); // FAULT
}

KERNEL(counts_for_ever, 1, 32) {
    for (unsigned i = n; i + 1 != i; i--) out[threadIdx.x] += i; // FAULT
}

__device__ int descend(int depth) {
    return descend(depth + 1) + 1; // FAULT
}

KERNEL(endless_recursion, 1, 32) {
    out[threadIdx.x] = descend(0);
}
