// Correct kernels that look suspicious: garbage in idle threads, pointers that leave their arrays,
// and synchronisation made by hand.
#include "show.cuh"

#include <cfenv>
#include <cstdint>

constexpr int FILLED = 100; // of a block's THREADS elements

__device__ Word scan_of_a_short_tile(int id) {
    __shared__ int sums[THREADS];
    const int t = threadIdx.x;
    if (t < FILLED)
        sums[t] = id;
    for (int step = 1; step < THREADS; step *= 2) {
        __syncthreads();
        const int earlier = t >= step ? sums[t - step] : 0;
        __syncthreads();
        sums[t] += earlier;
    }
    return t < FILLED ? sums[t] : 0;
}

__device__ Word forces_on_idle_bodies(int id) {
    __shared__ float positions[THREADS];
    const bool has_body = threadIdx.x < FILLED;
    float own, force = 0;
    if (has_body)
        positions[threadIdx.x] = own = id;
    __syncthreads();
    for (int other = 0; other < FILLED; other++)
        force += positions[other] - own;
    return has_body ? bits(force) : 0;
}

// Each step reads one key past the end of a run, and never uses it.
__device__ Word merge_with_lookahead(int id) {
    __shared__ int keys[THREADS][5];
    int *own = keys[threadIdx.x], left = 0, right = 2;
    for (int i = 0; i < 4; i++)
        own[i] = i % 2 * 50 + noise(id + i) % 50;
    __syncthreads();
    Word merged = 0;
    for (int i = 0; i < 4; i++) {
        const int a = own[left], b = own[right];
        const bool take_right = (right < 4) & ((left >= 2) | (b < a));
        merged = merged * 100 + (take_right ? b : a);
        left += !take_right;
        right += take_right;
    }
    return merged;
}

struct Hit {
    float distance;
    float3 normal;
    char material;
};

__device__ bool intersect(int ray, int sphere, Hit &hit) {
    if ((ray + sphere) % 3)
        return false;
    hit = {float(ray * sphere % 11), make_float3(ray, sphere, 1), char(sphere)};
    return true;
}

__device__ Word nearest_hit(int id) {
    Hit nearest, hit;
    bool found = false;
    for (int sphere = 0; sphere < id % 7; sphere++)
        if (intersect(id, sphere, hit) && (!found || hit.distance < nearest.distance)) {
            nearest = hit;
            found = true;
        }
    return found ? mix(nearest.material, nearest.normal.x) : 0;
}

__device__ Word partly_filled_copies(int id) {
    char digits[12], copy[12];
    int length = 0;
    for (int rest = id + 1; rest; rest /= 10)
        digits[length++] = '0' + rest % 10;
    digits[length] = '\0';
    memcpy(copy, digits, sizeof copy);
    Word hash = 0;
    for (const char *digit = copy; *digit; digit++)
        hash = hash * 31 + *digit;
    return hash;
}

__device__ Word offset_pointers(int id) {
    __shared__ int padded[THREADS + 2];
    const int t = threadIdx.x, first = 1990 + id % 2;
    int *cells = padded + 1, years[5], *by_year = years - first;
    for (int year = first; year < first + 5; year++)
        by_year[year] = year * id;
    cells[t] = by_year[first + id % 5];
    if (t == 0)
        cells[-1] = cells[THREADS] = 0;
    __syncthreads();
    return cells[t - 1] + cells[t + 1];
}

__device__ Word carved_shared_memory(int id) {
    __shared__ char pool[THREADS * 9 + 16];
    const uintptr_t after_flags = reinterpret_cast<uintptr_t>(pool + THREADS + 1);
    double *reals = reinterpret_cast<double *>((after_flags + 7) & ~uintptr_t(7));
    pool[threadIdx.x] = id % 100;
    reals[threadIdx.x] = id;
    __syncthreads();
    return pool[threadIdx.x ^ 77] + reals[threadIdx.x ^ 33];
}

__device__ Word shrinking_masks(int id) {
    int total = 0;
    unsigned members = 0xFFFFFFFF;
    for (int work = id % 13;; work -= 2) {
        members = __ballot_sync(members, work > 0);
        if (work <= 0)
            break;
        total += __popc(members);
    }
    return __shfl_xor_sync(0xFFFFFFFF, total, 1);
}

__device__ Word lock_in_shared_memory(int id) {
    __shared__ int lock;
    __shared__ volatile int sum;
    if (threadIdx.x == 0)
        lock = sum = 0;
    __syncthreads();
    while (atomicCAS_block(&lock, 0, 1) != 0) {
    }
    __threadfence_block();
    sum = sum + id;
    __threadfence_block();
    atomicExch_block(&lock, 0);
    __syncthreads();
    return sum;
}

__device__ unsigned g_arrived;
__device__ volatile unsigned g_generation;
__device__ volatile int g_ring[COUNT];

__device__ void wait_for_all_blocks() {
    __syncthreads();
    if (threadIdx.x == 0) {
        const unsigned generation = g_generation;
        __threadfence();
        if (atomicAdd(&g_arrived, 1) == gridDim.x - 1) {
            g_arrived = 0;
            __threadfence();
            g_generation = generation + 1;
        }
        while (g_generation == generation) {
        }
        __threadfence();
    }
    __syncthreads();
}

__device__ Word barrier_for_resident_blocks(int id) {
    int value = id;
    for (int round = 0; round < 3; round++) {
        g_ring[id] = value;
        wait_for_all_blocks();
        value += g_ring[(id + 150) % COUNT];
        wait_for_all_blocks();
    }
    return value;
}

__device__ volatile int g_tree[512];
__device__ int g_children_done[256];

// Of a node's two children, the one that finishes second goes on.
__device__ Word climb_a_tree(int id) {
    if (id >= 256)
        return 0;
    g_tree[256 + id] = id;
    for (int node = (256 + id) / 2; node > 0; node /= 2) {
        __threadfence();
        if (atomicAdd(&g_children_done[node], 1) == 0)
            break;
        __threadfence();
        g_tree[node] = g_tree[2 * node] + g_tree[2 * node + 1];
    }
    return 0;
}

__device__ Word sums_in_the_tree(int id) {
    return g_tree[id + 1];
}

__device__ Word hosts_rounding_is_its_own(int id) {
    return bits(__fdiv_rn(1, id + 3));
}

int main() {
    SHOW(scan_of_a_short_tile);
    SHOW(forces_on_idle_bodies);
    SHOW(merge_with_lookahead);
    SHOW(nearest_hit);
    SHOW(partly_filled_copies);
    SHOW(offset_pointers);
    SHOW(carved_shared_memory);
    SHOW(shrinking_masks);
    SHOW(lock_in_shared_memory);
    SHOW(barrier_for_resident_blocks);
    SHOW(climb_a_tree);
    SHOW(sums_in_the_tree);
    fesetround(FE_UPWARD);
    SHOW(hosts_rounding_is_its_own);
}
