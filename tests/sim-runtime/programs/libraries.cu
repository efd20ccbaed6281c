// Calls cuBLAS and cuRAND, well and badly, and prints each status and result. The numbers are
// small and whole, or printed short, so that the order of summing does not show.
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <curand.h>

#include <cmath>
#include <cstdio>

constexpr int SIZE = 2048;
static cublasHandle_t blas;
static const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

// Three arrays in device memory, which are filled again before each call.
template <class In, class Out = In> struct Arrays {
    In *a, *b;
    Out *c;
    Arrays() {
        cudaMalloc(&a, SIZE * sizeof(In));
        cudaMalloc(&b, SIZE * sizeof(In));
        cudaMalloc(&c, SIZE * sizeof(Out));
    }
    ~Arrays() {
        cudaFree(a), cudaFree(b), cudaFree(c);
    }
    template <class E> static void fill(E *device, int step) {
        static E host[SIZE];
        for (int i = 0; i < SIZE; i++)
            host[i] = (E)(float)((i + 1) * step % 11 - 4);
        cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
    }
    template <class E> static double weigh(const E *device) {
        static E host[SIZE];
        cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
        double sum = 0;
        for (int i = 0; i < SIZE; i++)
            sum += (float)host[i] * (i % 97 + 1.0);
        return sum;
    }
    void reset() {
        fill(a, 3), fill(b, 7), fill(c, 5);
    }
    void show(const char *call, int status) {
        printf("%s: %d, %.2f %.2f %.2f\n", call, status, weigh(a), weigh(b), weigh(c));
    }
};

#define ARRAYS(...) \
    Arrays<__VA_ARGS__> arrays; \
    auto *a = arrays.a, *b = arrays.b; \
    auto *c = arrays.c
#define TRY(call) (arrays.reset(), arrays.show(#call, call))
#define ASK(result, call) (result = 77, TRY(call), printf("  %.5g\n", (double)result))
#define STATUS(call) printf("%s: %d\n", #call, (int)(call))

static void vectors() {
    ARRAYS(float);
    const float two = 2, zero = 0, half_ = 0.5f;
    float real;
    int place;
    TRY(cublasSaxpy(blas, 9, &two, a, 2, c, -3));
    TRY(cublasSaxpy(blas, 9, &two, a, 0, c, 1));
    TRY(cublasSaxpy(blas, -1, &two, a, 1, c, 1));
    TRY(cublasSaxpy(blas, 9, &zero, a, 1, c, 1));
    TRY(cublasSaxpy(nullptr, 9, &two, a, 1, c, 1));
    TRY(cublasSscal(blas, 9, &two, c, 3));
    TRY(cublasSscal(blas, 9, &two, c, -1));
    TRY(cublasSscal(blas, 9, &zero, c, 1));
    TRY(cublasScopy(blas, 9, a, -1, c, 2));
    TRY(cublasSswap(blas, 9, a, 3, c, -2));
    TRY(cublasSrot(blas, 9, a, 1, c, 2, &two, &half_));
    for (float flag : {-2, -1, 0, 1}) {
        const float param[] = {flag, 2, 3, 4, 5};
        TRY(cublasSrotm(blas, 9, a, 1, c, 2, param));
    }
    for (float x : {0, 3, -12}) {
        float y = x == 0 ? 0 : 5, cosine, sine;
        STATUS(cublasSrotg(blas, &x, &y, &cosine, &sine));
        printf("  %.4f %.4f %.4f %.4f\n", x, y, cosine, sine);
    }
    ASK(real, cublasSdot(blas, 99, a, -2, b, 3, &real));
    ASK(real, cublasSdot(blas, 0, a, 1, b, 1, &real));
    ASK(real, cublasSasum(blas, 99, a, 2, &real));
    ASK(real, cublasSasum(blas, 99, a, 0, &real));
    ASK(real, cublasSnrm2(blas, 99, a, 3, &real));
    ASK(real, cublasSnrm2(blas, 99, a, -1, &real));
    ASK(place, cublasIsamax(blas, 99, a, 2, &place));
    ASK(place, cublasIsamin(blas, 99, b, 1, &place));
    ASK(place, cublasIsamax(blas, 0, a, 1, &place));
    ASK(place, cublasIsamin(blas, 9, a, -1, &place));
    STATUS(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
    TRY(cublasSscal(blas, 9, b + 2, c, 1));
    TRY(cublasSdot(blas, 9, a, 1, b, 1, c + 5));
    TRY(cublasSasum(blas, 0, a, 1, c + 5));
    TRY(cublasSgemm(blas, N, N, 3, 4, 5, a + 1, a, 3, b, 5, b + 2, c, 3));
    STATUS(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST));
}

