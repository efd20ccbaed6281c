// Mistakes with tensor cores, asynchronous copies and the libraries, and correct look-alikes.
#include "device.h"

#include <cublas_v2.h>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>
#include <curand.h>
#include <mma.h>

using namespace nvcuda::wmma;

// D = A B, for tiles of halves.
__device__ void multiply(const void *a, unsigned stride, const void *b, void *d) {
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, row_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0.0f);
    load_matrix_sync(left, (const half *)a, stride); // FAULT
    load_matrix_sync(right, (const half *)b, 16);
    mma_sync(sum, left, right, sum);
    store_matrix_sync((float *)d, sum, 16, mem_row_major); // FAULT
}

KERNEL(tile_past_the_end, 1, 32) {
    multiply(out + n - 64, 16, out + 512, out);
}

KERNEL(odd_stride, 1, 32) {
    multiply(out + 512, 17, out + 512, out);
}

KERNEL(tile_off_its_alignment, 1, 32) {
    multiply(out + 516, 16, out + 512, out);
}

KERNEL(tile_for_each_thread, 1, 32) {
    multiply(out + 512 + 8 * threadIdx.x, 16, out + 512, out);
}

KERNEL(warps_store_one_tile, 8, 32) {
    __shared__ __align__(32) half tile[256];
    for (int i = threadIdx.x; i < 256; i += 32)
        tile[i] = blockIdx.x;
    multiply(tile, 16, tile, out);
}

KERNEL(half_a_warp, 1, 32) {
    unsigned turned = 0;
    if (threadIdx.x < 16)
        asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(turned) : "r"(n)); // FAULT
    __syncthreads();
    out[threadIdx.x] = turned;
}

KERNEL(rows_of_another_warp, 1, 64) {
    __shared__ __align__(16) int rows[64];
    rows[threadIdx.x] = n;
    unsigned words[2];
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.b16 {%0, %1}, [%2];"
                 : "=r"(words[0]), "=r"(words[1]) : "l"(&rows[threadIdx.x % 16 * 4])); // FAULT
    out[threadIdx.x] = words[0];
}

// Only the first eight rows of A are written.
__device__ int row_of_padded_product(const int *b, int row) {
    __shared__ __align__(32) half padded[256];
    __shared__ __align__(32) float product[256];
    for (int i = threadIdx.x; i < 128; i += 32)
        padded[i] = 1.0f;
    multiply(padded, 16, b, product);
    return product[16 * row + threadIdx.x % 16];
}

KERNEL(unwritten_row_is_used, 1, 32) {
    out[threadIdx.x] = row_of_padded_product(out + 512, 8);
}

KERNEL(unwritten_row_is_ignored, 1, 32) {
    out[threadIdx.x] = row_of_padded_product(out + 512, 7);
}

__device__ void fetch(int *to, const int *from) {
    __pipeline_memcpy_async(to + threadIdx.x, from + threadIdx.x, sizeof(int)); // FAULT
}

KERNEL(copy_never_committed, 1, 32) {
    __shared__ int staged[32];
    fetch(staged, out);
    __pipeline_wait_prior(0);
    out[threadIdx.x] = staged[threadIdx.x];
}

KERNEL(barrier_before_the_wait, 1, 64) {
    __shared__ int staged[64];
    fetch(staged, out + 64);
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    if (threadIdx.x >= 32)
        out[threadIdx.x] = staged[threadIdx.x - 32];
}

KERNEL(refilled_while_read, 1, 64) {
    __shared__ int staged[64];
    for (int round = 0; round < 2; round++) {
        fetch(staged, out + 64);
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncthreads();
        out[threadIdx.x] += staged[63 - threadIdx.x];
    }
}

KERNEL(prefetched_into_a_busy_buffer, 1, 64) {
    __shared__ int staged[64];
    staged[threadIdx.x] = n;
    __syncthreads();
    if (threadIdx.x < 32) {
        fetch(staged, out + 64);
        __pipeline_commit();
    } else {
        out[threadIdx.x] = staged[63 - threadIdx.x];
    }
    __syncthreads();
    __pipeline_wait_prior(0);
}

KERNEL(copy_past_the_end, 1, 32) {
    __shared__ int staged[32];
    fetch(staged, out + n - 31);
}

KERNEL(copy_left_in_flight, 3, 32) {
    __shared__ int staged[32];
    staged[threadIdx.x] = n;
    fetch(staged, out);
}

KERNEL(old_value_before_the_wait, 1, 1) {
    __shared__ int staged;
    staged = 5;
    out[1] = 70;
    fetch(&staged, out + 1);
    __pipeline_commit();
    out[0] = staged;
    __pipeline_wait_prior(0);
    out[0] += staged;
}

__device__ __mbarrier_t *make_gate(unsigned count) {
    __shared__ __mbarrier_t gate;
    if (threadIdx.x == 0)
        __mbarrier_init(&gate, count);
    __syncthreads();
    return &gate;
}

__device__ void pass(__mbarrier_t *gate) {
    const __mbarrier_token_t token = __mbarrier_arrive(gate);
    while (!__mbarrier_test_wait(gate, token)) // FAULT
        continue;
}

