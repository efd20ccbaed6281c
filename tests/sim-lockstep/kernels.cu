// Kernels of the kinds that courses set. Each takes arrays of n * n floats.
#include <cuda_fp16.h>

#define KERNEL(name) \
    extern "C" __global__ void name(const float *__restrict__ a, float *b, float *c, int n)

KERNEL(add) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n * n)
        return;
    c[i] = a[i] + b[i];
}

KERNEL(scale_in_place) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n * n; i += gridDim.x * blockDim.x)
        b[i] = 2 * a[i] + b[i];
}

KERNEL(add_in_fours) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n * n / 4; i += gridDim.x * blockDim.x) {
        const float4 one = ((const float4 *)a)[i], other = ((float4 *)b)[i];
        ((float4 *)c)[i] = make_float4(one.x + other.x, one.y, one.z, other.w);
    }
}

KERNEL(multiply_into_memory) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y, x = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < n && x < n) {
        c[row * n + x] = 0;
        for (int k = 0; k < n; k++)
            c[row * n + x] += __ldg(&a[row * n + k]) * b[k * n + x];
    }
}

KERNEL(multiply_tiled) {
    __shared__ float left[16][16], right[16][16];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
    float sum = 0;
    for (int tile = 0; tile < n; tile += 16) {
        left[y][x] = row < n && tile + x < n ? a[row * n + tile + x] : 0;
        right[y][x] = tile + y < n && column < n ? b[(tile + y) * n + column] : 0;
        __syncthreads();
        for (int k = 0; k < 16; k++)
            sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    if (row < n && column < n)
        c[row * n + column] = sum;
}

KERNEL(multiply_with_local_array) {
    const int column = threadIdx.x % 64, first = (blockIdx.x * 4 + threadIdx.x / 64) * 4;
    float sums[4] = {};
    for (int k = 0; k < n && column < n; k++)
        for (int i = 0; i < 4 && first + i < n; i++)
            sums[i] = fmaf(a[(first + i) * n + k], b[k * n + column], sums[i]);
    for (int i = 0; i < 4 && first + i < n && column < n; i++)
        c[(first + i) * n + column] = sums[i];
}

KERNEL(transpose) {
    __shared__ float tile[16][17];
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < n && y < n)
        tile[threadIdx.y][threadIdx.x] = a[y * n + x];
    __syncthreads();
    x = blockIdx.y * 16 + threadIdx.x, y = blockIdx.x * 16 + threadIdx.y;
    if (x < n && y < n)
        c[y * n + x] = tile[threadIdx.x][threadIdx.y];
}

KERNEL(sum_with_atomic) {
    __shared__ float partial[8];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n * n ? a[i] : 0;
    for (int half = 16; half > 0; half /= 2)
        sum += __shfl_down_sync(~0u, sum, half);
    if (threadIdx.x % 32 == 0)
        partial[threadIdx.x / 32] = sum;
    for (int half = 4; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        atomicAdd(b, partial[0]);
}

KERNEL(sum_in_warps) {
    __shared__ float partial[256];
    const int t = threadIdx.x, i = blockIdx.x * 256 + t;
    partial[t] = i < n * n ? a[i] : 0;
    for (int half = 16; half > 0; half /= 2) {
        __syncwarp();
        if (t % 32 < half)
            partial[t] += partial[t + half];
    }
    __syncwarp();
    if (i < n * n)
        c[i] = a[i] / (1 + partial[t - t % 32]);
}

KERNEL(halves) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n * n) {
        const __half2 pair = __floats2half2_rn(a[i], b[i]);
        c[i] = __half2float(__hmin(pair.x, __hadd2(pair, pair).y));
    }
}

KERNEL(histogram) {
    __shared__ float bins[16];
    if (threadIdx.x < 16)
        bins[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n * n; i += 2 * gridDim.x * blockDim.x)
        atomicAdd(&bins[(int)(3 * a[i])], a[i]);
    __syncthreads();
    if (threadIdx.x < 16)
        atomicAdd(&b[threadIdx.x], bins[threadIdx.x]);
}

