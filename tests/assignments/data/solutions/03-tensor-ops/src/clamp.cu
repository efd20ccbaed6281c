__global__ void clamp(float *values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] = fmaxf(values[i], 0);
}

extern "C" void clamp_negative(float *values, int n) {
    float *d_values;
    cudaMalloc(&d_values, n * sizeof(float));
    cudaMemcpy(d_values, values, n * sizeof(float), cudaMemcpyHostToDevice);
    clamp<<<(n + 3) / 4, 4>>>(d_values, n);
    cudaMemcpy(values, d_values, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(d_values);
}
