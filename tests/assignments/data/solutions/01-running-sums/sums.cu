__global__ void add_earlier(const int *from, int *to, int n, int distance) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        to[i] = from[i] + (i >= distance ? from[i - distance] : 0);
}

void running_sums(int *values, int n) {
    int *buffers[2], now = 0;
    for (int *&buffer : buffers)
        cudaMalloc(&buffer, n * sizeof(int));
    cudaMemcpy(buffers[0], values, n * sizeof(int), cudaMemcpyHostToDevice);
    for (int distance = 1; distance < n; distance *= 2, now = !now)
        add_earlier<<<(n + 255) / 256, 256>>>(buffers[now], buffers[!now], n, distance);
    cudaMemcpy(values, buffers[now], n * sizeof(int), cudaMemcpyDeviceToHost);
    for (int *buffer : buffers)
        cudaFree(buffer);
}
