/** @file workbench.h
 *  The kernels and the buffers that the scenarios work with. */
#ifndef TESTS_WORKBENCH_H
#define TESTS_WORKBENCH_H

#include <initializer_list>

#include "scenario.h"

/** The length of most arrays, and their size: several pages. */
enum { N = 4096, BYTES = N * sizeof(int) };

/** Stores @p value in each thread's element. */
__global__ void set(int *data, int value) {
    data[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

/** Adds each thread's element of @p from to its element of @p to. */
__global__ void add(int *to, const int *from) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    to[i] += from[i];
}

/** Zeroed arrays of each kind and two streams, all idle. Its end releases them. */
struct Bench {
    int *device;          /**< From cudaMalloc. */
    int *other;           /**< Likewise. */
    int *pinned;          /**< From cudaMallocHost. */
    int *managed;         /**< From cudaMallocManaged. */
    int pageable[N] = {}; /**< The host's own. */
    cudaStream_t first;   /**< A blocking stream. */
    cudaStream_t aside;   /**< A non-blocking one. */
    cudaEvent_t event;    /**< Not yet recorded. */

    Bench() {
        cudaMalloc(&device, BYTES);
        cudaMalloc(&other, BYTES);
        cudaMallocHost(&pinned, BYTES);
        cudaMallocManaged(&managed, BYTES);
        for (int *array : {device, other, pinned, managed})
            cudaMemset(array, 0, BYTES);
        cudaStreamCreate(&first);
        cudaStreamCreateWithFlags(&aside, cudaStreamNonBlocking);
        cudaEventCreate(&event);
        cudaDeviceSynchronize();
    }

    ~Bench() {
        cudaFree(device);
        cudaFree(other);
        cudaFreeHost(pinned);
        cudaFree(managed);
    }

    /** Starts to copy @p count elements from @p start on to pinned memory. */
    void fetch(cudaStream_t stream, int start = 0, int count = N) {
        cudaMemcpyAsync(pinned + start, device + start, count * sizeof(int), cudaMemcpyDeviceToHost,
                        stream);
    }

    /** The last element of a device array, fetched in the default stream. */
    static int last(const int *array) {
        int value = -1;
        cudaMemcpy(&value, array + N - 1, sizeof value, cudaMemcpyDeviceToHost);
        return value;
    }
};

/** The sum of @p count elements, each read by the host. */
static inline long total(const volatile int *data, int count = N) {
    long sum = 0;
    for (int i = 0; i < count; i++)
        sum += data[i];
    return sum;
}

#endif
