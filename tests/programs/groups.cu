// Cooperative groups, and libcu++'s atomics and synchronisation.
#include "show.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/semaphore>
#include <new>

namespace cg = cooperative_groups;

template <unsigned size> __device__ Word tiles(int id) {
    __shared__ cg::block_tile_memory<THREADS> scratch;
    const auto tile = cg::tiled_partition<size>(cg::this_thread_block(scratch));
    const int sum = cg::reduce(tile, id, cg::plus<int>());
    const float most = cg::reduce(tile, float(id % 11), cg::greater<float>());
    const int before = cg::exclusive_scan(tile, id), third = tile.shfl(id, 3);
    const bool any = tile.any(id == 70);
    tile.sync();
    return mix(sum, most, before, third, any, tile.thread_rank(), tile.meta_group_rank());
}

__device__ Word partitions(int id) {
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const auto same_label = cg::labeled_partition(warp, id % 5);
    const auto same_side = cg::binary_partition(warp, id % 3 == 0);
    const int sum = cg::reduce(same_label, id, cg::plus<int>());
    const int so_far = cg::inclusive_scan(same_side, id);
    const cg::thread_group quad = cg::tiled_partition(cg::this_thread_block(), 4);
    quad.sync();
    return mix(sum, so_far, same_label.size(), same_side.shfl(id, 0), quad.thread_rank());
}

__device__ int g_source[COUNT], g_claimed[COUNT], g_next;

__device__ Word coalesced_claims(int id) {
    g_source[id] = id * id;
    if (id % 3 == 0)
        return 0;
    const cg::coalesced_group active = cg::coalesced_threads();
    int first;
    if (active.thread_rank() == 0)
        first = atomicAdd(&g_next, active.size());
    return ++g_claimed[active.shfl(first, 0) + active.thread_rank()];
}

__device__ Word asynchronous_copy(int) {
    __shared__ int staged[THREADS];
    const cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, staged, g_source + blockIdx.x * THREADS, sizeof staged);
    cg::wait(block);
    return staged[THREADS - 1 - threadIdx.x];
}

__global__ void rotate_across_the_grid(int *values) {
    const cg::grid_group grid = cg::this_grid();
    const int id = grid.thread_rank();
    values[id] = id;
    for (int round = 0; round < 3; round++) {
        grid.sync();
        const int value = values[(id + 150) % grid.size()];
        grid.sync();
        values[id] += value;
    }
}

#pragma nv_diag_suppress static_var_with_dynamic_init
__device__ Word split_barrier(int id) {
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ int ring[THREADS];
    if (threadIdx.x == 0)
        init(&barrier, THREADS);
    __syncthreads();
    for (int round = 0; round < 3; round++) {
        ring[threadIdx.x] = id;
        barrier.wait(barrier.arrive());
        id += ring[(threadIdx.x + 33) % THREADS];
        barrier.arrive_and_wait();
    }
    return id;
}

template <class T> using Atomic = cuda::atomic_ref<T, cuda::thread_scope_device>;

__global__ void standard_atomics(int *cells) {
    const int id = blockIdx.x * THREADS + threadIdx.x;
    Atomic<int>(cells[0]).fetch_add(id, cuda::memory_order_relaxed);
    Atomic<int>(cells[1]).fetch_max(id % 77);
    Atomic<float>(reinterpret_cast<float &>(cells[2])).fetch_add(0.5f);
    cuda::std::atomic_ref<int>(cells[3]) ^= id * id;
    Atomic<int> product(cells[4]);
    int seen = product.load(cuda::memory_order_relaxed);
    while (id % 16 == 0 && !product.compare_exchange_weak(seen, seen * 3 % 1001 + 1)) {
    }
}

// Odd blocks read what the block before them publishes.
__global__ void release_and_acquire(int *cells) {
    int *data = cells + blockIdx.x / 2 * 2;
    Atomic<int> ready(data[1]);
    if (blockIdx.x % 2 == 0) {
        data[0] = blockIdx.x + 40;
        ready.store(1, cuda::memory_order_release);
        ready.notify_all();
    } else {
        ready.wait(0, cuda::memory_order_acquire);
        data[0] *= 2;
    }
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> g_turn(1);

__global__ void semaphore_and_latch(int *cells) {
    using Latch = cuda::latch<cuda::thread_scope_device>;
    Latch *all_added = reinterpret_cast<Latch *>(cells + 100);
    if (cg::this_grid().thread_rank() == 0)
        new (all_added) Latch(BLOCKS * 4);
    cg::this_grid().sync();
    g_turn.acquire();
    cells[0] += threadIdx.x + 1;
    g_turn.release();
    all_added->arrive_and_wait();
    cells[1 + blockIdx.x * 4 + threadIdx.x] = cells[0];
}

void show_kernel(const char *name, void (*kernel)(int *), int blocks, int threads) {
    DeviceArray<int> cells(COUNT);
    void *arguments[] = {&cells.data};
    must(cudaLaunchCooperativeKernel((void *)kernel, blocks, threads, arguments));
    cells.show(name);
}

int main() {
    SHOW(tiles<8>);
    SHOW(tiles<32>);
    SHOW(tiles<64>);
    SHOW(partitions);
    SHOW(coalesced_claims);
    SHOW(asynchronous_copy);
    SHOW(split_barrier);
    show_kernel("grid_sync", rotate_across_the_grid, BLOCKS, THREADS);
    show_kernel("standard_atomics", standard_atomics, BLOCKS, THREADS);
    show_kernel("release_and_acquire", release_and_acquire, 6, 1);
    show_kernel("semaphore_and_latch", semaphore_and_latch, BLOCKS, 4);
}