static void matrices() {
    ARRAYS(double);
    const double two = 2, three = 3, zero = 0;
    double real;
    ASK(real, cublasDnrm2(blas, 99, a, 1, &real));
    TRY(cublasDgemm(blas, N, N, 37, 5, 7, &two, a, 38, b, 9, &three, c, 40));
    TRY(cublasDgemm(blas, T, CUBLAS_OP_C, 37, 5, 7, &two, a, 8, b, 6, &zero, c, 37));
    TRY(cublasDgemm(blas, N, N, 3, 5, 7, &zero, nullptr, 3, nullptr, 7, &three, c, 3));
    TRY(cublasDgemm(blas, N, N, 3, 5, 0, &two, a, 3, b, 1, &three, c, 3));
    TRY(cublasDgemm(blas, N, N, 0, 5, 7, &two, a, 1, b, 7, &three, c, 1));
    TRY(cublasDgemm(blas, N, N, 3, 5, -1, &two, a, 3, b, 7, &three, c, 3));
    TRY(cublasDgemm(blas, N, N, 3, 5, 7, &two, a, 2, b, 7, &three, c, 3));
    TRY(cublasDgemm(blas, N, T, 3, 5, 7, &two, a, 3, b, 4, &three, c, 3));
    TRY(cublasDgemm(blas, N, N, 3, 5, 7, &two, a, 3, b, 7, &three, c, 2));
    TRY(cublasDgemm(blas, (cublasOperation_t)'N', N, 3, 3, 3, &two, a, 3, b, 3, &three, c, 3));
    TRY(cublasDgemv(blas, N, 35, 5, &two, a, 36, b, -2, &three, c, 3));
    TRY(cublasDgemv(blas, T, 35, 5, &two, a, 36, b, 1, &zero, c, -1));
    TRY(cublasDgemv(blas, N, 3, 0, &two, a, 3, b, 1, &three, c, 1));
    TRY(cublasDgemv(blas, N, 3, 5, &two, a, 3, b, 0, &three, c, 1));
    TRY(cublasDgemv(blas, T, 5, 3, &two, a, 3, b, 1, &three, c, 1));
    TRY(cublasDger(blas, 4, 5, &two, a, 2, b, -1, c, 6));
    TRY(cublasDgeam(blas, T, N, 4, 5, &two, a, 7, &three, b, 4, c, 6));
    TRY(cublasDgeam(blas, N, T, 4, 5, &two, c, 6, &three, b, 5, c, 6));
    TRY(cublasDgeam(blas, T, N, 4, 5, &two, a, 5, &zero, nullptr, 4, c, 4));
    TRY(cublasDgeam(blas, T, N, 4, 4, &two, c, 4, &zero, b, 4, c, 4));
    TRY(cublasDgeam(blas, T, T, 4, 5, &two, a, 5, &zero, c, 5, c, 4));
    TRY(cublasDgeam(blas, T, N, 4, 5, &two, a, 5, &zero, b, 1, c, 4));
    TRY(cublasDgemmStridedBatched(blas, N, T, 3, 4, 5, &two, a, 3, 0, b, 4, 21, &three, c, 4, 17, 6));
    TRY(cublasDgemmStridedBatched(blas, N, N, 3, 3, 3, &two, a, 3, 9, b, 3, 9, &three, c, 3, 9, 0));
    TRY(cublasDgemmStridedBatched(blas, N, N, 3, 3, 3, &two, a, 3, 9, b, 3, 9, &three, c, 3, 9, -1));
    double *host[] = {a + 50, a, b, b + 8, c + 100, c}, **table;
    cudaMalloc(&table, sizeof host);
    cudaMemcpy(table, host, sizeof host, cudaMemcpyHostToDevice);
    TRY(cublasDgemmBatched(blas, T, N, 3, 4, 5, &two, table, 5, table + 2, 6, &three, table + 4, 3, 2));
    cudaFree(table);
}

