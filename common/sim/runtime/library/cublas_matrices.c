/** @file cublas_matrices.c
 *  cuBLAS's gemv, ger, geam, and gemm in all its forms. */
#include <inttypes.h>

#include "sim/runtime/library/cublas.h"

/* cublasOperation_t; for real numbers the last two are the same. */
enum { OP_N, OP_T, OP_C };

/* cublasComputeType_t. Each of the first four is followed by its pedantic twin. */
enum {
    COMPUTE_16F = 64,
    COMPUTE_32F = 68,
    COMPUTE_64F = 70,
    COMPUTE_32I = 72,
    COMPUTE_32F_FAST_16F = 74,
    COMPUTE_32F_FAST_16BF = 75,
    COMPUTE_32F_FAST_TF32 = 77
};

/* The matrix @p name, which has @p rows and @p columns once @p operation is applied. */
static Array matrix(char name, const void *pointer, cudaDataType type, int operation, int rows,
                    int columns, int leading) {
    static const char *const names[][2] = {{"A", "lda"}, {"B", "ldb"}, {"C", "ldc"}};
    const bool turns = operation != OP_N;
    return (Array){names[name - 'A'][0],
                   pointer,
                   type,
                   turns ? columns : rows,
                   turns ? rows : columns,
                   leading,
                   names[name - 'A'][1],
                   .is_transposed = turns};
}

static Array as_column(Array vector) {
    vector.is_transposed = true;
    return vector;
}

static BlasStatus check_shape(const Array *array) {
    if (!array->name)
        return BLAS_SUCCESS;
    if (array->rows < 0 || array->columns < 0)
        return BLAS_FAIL(BLAS_INVALID_VALUE, "a size of %s is negative", array->name);
    if (array->step_name[0] == 'i') /* the manual also forbids an incx of 0, but cuBLAS takes it */
        return array->step || array->name[0] == 'x' ? BLAS_SUCCESS
                                                    : BLAS_FAIL(BLAS_INVALID_VALUE, "incy is 0");
    if (array->step < array->rows || array->step < 1)
        return BLAS_FAIL(
            BLAS_INVALID_VALUE,
            "the leading dimension %s is %" PRId64 ", but %s has %" PRId64
            " rows as it is stored; cuBLAS "
            "takes matrices in column-major order, so a column must fit into that distance",
            array->step_name, array->step, array->name, array->rows);
    return BLAS_SUCCESS;
}

static BlasStatus submit(const Blas *handle, int operation_a, int operation_b, LibraryWork *work) {
    if ((unsigned)operation_a > OP_C || (unsigned)operation_b > OP_C)
        return BLAS_FAIL(BLAS_INVALID_VALUE,
                         "an operation must be CUBLAS_OP_N, CUBLAS_OP_T or CUBLAS_OP_C");
    if (check_shape(&work->a) || check_shape(&work->b) || check_shape(&work->c))
        return BLAS_INVALID_VALUE;
    return work->c.rows && work->c.columns ? blas_submit(handle, work) : BLAS_SUCCESS;
}

/* A GPU writes parts of the result while other blocks still read the inputs. */
static void check_in_place(const LibraryWork *work) {
    const Array *input = work->c.pointer == work->a.pointer ? &work->a : &work->b;
    if (!input->pointer || input->pointer != work->c.pointer || !input->rows || !input->columns)
        return;
    Finding *finding =
        finding_open(runtime.sim->reporter, FINDING_GLOBAL_RACE, call_site(), 0, 0, 1);
    if (!finding)
        return;
    finding_say(finding, "%s writes %s over %s while it still reads it", call_name(), work->c.name,
                input->name);
    finding_site(finding, call_site(), "both are the same pointer");
    finding_note(
        finding,
        "cuBLAS cannot multiply in place; the result is undefined, even if this run looked right");
    finding_help(finding, "where could the result go until the call has finished?");
}

static BlasStatus multiply(const Blas *handle, int operation_a, int operation_b,
                           LibraryWork *work) {
    check_in_place(work);
    return submit(handle, operation_a, operation_b, work);
}

static BlasStatus gemv(const Blas *handle, int operation, LibraryWork *work) {
    work->a.is_transposed = operation != OP_N;
    if (work->a.rows == 0 || work->a.columns == 0)
        work->c.columns = 0; /* y is then not even scaled */
    return multiply(handle, operation, OP_N, work);
}

