/* Finds the stretches of two DNA sequences that match best, by the Smith-Waterman method. */
#include "clinic.h"
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>

constexpr int MATCH = 5, MISMATCH = -3, GAP = -4;
constexpr int THREADS = 128;

typedef int Score;

__host__ __device__ int pair_score(char x, char y) {
    return x == y ? MATCH : MISMATCH;
}

/* The table has m + 1 rows of n + 1 cells. Cell (i, j) is the best score of any alignment that
 * ends just after a[i - 1] and b[j - 1]. Row 0 and column 0 stay zero. */
__device__ void score_cell(Score *table, const char *a, const char *b, int n, int i, int j) {
    Score *cell = &table[i * (n + 1) + j];
    const int paired = cell[-(n + 2)] + pair_score(a[i - 1], b[j - 1]);
    const int gap_in_b = cell[-(n + 1)] + GAP;
    const int gap_in_a = cell[-1] + GAP;
    *cell = max(max(0, paired), max(gap_in_b, gap_in_a));
}

/* One thread for each cell with i + j == diagonal. These need only the two diagonals before. */
__global__ void fill_diagonal(Score *table, const char *a, const char *b, int n, int diagonal,
                              int first_row, int last_row) {
    const int i = first_row + blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= last_row)
        score_cell(table, a, b, n, i, diagonal - i);
}

/* Walks back from the best cell, each time to the neighbour that its score came from. */
static int trace_back(const std::vector<Score> &table, const char *a, const char *b, int n,
                      char *aligned_a, char *aligned_b) {
    const int best = std::max_element(table.begin(), table.end()) - table.begin();
    int i = best / (n + 1), j = best % (n + 1), length = 0;
    for (; table[i * (n + 1) + j] > 0; length++) {
        const Score *cell = &table[i * (n + 1) + j];
        const bool paired = *cell == cell[-(n + 2)] + pair_score(a[i - 1], b[j - 1]);
        const bool gap_in_b = !paired && *cell == cell[-(n + 1)] + GAP;
        aligned_a[length] = paired || gap_in_b ? a[--i] : '-';
        aligned_b[length] = gap_in_b ? '-' : b[--j];
    }
    std::reverse(aligned_a, aligned_a + length);
    std::reverse(aligned_b, aligned_b + length);
    aligned_a[length] = aligned_b[length] = '\0';
    return table[best];
}

/* Returns the best score, and writes an alignment that earns it as two strings with '-' for a
 * gap. Each has room for m + n + 1 characters. */
int align_sequences(const char *a, int m, const char *b, int n, char *aligned_a, char *aligned_b) {
    std::vector<Score> table((m + 1) * (n + 1));
    const size_t table_bytes = table.size() * sizeof(Score);
    char *d_a, *d_b;
    Score *d_table;
    CUDA_CHECK(cudaMalloc(&d_a, m));
    CUDA_CHECK(cudaMalloc(&d_b, n));
    CUDA_CHECK(cudaMalloc(&d_table, table_bytes));
    CUDA_CHECK(cudaMemcpy(d_a, a, m, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_b, b, n, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_table, 0, table_bytes));

    for (int diagonal = 2; diagonal <= m + n; diagonal++) {
        const int first_row = std::max(1, diagonal - n), last_row = std::min(m, diagonal - 1);
        const int blocks = (last_row - first_row + THREADS) / THREADS;
        fill_diagonal<<<blocks, THREADS>>>(d_table, d_a, d_b, n, diagonal, first_row, last_row);
    }
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(table.data(), d_table, table_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_a));
    CUDA_CHECK(cudaFree(d_b));
    CUDA_CHECK(cudaFree(d_table));
    return trace_back(table, a, b, n, aligned_a, aligned_b);
}

int main() {
    /* The read is 40 letters of the gene, with one of them changed and two lost. */
    const char gene[] = "TTGACCGATGGTGCATCTGACTCCTGAGGAGAAGTCTGCCGTTACTGCCCTGTGGGGCAAG";
    const char read[] = "ATGGTGCATCTGACTCCTGTGGAGAAGTGCCGTTACTG";
    char top[sizeof gene + sizeof read], bottom[sizeof top];

    const int score = align_sequences(gene, strlen(gene), read, strlen(read), top, bottom);

    printf("gene  %s\n      ", top);
    for (int k = 0; top[k] != '\0'; k++)
        putchar(top[k] == bottom[k] ? '|' : ' ');
    printf("\nread  %s\n", bottom);
    printf("score %d (37 matches, a mismatch and two gaps would score %d)\n", score,
           37 * MATCH + MISMATCH + 2 * GAP);
    return 0;
}
