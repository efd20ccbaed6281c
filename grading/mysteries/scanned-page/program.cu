/* Turns an unevenly lit scan into black and white, by comparing each pixel with its surroundings.
 * A table of sums makes the mean of any rectangle cost four reads. */
#include <stdio.h>
#include <stdlib.h>

constexpr int BLOCK = 64;
constexpr int TILE = 16;
constexpr int DEMO_WIDTH = 150;

/* Entry (x, y) is the sum of the pixels left of column x and above row y. */
struct Table {
    int *sums;
    int columns, rows;
};

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        printf("CUDA error: %s\n", cudaGetErrorString(status));
        exit(EXIT_FAILURE);
    }
}

static int blocks_for(int count, int per_block) {
    return (count + per_block - 1) / per_block;
}

/* One block for each row of the page. It goes along the row a piece at a time. */
__global__ void sum_rows(const unsigned char *page, int width, Table table) {
    __shared__ int piece[2][BLOCK];
    const int t = threadIdx.x;
    const unsigned char *in = page + blockIdx.x * width;
    int *out = table.sums + (blockIdx.x + 1) * table.columns + 1;
    int carry = 0;
    for (int first = 0; first < width; first += BLOCK) {
        int side = 0;
        piece[side][t] = first + t < width ? in[first + t] : 0;
        __syncthreads();
        for (int reach = 1; reach < BLOCK; reach *= 2) {
            piece[1 - side][t] = piece[side][t] + (t >= reach ? piece[side][t - reach] : 0);
            side = 1 - side;
            __syncthreads();
        }
        if (first + t < width)
            out[first + t] = carry + piece[side][t];
        carry += piece[side][BLOCK - 1];
        __syncthreads();
    }
}

/* One thread for each column of the table. */
__global__ void sum_columns(Table table) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= table.columns)
        return;
    int running = 0;
    for (int y = 0; y < table.rows; y++) {
        running += table.sums[y * table.columns + x];
        table.sums[y * table.columns + x] = running;
    }
}

__device__ int rectangle_sum(Table table, int left, int top, int right, int bottom) {
    const int *upper = table.sums + top * table.columns;
    const int *lower = table.sums + bottom * table.columns;
    return lower[right] - lower[left] - upper[right] + upper[left];
}

__global__ void find_ink(const unsigned char *page, unsigned char *marks, int width, int height,
                         Table table, int reach, int darker) {
    const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    if (x >= width || y >= height)
        return;
    const int left = max(x - reach, 0), right = min(x + reach + 1, width);
    const int top = max(y - reach, 0), bottom = min(y + reach + 1, height);
    const int area = (right - left) * (bottom - top);
    const int mean = rectangle_sum(table, left, top, right, bottom) / area;
    marks[y * width + x] = 100 * page[y * width + x] < mean * (100 - darker);
}

/* One block for each row of the page. */
__global__ void count_ink(const unsigned char *marks, int width, int *counts) {
    __shared__ int in_row;
    if (threadIdx.x == 0)
        in_row = 0;
    __syncthreads();
    int own = 0;
    for (int x = threadIdx.x; x < width; x += BLOCK)
        own += marks[blockIdx.x * width + x];
    atomicAdd(&in_row, own);
    __syncthreads();
    if (threadIdx.x == 0)
        counts[blockIdx.x] = in_row;
}

static Table build_table(const unsigned char *d_page, int width, int height) {
    Table table = {NULL, width + 1, height + 1};
    const size_t bytes = table.columns * table.rows * sizeof(int);
    check(cudaMalloc(&table.sums, bytes));
    check(cudaMemset(table.sums, 0, bytes));
    sum_rows<<<height, BLOCK>>>(d_page, width, table);
    sum_columns<<<blocks_for(table.columns, BLOCK), BLOCK>>>(table);
    return table;
}

void clean_page(const unsigned char *scan, int width, int height, int radius, int percent,
                unsigned char *ink, int *row_ink) {
    unsigned char *d_page, *d_marks;
    int *d_counts;
    check(cudaMalloc(&d_page, width * height));
    check(cudaMalloc(&d_marks, width * height));
    check(cudaMalloc(&d_counts, height * sizeof(int)));
    check(cudaMemcpy(d_page, scan, width * height, cudaMemcpyHostToDevice));

    const Table table = build_table(d_page, width, height);
    const dim3 square(TILE, TILE), squares(blocks_for(width, TILE), blocks_for(height, TILE));
    find_ink<<<squares, square>>>(d_page, d_marks, width, height, table, radius, percent);
    count_ink<<<height, BLOCK>>>(d_marks, width, d_counts);
    check(cudaGetLastError());

    check(cudaMemcpy(ink, d_marks, width * height, cudaMemcpyDeviceToHost));
    check(cudaMemcpy(row_ink, d_counts, height * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaFree(d_page));
    check(cudaFree(d_marks));
    check(cudaFree(d_counts));
    check(cudaFree(table.sums));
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

int main(void) {
    constexpr int H = 20, WIDEST = 300;
    static unsigned char scan[H * WIDEST], turned[H * WIDEST], ink[H * WIDEST], again[H * WIDEST];
    int row_ink[H], unlike = 0, miscounted = 0, missed = 0;
    const int widths[] = {DEMO_WIDTH, 128};
    for (const int width : widths) {
        const int pixels = width * H;
        for (int i = 0; i < pixels; i++)
            turned[pixels - 1 - i] = scan[i] = 40 + i % width / 2 + next_random(100);
        clean_page(turned, width, H, 3, 10, again, row_ink);
        clean_page(scan, width, H, 3, 10, ink, row_ink);
        for (int i = 0; i < pixels; i++) {
            unlike += ink[i] != again[pixels - 1 - i];
            row_ink[i / width] -= ink[i];
        }
        for (int y = 0; y < H; y++)
            miscounted += row_ink[y] != 0;
    }
    /* White paper with one dot in a corner, and one in the middle. */
    for (int i = 0; i < 9 * 9; i++)
        scan[i] = i == 0 || i == 40 ? 150 : 200;
    clean_page(scan, 9, 9, 2, 10, ink, row_ink);
    for (int i = 0; i < 9 * 9; i++)
        missed += ink[i] != (scan[i] == 150);
    printf("pages of %d and %d by %d pixels were cleaned\n", widths[0], widths[1], H);
    int failed = confirm("a page that is upside down gives the same ink", unlike == 0);
    failed += confirm("the rows' counts match the ink", miscounted == 0);
    failed += confirm("two dots on white paper are found", missed == 0);
    return failed != 0;
}
