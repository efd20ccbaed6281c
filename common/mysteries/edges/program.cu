/* Finds the edges in a photograph: gray levels, smoothing, gradients, and then a threshold that
 * adapts to the picture. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int TILE = 16;
constexpr int BLOCK = 128;
constexpr int RADIUS = 2;
constexpr int SPAN = TILE + 2 * RADIUS;
constexpr int LEVELS = 256;
constexpr int COUNTING_BLOCKS = 4;
constexpr int DEMO_WIDTH = 70;
constexpr int DEMO_HEIGHT = 45;

__constant__ int taps[2 * RADIUS + 1] = {1, 4, 6, 4, 1};

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        printf("CUDA error: %s\n", cudaGetErrorString(status));
        exit(EXIT_FAILURE);
    }
}

static int blocks_for(int count, int per_block) {
    return (count + per_block - 1) / per_block;
}

/* The index from 0 to `size` - 1 that is nearest to `i`. */
__device__ int nearest(int i, int size) {
    return min(max(i, 0), size - 1);
}

__global__ void to_gray(const unsigned char *rgb, int *gray, int pixels) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pixels)
        return;
    const unsigned char *color = rgb + 3 * i;
    gray[i] = (77 * color[0] + 150 * color[1] + 29 * color[2] + 128) / 256;
}

/* A block smooths one square of the picture, from a copy in shared memory. */
__global__ void smooth(const int *in, int *out, int width, int height) {
    __shared__ int patch[SPAN][SPAN];
    const int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    for (int k = threadIdx.y * TILE + threadIdx.x; k < SPAN * SPAN; k += TILE * TILE) {
        const int column = nearest(left + k % SPAN - RADIUS, width);
        const int row = nearest(top + k / SPAN - RADIUS, height);
        patch[k / SPAN][k % SPAN] = in[row * width + column];
    }
    __syncthreads();
    int sum = 0;
    for (int j = 0; j <= 2 * RADIUS; j++)
        for (int i = 0; i <= 2 * RADIUS; i++)
            sum += taps[j] * taps[i] * patch[threadIdx.y + j][threadIdx.x + i];
    const int x = left + threadIdx.x, y = top + threadIdx.y;
    if (x < width && y < height)
        out[y * width + x] = (sum + 128) / 256;
}

/* The Sobel operator. */
__global__ void gradients(const int *in, int *out, int width, int height) {
    const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    if (x >= width || y >= height)
        return;
    const int *above = in + nearest(y - 1, height) * width;
    const int *here = in + y * width;
    const int *below = in + nearest(y + 1, height) * width;
    const int west = nearest(x - 1, width), east = nearest(x + 1, width);
    int gx = above[east] + 2 * here[east] + below[east];
    gx -= above[west] + 2 * here[west] + below[west];
    int gy = below[west] + 2 * below[x] + below[east];
    gy -= above[west] + 2 * above[x] + above[east];
    const int steepness = (abs(gx) + abs(gy)) / 2;
    out[y * width + x] = min(steepness, LEVELS - 1);
}

/* Each block counts on its own, and then adds to the totals. */
__global__ void count_levels(const int *strength, int pixels, int *totals) {
    __shared__ int bins[LEVELS];
    for (int level = threadIdx.x; level < LEVELS; level += blockDim.x)
        bins[level] = 0;
    __syncthreads();
    const int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < pixels; i += stride)
        atomicAdd(&bins[strength[i]], 1);
    __syncthreads();
    for (int bin = threadIdx.x; bin < LEVELS; bin += blockDim.x)
        atomicAdd(&totals[bin], bins[bin]);
}

__global__ void mark(const int *strength, unsigned char *edges, int pixels, int threshold) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < pixels)
        edges[i] = strength[i] >= threshold;
}

/* Goes down from the strongest level for as long as no more than `allowed` pixels are taken. */
static int choose_threshold(const int *d_strength, int pixels, int allowed) {
    int totals[LEVELS], *d_totals;
    check(cudaMalloc(&d_totals, sizeof totals));
    check(cudaMemset(d_totals, 0, sizeof totals));
    count_levels<<<COUNTING_BLOCKS, BLOCK>>>(d_strength, pixels, d_totals);
    check(cudaMemcpy(totals, d_totals, sizeof totals, cudaMemcpyDeviceToHost));
    check(cudaFree(d_totals));
    int threshold = LEVELS, taken = 0;
    while (threshold > 1 && taken + totals[threshold - 1] <= allowed)
        taken += totals[--threshold];
    return threshold;
}

