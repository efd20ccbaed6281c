/** @file clinic.h
 *  What every CUDA program needs and CUDA leaves to you: checking errors and timing.
 *  A lab builds on any machine with `nvcc -I common/include labN.cu`. */
#ifndef CLINIC_H
#define CLINIC_H

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

/** Makes a CUDA runtime call, and ends the program with a message if it fails. */
#define CUDA_CHECK(call) clinic_check((call), #call, __FILE__, __LINE__)

/** Goes after a launch, which returns nothing: asks whether CUDA accepted it. It does not wait
 *  for the kernel, so a fault inside the kernel is reported by a later call. */
#define CUDA_CHECK_LAUNCH() clinic_check(cudaGetLastError(), "the launch", __FILE__, __LINE__)

/** The work behind CUDA_CHECK. */
static inline void clinic_check(cudaError_t status, const char *what, const char *file, int line) {
    if (status == cudaSuccess)
        return;
    fprintf(stderr, "%s:%d: %s failed: %s\n", file, line, what, cudaGetErrorString(status));
    exit(EXIT_FAILURE);
}

/** A stopwatch for work in the default stream. It runs on the device's clock. */
typedef struct {
    cudaEvent_t start; /**< Recorded by timer_start(). */
    cudaEvent_t stop;  /**< Recorded by timer_stop_ms(). */
} GpuTimer;

/** Starts timing once the work queued so far has finished. */
static inline GpuTimer timer_start(void) {
    GpuTimer timer;
    CUDA_CHECK(cudaEventCreate(&timer.start));
    CUDA_CHECK(cudaEventCreate(&timer.stop));
    CUDA_CHECK(cudaEventRecord(timer.start, 0));
    return timer;
}

/** Waits for the work queued since timer_start(), and releases @p timer.
 *  @return How long that work took, in milliseconds. */
static inline float timer_stop_ms(GpuTimer timer) {
    float elapsed_ms = 0;
    CUDA_CHECK(cudaEventRecord(timer.stop, 0));
    CUDA_CHECK(cudaEventSynchronize(timer.stop));
    CUDA_CHECK(cudaEventElapsedTime(&elapsed_ms, timer.start, timer.stop));
    CUDA_CHECK(cudaEventDestroy(timer.start));
    CUDA_CHECK(cudaEventDestroy(timer.stop));
    return elapsed_ms;
}

#endif
