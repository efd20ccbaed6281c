// What `make bench-sim` times. `workloads NAME device|host SCALE` does one job, either on the device
// or as plain loops, and prints a checksum, which must be the same both ways.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cublas_v2.h>
#include <mma.h>

static bool on_device;
static int scale;

template <typename T> static T *input(int count, int period) {
    T *host = (T *)malloc(count * sizeof(T)), *device;
    for (int i = 0; i < count; i++)
        host[i] = (T)(i % period);
    if (!on_device)
        return host;
    cudaMalloc(&device, count * sizeof(T));
    cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice);
    free(host);
    return device;
}

template <typename T> static T *output(int count) {
    T *memory = on_device ? NULL : (T *)malloc(count * sizeof(T));
    if (on_device)
        cudaMalloc(&memory, count * sizeof(T));
    return memory;
}

// Where the debugger's benchmark stops, when the job is done.
template <typename T> __global__ void job_done(const T *result) {
    volatile int lines = 1;
    lines = 2;
}

template <typename T> static void print_checksum(T *result, int count) {
    if (on_device)
        job_done<<<1, 1>>>(result);
    T *host = on_device ? (T *)malloc(count * sizeof(T)) : result;
    if (on_device)
        cudaMemcpy(host, result, count * sizeof(T), cudaMemcpyDeviceToHost);
    unsigned sum = 0;
    for (int i = 0; i < count; i++)
        sum = 31 * sum + (unsigned)host[i];
    printf("%u\n", sum);
}

__global__ void add(const float *a, const float *b, float *sum, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        sum[i] = a[i] + b[i];
}

static void vector_add() {
    const int n = scale << 20;
    float *a = input<float>(n, 1000), *b = input<float>(n, 7), *sum = output<float>(n);
    if (on_device)
        add<<<n / 256, 256>>>(a, b, sum, n);
    for (int i = 0; !on_device && i < n; i++)
        sum[i] = a[i] + b[i];
    print_checksum(sum, n);
}

__global__ void sum_by_tree(const float *values, float *sums) {
    __shared__ float partial[256];
    partial[threadIdx.x] = values[blockIdx.x * 256 + threadIdx.x];
    for (int half = 128; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        sums[blockIdx.x] = partial[0];
}

__global__ void sum_by_shuffles(const float *values, float *sums) {
    const int i = blockIdx.x * 256 + threadIdx.x;
    float sum = values[i];
    for (int half = 16; half > 0; half /= 2)
        sum += __shfl_down_sync(~0u, sum, half);
    if (i % 32 == 0)
        sums[i / 32] = sum;
}

static void sum_groups(void (*kernel)(const float *, float *), int group) {
    const int n = scale << 20;
    float *values = input<float>(n, 13), *sums = output<float>(n / group);
    if (on_device)
        kernel<<<n / 256, 256>>>(values, sums);
    for (int i = 0; !on_device && i < n; i++)
        sums[i / group] = (i % group ? sums[i / group] : 0) + values[i];
    print_checksum(sums, n / group);
}

// Reading the clock rules lockstep out, as a finding would.
template <bool by_warp>
__global__ void multiply_tiled(const float *a, const float *b, float *product, int n) {
    if (by_warp)
        clock();
    __shared__ float left[16][16], right[16][16];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
    float sum = 0;
    for (int tile = 0; tile < n; tile += 16) {
        left[y][x] = a[row * n + tile + x];
        right[y][x] = b[(tile + y) * n + column];
        __syncthreads();
        for (int k = 0; k < 16; k++)
            sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    product[row * n + column] = sum;
}

__host__ __device__ float dot(const float *a, const float *b, int row, int column, int n) {
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    return sum;
}

__global__ void multiply_plainly(const float *a, const float *b, float *product, int n) {
    const int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
    product[row * n + column] = dot(a, b, row, column, n);
}

template <void (*kernel)(const float *, const float *, float *, int)>
static void by_kernel(const float *a, const float *b, float *product, int n) {
    kernel<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(a, b, product, n);
}

__global__ void to_half(const float *from, half *to) {
    to[blockIdx.x * 256 + threadIdx.x] = from[blockIdx.x * 256 + threadIdx.x];
}

// Each of a block's eight warps computes one tile.
__global__ void multiply_fragments(const half *a, const half *b, float *product, int n) {
    using namespace nvcuda::wmma;
    const int row = blockIdx.y * 16, column = (blockIdx.x * 8 + threadIdx.y) * 16;
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, row_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0.0f);
    for (int k = 0; k < n; k += 16) {
        load_matrix_sync(left, a + row * n + k, n);
        load_matrix_sync(right, b + k * n + column, n);
        mma_sync(sum, left, right, sum);
    }
    store_matrix_sync(product + row * n + column, sum, n, mem_row_major);
}

static void by_wmma(const float *a, const float *b, float *product, int n) {
    half *left = output<half>(n * n), *right = output<half>(n * n);
    to_half<<<n * n / 256, 256>>>(a, left);
    to_half<<<n * n / 256, 256>>>(b, right);
    multiply_fragments<<<dim3(n / 128, n / 16), dim3(32, 8)>>>(left, right, product, n);
}

static void by_cublas(const float *a, const float *b, float *product, int n) {
    const float one = 1, zero = 0;
    cublasHandle_t handle;
    cublasCreate(&handle);
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, product, n);
    cublasDestroy(handle);
}

