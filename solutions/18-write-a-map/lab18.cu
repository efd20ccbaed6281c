/* Darkens a photograph towards its corners, as an old lens does. */
#include "clinic.h"

__global__ void shade(const float *in, float *out, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    const float u = (2.0f * x + 1) / width - 1, v = (2.0f * y + 1) / height - 1;
    out[y * width + x] = in[y * width + x] * (1 - (u * u + v * v) / 2);
}

/* Both arrays are in host memory, row after row. The pixel in column x of row y is multiplied by
 * 1 - (u * u + v * v) / 2, where u = (2 * x + 1) / width - 1 and v = (2 * y + 1) / height - 1. */
void vignette(const float *photo, float *shaded, int width, int height) {
    const size_t bytes = sizeof(float) * width * height;
    float *d_in, *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMemcpy(d_in, photo, bytes, cudaMemcpyHostToDevice));
    const dim3 block(32, 8);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    shade<<<grid, block>>>(d_in, d_out, width, height);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(shaded, d_out, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
}

int main(void) {
    enum { WIDTH = 48, HEIGHT = 7 };
    static float white[WIDTH * HEIGHT], shaded[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        white[i] = 1;
    vignette(white, shaded, WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        putchar('|');
        for (int x = 0; x < WIDTH; x++) {
            const float level = shaded[y * WIDTH + x];
            putchar(level >= 0 && level <= 1 ? " .:-=+*#%@"[(int)(level * 9.9f)] : '?');
        }
        puts("|");
    }
    const float middle = shaded[HEIGHT / 2 * WIDTH + WIDTH / 2];
    printf("the middle of a white photo is %.2f, and should be 1.00\n", middle);
    return middle > 0.99f ? EXIT_SUCCESS : EXIT_FAILURE;
}
