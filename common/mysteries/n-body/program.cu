/* Moves a cluster of stars under their own gravity, by the leapfrog method. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int BLOCK = 64;
constexpr int SUM_THREADS = 128;
constexpr int DEMO_STARS = 150;

struct Vector {
    float x, y, z;
};

struct Star {
    Vector place;
    float mass;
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

__device__ Vector difference(Vector to, Vector from) {
    return {to.x - from.x, to.y - from.y, to.z - from.z};
}

__device__ Vector add_scaled(Vector base, Vector step, float scale) {
    return {base.x + scale * step.x, base.y + scale * step.y, base.z + scale * step.z};
}

__device__ float squared_length(Vector v) {
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

/* One thread for each star. The block brings in the other stars a batch at a time. */
__global__ void accelerate(const Star *stars, Vector *pulls, int n, float softening) {
    __shared__ Star batch[BLOCK];
    const int i = blockIdx.x * BLOCK + threadIdx.x;
    const Star me = stars[min(i, n - 1)];
    Vector pull = {0, 0, 0};
    for (int first = 0; first < n; first += BLOCK) {
        const int j = first + threadIdx.x;
        batch[threadIdx.x] = j < n ? stars[j] : Star{};
        __syncthreads();
        for (int k = 0; k < BLOCK; k++) {
            const Vector gap = difference(batch[k].place, me.place);
            const float inverse = rsqrtf(squared_length(gap) + softening * softening);
            pull = add_scaled(pull, gap, batch[k].mass * inverse * inverse * inverse);
        }
        __syncthreads();
    }
    if (i < n)
        pulls[i] = pull;
}

__global__ void kick(Vector *velocities, const Vector *pulls, int n, float time) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        velocities[i] = add_scaled(velocities[i], pulls[i], time);
}

__global__ void drift(Star *stars, const Vector *velocities, int n, float time) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        stars[i].place = add_scaled(stars[i].place, velocities[i], time);
}

/* Each star's share of the cluster's energy. */
__global__ void star_energies(const Star *stars, const Vector *velocities, float *shares, int n,
                              float softening) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const Star star = stars[i];
    float depth = 0;
    for (int other = i + 1; other < n; other++) {
        const float apart = squared_length(difference(stars[other].place, star.place));
        depth += stars[other].mass * rsqrtf(apart + softening * softening);
    }
    shares[i] = star.mass * (0.5f * squared_length(velocities[i]) - depth);
}

/* Lane 0 gets the sum over its warp. */
__device__ float warp_sum(float value) {
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    return value;
}

/* Runs as one block. */
__global__ void add_up(const float *shares, int n, float *total) {
    __shared__ float by_warp[SUM_THREADS / 32];
    float sum = 0;
    for (int i = threadIdx.x; i < n; i += SUM_THREADS)
        sum += shares[i];
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0)
        by_warp[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x < 32) {
        sum = warp_sum(threadIdx.x < SUM_THREADS / 32 ? by_warp[threadIdx.x] : 0);
        if (threadIdx.x == 0)
            *total = sum;
    }
}

static float cluster_energy(const Star *d_stars, const Vector *d_velocities, int n,
                            float softening) {
    float *d_shares, *d_total, total;
    check(cudaMalloc(&d_shares, n * sizeof(float)));
    check(cudaMalloc(&d_total, sizeof(float)));
    star_energies<<<blocks_for(n, BLOCK), BLOCK>>>(d_stars, d_velocities, d_shares, n, softening);
    add_up<<<1, SUM_THREADS>>>(d_shares, n, d_total);
    check(cudaGetLastError());
    check(cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost));
    check(cudaFree(d_shares));
    check(cudaFree(d_total));
    return total;
}

float move_stars(float *bodies, float *motion, int n, float softening, float dt, int steps) {
    Star *d_stars;
    Vector *d_velocities, *d_pulls;
    check(cudaMalloc(&d_stars, n * sizeof(Star)));
    check(cudaMalloc(&d_velocities, n * sizeof(Vector)));
    check(cudaMalloc(&d_pulls, n * sizeof(Vector)));
    check(cudaMemcpy(d_stars, bodies, n * sizeof(Star), cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_velocities, motion, n * sizeof(Vector), cudaMemcpyHostToDevice));

    const int blocks = blocks_for(n, BLOCK);
    accelerate<<<blocks, BLOCK>>>(d_stars, d_pulls, n, softening);
    for (int step = 0; step < steps; step++) {
        kick<<<blocks, BLOCK>>>(d_velocities, d_pulls, n, dt / 2);
        drift<<<blocks, BLOCK>>>(d_stars, d_velocities, n, dt);
        accelerate<<<blocks, BLOCK>>>(d_stars, d_pulls, n, softening);
        kick<<<blocks, BLOCK>>>(d_velocities, d_pulls, n, dt / 2);
    }
    const float energy = cluster_energy(d_stars, d_velocities, n, softening);

    check(cudaMemcpy(bodies, d_stars, n * sizeof(Star), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(motion, d_velocities, n * sizeof(Vector), cudaMemcpyDeviceToHost));
    check(cudaFree(d_stars));
    check(cudaFree(d_velocities));
    check(cudaFree(d_pulls));
    return energy;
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
    constexpr int N = DEMO_STARS;
    static float start[N][4], bodies[N][4], motion[N][3];
    for (int i = 0; i < N; i++) {
        for (int axis = 0; axis < 3; axis++)
            start[i][axis] = next_random(2000) / 1000.0f - 1;
        start[i][3] = (1 + next_random(9)) / 500.0f;
    }
    memcpy(bodies, start, sizeof start);
    const float before = move_stars(bodies[0], motion[0], N, 0.3f, 0.05f, 0);
    const float after = move_stars(bodies[0], motion[0], N, 0.3f, 0.05f, 4);
    float momentum = 0, missed_by = 0;
    for (int i = 0; i < N; i++)
        momentum += bodies[i][3] * motion[i][0];
    move_stars(bodies[0], motion[0], N, 0.3f, -0.05f, 4);
    for (int i = 0; i < N; i++)
        missed_by += fabsf(bodies[i][0] - start[i][0]) / N;
    float pair[8] = {0, 0, 0, 1, 4, 0, 0, 10}, at_rest[6] = {0};
    const float pair_energy = move_stars(pair, at_rest, 2, 3, 0.05f, 0);

    printf("the cluster's energy went from %.3f to %.3f\n", before, after);
    int failed = confirm("the cluster as a whole stays at rest", fabsf(momentum) < 1e-5f);
    failed += confirm("going back in time restores the cluster", missed_by < 1e-5f);
    failed += confirm("the energy is conserved", fabsf(after - before) < 3e-4f * fabsf(before));
    failed += confirm("the textbook's pair has energy -2", fabsf(pair_energy + 2) < 1e-4f);
    return failed != 0;
}
