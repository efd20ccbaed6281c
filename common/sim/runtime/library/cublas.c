/** @file cublas.c
 *  cuBLAS's helper functions: handles and their settings, statuses, and copies. */
#include "sim/runtime/library/cublas.h"

#include <string.h>

#include "sim/runtime/copy.h"

static const char CREATOR[] = "cublasCreate";

#define STATUS_NAME(name, value, text) [value] = "CUBLAS_STATUS_" #name,
#define STATUS_TEXT(name, value, text) [value] = (text),

static const char *look_up(const char *const *texts, unsigned status) {
    return status <= BLAS_LICENSE_ERROR && texts[status] ? texts[status] : "unrecognized status";
}

SIM_EXPORT const char *cublasGetStatusName(BlasStatus status) {
    static const char *const names[] = {BLAS_STATUSES(STATUS_NAME)};
    return look_up(names, status);
}

SIM_EXPORT const char *cublasGetStatusString(BlasStatus status) {
    static const char *const texts[] = {BLAS_STATUSES(STATUS_TEXT)};
    return look_up(texts, status);
}

/* The header turns most names into NAME_v2, and findings use what the program wrote. */
static void begin(const char *symbol) {
    call_begin(symbol, false);
    const size_t length = strcspn(symbol, "_");
    void **name = map_slot(&runtime.library_names, symbol, length);
    runtime.call.name = *name = *name ? *name : arena_copy(&runtime.sim->arena, symbol, length);
}

bool blas_begin(const char *symbol, const Blas *handle) {
    begin(symbol);
    return library_handle_is_valid(handle, CREATOR);
}

/* cuBLAS leaves CUDA's own last error alone. */
BlasStatus blas_end(BlasStatus status) {
    if (status != BLAS_SUCCESS)
        library_report_failure(cublasGetStatusName(status));
    call_end(cudaSuccess);
    return status;
}

Array blas_scalar(const Blas *handle, const char *name, const void *pointer, cudaDataType type) {
    return (Array){name, pointer, type, 1, 1, 1, .is_on_host = !handle->pointer_mode};
}

Array blas_vector(char name, const void *pointer, cudaDataType type, int count, int increment) {
    return (Array){name == 'x' ? "x" : "y",
                   pointer,
                   type,
                   1,
                   count,
                   increment,
                   .step_name = name == 'x' ? "incx" : "incy"};
}

BlasStatus blas_submit(const Blas *handle, LibraryWork *work) {
    const Array *const scalars[] = {&work->alpha, &work->beta, work->c.step_name ? NULL : &work->c};
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        if (scalars[i] && scalars[i]->name && !scalars[i]->pointer)
            return BLAS_FAIL(BLAS_INVALID_VALUE, "%s is a null pointer", scalars[i]->name);
    return library_submit(work, handle->base.stream) ? BLAS_SUCCESS : BLAS_EXECUTION_FAILED;
}

void blas_require_real(cudaDataType type) {
    if (type == CUDA_C_32F || type == CUDA_C_64F || type == CUDA_C_8I)
        lifetime_refuse(phrase(runtime.sim, "complex numbers in %s", call_name()));
}

#define BLAS_ANSWER(pointer, ...) (ANSWER(pointer, __VA_ARGS__) ? BLAS_INVALID_VALUE : BLAS_SUCCESS)

static BlasStatus set_switch(int *setting, int value) {
    if (value != 0 && value != 1)
        return BLAS_FAIL(BLAS_INVALID_VALUE, "%d is not one of the modes", value);
    *setting = value;
    return BLAS_SUCCESS;
}

static BlasStatus set_math_mode(Blas *handle, int mode) {
    enum { LAST_MODE = 4, NO_REDUCED_PRECISION = 16 };
    if ((unsigned)(mode & ~NO_REDUCED_PRECISION) > LAST_MODE)
        return BLAS_FAIL(BLAS_INVALID_VALUE, "%d is not a cublasMath_t", mode);
    handle->math_mode = mode;
    return BLAS_SUCCESS;
}

/* The library has the major version of its toolkit. */
enum { LIBRARY_VERSION = CUDART_VERSION / 1000 };

SIM_EXPORT BlasStatus cublasCreate_v2(Blas **handle) {
    begin(__func__);
    return blas_end(call_may_proceed()
                        ? BLAS_ANSWER(handle, library_handle_create(CREATOR, sizeof **handle))
                        : BLAS_NOT_INITIALIZED);
}

