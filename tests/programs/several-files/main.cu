// Device code that calls into another file, and host code that calls C.
#include "../show.cuh"

extern "C" int triangular(int n);
extern __constant__ int c_coefficients[3];
extern __device__ int g_calls;
__device__ int polynomial(int x);
__global__ void scale(int *values);

// polynomial.cu has a function and a variable of the same names.
static __device__ int offset = 1000;
static __device__ __noinline__ int adjust(int x) {
    return x + offset;
}

__device__ Word across_files(int id) {
    return mix(adjust(polynomial(id)), c_coefficients[id % 3], noise(id));
}

int main() {
    const int coefficients[3] = {triangular(2), triangular(3), triangular(4)};
    must(cudaMemcpyToSymbol(c_coefficients, coefficients, sizeof coefficients));
    SHOW(across_files);
    DeviceArray<int> values(32);
    scale<<<1, 32>>>(values.data);
    values.show("scale");
    int calls;
    must(cudaMemcpyFromSymbol(&calls, g_calls, sizeof calls));
    printf("%d calls\n", calls);
}