int find_edges(const unsigned char *rgb, int width, int height, int percent, int *strength,
               unsigned char *edges) {
    const int pixels = width * height;
    unsigned char *d_rgb, *d_edges;
    int *d_gray, *d_smooth, *d_strength;
    check(cudaMalloc(&d_rgb, 3 * pixels));
    check(cudaMalloc(&d_gray, pixels * sizeof(int)));
    check(cudaMalloc(&d_smooth, pixels * sizeof(int)));
    check(cudaMalloc(&d_strength, pixels * sizeof(int)));
    check(cudaMalloc(&d_edges, pixels));
    check(cudaMemcpy(d_rgb, rgb, 3 * pixels, cudaMemcpyHostToDevice));

    const dim3 square(TILE, TILE);
    const dim3 squares(blocks_for(width, TILE), blocks_for(height, TILE));
    to_gray<<<blocks_for(pixels, BLOCK), BLOCK>>>(d_rgb, d_gray, pixels);
    smooth<<<squares, square>>>(d_gray, d_smooth, width, height);
    gradients<<<squares, square>>>(d_smooth, d_strength, width, height);
    const int threshold = choose_threshold(d_strength, pixels, pixels * percent / 100);
    mark<<<blocks_for(pixels, BLOCK), BLOCK>>>(d_strength, d_edges, pixels, threshold);
    check(cudaGetLastError());

    check(cudaMemcpy(strength, d_strength, pixels * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(edges, d_edges, pixels, cudaMemcpyDeviceToHost));
    check(cudaFree(d_rgb));
    check(cudaFree(d_gray));
    check(cudaFree(d_smooth));
    check(cudaFree(d_strength));
    check(cudaFree(d_edges));
    return threshold;
}

static int confirm(const char *property, bool holds) {
    printf("%s: %s\n", property, holds ? "yes" : "NO");
    return !holds;
}

/* A number from 0 to `limit` - 1, the same on every machine. */
static int next_random(int limit) {
    static unsigned state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

/* The greatest strength in a picture whose left half is black. */
static int border_strength(int red, int green, int blue) {
    unsigned char rgb[3 * 12] = {0}, edges[12];
    int strength[12], greatest = 0;
    for (int x = 6; x < 12; x++)
        rgb[3 * x] = red, rgb[3 * x + 1] = green, rgb[3 * x + 2] = blue;
    find_edges(rgb, 12, 1, 50, strength, edges);
    for (int x = 0; x < 12; x++)
        greatest = max(greatest, strength[x]);
    return greatest;
}

int main(void) {
    constexpr int W = DEMO_WIDTH, H = DEMO_HEIGHT, PERCENT = 15;
    static unsigned char photo[H][W][3], mirrored[H][W][3], edges[H][W];
    static int strength[H][W], mirrored_strength[H][W];
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) {
            const bool on_disc = (x - 20) * (x - 20) + (y - 30) * (y - 30) < 250;
            memset(photo[y][x], on_disc * 150 + next_random(100), 3);
            memcpy(mirrored[y][W - 1 - x], photo[y][x], 3);
        }
    find_edges(mirrored[0][0], W, H, PERCENT, mirrored_strength[0], edges[0]);
    const int threshold = find_edges(photo[0][0], W, H, PERCENT, strength[0], edges[0]);
    int marked = 0, just_below = 0, unlike = 0;
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) {
            marked += edges[y][x];
            just_below += strength[y][x] == threshold - 1;
            unlike += strength[y][x] != mirrored_strength[y][W - 1 - x];
        }
    const int allowed = W * H * PERCENT / 100;
    printf("threshold %d marks %d pixels, of %d allowed\n", threshold, marked, allowed);
    int failed = confirm("a mirrored photo has mirrored strengths", unlike == 0);
    failed += confirm("no more pixels are marked than allowed", marked <= allowed);
    failed += confirm("a lower threshold would mark too many", marked + just_below > allowed);
    failed += confirm("red beside black has strength 96", border_strength(255, 0, 0) == 96);
    failed += confirm("white beside black has strength 255", border_strength(255, 255, 255) == 255);
    return failed != 0;
}