SIM_EXPORT BlasStatus cublasGetVersion_v2(const Blas *handle, int *version) {
    (void)handle;
    begin(__func__);
    return blas_end(BLAS_ANSWER(version, LIBRARY_VERSION * 10000));
}

SIM_EXPORT BlasStatus cublasGetProperty(libraryPropertyType type, int *value) {
    begin(__func__);
    return blas_end(type <= PATCH_LEVEL ? BLAS_ANSWER(value, type ? 0 : LIBRARY_VERSION)
                                        : BLAS_INVALID_VALUE);
}

// clang-format off
BLAS_ENTRY(cublasDestroy_v2, (Blas *handle), library_handle_destroy(&handle->base), BLAS_SUCCESS)
BLAS_ENTRY(cublasSetStream_v2, (Blas *handle, cudaStream_t stream),
           handle->base.stream = stream, BLAS_SUCCESS)
BLAS_ENTRY(cublasGetStream_v2, (Blas *handle, cudaStream_t *stream),
           BLAS_ANSWER(stream, handle->base.stream))
BLAS_ENTRY(cublasSetPointerMode_v2, (Blas *handle, int mode),
           set_switch(&handle->pointer_mode, mode))
BLAS_ENTRY(cublasGetPointerMode_v2, (Blas *handle, int *mode),
           BLAS_ANSWER(mode, handle->pointer_mode))
BLAS_ENTRY(cublasSetAtomicsMode, (Blas *handle, int mode), set_switch(&handle->atomics_mode, mode))
BLAS_ENTRY(cublasGetAtomicsMode, (Blas *handle, int *mode), BLAS_ANSWER(mode, handle->atomics_mode))
BLAS_ENTRY(cublasSetMathMode, (Blas *handle, int mode), set_math_mode(handle, mode))
BLAS_ENTRY(cublasGetMathMode, (Blas *handle, int *mode), BLAS_ANSWER(mode, handle->math_mode))
BLAS_ENTRY(cublasSetWorkspace_v2, (Blas *handle, void *workspace, size_t size), (void)size,
           address_of(workspace) % 256 == 0 ? BLAS_SUCCESS
               : BLAS_FAIL(BLAS_INVALID_VALUE, "a workspace must be aligned to 256 bytes"))
// clang-format on

/* A column of the matrix is a row of the copy. */
static BlasStatus copy_columns(int rows, int columns, int size, const void *from, int from_step,
                               void *to, int to_step, enum cudaMemcpyKind kind, cudaStream_t stream,
                               CopyMode mode) {
    if (rows < 0 || columns < 0 || size <= 0 || from_step <= 0 || to_step <= 0)
        return BLAS_FAIL(
            BLAS_INVALID_VALUE,
            "no count may be negative, and the size of an element and both steps must be positive");
    const size_t width = (size_t)rows * size;
    const bool is_packed = columns == 1 || (from_step == rows && to_step == rows);
    const Copy copy = {copy_end_at(to, (size_t)to_step * size, columns),
                       copy_end_at(from, (size_t)from_step * size, columns),
                       {is_packed ? width * columns : width, is_packed ? 1 : columns, 1},
                       kind,
                       .is_pitched = !is_packed};
    return call_may_proceed() && copy_submit(copy, stream, mode) == cudaSuccess
               ? BLAS_SUCCESS
               : BLAS_MAPPING_ERROR;
}

#define ENDS int size, const void *from, int from_step, void *to, int to_step
#define COPY_ENTRY(name, parameters, rows, kind, stream, mode) \
    SIM_EXPORT BlasStatus name parameters { \
        begin(#name); \
        return blas_end( \
            copy_columns(rows, columns, size, from, from_step, to, to_step, kind, stream, mode)); \
    }
#define COPY_ENTRIES(verb, kind) \
    COPY_ENTRY(cublas##verb##Vector, (int columns, ENDS), 1, kind, NULL, COPY_SYNC) \
    COPY_ENTRY(cublas##verb##Matrix, (int rows, int columns, ENDS), rows, kind, NULL, COPY_SYNC) \
    COPY_ENTRY(cublas##verb##VectorAsync, (int columns, ENDS, cudaStream_t stream), 1, kind, \
               stream, COPY_ASYNC) \
    COPY_ENTRY(cublas##verb##MatrixAsync, (int rows, int columns, ENDS, cudaStream_t stream), \
               rows, kind, stream, COPY_ASYNC)

COPY_ENTRIES(Set, cudaMemcpyHostToDevice)
COPY_ENTRIES(Get, cudaMemcpyDeviceToHost)
