/* One kernel for each way of touching memory that the cost counters must get right.
 * nsight.json holds what Nsight Compute measured for them; docs/costs.md says how. */
#include <cstdio>

constexpr int BLOCKS = 8;
constexpr int THREADS = 256;
constexpr int ARRAY_BYTES = 1 << 20;

__device__ int thread_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

/* Defines a kernel in which thread i copies element FROM to element TO in global memory. */
#define GLOBAL_PATTERN(name, Type, FROM, TO) \
    __global__ void name(const void *in, void *out) { \
        const int i = thread_index(); \
        static_cast<Type *>(out)[TO] = static_cast<const Type *>(in)[FROM]; \
    }

GLOBAL_PATTERN(coalesced, float, i, i)
GLOBAL_PATTERN(reversed, float, i ^ 31, i)
GLOBAL_PATTERN(offset_by_one, float, i + 1, i + 3)
GLOBAL_PATTERN(stride_2, float, 2 * i, i)
GLOBAL_PATTERN(stride_3, float, 3 * i, 3 * i)
GLOBAL_PATTERN(stride_32, float, i, 32 * i)
GLOBAL_PATTERN(broadcast, float, i / 32, i)
GLOBAL_PATTERN(gather, float, (i * i) % 1021, i)
GLOBAL_PATTERN(one_byte, char, i, i + 5)
GLOBAL_PATTERN(eight_bytes, double, i + 1, i)
GLOBAL_PATTERN(sixteen_bytes, float4, i, 2 * i)
GLOBAL_PATTERN(twelve_byte_struct, float3, i, i)

__global__ void divergent(const void *in, void *out) {
    const int i = thread_index();
    const float *from = static_cast<const float *>(in);
    float sum = 0;
#pragma unroll 1
    for (int turn = 0; turn < i % 5; turn++)
        sum += from[turn * 4096 + i];
    if (i % 32 < 11)
        static_cast<float *>(out)[i] = sum;
}

/* Defines a kernel in which thread t writes element PUT of a shared array and then reads element
 * GET, which some thread of the block has written. */
#define SHARED_PATTERN(name, Type, LENGTH, PUT, GET) \
    __global__ void name(const void *in, void *out) { \
        __shared__ Type slots[LENGTH]; \
        const int t = threadIdx.x; \
        slots[PUT] = static_cast<const Type *>(in)[thread_index()]; \
        __syncthreads(); \
        static_cast<Type *>(out)[thread_index()] = slots[GET]; \
    }

#define STRIDED_SHARED(name, Type, STRIDE) \
    SHARED_PATTERN(name, Type, THREADS *(STRIDE), t *(STRIDE), (t ^ 32) * (STRIDE))

STRIDED_SHARED(banks_free, float, 1)
STRIDED_SHARED(banks_2_way, float, 2)
STRIDED_SHARED(banks_4_way, float, 4)
STRIDED_SHARED(banks_8_way, float, 8)
STRIDED_SHARED(banks_16_way, float, 16)
STRIDED_SHARED(banks_32_way, float, 32)
STRIDED_SHARED(banks_odd_stride, float, 33)
SHARED_PATTERN(banks_broadcast, float, THREADS, t, t % 3 * 32)
STRIDED_SHARED(banks_bytes, char, 1)
STRIDED_SHARED(banks_bytes_stride_8, char, 8)
STRIDED_SHARED(banks_64_bit, double, 1)
STRIDED_SHARED(banks_64_bit_stride_2, double, 2)
SHARED_PATTERN(banks_64_bit_halves, double, THREADS, t, t % 16)
SHARED_PATTERN(banks_64_bit_pairs, double, THREADS, t, t % 32 / 2 * 2)
STRIDED_SHARED(banks_128_bit, float4, 1)
STRIDED_SHARED(banks_128_bit_stride_4, float4, 4)
SHARED_PATTERN(banks_128_bit_pairs, float4, THREADS, t, t % 32 / 2 * 2)

/* Each block transposes a 32 x 32 matrix through a tile whose rows are WIDTH floats apart. */
template <int WIDTH> __device__ void transpose_tile(const void *in, void *out) {
    __shared__ float tile[32][WIDTH];
    const int x = threadIdx.x % 32, first = blockIdx.x * 32 * 32;
    for (int y = threadIdx.x / 32; y < 32; y += THREADS / 32)
        tile[y][x] = static_cast<const float *>(in)[first + y * 32 + x];
    __syncthreads();
    for (int y = threadIdx.x / 32; y < 32; y += THREADS / 32)
        static_cast<float *>(out)[first + y * 32 + x] = tile[x][y];
}

__global__ void tile_square(const void *in, void *out) {
    transpose_tile<32>(in, out);
}

__global__ void tile_padded(const void *in, void *out) {
    transpose_tile<33>(in, out);
}

using Pattern = void (*)(const void *, void *);

// clang-format off
static const Pattern PATTERNS[] = {
    coalesced, reversed, offset_by_one, stride_2, stride_3, stride_32, broadcast, gather,
    one_byte, eight_bytes, sixteen_bytes, twelve_byte_struct, divergent,
    banks_free, banks_2_way, banks_4_way, banks_8_way, banks_16_way, banks_32_way,
    banks_odd_stride, banks_broadcast, banks_bytes, banks_bytes_stride_8,
    banks_64_bit, banks_64_bit_stride_2, banks_64_bit_halves, banks_64_bit_pairs,
    banks_128_bit, banks_128_bit_stride_4, banks_128_bit_pairs, tile_square, tile_padded};
// clang-format on

int main() {
    void *in, *out;
    cudaMalloc(&in, ARRAY_BYTES);
    cudaMalloc(&out, ARRAY_BYTES);
    cudaMemset(in, 0, ARRAY_BYTES);
    for (Pattern pattern : PATTERNS)
        pattern<<<BLOCKS, THREADS>>>(in, out);
    cudaFree(in);
    cudaFree(out);
    const cudaError_t status = cudaGetLastError();
    if (status != cudaSuccess)
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return status != cudaSuccess;
}
