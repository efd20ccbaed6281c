/* Smooths the noise out of images and volumes. A volume is `depth` slices, one after another,
 * each of `height` rows of `width` voxels. An image is a volume with one slice. */
#include "clinic.h"
#include <cstdio>
#include <numeric>
#include <vector>

constexpr int TILE = 64;

struct Shape {
    int width, height, depth;
};

/* The weighted mean of a voxel and its six neighbours. At an edge the voxel stands in for the
 * neighbour that is missing. */
__device__ unsigned char local_mean(const unsigned char *voxel, Shape shape, int column, int row,
                                    int slice) {
    const int area = shape.width * shape.height;
    int sum = 2 * voxel[0];
    sum += voxel[column > 0 ? -1 : 0] + voxel[column < shape.width - 1 ? 1 : 0];
    sum += voxel[row > 0 ? -shape.width : 0] + voxel[row < shape.height - 1 ? shape.width : 0];
    sum += voxel[slice > 0 ? -area : 0] + voxel[slice < shape.depth - 1 ? area : 0];
    return (sum + 4) / 8;
}

/* A block smooths one tile of one slice. The grid stacks the slices one below another. */
__global__ void smooth_tiles(const unsigned char *in, unsigned char *out, Shape shape,
                             int tiles_down) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int column = blockIdx.y % tiles_down * blockDim.y + threadIdx.y;
    const int slice = blockIdx.y / tiles_down;
    if (row < shape.height && column < shape.width) {
        const int i = (slice * shape.height + row) * shape.width + column;
        out[i] = local_mean(&in[i], shape, column, row, slice);
    }
}

void smooth(const unsigned char *in, unsigned char *out, int width, int height, int depth) {
    const size_t bytes = (size_t)width * height * depth;
    unsigned char *d_in, *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMemcpy(d_in, in, bytes, cudaMemcpyHostToDevice));

    const int tiles_across = (width + TILE - 1) / TILE;
    const int tiles_down = (height + TILE - 1) / TILE;
    const dim3 block(TILE, TILE);
    const dim3 grid(tiles_across, tiles_down * depth);
    smooth_tiles<<<grid, block>>>(d_in, d_out, {width, height, depth}, tiles_down);

    CUDA_CHECK(cudaMemcpy(out, d_out, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
}

static double brightness(const std::vector<unsigned char> &voxels) {
    return std::accumulate(voxels.begin(), voxels.end(), 0.0) / voxels.size();
}

/* Smoothing should leave the mean brightness as it was. */
static void demonstrate(const char *name, int width, int height, int depth, int level) {
    std::vector<unsigned char> noisy(width * height * depth), smoothed(noisy.size());
    unsigned random = 1;
    for (unsigned char &voxel : noisy)
        voxel = level - 15 + ((random = random * 1664525 + 1013904223) >> 16) % 31;

    smooth(noisy.data(), smoothed.data(), width, height, depth);

    printf("%-10s %3d x %3d x %-5d brightness %3.0f before, %3.0f after\n", name, width, height,
           depth, brightness(noisy), brightness(smoothed));
}

int main() {
    demonstrate("photograph", 640, 360, 1, 120);
    demonstrate("CT scan", 64, 64, 40, 80);
    demonstrate("touch pad", 3, 2, 70000, 200); /* a slice for each instant of a recording */
    return 0;
}
