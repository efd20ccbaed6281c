// The device code and variables that main.cu declares.
#include "../show.cuh"

__constant__ int c_coefficients[3];
__device__ int g_calls;

static __device__ int offset = 7;
static __device__ __noinline__ int adjust(int x) {
    return x - offset;
}

__device__ int polynomial(int x) {
    atomicAdd(&g_calls, 1);
    return adjust((c_coefficients[2] * x + c_coefficients[1]) * x + c_coefficients[0]);
}

__global__ void scale(int *values) {
    values[threadIdx.x] = polynomial(threadIdx.x) * (noise(threadIdx.x) % 5);
}
