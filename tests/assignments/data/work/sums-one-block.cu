__global__ void sum_block(int *values, int n) {
    for (int distance = 1; distance < n; distance *= 2) {
        const int earlier = threadIdx.x >= distance ? values[threadIdx.x - distance] : 0;
        __syncthreads();
        values[threadIdx.x] += earlier;
        __syncthreads();
    }
}

void running_sums(int *values, int n) {
    int *d_values;
    cudaMalloc(&d_values, n * sizeof(int));
    cudaMemcpy(d_values, values, n * sizeof(int), cudaMemcpyHostToDevice);
    sum_block<<<1, n>>>(d_values, n);
    cudaMemcpy(values, d_values, n * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d_values);
}
