// Tensor cores, asynchronous copies and the rest of compute capability 8.0. The matrices hold
// small whole numbers, so every order of summing gives the same bits.
#include "show.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_awbarrier_primitives.h>
#include <cuda_bf16.h>
#include <mma.h>

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;
using namespace nvcuda::wmma;

__device__ int small(int seed) {
    return (int)(noise(seed) % 7) - 3;
}

__device__ unsigned shared_address(const void *pointer) {
    return (unsigned)__cvta_generic_to_shared(pointer);
}

template <class T> __device__ T element(int seed) {
    return (T)(float)small(seed);
}
template <> __device__ unsigned char element(int seed) {
    return noise(seed);
}
template <> __device__ signed char element(int seed) {
    return noise(seed);
}

// Each warp multiplies padded tiles. What it gives depends on which lane holds which element of
// the accumulator, which programs do rely on.
template <int M, int N, int K, class In, class Stored, class Out, class LayoutA, class LayoutB, layout_t LAYOUT_C>
__device__ Word tiles(int id) {
    constexpr int STRIDE = 48, CELLS = (M > N ? M : N) * STRIDE;
    __shared__ __align__(32) Stored a[CELLS], b[CELLS];
    __shared__ __align__(32) Out c[2][CELLS];
    for (int i = threadIdx.x; i < CELLS; i += THREADS) {
        a[i] = element<Stored>(i + blockIdx.x);
        b[i] = element<Stored>(i + CELLS);
        c[0][i] = c[1][i] = element<Out>(3 * i);
    }
    __syncthreads();
    fragment<matrix_a, M, N, K, In, LayoutA> left;
    fragment<matrix_b, M, N, K, In, LayoutB> right;
    fragment<accumulator, M, N, K, Out> sum;
    load_matrix_sync(left, a, sizeof(Stored) == 1 && K > 16 ? 2 * K : STRIDE);
    load_matrix_sync(right, b, sizeof(Stored) == 1 && K > 16 ? 2 * K : STRIDE);
    load_matrix_sync(sum, c[0], STRIDE, LAYOUT_C);
    mma_sync(sum, left, right, sum);
    if (threadIdx.x / 32 == 1)
        store_matrix_sync(c[1], sum, STRIDE, LAYOUT_C == mem_row_major ? mem_col_major : mem_row_major);
    __syncthreads();
    Word digest = 0;
    for (int i = threadIdx.x; i < CELLS; i += THREADS)
        digest = noise(digest ^ (int)(float)c[1][i]);
    for (int i = 0; M == N && i < sum.num_elements; i++)
        digest = noise(digest ^ (int)(float)sum.x[i]);
    return digest;
}

#define TILES(M, N, K, In, Stored, Out, A, B, C) \
    show_each_thread<tiles<M, N, K, In, Stored, Out, A##_major, B##_major, mem_##C##_major>>( \
        "wmma " #M " " #N " " #K " " #In " " #Out " " #A " " #B " " #C)

__device__ unsigned halves(int seed) {
    return bits(__floats2half2_rn(small(2 * seed), small(2 * seed + 1)));
}
__device__ unsigned bfloats(int seed) {
    return bits(__floats2bfloat162_rn(small(2 * seed), small(2 * seed + 1)));
}
__device__ unsigned single(int seed) {
    return bits((float)small(seed));
}
__device__ unsigned with_low_bits(int seed) {
    return bits(4.0f + small(seed)) | (noise(seed) & 0x1FFF);
}
__device__ unsigned bytes(int seed) {
    return noise(seed);
}
__device__ unsigned near_limits(int seed) {
    return 0x80000000u + 5000 * small(seed);
}

// The operands name registers: %0 to %7 are the accumulator, %8 to %11 A, and %12 and %13 B.
#define MMA(name, instruction, input, start) \
    __device__ Word name(int id) { \
        unsigned c[8], x[6]; \
        for (int i = 0; i < 8; i++) \
            c[i] = start(16 * id + i); \
        for (int i = 0; i < 6; i++) \
            x[i] = input(16 * id + 8 + i); \
        asm volatile("mma.sync.aligned." instruction ";" \
            : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3]), "+r"(c[4]), "+r"(c[5]), "+r"(c[6]), "+r"(c[7]) \
            : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(x[4]), "r"(x[5])); \
        Word digest = 0; \
        for (unsigned word : c) \
            digest = noise(digest ^ word); \
        return digest; \
    }
