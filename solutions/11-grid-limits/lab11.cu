/* Smooths the noise out of images and volumes. A volume is `depth` slices, one after another,
 * each of `height` rows of `width` voxels. An image is a volume with one slice. */
#include "clinic.h"
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

constexpr int MAX_BLOCK_Z = 64, MAX_GRID_Z = 65535;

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

/* x runs along a row, as memory does. The grid may be shallower than the volume, so each thread
 * strides through the slices. */
__global__ void smooth_tiles(const unsigned char *in, unsigned char *out, Shape shape) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= shape.height || column >= shape.width)
        return;
    const int first = blockIdx.z * blockDim.z + threadIdx.z;
    for (int slice = first; slice < shape.depth; slice += gridDim.z * blockDim.z) {
        const int i = (slice * shape.height + row) * shape.width + column;
        out[i] = local_mean(&in[i], shape, column, row, slice);
    }
}

/* Asks how many threads suit the kernel on this device, and deals them out to x, then y, then z,
 * so that small slices do not leave most of a block idle. */
static dim3 block_for(Shape shape) {
    int blocks_to_fill_device, threads;
    CUDA_CHECK(cudaOccupancyMaxPotentialBlockSize(&blocks_to_fill_device, &threads, smooth_tiles));
    const int x = std::min(shape.width, 32);
    const int y = std::min(shape.height, threads / x);
    return dim3(x, y, std::min({shape.depth, threads / (x * y), MAX_BLOCK_Z}));
}

static int blocks_to_cover(int length, int block_length) {
    return (length + block_length - 1) / block_length;
}

void smooth(const unsigned char *in, unsigned char *out, int width, int height, int depth) {
    const size_t bytes = (size_t)width * height * depth;
    unsigned char *d_in, *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMemcpy(d_in, in, bytes, cudaMemcpyHostToDevice));

    const Shape shape = {width, height, depth};
    const dim3 block = block_for(shape);
    const dim3 grid(blocks_to_cover(width, block.x), blocks_to_cover(height, block.y),
                    std::min(blocks_to_cover(depth, block.z), MAX_GRID_Z));
    smooth_tiles<<<grid, block>>>(d_in, d_out, shape);
    CUDA_CHECK_LAUNCH();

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
