/* Motion blur: smears every row of a grey-scale image sideways.
 *
 * One pass replaces each pixel by a weighted mean of itself and its two neighbours, and more
 * passes give a wider smear. At the ends of a row, a pixel stands in for its missing neighbour. */
#include "clinic.h"

#define MAX_WIDTH 256

/* One block blurs one row, with one thread for each pixel. The row stays in shared memory for
 * all the passes, so global memory is read once and written once. */
__global__ void blur_kernel(const float *image, float *blurred, int width, int passes) {
    __shared__ float row[MAX_WIDTH];
    const int x = threadIdx.x;
    const int pixel = blockIdx.x * width + x;

    if (x < width) {
        row[x] = image[pixel];
        for (int pass = 0; pass < passes; pass++) {
            const float left = row[max(x - 1, 0)];
            const float right = row[min(x + 1, width - 1)];
            row[x] = 0.25f * left + 0.5f * row[x] + 0.25f * right;
        }
        blurred[pixel] = row[x];
    }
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

/* Draws 64 pixels of a row, from dark (' ') to bright ('@'). */
static void draw(const char *label, const float *pixels) {
    printf("%-8s|", label);
    for (int x = 0; x < 64; x++)
        putchar(" .:-=+*#%@"[(int)(fminf(fmaxf(pixels[x], 0.0f), 1.0f) * 9.0f + 0.5f)]);
    printf("|\n");
}

/* Blurs a picture of upright stripes. Its rows are all alike, so they should stay alike. */
int main(void) {
    enum { WIDTH = 240, HEIGHT = 64, PASSES = 12 };
    static float image[HEIGHT][WIDTH], blurred[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            image[y][x] = x / 16 % 2;

    blur_rows(image[0], blurred[0], WIDTH, HEIGHT, PASSES);

    draw("before", image[0] + 16);
    for (int y = 0; y < 4; y++)
        draw(y == 0 ? "after" : "", blurred[y] + 16);

    /* Blurring moves light about; it neither makes nor loses any. */
    int spoilt_rows = 0;
    for (int y = 0; y < HEIGHT; y++) {
        float gained = 0;
        for (int x = 0; x < WIDTH; x++)
            gained += blurred[y][x] - image[y][x];
        spoilt_rows += !(fabsf(gained) < 0.001f);
    }
    printf("%d of %d rows changed their total brightness\n", spoilt_rows, HEIGHT);
    return spoilt_rows == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
