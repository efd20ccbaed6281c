/* The heart of a small search engine. A query gives each word of the vocabulary a weight, and a
 * document's score is the sum, over all words, of that weight times how often the word occurs. */
#include "clinic.h"

#include <cstdio>
#include <vector>

constexpr int THREADS = 128;
constexpr int WARP = 32;

/* Folds 64 sums into sums[0]. The 32 threads of a warp execute each instruction together, so these
 * last steps can do without the cost of a barrier. */
__device__ void fold_in_warp(int *sums, int lane) {
    sums[lane] += sums[lane + 32];
    sums[lane] += sums[lane + 16];
    sums[lane] += sums[lane + 8];
    sums[lane] += sums[lane + 4];
    sums[lane] += sums[lane + 2];
    sums[lane] += sums[lane + 1];
}

/* One block per document. Its threads share the words out, then add up what they found. */
__global__ void score(const int *counts, const int *weights, int words, int *scores) {
    __shared__ int sums[THREADS];
    const int t = threadIdx.x;
    const int *document = counts + blockIdx.x * words;

    int sum = 0;
    for (int word = t; word < words; word += THREADS)
        sum += document[word] * weights[word];
    sums[t] = sum;
    __syncthreads();

    for (int half = THREADS / 2; half > WARP; half /= 2) {
        if (t < half)
            sums[t] += sums[t + half];
        __syncthreads();
    }
    if (t < WARP)
        fold_in_warp(sums, t);
    if (t == 0)
        scores[blockIdx.x] = sums[0];
}

/* `counts` has one row of `words` for each document, `weights` is one such row, and `scores` gets
 * one number for each document. All three arrays are in host memory. */
void score_documents(const int *counts, const int *weights, int *scores, int documents, int words) {
    const size_t row_bytes = words * sizeof(int);
    int *d_counts, *d_weights, *d_scores;
    CUDA_CHECK(cudaMalloc(&d_counts, documents * row_bytes));
    CUDA_CHECK(cudaMalloc(&d_weights, row_bytes));
    CUDA_CHECK(cudaMalloc(&d_scores, documents * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(d_counts, counts, documents * row_bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_weights, weights, row_bytes, cudaMemcpyHostToDevice));

    score<<<documents, THREADS>>>(d_counts, d_weights, words, d_scores);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(scores, d_scores, documents * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_counts));
    CUDA_CHECK(cudaFree(d_weights));
    CUDA_CHECK(cudaFree(d_scores));
}

int main() {
    const int documents = 200, words = 1000;
    std::vector<int> counts(documents * words), weights(words), scores(documents);
    unsigned state = 1;
    for (int &count : counts)
        count = (state = state * 1664525u + 1013904223u) >> 29;
    for (int word = 0; word < words; word++)
        weights[word] = word % 5;
    score_documents(counts.data(), weights.data(), scores.data(), documents, words);

    int wrong = 0;
    for (int document = 0; document < documents; document++) {
        int expected = 0;
        for (int word = 0; word < words; word++)
            expected += counts[document * words + word] * weights[word];
        if (document < 3)
            printf("document %d scores %d, on the CPU %d\n", document, scores[document], expected);
        wrong += scores[document] != expected;
    }
    printf("%d of %d scores are wrong\n", wrong, documents);
    return wrong != 0;
}
