/* Finds level ground to land on, from a map of heights. */
#include "clinic.h"

constexpr int RADIUS = 2;
constexpr int TILE = 16;
constexpr int SPAN = TILE + 2 * RADIUS;

/* Cells beyond the map repeat the nearest one inside, which changes no highest or lowest value. */
__global__ void find_relief(const int *in, int *out, int width, int height) {
    __shared__ int tile[SPAN][SPAN];
    const int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    for (int k = threadIdx.y * TILE + threadIdx.x; k < SPAN * SPAN; k += TILE * TILE) {
        const int column = min(max(left - RADIUS + k % SPAN, 0), width - 1);
        const int row = min(max(top - RADIUS + k / SPAN, 0), height - 1);
        tile[k / SPAN][k % SPAN] = in[row * width + column];
    }
    __syncthreads();
    const int x = left + threadIdx.x, y = top + threadIdx.y;
    if (x >= width || y >= height)
        return;
    int low = tile[threadIdx.y][threadIdx.x], high = low;
    for (int down = 0; down <= 2 * RADIUS; down++)
        for (int across = 0; across <= 2 * RADIUS; across++) {
            const int ground = tile[threadIdx.y + down][threadIdx.x + across];
            low = min(low, ground);
            high = max(high, ground);
        }
    out[y * width + x] = high - low;
}

/* Both arrays are in host memory, row after row. A cell's relief is the highest minus the lowest
 * ground among the cells of the map that are at most 2 columns and at most 2 rows from it. */
void local_relief(const int *ground, int *relief, int width, int height) {
    const size_t bytes = sizeof(int) * width * height;
    int *d_in, *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMemcpy(d_in, ground, bytes, cudaMemcpyHostToDevice));
    const dim3 grid((width + TILE - 1) / TILE, (height + TILE - 1) / TILE);
    find_relief<<<grid, dim3(TILE, TILE)>>>(d_in, d_out, width, height);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(relief, d_out, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
}

/* A plain at 100 meters, with a mast of 7 and a pit of 2. */
int main(void) {
    enum { WIDTH = 40, HEIGHT = 7 };
    static int ground[HEIGHT][WIDTH], relief[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            ground[y][x] = 100;
    ground[3][15] += 7;
    ground[0][18] -= 2;
    local_relief(ground[0], relief[0], WIDTH, HEIGHT);
    int rough = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const int meters = relief[y][x];
            putchar(meters == 0 ? '.' : meters > 0 && meters <= 9 ? '0' + meters : '?');
            rough += meters != 0;
        }
        putchar('\n');
    }
    printf("%d cells are too rough to land on, and 36 should be\n", rough);
    return rough == 36 ? EXIT_SUCCESS : EXIT_FAILURE;
}
