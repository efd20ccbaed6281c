#include "place.cuh"

__global__ void keep(const int *values, int *kept, int *count, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && values[i] > 0)
        kept[next_place(count)] = values[i];
}

int keep_positive(int *values, int n) {
    int *memory, count;
    cudaMalloc(&memory, (2 * n + 1) * sizeof(int));
    cudaMemcpy(memory, values, n * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(memory + 2 * n, 0, sizeof(int));
    keep<<<(n + 127) / 128, 128>>>(memory, memory + n, memory + 2 * n, n);
    cudaMemcpy(&count, memory + 2 * n, sizeof(int), cudaMemcpyDeviceToHost);
    cudaMemcpy(values, memory + n, count * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(memory);
    return count;
}