static bool is_copied_onto_itself(const Array *input, const Array *result) {
    return input->pointer == result->pointer &&
           (input->is_transposed || input->step != result->step);
}

static BlasStatus geam(const Blas *handle, int operation_a, int operation_b, LibraryWork *work) {
    if (is_copied_onto_itself(&work->a, &work->c) || is_copied_onto_itself(&work->b, &work->c))
        return BLAS_FAIL(BLAS_INVALID_VALUE, "C may be the same as A or B only if that is not "
                                             "transposed, and has the same leading dimension");
    return submit(handle, operation_a, operation_b, work);
}

static bool is_supported(int compute, cudaDataType inputs, cudaDataType result) {
    const bool is_narrow = inputs == CUDA_R_16F || inputs == CUDA_R_16BF;
    switch (compute) {
    case COMPUTE_16F:
    case COMPUTE_16F + 1:
        return inputs == CUDA_R_16F && result == inputs;
    case COMPUTE_32I:
    case COMPUTE_32I + 1:
        return inputs == CUDA_R_8I && result == CUDA_R_32I;
    case COMPUTE_64F:
    case COMPUTE_64F + 1:
        return inputs == CUDA_R_64F && result == inputs;
    case COMPUTE_32F:
    case COMPUTE_32F + 1:
    case COMPUTE_32F_FAST_16F:
    case COMPUTE_32F_FAST_16BF:
    case COMPUTE_32F_FAST_TF32:
        return (is_narrow && result == inputs) ||
               (result == CUDA_R_32F && (is_narrow || inputs == CUDA_R_8I || inputs == result));
    default:
        return false;
    }
}

/* Programs in C may still give a cudaDataType, as they did before CUDA 11. */
static int compute_type_of(int given) {
    return given == CUDA_R_16F   ? COMPUTE_16F
           : given == CUDA_R_32F ? COMPUTE_32F
           : given == CUDA_R_64F ? COMPUTE_64F
           : given == CUDA_R_32I ? COMPUTE_32I
                                 : given;
}

static BlasStatus gemm(const Blas *handle, int operation_a, int operation_b, int compute,
                       LibraryWork *work) {
    const Array *a = &work->a, *b = &work->b;
    blas_require_real(a->type);
    compute = compute_type_of(compute);
    if (a->type != b->type || !is_supported(compute, a->type, work->c.type))
        return BLAS_FAIL(BLAS_NOT_SUPPORTED, "cuBLAS does not have this combination of types");
    if (work->c.type == CUDA_R_32I &&
        (a->step | b->step | address_of(a->pointer) | address_of(b->pointer)) % 4)
        return BLAS_FAIL(BLAS_NOT_SUPPORTED,
                         "for 8-bit integers, A, B, lda and ldb must all be multiples of 4");
    const bool is_single =
        work->c.type != CUDA_R_64F && work->c.type != CUDA_R_32I && compute > COMPUTE_16F + 1;
    work->alpha.type = work->beta.type = is_single ? CUDA_R_32F : work->c.type;
    return multiply(handle, operation_a, operation_b, work);
}

/* With no @p strides, each argument is an array of pointers. */
static LibraryWork *batch(LibraryWork *work, int count, const long long *strides) {
    Array *const matrices[] = {&work->a, &work->b, &work->c};
    for (size_t i = 0; i < COUNT_OF(matrices); i++) {
        matrices[i]->is_pointer_array = !strides;
        matrices[i]->batch_stride = strides ? strides[i] : 0;
    }
    work->batch_count = count;
    if (count <= 0)
        work->c.columns = count; /* which is refused, or leaves nothing to do */
    return work;
}

// clang-format off
#define SCALARS(type) \
    blas_scalar(handle, "alpha", alpha, type), .beta = blas_scalar(handle, "beta", beta, type)
#define GEMM_HEAD Blas *handle, int transa, int transb, int m, int n, int k, void *alpha
#define GEMM_WORK(a_type, b_type, c_type) \
    (&(LibraryWork){blas_multiply, SCALARS(c_type), matrix('A', a, a_type, transa, m, k, lda), \
                    matrix('B', b, b_type, transb, k, n, ldb), \
                    matrix('C', c, c_type, OP_N, m, n, ldc)})
#define STRIDES ((const long long[]){a_stride, b_stride, c_stride})
#define PLAIN(name) void *(name), int ld##name
#define TYPED(name) void *(name), cudaDataType name##_type, int ld##name