#define C2 "{%0, %1}"
#define C4 "{%0, %1, %2, %3}"
#define C8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define ONE ", {%8}, {%12}, "
#define TWO ", {%8, %9}, {%12}, "
#define QUAD ", {%8, %9}, {%12, %13}, "
#define FOUR ", {%8, %9, %10, %11}, {%12, %13}, "
#define MMAS(X) \
    X(mma_f16_k8, "m16n8k8.row.col.f32.f16.f16.f32 " C4 TWO C4, halves, single) \
    X(mma_f16_k16, "m16n8k16.row.col.f32.f16.f16.f32 " C4 FOUR C4, halves, single) \
    X(mma_f16_sums, "m16n8k16.row.col.f16.f16.f16.f16 " C2 FOUR C2, halves, halves) \
    X(mma_quads, "m8n8k4.row.col.f32.f16.f16.f32 " C8 QUAD C8, halves, single) \
    X(mma_quads_turned, "m8n8k4.col.row.f16.f16.f16.f16 " C4 QUAD C4, halves, halves) \
    X(mma_bf16_k8, "m16n8k8.row.col.f32.bf16.bf16.f32 " C4 TWO C4, bfloats, single) \
    X(mma_bf16_k16, "m16n8k16.row.col.f32.bf16.bf16.f32 " C4 FOUR C4, bfloats, single) \
    X(mma_tf32_k4, "m16n8k4.row.col.f32.tf32.tf32.f32 " C4 TWO C4, single, single) \
    X(mma_tf32_unrounded, "m16n8k8.row.col.f32.tf32.tf32.f32 " C4 FOUR C4, with_low_bits, single) \
    X(mma_s8_m8, "m8n8k16.row.col.s32.s8.u8.s32 " C2 ONE C2, bytes, near_limits) \
    X(mma_u8_k16, "m16n8k16.row.col.s32.u8.s8.s32 " C4 TWO C4, bytes, bytes) \
    X(mma_s8_k32, "m16n8k32.row.col.s32.s8.s8.s32 " C4 FOUR C4, bytes, bytes) \
    X(mma_s8_saturated, "m16n8k16.row.col.satfinite.s32.s8.s8.s32 " C4 TWO C4, bytes, near_limits) \
    X(mma_s4_m8, "m8n8k32.row.col.s32.s4.u4.s32 " C2 ONE C2, bytes, bytes) \
    X(mma_u4_k32, "m16n8k32.row.col.s32.u4.u4.s32 " C4 TWO C4, bytes, bytes) \
    X(mma_s4_k64, "m16n8k64.row.col.s32.s4.s4.s32 " C4 FOUR C4, bytes, bytes)
MMAS(MMA)
#define SHOW_MMA(name, ...) SHOW(name);

__device__ Word mma_doubles(int id) {
    double c[] = {1.0 / (id + 3), 2.0 / (id + 7)};
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+d"(c[0]), "+d"(c[1]) : "d"(3.0 / (id + 1)), "d"(small(id) / 7.0));
    return noise(bits(c[0])) ^ bits(c[1]);
}

// Lanes whose addresses are not needed give rows that nothing has written.
__device__ Word load_matrices(int id) {
    __shared__ __align__(16) unsigned rows[64][4];
    rows[threadIdx.x / 4][threadIdx.x % 4] = bytes(id);
    __syncthreads();
    const int lane = id % 32, row = lane * 5 % 32;
    unsigned x[8];
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(x[0]) : "r"(shared_address(rows[lane < 8 ? row : 40])));
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0, %1}, [%2];" : "=r"(x[1]), "=r"(x[2]) : "l"(rows[lane < 16 ? row : 40]));
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(x[3]), "=r"(x[4]), "=r"(x[5]), "=r"(x[6]) : "r"(shared_address(rows[row])));
    asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(x[7]) : "r"(x[3]));
    Word digest = 0;
    for (unsigned word : x)
        digest = noise(digest ^ word);
    return digest;
}

__device__ __align__(16) unsigned source[4 * COUNT];

__device__ Word fill_source(int id) {
    for (int i = 0; i < 4; i++)
        source[4 * id + i] = bytes(4 * id + i);
    return 0;
}

// Only some threads commit the first group, so the threads' counts of groups differ.
__device__ Word partial_copies(int id) {
    __shared__ __align__(16) unsigned to[THREADS][8];
    unsigned *mine = to[threadIdx.x];
    const unsigned *from = &source[4 * id];
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(shared_address(mine)), "l"(from), "r"(id % 17) : "memory");
    if (id % 3 == 0)
        asm volatile("cp.async.commit_group;" ::: "memory");
    asm volatile("{ .reg .pred skips; setp.eq.u32 skips, %2, 0; cp.async.ca.shared.global [%0+16], [%1+8], 8, skips; }"
                 ::"r"(shared_address(mine)), "l"(from), "r"(id % 5) : "memory");
    asm volatile("cp.async.commit_group;" ::: "memory");
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(shared_address(mine + 6)), "l"(from) : "memory");
    asm volatile("cp.async.commit_group; cp.async.wait_group 1;" ::: "memory");
    Word digest = 0;
    for (int i = 0; i < 6; i++)
        digest = noise(digest ^ mine[i]);
    asm volatile("cp.async.wait_all;" ::: "memory");
    return digest ^ mine[6];
}