static void multiply(void (*on_the_device)(const float *, const float *, float *, int)) {
    const int n = 256 * scale;
    float *a = input<float>(n * n, 7), *b = input<float>(n * n, 5), *product = output<float>(n * n);
    if (on_device)
        on_the_device(a, b, product, n);
    for (int i = 0; !on_device && i < n * n; i++)
        product[i] = dot(a, b, i / n, i % n, n);
    print_checksum(product, n * n);
}

__global__ void count_bytes(const unsigned char *text, int *bins) {
    atomicAdd(&bins[text[blockIdx.x * 256 + threadIdx.x]], 1);
}

static void histogram() {
    const int n = scale << 22;
    unsigned char *text = input<unsigned char>(n, 251);
    int *bins = input<int>(256, 1);
    if (on_device)
        count_bytes<<<n / 256, 256>>>(text, bins);
    for (int i = 0; !on_device && i < n; i++)
        bins[text[i]]++;
    print_checksum(bins, 256);
}

__host__ __device__ unsigned smoothed(const unsigned *cells, int i, int n) {
    return cells[i > 0 ? i - 1 : i] + 3 * cells[i] + cells[i + 1 < n ? i + 1 : i];
}

__global__ void smooth(const unsigned *from, unsigned *to, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        to[i] = smoothed(from, i, n);
}

static void smooth_often(int n, int steps) {
    unsigned *cells[] = {input<unsigned>(n, 100), output<unsigned>(n)};
    for (int step = 0; step < steps; step++) {
        if (on_device)
            smooth<<<(n + 255) / 256, 256>>>(cells[step % 2], cells[1 - step % 2], n);
        for (int i = 0; !on_device && i < n; i++)
            cells[1 - step % 2][i] = smoothed(cells[step % 2], i, n);
    }
    print_checksum(cells[steps % 2], n);
}

__host__ __device__ unsigned char blurred(const unsigned char *image, int x, int y, int side) {
    const int at = y * side + x;
    int sum = 4 * image[at];
    sum += x > 0 ? image[at - 1] : 0;
    sum += x + 1 < side ? image[at + 1] : 0;
    sum += y > 0 ? image[at - side] : 0;
    sum += y + 1 < side ? image[at + side] : 0;
    return sum / 8;
}

__global__ void blur(const unsigned char *from, unsigned char *to, int side) {
    const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    to[y * side + x] = blurred(from, x, y, side);
}

// An array of bytes costs the most to check for its size, since each byte has its own history.
static void blur_bytes() {
    const int side = 1024, n = scale * side * side;
    unsigned char *images[] = {input<unsigned char>(n, 251), output<unsigned char>(n)};
    for (int pass = 0; pass < 2; pass++)
        for (int start = 0; start < n; start += side * side) {
            unsigned char *from = images[pass] + start, *to = images[1 - pass] + start;
            if (on_device)
                blur<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(from, to, side);
            for (int i = 0; !on_device && i < side * side; i++)
                to[i] = blurred(from, i % side, i / side, side);
        }
    print_checksum(images[0], n);
}

static void allocate_many() {
    const int count = 10000 * scale;
    void **pointers = (void **)malloc(count * sizeof(void *));
    for (int i = 0; i < count; i++)
        cudaMalloc(&pointers[i], 256);
    for (int i = 0; i < count; i++)
        cudaFree(pointers[i]);
}

// First all streams exist at once. Then each is made, used and destroyed before the next.
static void use_many_streams() {
    const int count = 1000 * scale;
    float *a = input<float>(32 * count, 7), *sum = output<float>(32 * count);
    cudaStream_t *streams = (cudaStream_t *)malloc(count * sizeof(cudaStream_t));
    for (int i = 0; i < count; i++) {
        cudaStreamCreate(&streams[i]);
        add<<<1, 32, 0, streams[i]>>>(a, a + 32 * i, sum + 32 * i, 32);
    }
    for (int i = 0; i < count; i++) {
        cudaStreamSynchronize(streams[i]);
        cudaStreamDestroy(streams[i]);
    }
    for (int i = 0; i < count; i++) {
        cudaStreamCreate(&streams[i]);
        add<<<1, 32, 0, streams[i]>>>(a, sum + 32 * i, sum + 32 * i, 32);
        cudaStreamSynchronize(streams[i]);
        cudaStreamDestroy(streams[i]);
    }
    print_checksum(sum, 32 * count);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)();
    } jobs[] = {{"empty", [] {}},
                {"vector-add", vector_add},
                {"reduction", [] { sum_groups(sum_by_tree, 256); }},
                {"shuffles", [] { sum_groups(sum_by_shuffles, 32); }},
                {"matmul", [] { multiply(by_kernel<multiply_tiled<false>>); }},
                {"matmul-by-warp", [] { multiply(by_kernel<multiply_tiled<true>>); }},
                {"matmul-untiled", [] { multiply(by_kernel<multiply_plainly>); }},
                {"matmul-wmma", [] { multiply(by_wmma); }},
                {"matmul-cublas", [] { multiply(by_cublas); }},
                {"histogram", histogram},
                {"stencil", [] { smooth_often(scale << 20, 4); }},
                {"blur-bytes", blur_bytes},
                {"many-launches", [] { smooth_often(1000, 2000 * scale); }},
                {"allocations", allocate_many},
                {"streams", use_many_streams}};
    for (const auto &job : jobs)
        if (argc == 4 && strcmp(argv[1], job.name) == 0) {
            on_device = strcmp(argv[2], "device") == 0;
            scale = atoi(argv[3]);
            job.run();
            return on_device ? cudaDeviceReset() : 0;
        }
    return 2;
}
