/* Adds up every three neighbouring readings of a sensor. */
#include <stdio.h>

constexpr int BLOCK = 128;
constexpr int READINGS = 1000;

__global__ void add_neighbours(const int *in, int *out, int n) {
    __shared__ int tile[BLOCK + 2];
    const int first = blockIdx.x * BLOCK;
    for (int k = threadIdx.x; k < BLOCK + 2; k += BLOCK)
        tile[k] = first + k < n ? in[first + k] : 0;
    __syncthreads();
    const int t = threadIdx.x;
    if (first + t < n)
        out[first + t] = tile[t] + tile[t + 1] + tile[t + 2];
}

static int blocks_for(int n) {
    return (n + BLOCK - 1) / BLOCK;
}

void moving_sum(const int *readings, int *sums, int n) {
    int *d_in, *d_out;
    cudaMalloc(&d_in, n * sizeof(int));
    cudaMalloc(&d_out, n * sizeof(int));
    cudaMemcpy(d_in, readings, n * sizeof(int), cudaMemcpyHostToDevice);
    add_neighbours<<<blocks_for(n), BLOCK>>>(d_in, d_out, n);
    cudaMemcpy(sums, d_out, n * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d_in);
    cudaFree(d_out);
}

int main(void) {
    static int readings[READINGS], sums[READINGS];
    for (int i = 0; i < READINGS; i++)
        readings[i] = 5;
    moving_sum(readings, sums, READINGS);
    int low = 0;
    for (int i = 0; i + 2 < READINGS; i++)
        low += sums[i] != 15;
    printf(low ? "a steady signal gave %d wrong sums\n" : "ok\n", low);
    return low != 0;
}
