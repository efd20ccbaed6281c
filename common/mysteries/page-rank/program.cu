/* Ranks web pages by their links. Each round is a product of a sparse matrix and a vector. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int BLOCK = 128;
constexpr int TEAM = 8; /* threads that share one row of the matrix */
constexpr int DEMO_PAGES = 300;

/* Compressed sparse rows. Row p has an entry for each link to page p. */
struct Matrix {
    int *row_starts;
    int *columns;
    float *weights;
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

__global__ void count_links(const int *sources, int links, int *fan_out) {
    const int link = blockIdx.x * blockDim.x + threadIdx.x;
    if (link < links)
        atomicAdd(&fan_out[sources[link]], 1);
}

/* One thread for each row, and one for the end of the last. */
__global__ void find_rows(const int *targets, int links, int pages, int *row_starts) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row > pages)
        return;
    int low = 0, high = links;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (targets[middle] < row)
            low = middle + 1;
        else
            high = middle;
    }
    row_starts[row] = low;
}

__global__ void weigh_links(Matrix matrix, int links, const int *fan_out) {
    const int link = blockIdx.x * blockDim.x + threadIdx.x;
    if (link < links)
        matrix.weights[link] = 1.0f / fan_out[matrix.columns[link]];
}

__global__ void fill(float *array, int count, float value) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        array[i] = value;
}

/* Adds up the ranks of the pages that link to nothing. Runs as one block. */
__global__ void sum_dead_ends(const float *old_ranks, const int *fan_out, int pages, float *lost) {
    __shared__ float partial[BLOCK];
    const int t = threadIdx.x;
    float sum = 0;
    for (int page = t; page < pages; page += BLOCK)
        if (fan_out[page] == 0)
            sum += old_ranks[page];
    partial[t] = sum;
    for (int half = BLOCK / 2; half > 0; half /= 2) {
        __syncthreads();
        if (t < half)
            partial[t] += partial[t + half];
    }
    if (t == 0)
        *lost = partial[0];
}

/* A team of threads multiplies one row by the old ranks. */
__global__ void spread(Matrix matrix, const float *old_ranks, float *new_ranks, int pages,
                       const float *lost, float damping) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = thread / TEAM, member = thread % TEAM;
    float received = 0;
    if (row < pages) {
        const int end = matrix.row_starts[row + 1];
        for (int k = matrix.row_starts[row] + member; k < end; k += TEAM)
            received += matrix.weights[k] * old_ranks[matrix.columns[k]];
    }
    for (int offset = TEAM / 2; offset > 0; offset /= 2)
        received += __shfl_down_sync(0xffffffff, received, offset, TEAM);
    if (row < pages && member == 0)
        new_ranks[row] = 1 - damping + damping * (received + *lost / pages);
}

/* Also counts the links from each page into `d_fan_out`. */
static Matrix build_matrix(const int *from, const int *to, int links, int pages, int *d_fan_out) {
    Matrix matrix;
    int *d_targets;
    check(cudaMalloc(&matrix.row_starts, (pages + 1) * sizeof(int)));
    check(cudaMalloc(&matrix.columns, links * sizeof(int)));
    check(cudaMalloc(&matrix.weights, links * sizeof(float)));
    check(cudaMalloc(&d_targets, links * sizeof(int)));
    check(cudaMemcpy(matrix.columns, from, links * sizeof(int), cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_targets, to, links * sizeof(int), cudaMemcpyHostToDevice));
    check(cudaMemset(d_fan_out, 0, pages * sizeof(int)));

    count_links<<<blocks_for(links, BLOCK), BLOCK>>>(matrix.columns, links, d_fan_out);
    find_rows<<<blocks_for(pages + 1, BLOCK), BLOCK>>>(d_targets, links, pages, matrix.row_starts);
    weigh_links<<<blocks_for(links, BLOCK), BLOCK>>>(matrix, links, d_fan_out);
    check(cudaFree(d_targets));
    return matrix;
}

void rank_pages(const int *from, const int *to, int links, int pages, float damping, int rounds,
                float *ranks) {
    int *d_fan_out;
    float *d_old, *d_new, *d_lost;
    check(cudaMalloc(&d_fan_out, pages * sizeof(int)));
    check(cudaMalloc(&d_old, pages * sizeof(float)));
    check(cudaMalloc(&d_new, pages * sizeof(float)));
    check(cudaMalloc(&d_lost, sizeof(float)));
    const Matrix matrix = build_matrix(from, to, links, pages, d_fan_out);

    fill<<<blocks_for(pages, BLOCK), BLOCK>>>(d_old, pages, 1);
    const int blocks = blocks_for(pages * TEAM, BLOCK);
    for (int round = 0; round < rounds; round++) {
        sum_dead_ends<<<1, BLOCK>>>(d_old, d_fan_out, pages, d_lost);
        spread<<<blocks, BLOCK>>>(matrix, d_old, d_new, pages, d_lost, damping);
        float *finished = d_new;
        d_new = d_old;
        d_old = finished;
    }
    check(cudaGetLastError());

    check(cudaMemcpy(ranks, d_old, pages * sizeof(float), cudaMemcpyDeviceToHost));
    check(cudaFree(matrix.row_starts));
    check(cudaFree(matrix.columns));
    check(cudaFree(matrix.weights));
    check(cudaFree(d_fan_out));
    check(cudaFree(d_old));
    check(cudaFree(d_new));
    check(cudaFree(d_lost));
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

/* Three pages: 1 and 2 link to 0, and 0 links to 1. */
static bool lecture_example_holds(void) {
    const int from[] = {1, 2, 0}, to[] = {0, 0, 1};
    float ranks[3];
    rank_pages(from, to, 3, 3, 0.5f, 2, ranks);
    return fabsf(ranks[0] - 1.25f) + fabsf(ranks[1] - 1.25f) + fabsf(ranks[2] - 0.5f) < 1e-4f;
}

int main(void) {
    constexpr int PAGES = DEMO_PAGES, MOST_LINKS = 40;
    static int from[PAGES * MOST_LINKS], to[PAGES * MOST_LINKS];
    static float ranks[PAGES];
    int links = 0;
    for (int page = 0; page < PAGES; page++)
        for (int left = page % 50 == 7 ? MOST_LINKS : 1 + next_random(2); left > 0; left--) {
            from[links] = 3 * next_random(PAGES / 3) + 1;
            to[links++] = page;
        }
    rank_pages(from, to, links, PAGES, 0.85f, 6, ranks);
    float mean = 0;
    int best = 0;
    for (int page = 0; page < PAGES; page++) {
        mean += ranks[page] / PAGES;
        best = ranks[page] > ranks[best] ? page : best;
    }
    printf("of %d pages with %d links, page %d ranks highest\n", PAGES, links, best);
    int failed = confirm("the mean rank is 1", fabsf(mean - 1) < 1e-4f);
    failed += confirm("the lecture's example comes out right", lecture_example_holds());
    return failed != 0;
}
