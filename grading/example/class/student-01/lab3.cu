/* Diagnosis: thread x read row[x + 1] while thread x + 1 wrote it. A pass has a reading phase
 * and a writing phase, and each needs a barrier after it. */
#include "clinic.h"

#define MAX_WIDTH 256

/* One block blurs one row, with one thread for each pixel. The row stays in shared memory for
 * all the passes, so global memory is read once and written once. */
__global__ void blur_kernel(const float *image, float *blurred, int width, int passes) {
    __shared__ float row[MAX_WIDTH];
    const int x = threadIdx.x;
    const int pixel = blockIdx.x * width + x;
    const bool inside = x < width;
    const int left = max(x - 1, 0), right = min(x + 1, width - 1);

    /* Threads beyond the row's end touch no memory, but they reach every barrier. */
    if (inside)
        row[x] = image[pixel];
    __syncthreads();

    for (int pass = 0; pass < passes; pass++) {
        float mean = 0;
        if (inside)
            mean = 0.25f * row[left] + 0.5f * row[x] + 0.25f * row[right];
        __syncthreads(); /* everyone has read the old row */
        if (inside)
            row[x] = mean;
        __syncthreads(); /* everyone has written the new row */
    }
    if (inside)
        blurred[pixel] = row[x];
}

/* Blurs `height` rows of `width` pixels, 1 <= width <= MAX_WIDTH, with one pass or more.
 * Both arrays are in host memory. */
void blur_rows(const float *image, float *blurred, int width, int height, int passes) {
    const size_t bytes = sizeof(float) * width * height;
    float *d_image, *d_blurred;
    CUDA_CHECK(cudaMalloc(&d_image, bytes));
    CUDA_CHECK(cudaMalloc(&d_blurred, bytes));
    CUDA_CHECK(cudaMemcpy(d_image, image, bytes, cudaMemcpyHostToDevice));

    blur_kernel<<<height, MAX_WIDTH>>>(d_image, d_blurred, width, passes);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(blurred, d_blurred, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_image));
    CUDA_CHECK(cudaFree(d_blurred));
}
