/** @file device.h
 *  A device array that frees itself. */
#ifndef TESTS_DEVICE_H
#define TESTS_DEVICE_H

#include "../../sim-runtime/programs/scenario.h"

/** Says that an array is to be left as cudaMalloc gives it. */
enum Unwritten { UNWRITTEN };

/** @p count elements of device memory. */
template <typename T> struct Device {
    T *data;   /**< The first. */
    int count; /**< How many. */

    /** Leaves them unwritten. */
    Device(int count, Unwritten) : count(count) {
        cudaMalloc(&data, count * sizeof(T));
    }

    /** Zeroes them. */
    explicit Device(int count) : Device(count, UNWRITTEN) {
        cudaMemset(data, 0, count * sizeof(T));
    }

    ~Device() {
        cudaFree(data);
    }

    /** Copies them all to the host, and returns one. */
    T fetch(int index) const {
        T *all = (T *)malloc(count * sizeof(T));
        cudaMemcpy(all, data, count * sizeof(T), cudaMemcpyDeviceToHost);
        T wanted = all[index];
        free(all);
        return wanted;
    }
};

/** Defines a scenario that launches the kernel whose body follows, on `int out[2048]`. */
#define KERNEL(name, blocks, threads) \
    __global__ void name##_kernel(int *out, int n); \
    SCENARIO(name) { \
        Device<int> out(2048); \
        name##_kernel<<<blocks, threads>>>(out.data, 2048); \
        printf("%d\n", out.fetch(0)); \
    } \
    __global__ void name##_kernel(int *out, int n)

#endif
