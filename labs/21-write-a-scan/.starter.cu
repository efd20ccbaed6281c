/* Works out where each message begins when all of them are packed into one file. */
#include "clinic.h"

/* Sets d_offsets[i] to the sum of the lengths before i, so d_offsets[0] is 0. Both arrays have n
 * elements and are in device memory. The lengths must not change. */
void pack_offsets(const int *d_lengths, int n, int *d_offsets) {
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
