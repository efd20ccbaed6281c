// The header-only libraries: CUB, Thrust and cuRAND's device generators.
#include "show.cuh"

#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <curand_kernel.h>
#include <thrust/device_vector.h>
#include <thrust/remove.h>
#include <thrust/tabulate.h>

__device__ Word block_reduce_and_scan(int id) {
    using Reduce = cub::BlockReduce<int, THREADS>;
    using Scan = cub::BlockScan<int, THREADS>;
    __shared__ union {
        Reduce::TempStorage reduce;
        Scan::TempStorage scan;
    } storage;
    const int sum = Reduce(storage.reduce).Sum(id, 100);
    __syncthreads();
    int before;
    Scan(storage.scan).ExclusiveSum(id, before);
    return mix(threadIdx.x == 0 ? sum : 0, before);
}

__device__ Word block_sort(int id) {
    using Sort = cub::BlockRadixSort<unsigned short, THREADS, 2>;
    __shared__ Sort::TempStorage storage;
    unsigned short keys[2] = {(unsigned short)noise(id), (unsigned short)noise(id + COUNT)};
    Sort(storage).Sort(keys);
    return mix(keys[0], keys[1]);
}

// A normal deviate goes through approximate instructions, so only its first digits are shown.
template <class State> __device__ Word random_numbers(int id) {
    State state;
    curand_init(1234, id % 8, id % 3, &state);
    const unsigned whole = curand(&state);
    const float uniform = curand_uniform(&state);
    return mix(whole, int(uniform * 1000), int(curand_normal(&state) * 10));
}

struct Scramble {
    __host__ __device__ int operator()(int index) const {
        return noise(index) % 1000;
    }
};

struct IsOdd {
    __host__ __device__ bool operator()(int value) const {
        return value % 2;
    }
};

int main() {
    SHOW(block_reduce_and_scan);
    SHOW(block_sort);
    SHOW(random_numbers<curandState>);
    SHOW(random_numbers<curandStatePhilox4_32_10_t>);

    thrust::device_vector<int> values(20000);
    thrust::tabulate(values.begin(), values.end(), Scramble());
    const auto end = thrust::remove_if(values.begin(), values.end(), IsOdd());
    show("remove_if", thrust::raw_pointer_cast(values.data()), end - values.begin());
}
