/** @file cublas.h
 *  What the entry points of cuBLAS share, and the arithmetic behind them. */
#ifndef SIM_RUNTIME_CUBLAS_H
#define SIM_RUNTIME_CUBLAS_H

#include "sim/runtime/library/library.h"

/** The values of cublasStatus_t. Rows are X(name, value, what cublasGetStatusString says). */
#define BLAS_STATUSES(X) \
    X(SUCCESS, 0, "success") \
    X(NOT_INITIALIZED, 1, "the library was not initialized") \
    X(ALLOC_FAILED, 3, "the resource allocation failed") \
    X(INVALID_VALUE, 7, "an unsupported value or parameter was passed to the function") \
    X(ARCH_MISMATCH, 8, "the function requires an architectural feature absent from the device") \
    X(MAPPING_ERROR, 11, "an access to GPU memory space failed") \
    X(EXECUTION_FAILED, 13, "the function failed to launch on the GPU") \
    X(INTERNAL_ERROR, 14, "an internal operation failed") \
    X(NOT_SUPPORTED, 15, "the requested functionality is not supported") \
    X(LICENSE_ERROR, 16, "the license check failed")

/** @cond */
#define BLAS_ENUMERATOR(name, value, text) BLAS_##name = (value),
/** @endcond */

/** cublasStatus_t. */
typedef enum { BLAS_STATUSES(BLAS_ENUMERATOR) } BlasStatus;

/** What a cublasHandle_t points at. */
typedef struct {
    LibraryHandle base; /**< Its stream. */
    int pointer_mode;   /**< 1 if scalars and results are in device memory. */
    int math_mode;      /**< Only for the program to read back. */
    int atomics_mode;   /**< Likewise. */
} Blas;

/** Defines the entry point @p symbol, whose first parameter is `Blas *handle`. */
#define BLAS_ENTRY(symbol, parameters, ...) \
    SIM_EXPORT BlasStatus symbol parameters { \
        return blas_end(blas_begin(#symbol, handle) ? (__VA_ARGS__) : BLAS_NOT_INITIALIZED); \
    }

/** Gives the current call its reason to fail. Its value is @p status. */
#define BLAS_FAIL(status, ...) (call_fail(cudaErrorInvalidValue, __VA_ARGS__), status)

/** Starts the call of @p symbol. @return whether @p handle is valid. */
bool blas_begin(const char *symbol, const Blas *handle);

/** Ends the call, and reports it if it fails. @return @p status. */
BlasStatus blas_end(BlasStatus status);

/** An argument of one element, which is where the pointer mode of @p handle says. */
Array blas_scalar(const Blas *handle, const char *name, const void *pointer, cudaDataType type);

/** The argument x or y, as @p name says. */
Array blas_vector(char name, const void *pointer, cudaDataType type, int count, int increment);

/** Puts @p work into the stream of @p handle. */
BlasStatus blas_submit(const Blas *handle, LibraryWork *work);

/** Ends the program if @p type is one that cuBLAS has and the simulator does not. */
void blas_require_real(cudaDataType type);

/** One kind of work. It computes in doubles in a fixed order, and rounds each result once. */
typedef void BlasRoutine(LibraryWork *work);

BlasRoutine blas_multiply;      /**< c = alpha a b + beta c. Without a beta, beta is 1. */
BlasRoutine blas_add;           /**< c = alpha a + beta b. */
BlasRoutine blas_axpy;          /**< c += alpha a. */
BlasRoutine blas_scale;         /**< c *= alpha. */
BlasRoutine blas_copy;          /**< c = a. */
BlasRoutine blas_swap;          /**< Exchanges a and b. */
BlasRoutine blas_rotate;        /**< Rotates a and b; alpha and beta are the cosine and sine. */
BlasRoutine blas_transform;     /**< Likewise, by the matrix that alpha describes as for rotm. */
BlasRoutine blas_find_rotation; /**< rotg: from a and b, the cosine c and the sine beta. */
BlasRoutine blas_dot;           /**< c = the dot product of a and b. */
BlasRoutine blas_norm;          /**< c = the Euclidean norm of a. */
BlasRoutine blas_sum;           /**< c = the sum of the magnitudes in a. */
BlasRoutine blas_find_largest;  /**< c = the place, from 1, of a's first largest magnitude. */
BlasRoutine blas_find_smallest; /**< Likewise for the smallest. */
BlasRoutine blas_zero;          /**< c = 0. */

#endif
