/* Plans the digging for railway lines. The track may rise or fall by at most MAX_STEP from one
 * survey point to the next, so hills that are steeper have to be cut down. Heights are in cm. */
#include "clinic.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

constexpr int POINTS = 128;
constexpr int MAX_STEP = 10;

/* The highest that point i may stay, given where its neighbours are now. */
__device__ int highest_allowed(const int *track, int i) {
    int height = track[i];
    if (i > 0)
        height = min(height, track[i - 1] + MAX_STEP);
    if (i < POINTS - 1)
        height = min(height, track[i + 1] + MAX_STEP);
    return height;
}

/* One block per line, one thread per point. Lowering a point can leave its neighbour too high, so
 * the work goes on in rounds until the track has settled. */
__global__ void cut_hills(const int *ground, int *tracks) {
    __shared__ int track[POINTS];
    const int i = threadIdx.x;
    track[i] = ground[blockIdx.x * POINTS + i];
    __syncthreads();

    bool lowered = true;
    while (lowered) {
        const int height = highest_allowed(track, i);
        lowered = height < track[i];
        __syncthreads(); /* everyone has read the old heights */
        track[i] = height;
        __syncthreads(); /* everyone has written the new ones */
    }

    __syncthreads(); /* the whole line has settled */
    tracks[blockIdx.x * POINTS + i] = track[i];
}

/* Both arrays are in host memory, and hold POINTS heights for each line. */
void plan_tracks(const int *ground, int *tracks, int lines) {
    const size_t bytes = sizeof(int) * lines * POINTS;
    int *d_ground, *d_tracks;
    CUDA_CHECK(cudaMalloc(&d_ground, bytes));
    CUDA_CHECK(cudaMalloc(&d_tracks, bytes));
    CUDA_CHECK(cudaMemcpy(d_ground, ground, bytes, cudaMemcpyHostToDevice));

    cut_hills<<<lines, POINTS>>>(d_ground, d_tracks);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(tracks, d_tracks, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_ground));
    CUDA_CHECK(cudaFree(d_tracks));
}

static int steepest_step(const int *heights) {
    int steepest = 0;
    for (int i = 1; i < POINTS; i++)
        steepest = std::max(steepest, std::abs(heights[i] - heights[i - 1]));
    return steepest;
}

int main() {
    const int lines = 4;
    std::vector<int> ground(lines * POINTS), tracks(lines * POINTS);
    for (int line = 0; line < lines; line++)
        for (int i = 0; i < POINTS; i++)
            ground[line * POINTS + i] = 1000 + (50 + 100 * line) * std::sin(i / 7.0);
    plan_tracks(ground.data(), tracks.data(), lines);

    int too_steep = 0;
    for (int line = 0; line < lines; line++) {
        const int steepest = steepest_step(&tracks[line * POINTS]);
        printf("line %d: steepest step %2d cm on the ground, %3d cm on the track\n", line,
               steepest_step(&ground[line * POINTS]), steepest);
        too_steep += steepest > MAX_STEP;
    }
    printf("%d of %d tracks have a step of more than %d cm\n", too_steep, lines, MAX_STEP);
    return too_steep != 0;
}
