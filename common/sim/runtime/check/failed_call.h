/** @file failed_call.h
 *  The failed-call warning: a call returned an error that no other finding explains. */
#ifndef SIM_RUNTIME_CHECK_FAILED_CALL_H
#define SIM_RUNTIME_CHECK_FAILED_CALL_H

#include "sim/exec/work.h"
#include "sim/runtime/call.h"

/** Reports that the current call returns @p error. @p reason may be empty. */
void report_failed_call(cudaError_t error, const char *reason);

/** Reports that an assertion or a trap stopped @p launch, leaving the sticky @p error. */
void report_stopped_kernel(const Work *launch, cudaError_t error);

#endif