// One warp only copies, and the others only read.
__device__ Word producers_and_consumers(int id) {
    __shared__ __align__(16) unsigned staged[2][32];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    const bool produces = threadIdx.x < 32;
    auto pipe = cuda::make_pipeline(cg::this_thread_block(), &state, produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
    Word digest = 0;
    for (int batch = 0; batch < 7; batch++)
        if (produces) {
            pipe.producer_acquire();
            cuda::memcpy_async(&staged[batch % 2][threadIdx.x], &source[32 * batch + id], sizeof(unsigned), pipe);
            pipe.producer_commit();
        } else {
            pipe.consumer_wait();
            digest = noise(digest ^ staged[batch % 2][id * 7 % 32]);
            pipe.consumer_release();
        }
    return digest;
}

__device__ Word pipeline_of_one_thread(int id) {
    __shared__ uint4 staged[2][THREADS];
    auto pipe = cuda::make_pipeline();
    for (int stage = 0; stage < 2; stage++) {
        pipe.producer_acquire();
        cuda::memcpy_async(&staged[stage][threadIdx.x], (const uint4 *)source + (id + stage) % COUNT, cuda::aligned_size_t<16>(16), pipe);
        pipe.producer_commit();
    }
    cuda::pipeline_consumer_wait_prior<1>(pipe);
    const Word first = staged[0][threadIdx.x].y;
    cuda::pipeline_consumer_wait_prior<0>(pipe);
    return noise(first) ^ staged[1][threadIdx.x].w;
}

// One more warp leaves in each round.
__device__ Word barrier_with_drops(int id) {
    __shared__ __mbarrier_t gate;
    __shared__ int rounds[4][THREADS];
    if (threadIdx.x == 0)
        __mbarrier_init(&gate, THREADS);
    __syncthreads();
    Word digest = 0;
    for (int round = 0;; round++) {
        rounds[round][threadIdx.x] = id + round;
        if (round == threadIdx.x / 32) {
            __mbarrier_arrive_and_drop(&gate);
            return digest;
        }
        const __mbarrier_token_t token = __mbarrier_arrive(&gate);
        while (!__mbarrier_test_wait(&gate, token))
            continue;
        digest = noise(digest ^ rounds[round][threadIdx.x - 32]);
    }
}

__device__ Word group_copies_and_large_tiles(int id) {
    __shared__ __align__(16) unsigned staged[THREADS];
    const cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, staged, &source[blockIdx.x * THREADS], sizeof staged);
    cg::wait(block);
    return cg::reduce(cg::tiled_partition<64>(block), staged[THREADS - 1 - threadIdx.x], cg::plus<unsigned>());
}

__device__ Word reductions(int id) {
    const unsigned mask = id % 2 ? 0xAAAAAAAA : 0x55555555, word = bytes(id);
    return mix(__reduce_add_sync(mask, word), __reduce_min_sync(mask, word), __reduce_max_sync(mask, word),
               __reduce_min_sync(mask, (int)word), __reduce_max_sync(mask, (int)word),
               __reduce_and_sync(mask, word | 0xFF00), __reduce_or_sync(mask, word & word >> 3 & word >> 7), __reduce_xor_sync(mask, word));
}

__device__ Word bfloat_arithmetic(int id) {
    const __nv_bfloat162 a = __floats2bfloat162_rn(id / 7.0f, -3.0f / (id + 1)), b = __floats2bfloat162_rn(small(id) / 3.0f, id);
    return mix(bits(a + b), bits(a * b), bits(__hfma2_relu(a, b, a)), bits(__hmin2(a, b)), bits(__habs2(-b)), bits(__hgt2(a, b)));
}

int main() {
    TILES(16, 16, 16, half, half, float, row, col, row);
    TILES(16, 16, 16, half, half, half, col, row, col);
    TILES(32, 8, 16, half, half, float, col, col, col);
    TILES(8, 32, 16, half, half, half, row, row, row);
    TILES(16, 16, 16, __nv_bfloat16, __nv_bfloat16, float, row, row, col);
    TILES(8, 32, 16, __nv_bfloat16, __nv_bfloat16, float, col, col, row);
    TILES(16, 16, 8, precision::tf32, float, float, col, row, row);
    TILES(16, 16, 16, signed char, signed char, int, col, col, row);
    TILES(32, 8, 16, unsigned char, unsigned char, int, row, row, col);
    TILES(8, 8, 32, experimental::precision::s4, signed char, int, row, col, row);
    TILES(8, 8, 4, double, double, double, col, row, col);
    MMAS(SHOW_MMA)
    SHOW(mma_doubles);
    SHOW(load_matrices);
    SHOW(fill_source);
    SHOW(partial_copies);
    SHOW(producers_and_consumers);
    SHOW(pipeline_of_one_thread);
    SHOW(barrier_with_drops);
    SHOW(group_copies_and_large_tiles);
    SHOW(reductions);
    SHOW(bfloat_arithmetic);
}
