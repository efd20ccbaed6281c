// One fault for each picture, the first with a million threads. <script>alert("source")</script>
__global__ void fill(float *samples) {
    samples[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

__global__ void overrun(float *small) {
    small[128 + threadIdx.x] = 0;
}

__global__ void rotate(float *out) {
    __shared__ float a_rather_long_name_for_a_tile_of_values[64];
    a_rather_long_name_for_a_tile_of_values[threadIdx.x] = 0;
    __syncthreads();
    a_rather_long_name_for_a_tile_of_values[(threadIdx.x + 32) % 64] = threadIdx.x;
    out[threadIdx.x] = a_rather_long_name_for_a_tile_of_values[threadIdx.x];
}

__global__ void remember(float *out, bool is_first) {
    __shared__ float kept[32];
    if (is_first)
        kept[threadIdx.x] = 1;
    else
        out[threadIdx.x] = 2 * kept[threadIdx.x];
}

__global__ void columns(float *samples) {
    __shared__ float square[32][32];
    square[threadIdx.x][0] = samples[threadIdx.x * 64];
}

__global__ void follow(float **rows) {
    rows[1][threadIdx.x] = 0;
}

__global__ void halve(float *input) {
    input[threadIdx.x] /= 2;
}

__global__ void split() {
    if (threadIdx.x >= 70)
        return;
    if (threadIdx.x < 40)
        __syncthreads();
    else
        __syncthreads();
}

int main() {
    const int count = 3 << 20;
    static float host[count];
    float *small, *samples, **table, *rows[3] = {host, host + 32, host + 64};
    cudaMalloc(&small, 100 * sizeof(float));
    cudaMalloc(&samples, sizeof host);
    cudaMalloc(&table, sizeof rows);
    fill<<<4096, 256>>>(samples);
    cudaMemcpy(host, samples, sizeof host, cudaMemcpyDeviceToHost);
    float *input;
    cudaMalloc(&input, 4096 * sizeof(float));
    cudaMemcpy(input, host, 4096 * sizeof(float), cudaMemcpyHostToDevice);
    halve<<<1, 64>>>(input);
    cudaFree(input);
    cudaMalloc(&input, 64 * sizeof(float));
    fill<<<1, 64>>>(input);
    cudaMemcpy(host, input, 64, cudaMemcpyDeviceToHost);
    cudaFree(input);
    overrun<<<1, 32>>>(small);
    split<<<1, 80>>>();
    rotate<<<1, 64>>>(samples);
    remember<<<1, 32>>>(samples, true);
    columns<<<1, 32>>>(samples);
    remember<<<1, 32>>>(samples, false);
    cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
    follow<<<1, 32>>>(table);
}
