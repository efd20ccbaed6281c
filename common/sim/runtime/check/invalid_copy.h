/** @file invalid_copy.h
 *  Judges copies and fills. One that touches freed memory is a use-after-free; any other bad one
 *  is an invalid-copy, whether or not the program looks at the result. */
#ifndef SIM_RUNTIME_CHECK_INVALID_COPY_H
#define SIM_RUNTIME_CHECK_INVALID_COPY_H

#include "sim/runtime/copy.h"

/** Reports what is wrong with @p copy, which is not empty.
 *  @return the error that CUDA returns; cudaSuccess if it would carry the copy out. */
cudaError_t check_copy(const Copy *copy);

/** Reports it if one end of @p copy is an array of the host's that is certainly too short.
 *  @return false if it is. */
bool check_host_array(const Copy *copy, bool is_destination);

/** Reports that the current call was given @p symbol, which names no device variable.
 *  @return the error that CUDA returns. */
cudaError_t report_bad_symbol(const void *symbol);

/** Reports that the current call copies the wrong way for its symbol.
 *  @return the error that CUDA returns. */
cudaError_t report_symbol_direction(enum cudaMemcpyKind kind, bool is_to_symbol);

/** Reports a fault at @p address, if a copy has run off the host's memory there.
 *  @return whether one has. */
bool report_copy_fault(uint64_t address);

#endif
