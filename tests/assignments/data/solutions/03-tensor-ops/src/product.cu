#include <cublas_v2.h>

extern "C" void product(const float *weights, const float *x, float *y, int rows, int columns) {
    const float one = 1, zero = 0;
    float *d_weights, *d_x, *d_y;
    cudaMalloc(&d_weights, rows * columns * sizeof(float));
    cudaMalloc(&d_x, columns * sizeof(float));
    cudaMalloc(&d_y, rows * sizeof(float));
    cudaMemcpy(d_weights, weights, rows * columns * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(d_x, x, columns * sizeof(float), cudaMemcpyHostToDevice);
    cublasHandle_t handle;
    cublasCreate(&handle);
    cublasSgemv(handle, CUBLAS_OP_T, columns, rows, &one, d_weights, columns, d_x, 1, &zero, d_y, 1);
    cudaMemcpy(y, d_y, rows * sizeof(float), cudaMemcpyDeviceToHost);
    cublasDestroy(handle);
    cudaFree(d_weights);
    cudaFree(d_x);
    cudaFree(d_y);
}
