/* Causal attention with several heads, as in a language model. The heads are independent, so they
 * are shared between two streams. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int BLOCK = 64;
constexpr int TILE = 8;
constexpr int STREAMS = 2;
constexpr int DEMO_TOKENS = 70;

/* One head's part of a matrix that has a row for each token. */
struct Slice {
    float *data;
    int pitch;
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

__device__ float &at(Slice slice, int token, int feature) {
    return slice.data[token * slice.pitch + feature];
}

/* Every thread gets the largest `value` in its block, or the sum. */
__device__ float across_block(float value, bool largest) {
    __shared__ float partial[BLOCK];
    const int t = threadIdx.x;
    partial[t] = value;
    __syncthreads();
    for (int half = BLOCK / 2; half > 0; half /= 2) {
        if (t < half) {
            const float other = partial[t + half];
            partial[t] = largest ? fmaxf(partial[t], other) : partial[t] + other;
        }
        __syncthreads();
    }
    const float result = partial[0];
    __syncthreads();
    return result;
}

__global__ void score(Slice q, Slice k, float *table, int length, int depth, float scale) {
    const int key = blockIdx.x * TILE + threadIdx.x, query = blockIdx.y * TILE + threadIdx.y;
    if (query >= length || key >= length)
        return;
    float dot = 0;
    for (int f = 0; f < depth; f++)
        dot += at(q, query, f) * at(k, key, f);
    table[query * length + key] = key <= query ? dot * scale : -INFINITY;
}

/* One block turns one row of scores into weights. */
__global__ void normalize(float *table, int length) {
    float *row = table + blockIdx.x * length;
    float top = -INFINITY;
    for (int key = threadIdx.x; key < length; key += BLOCK)
        top = fmaxf(top, row[key]);
    top = across_block(top, true);
    float total = 0;
    for (int key = threadIdx.x; key < length; key += BLOCK) {
        row[key] = expf(row[key] - top);
        total += row[key];
    }
    total = across_block(total, false);
    for (int key = threadIdx.x; key < length; key += BLOCK)
        row[key] /= total;
}

__global__ void blend(const float *table, Slice v, Slice out, int length, int depth) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int query = i / depth, feature = i % depth;
    if (query >= length)
        return;
    float sum = 0;
    for (int key = 0; key <= query; key++)
        sum += table[query * length + key] * at(v, key, feature);
    at(out, query, feature) = sum;
}

static void queue_head(Slice q, Slice k, Slice v, Slice out, float *d_table, int length, int depth,
                       cudaStream_t stream) {
    const dim3 square(TILE, TILE), squares(blocks_for(length, TILE), blocks_for(length, TILE));
    const float scale = 1 / sqrtf(depth);
    score<<<squares, square, 0, stream>>>(q, k, d_table, length, depth, scale);
    normalize<<<length, BLOCK, 0, stream>>>(d_table, length);
    blend<<<blocks_for(length * depth, BLOCK), BLOCK, 0, stream>>>(d_table, v, out, length, depth);
}

void attend(const float *queries, const float *keys, const float *values, int tokens, int heads,
            int head_size, float *output) {
    const int width = heads * head_size, table_size = tokens * tokens;
    const size_t bytes = tokens * width * sizeof(float);
    float *d_q, *d_k, *d_v, *d_out, *d_tables;
    check(cudaMalloc(&d_q, bytes));
    check(cudaMalloc(&d_k, bytes));
    check(cudaMalloc(&d_v, bytes));
    check(cudaMalloc(&d_out, bytes));
    check(cudaMalloc(&d_tables, STREAMS * table_size * sizeof(float)));
    check(cudaMemcpy(d_q, queries, bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_k, keys, bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_v, values, bytes, cudaMemcpyHostToDevice));
    cudaStream_t streams[STREAMS];
    for (int s = 0; s < STREAMS; s++)
        check(cudaStreamCreate(&streams[s]));

    for (int head = 0; head < heads; head++) {
        const int first = head * head_size, turn = head % STREAMS;
        const Slice q = {d_q + first, width}, k = {d_k + first, width};
        const Slice v = {d_v + first, width}, out = {d_out + first, width};
        queue_head(q, k, v, out, d_tables + turn * table_size, tokens, head_size, streams[turn]);
    }
    check(cudaGetLastError());

    check(cudaMemcpy(output, d_out, bytes, cudaMemcpyDeviceToHost));
    for (int s = 0; s < STREAMS; s++)
        check(cudaStreamDestroy(streams[s]));
    check(cudaFree(d_q));
    check(cudaFree(d_k));
    check(cudaFree(d_v));
    check(cudaFree(d_out));
    check(cudaFree(d_tables));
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

/* In the second head, the second token's scores are 1 and 3, and its weights 0.119 and 0.881. */
static bool worked_example_holds(void) {
    const float q[2][8] = {{0, 0, 0, 0, 5, 0, 0, 0}, {0, 0, 0, 0, 0, 2, 0, 0}};
    const float k[2][8] = {{0, 0, 0, 0, 1, 1, 0, 0}, {0, 0, 0, 0, 0, 3, 0, 0}};
    const float v[2][8] = {{0, 0, 0, 0, 0, 0, 0, 0}, {0, 0, 0, 0, 1, 1, 1, 1}};
    float out[2][8];
    attend(q[0], k[0], v[0], 2, 2, 4, out[0]);
    return fabsf(out[1][7] - 0.881f) < 1e-3f;
}

int main(void) {
    constexpr int N = DEMO_TOKENS, HEADS = 3, SIZE = 4, WIDTH = HEADS * SIZE;
    static float q[N][WIDTH], k[N][WIDTH], v[N][WIDTH], out[N][WIDTH];
    /* In each head, feature 0 of the values is the same for all tokens. The last head's queries,
     * keys and other values are those of the first. */
    for (int token = 0; token < N; token++)
        for (int f = 0; f < WIDTH; f++) {
            const bool repeats = f >= WIDTH - SIZE;
            q[token][f] = repeats ? q[token][f % SIZE] : next_random(400) / 100.0f - 2;
            k[token][f] = repeats ? k[token][f % SIZE] : next_random(400) / 100.0f - 2;
            v[token][f] = f % SIZE == 0 ? 7 + f : repeats ? v[token][f % SIZE] : next_random(10);
        }
    attend(q[0], k[0], v[0], N, HEADS, SIZE, out[0]);
    int drifted = 0, unlike = 0;
    for (int token = 0; token < N; token++) {
        for (int f = 0; f < WIDTH; f += SIZE)
            drifted += !(fabsf(out[token][f] - (7 + f)) < 1e-3f);
        unlike += !(fabsf(out[token][1] - out[token][WIDTH - SIZE + 1]) < 1e-3f);
    }
    printf("%d tokens, %d heads; the last output is %.3f\n", N, HEADS, out[N - 1][WIDTH - 1]);
    int failed = confirm("a value that all tokens share is passed on", drifted == 0);
    failed += confirm("heads with the same input agree", unlike == 0);
    failed += confirm("the worked example comes out right", worked_example_holds());
    return failed != 0;
}