template <class In, class Out, class Scale>
static void typed_product(cudaDataType in, cudaDataType out, int compute, int lda = 8) {
    ARRAYS(In, Out);
    const Scale two = 2.0f, one = 1.0f;
    printf("%d %d %d %d ", in, out, compute, lda);
    arrays.reset();
    arrays.show("cublasGemmEx", cublasGemmEx(blas, T, N, 4, 4, 8, &two, a, in, lda, b, in, 8, &one, c, out, 4,
                                             (cublasComputeType_t)compute, CUBLAS_GEMM_DEFAULT));
}

static void types() {
    const cudaDataType F16 = CUDA_R_16F, BF16 = CUDA_R_16BF, F32 = CUDA_R_32F;
    typed_product<half, half, half>(F16, F16, CUBLAS_COMPUTE_16F);
    typed_product<half, float, half>(F16, F32, CUBLAS_COMPUTE_16F);
    typed_product<half, half, float>(F16, F16, CUBLAS_COMPUTE_32F);
    typed_product<half, float, float>(F16, F32, CUBLAS_COMPUTE_32F_FAST_16F);
    typed_product<half, float, float>(F16, F32, F32);
    typed_product<nv_bfloat16, nv_bfloat16, float>(BF16, BF16, CUBLAS_COMPUTE_32F_FAST_16BF);
    typed_product<nv_bfloat16, float, float>(BF16, F32, CUBLAS_COMPUTE_32F_PEDANTIC);
    typed_product<nv_bfloat16, nv_bfloat16, half>(BF16, BF16, CUBLAS_COMPUTE_16F);
    typed_product<float, float, float>(F32, F32, CUBLAS_COMPUTE_32F_FAST_TF32);
    typed_product<float, half, float>(F32, F16, CUBLAS_COMPUTE_32F);
    typed_product<float, float, double>(F32, F32, CUBLAS_COMPUTE_64F);
    typed_product<signed char, float, float>(CUDA_R_8I, F32, CUBLAS_COMPUTE_32F);
    typed_product<signed char, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
    typed_product<signed char, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, 9);
    ARRAYS(half);
    const half two = 2.0f;
    const float three = 3;
    half real;
    TRY(cublasHgemm(blas, N, T, 3, 4, 5, &two, a, 3, b, 4, &two, c, 3));
    TRY(cublasSgemmEx(blas, N, N, 3, 4, 5, &three, a, F16, 3, b, F16, 5, &three, c, F16, 3));
    TRY(cublasGemmStridedBatchedEx(blas, N, N, 3, 4, 5, &three, a, F16, 3, 16, b, F16, 5, 24, &three, c, F16, 3, 16, 3,
                                   CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
    TRY(cublasAxpyEx(blas, 9, &three, F32, a, F16, 1, c, F16, 2, F32));
    TRY(cublasScalEx(blas, 9, &three, F32, c, F16, 1, F32));
    TRY(cublasScalEx(blas, 9, &three, F32, c, F16, 1, CUDA_R_64F));
    ASK(real, cublasDotEx(blas, 9, a, F16, 1, b, F16, 1, &real, F16, F32));
    ASK(real, cublasNrm2Ex(blas, 9, a, F16, 1, &real, F16, F32));
}

static void helpers() {
    ARRAYS(float);
    float host[40] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    TRY(cublasSetVector(4, 4, host, 3, c, 2));
    TRY(cublasSetVector(0, 4, host, 1, c, 1));
    TRY(cublasSetVector(-1, 4, host, 1, c, 1));
    TRY(cublasSetVector(4, 4, host, 0, c, 1));
    TRY(cublasSetVector(4, 0, host, 1, c, 1));
    TRY(cublasSetMatrixAsync(2, 3, 4, host, 4, c, 5, 0));
    TRY(cublasSetMatrix(2, -3, 4, host, 4, c, 5));
    ASK(host[7], cublasGetMatrix(2, 3, 4, a, 4, host, 3));
    ASK(host[4], cublasGetVectorAsync(3, 4, b, 5, host, 2, 0));
    STATUS(cublasSetPointerMode(blas, (cublasPointerMode_t)2));
    STATUS(cublasSetMathMode(blas, (cublasMath_t)100));
    STATUS(cublasSetMathMode(blas, CUBLAS_TENSOR_OP_MATH));
    STATUS(cublasDestroy(nullptr));
    STATUS(cudaGetLastError());
    for (int status : {0, 1, 2, 3, 7, 8, 11, 13, 14, 15, 16})
        printf("%s: %s\n", cublasGetStatusName((cublasStatus_t)status), cublasGetStatusString((cublasStatus_t)status));
}

// Shows the start of two calls, and values from later rounds through the subsequences.
template <class E, class Generate>
static void draws(const char *name, curandRngType_t type, const char *format, Generate generate) {
    constexpr int COUNT = 270002;
    static E host[COUNT];
    E *device;
    curandGenerator_t generator;
    cudaMalloc(&device, sizeof host);
    curandCreateGenerator(&generator, type);
    curandSetPseudoRandomGeneratorSeed(generator, 0x123456789);
    printf("%d %s:", type, name);
    for (int round = 0; round < 4; round++) {
        if (round == 2)
            curandSetPseudoRandomGeneratorSeed(generator, 5);
        if (round == 3)
            curandSetGeneratorOffset(generator, 10000000002);
        const int count = round ? 6 : COUNT;
        printf(" [%d]", generate(generator, device, count));
        cudaMemcpy(host, device, count * sizeof(E), cudaMemcpyDeviceToHost);
        for (int i : {0, 1, count / 2, count - 1})
            printf(format, host[i]);
    }
    printf("\n");
    curandDestroyGenerator(generator);
    cudaFree(device);
}

#define DRAWS(E, format, function, ...) \
    draws<E>(#function, type, format, [](curandGenerator_t generator, E *out, size_t count) { \
        return function(generator, out, count, ##__VA_ARGS__); \
    })

static void random_numbers() {
    for (curandRngType_t type : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
        DRAWS(unsigned, " %x", curandGenerate);
        DRAWS(float, " %a", curandGenerateUniform);
        DRAWS(double, " %a", curandGenerateUniformDouble);
        DRAWS(float, " %.2f", curandGenerateNormal, 1, 2);
        DRAWS(double, " %.8f", curandGenerateLogNormalDouble, 0.5, 0.25);
    }
    curandGenerator_t generator;
    float host[4];
    static unsigned counts[20000];
    STATUS(curandCreateGenerator(&generator, (curandRngType_t)7));
    STATUS(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_XORWOW));
    STATUS(curandGenerateUniform(generator, host, 4));
    printf("  %a\n", host[3]);
    STATUS(curandGenerateNormal(generator, host, 3, 0, 1));
    STATUS(curandGenerateUniform(generator, host, 0));
    STATUS(curandGenerateUniform(nullptr, host, 4));
    STATUS(curandGenerateLongLong(generator, (unsigned long long *)counts, 4));
    STATUS(curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT));
    STATUS(curandSetQuasiRandomGeneratorDimensions(generator, 2));
    STATUS(curandGeneratePoisson(generator, counts, 4, -1));
    for (double lambda : {4.0, 900.0}) {
        curandGeneratePoisson(generator, counts, 20000, lambda);
        double sum = 0, squares = 0;
        for (unsigned count : counts)
            sum += count, squares += (count - lambda) * (count - lambda);
        printf("Poisson: %.1f %.1f\n", sum / 20000 / lambda, squares / 20000 / lambda);
    }
    STATUS(curandDestroyGenerator(generator));
}

int main() {
    STATUS(cublasCreate(&blas));
    vectors();
    matrices();
    types();
    helpers();
    STATUS(cublasDestroy(blas));
    random_numbers();
}
