/** @file show.cuh
 *  Lets a test program print one short line for each thing that it tries. The lines must equal
 *  those of a real GPU, so nothing shown may depend on the order in which threads run. */
#ifndef TESTS_PROGRAMS_SHOW_CUH
#define TESTS_PROGRAMS_SHOW_CUH

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

typedef unsigned long long Word; /**< What a thread gives back. */

/** The launch that SHOW makes. */
constexpr int BLOCKS = 3, THREADS = 128, COUNT = BLOCKS * THREADS;

/** Ends the program if a call failed. */
inline void must(cudaError_t error) {
    if (error != cudaSuccess) {
        printf("failed: %s\n", cudaGetErrorName(error));
        exit(1);
    }
}

/** A scrambled word that depends only on @p seed. */
__host__ __device__ inline Word noise(Word seed) {
    seed = (seed + 1) * 0x9E3779B97F4A7C15ull;
    return seed ^ seed >> 29;
}

/** The bits of a value of at most eight bytes. */
template <class T> __host__ __device__ Word bits(T value) {
    Word word = 0;
    memcpy(&word, &value, sizeof value);
    return word;
}

/** One word that depends on the bits and the order of all the values. */
template <class... T> __host__ __device__ Word mix(T... values) {
    const Word words[] = {bits(values)...};
    Word digest = 0;
    for (Word word : words)
        digest = noise(digest ^ word);
    return digest;
}

/** Prints a digest of @p count values in device memory. */
template <class T> void show(const char *name, const T *d_values, size_t count) {
    std::vector<T> values(count);
    must(cudaMemcpy(values.data(), d_values, count * sizeof(T), cudaMemcpyDeviceToHost));
    Word digest = 0;
    for (const T &value : values)
        digest = mix(digest, value);
    printf("%-28s %016llx\n", name, digest);
}

/** An array in device memory that starts as zeros. */
template <class T> struct DeviceArray {
    T *data;      /**< On the device. */
    size_t count; /**< Of elements. */
    /** Allocates @p count elements. */
    explicit DeviceArray(size_t count) : count(count) {
        must(cudaMalloc(&data, count * sizeof(T)));
        must(cudaMemset(data, 0, count * sizeof(T)));
    }
    DeviceArray(const DeviceArray &) = delete;
    ~DeviceArray() {
        cudaFree(data);
    }
    /** Prints a digest of the elements. */
    void show(const char *name) const {
        ::show(name, data, count);
    }
};

/** Keeps what @p function gives in each thread. */
template <Word (*function)(int)> __global__ void each_thread(Word *out) {
    const int id = blockIdx.x * blockDim.x + threadIdx.x;
    out[id] = function(id);
}

/** Serves SHOW. */
template <Word (*function)(int)> void show_each_thread(const char *name) {
    DeviceArray<Word> out(COUNT);
    each_thread<function><<<BLOCKS, THREADS>>>(out.data);
    must(cudaGetLastError());
    out.show(name);
}

/** Runs a device function `Word function(int id)` in COUNT threads, and shows what they give. */
#define SHOW(function) show_each_thread<function>(#function)

#endif