KERNEL(scan) {
    __shared__ float sums[256];
    const int t = threadIdx.x, i = blockIdx.x * 256 + t;
    sums[t] = i < n * n ? a[i] : 0;
    for (int step = 1; step < 256; step *= 2) {
        __syncthreads();
        float earlier;
        if (t >= step)
            earlier = sums[t - step];
        __syncthreads();
        if (t >= step)
            sums[t] += earlier;
    }
    if (i < n * n)
        c[i] = sums[t];
}

struct Complex {
    double real, imaginary;
    __device__ Complex squared_plus(const Complex &other) const {
        return {real * real - imaginary * imaginary + other.real, 2 * real * imaginary + other.imaginary};
    }
};

KERNEL(mandelbrot) {
    const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    const Complex start = {3.0 * x / n - 2, 2.0 * y / n - 1};
    Complex z = start;
    int steps = 0;
    while (++steps < 20 && fabs(z.real) < 2)
        z = z.squared_plus(start);
    if (x < n && y < n)
        c[y * n + x] = steps;
}

KERNEL(math_functions) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n * n)
        c[i] = expf(a[i]) + sinf(b[i]) * sqrtf(a[i]) + logf(1 + b[i]) + tanhf(a[i]) +
               __half2float(__float2half(b[i]));
}

// Each of these is right if `wrong` is 0, and has one mistake if it is 1. They run as 4 blocks of
// 64 threads, on arrays of 256 floats.
#define TWINS(name) \
    __device__ void name##_body(float *a, float *b, float *c, float *s, int t, int i, int wrong); \
    extern "C" __global__ void name(float *a, float *b, float *c, int wrong) { \
        __shared__ float s[64]; \
        s[threadIdx.x] = 1; \
        __syncthreads(); \
        name##_body(a, b, c, s, threadIdx.x, blockIdx.x * 64 + threadIdx.x, wrong); \
    } \
    __device__ void name##_body(float *a, float *b, float *c, float *s, int t, int i, int wrong)

TWINS(one_past_the_end) {
    c[i] = a[i + wrong];
}

TWINS(one_before_the_start) {
    c[i] = a[255 - i - wrong];
}

TWINS(one_past_the_end_by_lanes) {
    c[i] = a[(i ^ 5) + wrong];
}

TWINS(one_past_a_local_array) {
    float first[2] = {1, 2}, second[2] = {3, 4};
    c[i] = first[1 + wrong] + second[wrong];
}

TWINS(later_block_writes_what_was_read) {
    if (i == 0)
        c[0] = b[100 + wrong];
    if (i == 101)
        b[101] = 1;
}

TWINS(later_block_reads_what_was_written) {
    if (i == 0)
        b[101] = 1;
    if (i == 101)
        c[0] = b[100 + wrong];
}

TWINS(two_blocks_write_one_byte) {
    if (t == 0)
        ((char *)b)[wrong ? blockIdx.x / 2 : blockIdx.x] = i;
}

TWINS(one_warp_misses_the_sync) {
    s[t] = i;
    if (t < 64 - 32 * wrong)
        __syncwarp();
    c[i] = s[t ^ 1];
}

TWINS(warp_sync_between_warps) {
    s[t] = i;
    __syncwarp();
    c[i] = s[t ^ (16 << wrong)];
}

TWINS(write_after_read_between_syncs) {
    s[t] = i;
    __syncwarp();
    const float other = s[t ^ 1];
    if (!wrong)
        __syncwarp();
    s[t] = other;
}

TWINS(atomic_beside_a_plain_read) {
    atomicAdd(&s[0], 1);
    if (!wrong)
        __syncthreads();
    c[i] = s[0];
}

TWINS(atomic_on_what_was_never_written) {
    atomicAdd(wrong ? c : b, 1);
}

TWINS(ldg_of_own_write) {
    b[i] = 1;
    c[i] = __ldg(wrong ? &b[i] : &a[i]);
}

TWINS(thread_leaves_before_the_barrier) {
    if (t == 63 + !wrong)
        asm("exit;");
    __syncthreads();
}

TWINS(shuffle_from_an_absent_lane) {
    if (t % 32 < 16)
        c[i] = __shfl_xor_sync(0xFFFF, a[i], 8 << wrong);
}

TWINS(variable_unset_in_one_thread) {
    float value;
    if (i < 256 - wrong)
        value = a[i];
    c[i] = value + 1;
}
