/* Finds where a short DNA read fits best on a longer reference. Every base of the read is scored
 * against every base of the reference, and each diagonal of that matrix is one way to lay the read
 * along the reference. Bases are the numbers 0 to 3, for A, C, G and T. */
#include "clinic.h"

#include <algorithm>
#include <cstdio>
#include <vector>

constexpr int BASES = 4;
constexpr int THREADS = 128;

/* One thread per pair of bases. weights[x][y] is the score for reading x where y should be. */
__global__ void score_pairs(const unsigned char *read, const unsigned char *reference, int columns,
                            float **weights, float **scores) {
    const int row = blockIdx.y;
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column < columns)
        scores[row][column] = weights[read[row]][reference[column]];
}

/* One thread per starting place. Bases that hang over the reference's end score nothing. */
__global__ void sum_diagonals(float **scores, int rows, int columns, float *fits) {
    const int start = blockIdx.x * blockDim.x + threadIdx.x;
    if (start >= columns)
        return;
    float sum = 0.0f;
    for (int row = 0; row < rows && start + row < columns; row++)
        sum += scores[row][start + row];
    fits[start] = sum;
}

/* Returns a copy of `count` items in device memory. */
template <typename T> static T *upload(const T *items, size_t count) {
    T *d_items;
    CUDA_CHECK(cudaMalloc(&d_items, count * sizeof(T)));
    CUDA_CHECK(cudaMemcpy(d_items, items, count * sizeof(T), cudaMemcpyHostToDevice));
    return d_items;
}

/* Fills `scores` (rows x columns, row after row) and `fits` (one for each column). `weights` is
 * BASES x BASES, row after row. Every array is in host memory. */
void score_read(const unsigned char *read, int rows, const unsigned char *reference, int columns,
                const float *weights, float *scores, float *fits) {
    const size_t row_bytes = columns * sizeof(float);
    unsigned char *d_read = upload(read, rows);
    unsigned char *d_reference = upload(reference, columns);
    float *d_fits;
    CUDA_CHECK(cudaMalloc(&d_fits, row_bytes));

    /* Tables of rows let the kernels index both matrices in the usual way. */
    std::vector<float> weight_values(weights, weights + BASES * BASES);
    std::vector<float *> weight_rows(BASES), score_rows(rows);
    for (int base = 0; base < BASES; base++)
        weight_rows[base] = &weight_values[base * BASES];
    for (int row = 0; row < rows; row++)
        CUDA_CHECK(cudaMalloc(&score_rows[row], row_bytes));
    float **d_weights = upload(weight_rows.data(), BASES);
    float **d_scores = upload(score_rows.data(), rows);

    const int blocks = (columns + THREADS - 1) / THREADS;
    score_pairs<<<dim3(blocks, rows), THREADS>>>(d_read, d_reference, columns, d_weights, d_scores);
    sum_diagonals<<<blocks, THREADS>>>(d_scores, rows, columns, d_fits);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(fits, d_fits, row_bytes, cudaMemcpyDeviceToHost));
    for (int row = 0; row < rows; row++) {
        float *host_row = scores + row * columns;
        CUDA_CHECK(cudaMemcpy(host_row, score_rows[row], row_bytes, cudaMemcpyDeviceToHost));
        CUDA_CHECK(cudaFree(score_rows[row]));
    }
    CUDA_CHECK(cudaFree(d_scores));
    CUDA_CHECK(cudaFree(d_weights));
    CUDA_CHECK(cudaFree(d_fits));
    CUDA_CHECK(cudaFree(d_reference));
    CUDA_CHECK(cudaFree(d_read));
}

int main() {
    /* A match earns 5. Mistaking A for G, or C for T, is common and costs less than the rest. */
    const float weights[BASES * BASES] = {5,  -3, -1, -3, -3, 5,  -3, -1,
                                          -1, -3, 5,  -3, -3, -1, -3, 5};
    const int rows = 40, columns = 1000, cut_from = 613;
    std::vector<unsigned char> reference(columns);
    unsigned state = 1;
    for (unsigned char &base : reference)
        base = (state = state * 1664525u + 1013904223u) >> 30;
    std::vector<unsigned char> read(&reference[cut_from], &reference[cut_from + rows]);
    read[7] ^= 2; /* one base was misread */

    printf("looking for a read of %d bases, cut from place %d of %d\n", rows, cut_from, columns);
    fflush(stdout);
    std::vector<float> scores(rows * columns), fits(columns);
    score_read(read.data(), rows, reference.data(), columns, weights, scores.data(), fits.data());

    const int best = std::max_element(fits.begin(), fits.end()) - fits.begin();
    printf("it fits best at place %d, with a score of %.0f\n", best, fits[best]);
    return best != cut_from;
}
