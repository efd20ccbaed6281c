/* Works out where each message begins when all of them are packed into one file. */
#include "clinic.h"

constexpr int THREADS = 256;

/* Gives each element the sum of those before it in its block, and each block its total. */
__global__ void scan_blocks(const int *in, int n, int *out, int *totals) {
    __shared__ int sums[THREADS];
    const int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    const int own = i < n ? in[i] : 0;
    sums[t] = own;
    for (int reach = 1; reach < THREADS; reach *= 2) {
        __syncthreads();
        const int earlier = t >= reach ? sums[t - reach] : 0;
        __syncthreads();
        sums[t] += earlier;
    }
    if (i < n)
        out[i] = sums[t] - own;
    if (t == THREADS - 1)
        totals[blockIdx.x] = sums[t];
}

__global__ void add_starts(int *out, int n, const int *starts) {
    const int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < n)
        out[i] += starts[blockIdx.x];
}

/* Sets d_offsets[i] to the sum of the lengths before i, so d_offsets[0] is 0. Both arrays have n
 * elements and are in device memory. The lengths must not change. */
void pack_offsets(const int *d_lengths, int n, int *d_offsets) {
    const int blocks = (n + THREADS - 1) / THREADS;
    int *d_totals, *d_starts;
    CUDA_CHECK(cudaMalloc(&d_totals, blocks * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_starts, blocks * sizeof(int)));
    scan_blocks<<<blocks, THREADS>>>(d_lengths, n, d_offsets, d_totals);
    if (blocks > 1) {
        pack_offsets(d_totals, blocks, d_starts); /* the same problem, 256 times smaller */
        add_starts<<<blocks, THREADS>>>(d_offsets, n, d_starts);
    }
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaFree(d_totals));
    CUDA_CHECK(cudaFree(d_starts));
}

int main(void) {
    enum { N = 3000 };
    static int lengths[N], offsets[N];
    for (int i = 0; i < N; i++)
        lengths[i] = 5 + i * 7 % 40;
    int *d_lengths, *d_offsets;
    CUDA_CHECK(cudaMalloc(&d_lengths, sizeof lengths));
    CUDA_CHECK(cudaMalloc(&d_offsets, sizeof offsets));
    CUDA_CHECK(cudaMemcpy(d_lengths, lengths, sizeof lengths, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_offsets, 0, sizeof offsets));
    pack_offsets(d_lengths, N, d_offsets);
    CUDA_CHECK(cudaMemcpy(offsets, d_offsets, sizeof offsets, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_lengths));
    CUDA_CHECK(cudaFree(d_offsets));

    int misplaced = offsets[0] != 0;
    for (int i = 1; i < N; i++)
        misplaced += offsets[i] != offsets[i - 1] + lengths[i - 1];
    for (int i = 0; i < 4; i++)
        printf("message %d has %2d bytes, and begins at %d\n", i, lengths[i], offsets[i]);
    printf("%d of %d messages do not begin where the one before ends\n", misplaced, N);
    return misplaced == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
