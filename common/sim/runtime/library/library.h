/** @file library.h
 *  What cuBLAS and cuRAND share: arguments in device memory, and the work that a call puts into a
 *  stream. NVIDIA's headers for them may be absent when the kit is built, so the files here spell
 *  out the numbers that those headers fix. */
#ifndef SIM_RUNTIME_LIBRARY_H
#define SIM_RUNTIME_LIBRARY_H

#include <library_types.h>

#include "sim/exec/values/definedness.h"
#include "sim/runtime/call.h"

/** A pointer argument, and what the other arguments say about it. It is a matrix that is stored by
 *  columns; a vector is one row, and its increment is the step. */
typedef struct {
    const char *name;      /**< As the manual has it, such as "A". NULL if there is none. */
    const void *pointer;   /**< As the program gave it. */
    cudaDataType type;     /**< Of its elements. */
    int64_t rows;          /**< As it is stored. */
    int64_t columns;       /**< Likewise. */
    int64_t step;          /**< Elements between columns. If negative, the last is stored first. */
    const char *step_name; /**< Such as "lda" or "incx"; NULL if no argument gives it. */
    bool is_transposed;    /**< The call uses its transpose. */
    int64_t batch_stride;  /**< Elements from one matrix of a batch to the next. */
    bool is_pointer_array; /**< The pointer leads to one pointer for each matrix of a batch. */
    bool is_on_host;       /**< The CPU uses it. An input is then copied during the call. */
    double copy[5];        /**< Room for that copy. */
} Array;

/** The work of one call. Each kind of work uses the members that it needs. */
typedef struct LibraryWork {
    void (*run)(struct LibraryWork *work); /**< Does it, once for each item of a batch. */
    Array alpha;                           /**< A scalar. */
    Array beta;                            /**< Another. */
    Array a;                               /**< An operand. */
    Array b;                               /**< Another. */
    Array c;                               /**< The result. */
    int64_t batch_count;                   /**< 0 if it is not a batch. */
    int64_t batch;                         /**< The item in hand. */
    Site site;                             /**< The call. */
    OriginId undefined;                    /**< Of the first undefined value that it has read. */
    uint64_t multiply_adds;                /**< What its time is modeled on. */
    uint64_t bytes;                        /**< Likewise. */
    size_t data_size;                      /**< Length of data. */
    _Alignas(8) uint8_t data[];            /**< Results that are known when the call is made. */
} LibraryWork;

/** What work does with an array. */
typedef enum { ARRAY_READ = 1, ARRAY_WRITE, ARRAY_UPDATE } ArrayUse;

/** An array that has passed the checks, indexed as the call uses it. */
typedef struct {
    LibraryWork *work;       /**< Who uses it. */
    const Array *array;      /**< The argument. */
    ArrayUse use;            /**< How. */
    Object *object;          /**< NULL where nothing is recorded about its bytes. */
    uint8_t *bytes;          /**< Its lowest address. NULL if it has not passed. */
    int64_t size;            /**< Of an element. */
    int64_t rows;            /**< After any transposing. */
    int64_t columns;         /**< Likewise. */
    int64_t first;           /**< Bytes to the element (0, 0). */
    int64_t row_step;        /**< Bytes from one row to the next. */
    int64_t column_step;     /**< Likewise for columns. */
    LIST(uint32_t) poisoned; /**< The offsets in the object of undefined results. */
} View;

/** Completes the writes of a View variable when it leaves its scope. */
#define AUTO_VIEW __attribute__((cleanup(view_close)))

/** The bytes in an element of @p type; 0 for a type that is not simulated. */
unsigned library_type_size(cudaDataType type);

/** Checks and announces the use of @p array by the running work. View::bytes says whether it may
 *  go ahead. */
View view_open(LibraryWork *work, const Array *array, ArrayUse use);

/** An element. One that nothing has written is NaN, so arithmetic carries it to the results. */
double view_get(const View *view, int64_t row, int64_t column);

/** Rounds @p value to the type of @p view, and stores it. */
void view_set(View *view, int64_t row, int64_t column, double value);

/** Records what has been written. */
void view_close(View *view);

/** The value of a scalar argument; 0 if it may not be read. */
double library_scalar(LibraryWork *work, const Array *scalar);

/** Checks that the running work may use the @p reach bytes of @p array from @p address.
 *  @return where those bytes are kept; NULL, after a finding, if it may not. */
uint8_t *library_check_device(const LibraryWork *work, const Array *array, ArrayUse how,
                              uint64_t address, uint64_t reach);

/** Checks that the current call may use @p array, which is on the host. Ends the program, as the
 *  real library would, if it is in device memory. */
void library_check_host(const Array *array, uint64_t reach, bool is_write);

/** Reports that the current call returns @p status, for the reason given to call_fail(). */
void library_report_failure(const char *status);

/** Puts a copy of @p work into a stream, and waits for it if its result is on the host.
 *  @return false if the stream is not valid or the device has failed. */
bool library_submit(LibraryWork *work, cudaStream_t stream);

/** What every handle of a library starts with. Handles are never freed. */
typedef struct LibraryHandle {
    const char *kind;    /**< The function that creates such handles. */
    bool is_destroyed;   /**< It is no longer valid. */
    cudaStream_t stream; /**< Where its work goes. */
} LibraryHandle;

/** A zeroed handle of @p size bytes, which the function @p kind creates. */
void *library_handle_create(const char *kind, size_t size);

/** Whether @p handle is a live one of that @p kind. If not, gives the call its reason to fail. */
bool library_handle_is_valid(const void *handle, const char *kind);

/** Ends the use of @p handle. As with cudaFree, the host first waits for the device. */
void library_handle_destroy(LibraryHandle *handle);

#endif
