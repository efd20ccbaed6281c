/* Adds up how far a cyclist climbed on each ride, from the altimeter's log in centimetres. */
#include "clinic.h"

#include <cmath>
#include <cstdio>
#include <vector>

constexpr int THREADS = 128;
constexpr int SAMPLES_PER_BLOCK = 2048;

/* Going downhill does not take a climb away. */
__host__ __device__ int rise_at(const int *altitude, int i) {
    return i > 0 && altitude[i] > altitude[i - 1] ? altitude[i] - altitude[i - 1] : 0;
}

/* Every thread of the block calls this, and gets the sum of all their values. */
__device__ int block_sum(int value) {
    __shared__ int sums[THREADS];
    sums[threadIdx.x] = value;
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half)
            sums[threadIdx.x] += sums[threadIdx.x + half];
        __syncthreads();
    }
    const int sum = sums[0];
    __syncthreads();
    return sum;
}

/* How many blocks of the current launch have written their stretch. */
__device__ unsigned tickets = 0;

/* Each block adds up one stretch of the ride. Whichever finishes last adds up the stretches. */
__global__ void total_climb(const int *altitude, int samples, int *stretches, int *climb) {
    const int begin = blockIdx.x * SAMPLES_PER_BLOCK;
    const int end = min(begin + SAMPLES_PER_BLOCK, samples);
    int rise = 0;
    for (int i = begin + threadIdx.x; i < end; i += THREADS)
        rise += rise_at(altitude, i);
    rise = block_sum(rise);

    __shared__ bool finished_last;
    if (threadIdx.x == 0) {
        stretches[blockIdx.x] = rise;
        __threadfence(); /* whoever sees this block's ticket must see its stretch too */
        /* The last ticket wraps the counter round to 0, ready for the next ride. */
        finished_last = atomicInc(&tickets, gridDim.x - 1) == gridDim.x - 1;
        __threadfence(); /* and no stretch may be read before the ticket is drawn */
    }
    __syncthreads();

    if (finished_last) {
        int total = 0;
        for (int stretch = threadIdx.x; stretch < gridDim.x; stretch += THREADS)
            total += stretches[stretch];
        total = block_sum(total);
        if (threadIdx.x == 0)
            *climb = total;
    }
}

/* `altitudes` holds the rides one after another, each `samples` long, and `climbs` gets one total
 * for each. Both arrays are in host memory. */
void climb_per_ride(const int *altitudes, int *climbs, int rides, int samples) {
    const int blocks = (samples + SAMPLES_PER_BLOCK - 1) / SAMPLES_PER_BLOCK;
    const size_t log_bytes = sizeof(int) * rides * samples;
    int *d_altitudes, *d_stretches, *d_climbs;
    CUDA_CHECK(cudaMalloc(&d_altitudes, log_bytes));
    CUDA_CHECK(cudaMalloc(&d_stretches, blocks * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_climbs, rides * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(d_altitudes, altitudes, log_bytes, cudaMemcpyHostToDevice));

    for (int ride = 0; ride < rides; ride++) {
        const int *d_ride = d_altitudes + ride * samples;
        total_climb<<<blocks, THREADS>>>(d_ride, samples, d_stretches, d_climbs + ride);
    }
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(climbs, d_climbs, rides * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_altitudes));
    CUDA_CHECK(cudaFree(d_stretches));
    CUDA_CHECK(cudaFree(d_climbs));
}

int main() {
    const int rides = 3, samples = 14400; /* four hours, at one sample a second */
    std::vector<int> altitudes(rides * samples), climbs(rides);
    for (int ride = 0; ride < rides; ride++)
        for (int i = 0; i < samples; i++)
            altitudes[ride * samples + i] = 40000 + 5000 * (ride + 1) * std::sin(i / 400.0);
    climb_per_ride(altitudes.data(), climbs.data(), rides, samples);

    int wrong = 0;
    for (int ride = 0; ride < rides; ride++) {
        int expected = 0;
        for (int i = 0; i < samples; i++)
            expected += rise_at(&altitudes[ride * samples], i);
        printf("ride %d: climbed %7.2f m, on the CPU %7.2f m\n", ride, climbs[ride] / 100.0,
               expected / 100.0);
        wrong += climbs[ride] != expected;
    }
    printf("%d of %d rides are wrong\n", wrong, rides);
    return wrong != 0;
}