KERNEL(tied_copy_is_not_awaited, 1, 64) {
    __shared__ int staged[64];
    __mbarrier_t *gate = make_gate(64);
    fetch(staged, out + 64);
    __pipeline_arrive_on(gate);
    __syncthreads();
    out[threadIdx.x] = staged[63 - threadIdx.x];
}

// The last warp to arrive writes and arrives again before the other has seen the phase end.
KERNEL(next_phase_overtakes_a_reader, 1, 64) {
    __shared__ int value;
    __mbarrier_t *gate = make_gate(64);
    for (int round = 0; round < 2; round++) {
        if (threadIdx.x == 63)
            value = round; // FAULT
        pass(gate);
        if (threadIdx.x == 0)
            out[round] = value;
    }
}

KERNEL(too_few_arrive, 1, 32) {
    pass(make_gate(33));
}

KERNEL(reduction_without_its_caller, 1, 32) {
    out[threadIdx.x] = __reduce_add_sync(0xFFFF, n); // FAULT
}

struct Blas {
    cublasHandle_t handle;
    const float one = 1, zero = 0;
    Device<float> a{64}, b{64}, c{64};
    Blas() {
        cublasCreate(&handle);
    }
    ~Blas() {
        cublasDestroy(handle);
    }
    void gemm(const float *left, int lda, const float *beta, float *result) {
        cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, left, lda, b.data, 8, beta, result, 8); // FAULT
    }
};

#define BLAS(name) \
    struct name##_calls : Blas { \
        void run(); \
    }; \
    SCENARIO(name) { \
        name##_calls().run(); \
    } \
    void name##_calls::run()

BLAS(leading_dimension_too_large) {
    gemm(a.data, 9, &zero, c.data);
}

BLAS(leading_dimension_too_small) {
    gemm(a.data, 7, &zero, c.data);
}

BLAS(matrix_on_the_host) {
    float host[64] = {};
    gemm(host, 8, &zero, c.data);
}

BLAS(scalar_on_the_device) {
    gemm(a.data, 8, a.data, c.data);
}

BLAS(scalar_on_the_host) {
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    gemm(a.data, 8, &zero, c.data);
}

BLAS(freed_matrix) {
    const float *gone = Device<float>(64).data;
    gemm(gone, 8, &zero, c.data);
}

BLAS(product_in_place) {
    gemm(a.data, 8, &zero, a.data);
}

BLAS(unwritten_result_is_added) {
    Device<float> fresh(64, UNWRITTEN);
    gemm(a.data, 8, &one, fresh.data);
    fresh.fetch(0);
}

BLAS(unwritten_result_is_replaced) {
    Device<float> fresh(64, UNWRITTEN);
    gemm(a.data, 8, &zero, fresh.data);
    fresh.fetch(0);
}

BLAS(warm_up_on_unwritten_input) {
    gemm(Device<float>(64, UNWRITTEN).data, 8, &zero, c.data);
}

BLAS(sum_of_unwritten_vector) {
    float sum;
    cublasSasum(handle, 8, Device<float>(8, UNWRITTEN).data, 1, &sum); // FAULT
}

BLAS(increment_leaves_gaps) {
    Device<float> fresh(16, UNWRITTEN);
    cublasScopy(handle, 8, a.data, 1, fresh.data, 2); // FAULT
    fresh.fetch(0);
}

BLAS(pointer_array_on_the_host) {
    float *left[] = {a.data}, *result[] = {c.data};
    cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, left, 8, left, 8, &zero, result, 8, 1); // FAULT
}

BLAS(batch_too_long) {
    cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, a.data, 4, 0, b.data, 4, 0, &zero, c.data, 4, 16, 5); // FAULT
}

static void scale_in_two_streams(Blas &blas, int second_start) {
    cudaStream_t streams[2];
    for (int i = 0; i < 2; i++) {
        cudaStreamCreate(&streams[i]);
        cublasSetStream(blas.handle, streams[i]);
        cublasSscal(blas.handle, 8, &blas.one, blas.a.data + i * second_start, 2); // FAULT
    }
}

BLAS(streams_share_an_element) {
    scale_in_two_streams(*this, 14);
}

BLAS(streams_take_alternate_elements) {
    scale_in_two_streams(*this, 1);
}

BLAS(destroyed_handle) {
    cublasDestroy(handle);
    gemm(a.data, 8, &zero, c.data);
    cublasCreate(&handle);
}

static void draw(curandRngType_t type, float *output, size_t count) {
    curandGenerator_t generator;
    curandCreateGenerator(&generator, type); // FAULT
    curandGenerateUniform(generator, output, count); // FAULT
    curandDestroyGenerator(generator);
}

SCENARIO(bytes_as_a_count) {
    draw(CURAND_RNG_PSEUDO_DEFAULT, Device<float>(8).data, 8 * sizeof(float));
}

SCENARIO(random_numbers_to_the_host) {
    float host[8];
    draw(CURAND_RNG_PSEUDO_DEFAULT, host, 8);
}

SCENARIO(quasirandom_numbers) {
    draw(CURAND_RNG_QUASI_SOBOL32, NULL, 8);
}

KERNEL(sparse_product, 1, 32) {
    asm volatile("mma.sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %2}, {%2, %2}, {%2, %2}, %2, 0;"
                 : "=r"(out[0]), "=r"(out[1]) : "r"(n)); // FAULT
}