#define GEMM(S, type) \
    BLAS_ENTRY(cublas##S##gemmBatched, \
               (GEMM_HEAD, PLAIN(a), PLAIN(b), void *beta, PLAIN(c), int count), \
               gemm(handle, transa, transb, type, \
                    batch(GEMM_WORK(type, type, type), count, NULL))) \
    BLAS_ENTRY(cublas##S##gemmStridedBatched, \
               (GEMM_HEAD, PLAIN(a), long long a_stride, PLAIN(b), long long b_stride, \
                void *beta, PLAIN(c), long long c_stride, int count), \
               gemm(handle, transa, transb, type, \
                    batch(GEMM_WORK(type, type, type), count, STRIDES)))

#define MATRIX_FUNCTIONS(S, type) \
    GEMM(S, type) \
    BLAS_ENTRY(cublas##S##gemm_v2, (GEMM_HEAD, PLAIN(a), PLAIN(b), void *beta, PLAIN(c)), \
               gemm(handle, transa, transb, type, GEMM_WORK(type, type, type))) \
    BLAS_ENTRY(cublas##S##gemv_v2, \
               (Blas *handle, int trans, int m, int n, void *alpha, PLAIN(a), void *x, int incx, \
                void *beta, void *y, int incy), \
               gemv(handle, trans, &(LibraryWork){ \
                   blas_multiply, SCALARS(type), matrix('A', a, type, OP_N, m, n, lda), \
                   as_column(blas_vector('x', x, type, trans == OP_N ? n : m, incx)), \
                   as_column(blas_vector('y', y, type, trans == OP_N ? m : n, incy))})) \
    BLAS_ENTRY(cublas##S##ger_v2, \
               (Blas *handle, int m, int n, void *alpha, void *x, int incx, void *y, int incy, \
                PLAIN(a)), \
               multiply(handle, OP_N, OP_N, &(LibraryWork){ \
                   blas_multiply, blas_scalar(handle, "alpha", alpha, type), \
                   .a = as_column(blas_vector('x', x, type, m, incx)), \
                   blas_vector('y', y, type, n, incy), matrix('A', a, type, OP_N, m, n, lda)})) \
    BLAS_ENTRY(cublas##S##geam, \
               (Blas *handle, int transa, int transb, int m, int n, void *alpha, PLAIN(a), \
                void *beta, PLAIN(b), PLAIN(c)), \
               geam(handle, transa, transb, &(LibraryWork){ \
                   blas_add, SCALARS(type), matrix('A', a, type, transa, m, n, lda), \
                   matrix('B', b, type, transb, m, n, ldb), \
                   matrix('C', c, type, OP_N, m, n, ldc)}))

MATRIX_FUNCTIONS(S, CUDA_R_32F)
MATRIX_FUNCTIONS(D, CUDA_R_64F)
GEMM(H, CUDA_R_16F)

BLAS_ENTRY(cublasHgemm, (GEMM_HEAD, PLAIN(a), PLAIN(b), void *beta, PLAIN(c)),
           gemm(handle, transa, transb, COMPUTE_16F, GEMM_WORK(CUDA_R_16F, CUDA_R_16F, CUDA_R_16F)))

/* The last parameter of the Ex forms picks one of NVIDIA's kernels. */
#define TYPED_WORK GEMM_WORK(a_type, b_type, c_type)
BLAS_ENTRY(cublasSgemmEx, (GEMM_HEAD, TYPED(a), TYPED(b), void *beta, TYPED(c)),
           gemm(handle, transa, transb, COMPUTE_32F, TYPED_WORK))
BLAS_ENTRY(cublasGemmEx,
           (GEMM_HEAD, TYPED(a), TYPED(b), void *beta, TYPED(c), int compute, int algorithm),
           (void)algorithm, gemm(handle, transa, transb, compute, TYPED_WORK))
BLAS_ENTRY(cublasGemmBatchedEx,
           (GEMM_HEAD, TYPED(a), TYPED(b), void *beta, TYPED(c), int count, int compute,
            int algorithm),
           (void)algorithm, gemm(handle, transa, transb, compute, batch(TYPED_WORK, count, NULL)))
BLAS_ENTRY(cublasGemmStridedBatchedEx,
           (GEMM_HEAD, TYPED(a), long long a_stride, TYPED(b), long long b_stride, void *beta,
            TYPED(c), long long c_stride, int count, int compute, int algorithm),
           (void)algorithm,
           gemm(handle, transa, transb, compute, batch(TYPED_WORK, count, STRIDES)))
// clang-format on
