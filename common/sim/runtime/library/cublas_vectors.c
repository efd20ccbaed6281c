/** @file cublas_vectors.c
 *  cuBLAS's level 1. As in BLAS, a length that is not positive is no error, and neither is such an
 *  increment in a call on one vector: there is then nothing to do. */
#include "sim/runtime/library/cublas.h"

static BlasStatus reduce(const Blas *handle, BlasRoutine *routine, Array x, Array y, void *result,
                         cudaDataType type) {
    const bool is_empty = x.columns <= 0 || (!y.name && x.step <= 0);
    return blas_submit(handle, &(LibraryWork){is_empty ? blas_zero : routine, .a = x, .b = y,
                                              .c = blas_scalar(handle, "result", result, type)});
}

static BlasStatus update(const Blas *handle, BlasRoutine *routine, Array alpha, Array x, Array y) {
    if (y.columns <= 0 || (!x.name && y.step <= 0))
        return BLAS_SUCCESS;
    return blas_submit(handle, &(LibraryWork){routine, alpha, .a = x, .c = y});
}

static BlasStatus update_both(const Blas *handle, BlasRoutine *routine, Array alpha, Array beta,
                              Array x, Array y) {
    return x.columns <= 0
               ? BLAS_SUCCESS
               : blas_submit(handle, &(LibraryWork){routine, alpha, beta, .a = x, .b = y});
}

static Array rotm_parameters(const Blas *handle, const void *param, cudaDataType type) {
    Array parameters = blas_scalar(handle, "param", param, type);
    parameters.columns = COUNT_OF(parameters.copy);
    return parameters;
}

/* The Ex forms take vectors of one type, and compute 16-bit types in single precision. */
static bool types_agree(cudaDataType x, cudaDataType y, cudaDataType computed, cudaDataType scalar,
                        bool is_result) {
    blas_require_real(x);
    const bool is_narrow = x == CUDA_R_16F || x == CUDA_R_16BF;
    return (is_narrow || x == CUDA_R_32F || x == CUDA_R_64F) && y == x &&
           computed == (is_narrow ? CUDA_R_32F : x) && scalar == (is_result ? x : computed);
}

#define WITH_TYPES(are_valid, work) \
    ((are_valid) \
         ? (work) \
         : BLAS_FAIL(BLAS_NOT_SUPPORTED, "cuBLAS does not have this combination of types"))

#define NONE ((Array){0})
#define X(type) blas_vector('x', x, type, n, incx)
#define Y(type) blas_vector('y', y, type, n, incy)
#define SCALAR(name, type) blas_scalar(handle, #name, name, type)

// clang-format off
#define ONE_VECTOR Blas *handle, int n, void *x, int incx
#define TWO_VECTORS ONE_VECTOR, void *y, int incy
#define LEVEL_1(S, lower, type) \
    BLAS_ENTRY(cublasI##lower##amax_v2, (ONE_VECTOR, int *result), \
               reduce(handle, blas_find_largest, X(type), NONE, result, CUDA_R_32I)) \
    BLAS_ENTRY(cublasI##lower##amin_v2, (ONE_VECTOR, int *result), \
               reduce(handle, blas_find_smallest, X(type), NONE, result, CUDA_R_32I)) \
    BLAS_ENTRY(cublas##S##asum_v2, (ONE_VECTOR, void *result), \
               reduce(handle, blas_sum, X(type), NONE, result, type)) \
    BLAS_ENTRY(cublas##S##nrm2_v2, (ONE_VECTOR, void *result), \
               reduce(handle, blas_norm, X(type), NONE, result, type)) \
    BLAS_ENTRY(cublas##S##dot_v2, (TWO_VECTORS, void *result), \
               reduce(handle, blas_dot, X(type), Y(type), result, type)) \
    BLAS_ENTRY(cublas##S##scal_v2, (Blas *handle, int n, void *alpha, void *x, int incx), \
               update(handle, blas_scale, SCALAR(alpha, type), NONE, X(type))) \
    BLAS_ENTRY(cublas##S##axpy_v2, \
               (Blas *handle, int n, void *alpha, void *x, int incx, void *y, int incy), \
               update(handle, blas_axpy, SCALAR(alpha, type), X(type), Y(type))) \
    BLAS_ENTRY(cublas##S##copy_v2, (TWO_VECTORS), \
               update(handle, blas_copy, NONE, X(type), Y(type))) \
    BLAS_ENTRY(cublas##S##swap_v2, (TWO_VECTORS), \
               update_both(handle, blas_swap, NONE, NONE, X(type), Y(type))) \
    BLAS_ENTRY(cublas##S##rot_v2, (TWO_VECTORS, void *c, void *s), \
               update_both(handle, blas_rotate, SCALAR(c, type), \
                           SCALAR(s, type), X(type), Y(type))) \
    BLAS_ENTRY(cublas##S##rotm_v2, (TWO_VECTORS, void *param), \
               update_both(handle, blas_transform, rotm_parameters(handle, param, type), NONE, \
                           X(type), Y(type))) \
    BLAS_ENTRY(cublas##S##rotg_v2, (Blas *handle, void *a, void *b, void *c, void *s), \
               blas_submit(handle, &(LibraryWork){blas_find_rotation, .a = SCALAR(a, type), \
                   .b = SCALAR(b, type), .c = SCALAR(c, type), \
                   .beta = SCALAR(s, type)}))

LEVEL_1(S, s, CUDA_R_32F)
LEVEL_1(D, d, CUDA_R_64F)

#define TYPED(name) void *(name), cudaDataType name##_type
BLAS_ENTRY(cublasNrm2Ex,
           (Blas *handle, int n, TYPED(x), int incx, TYPED(result), cudaDataType computed),
           WITH_TYPES(types_agree(x_type, x_type, computed, result_type, true),
                      reduce(handle, blas_norm, X(x_type), NONE, result, result_type)))
BLAS_ENTRY(cublasDotEx,
           (Blas *handle, int n, TYPED(x), int incx, TYPED(y), int incy, TYPED(result),
            cudaDataType computed),
           WITH_TYPES(types_agree(x_type, y_type, computed, result_type, true),
                      reduce(handle, blas_dot, X(x_type), Y(y_type), result, result_type)))
BLAS_ENTRY(cublasScalEx,
           (Blas *handle, int n, TYPED(alpha), TYPED(x), int incx, cudaDataType computed),
           WITH_TYPES(types_agree(x_type, x_type, computed, alpha_type, false),
                      update(handle, blas_scale, SCALAR(alpha, alpha_type), NONE, X(x_type))))
BLAS_ENTRY(cublasAxpyEx,
           (Blas *handle, int n, TYPED(alpha), TYPED(x), int incx, TYPED(y), int incy,
            cudaDataType computed),
           WITH_TYPES(types_agree(x_type, y_type, computed, alpha_type, false),
                      update(handle, blas_axpy, SCALAR(alpha, alpha_type), X(x_type), Y(y_type))))
// clang-format on
