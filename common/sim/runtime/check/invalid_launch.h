/** @file invalid_launch.h
 *  Judges a launch's configuration. A program that asks for the error has handled it, so a bad
 *  launch becomes a finding only if the program ends without having asked. */
#ifndef SIM_RUNTIME_CHECK_INVALID_LAUNCH_H
#define SIM_RUNTIME_CHECK_INVALID_LAUNCH_H

#include "sim/runtime/registry.h"
#include "sim/runtime/stream.h"

/** A launch as the program asks for it. */
typedef struct {
    Dim3 grid;           /**< Blocks. */
    Dim3 block;          /**< Threads in each. */
    size_t shared_bytes; /**< Dynamic shared memory. */
    bool is_cooperative; /**< All blocks must be resident at once. */
    bool is_bracketed;   /**< Written with <<<...>>>, which returns no status. */
} LaunchShape;

/** Whether @p kernel can be launched so.
 *  @param stream NULL if the handle that the program gave means none.
 *  @return the error that CUDA returns, or cudaSuccess. */
cudaError_t check_launch(const Kernel *kernel, const LaunchShape *shape, const Stream *stream);

/** Forgives this thread's bad launches: it has asked for the last error. */
void launches_noticed(void);

/** Whether a bad launch is waiting for the program to ask about it. */
bool has_unnoticed_launch(void);

/** If the last launch was bad and the program noticed, says on standard error what was wrong with
 *  it, which CUDA's error does not. For a program that ends in failure. It is a finding only in
 *  a lab's test, which that ending has failed anyway. */
void explain_noticed_launch(void);

/** Reports the bad launches that nobody asked about, ahead of the other waiting findings. */
void report_unnoticed_launches(void);

#endif
