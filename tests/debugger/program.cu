// Each argument picks a scenario. The tests name lines by their number, so add only at the end.
#include <stdio.h>
#include <string.h>
#include <cuda_fp16.h>
struct Point { float x, y; int id; };
__device__ int table[4] = {1, 2, 3, 4};

__device__ float twice(float v, const Point &p) {
    float r = v * 2;
    return r + p.x;
}

__device__ __forceinline__ int next_of(int a) { int b = a + 1; return b; }

__global__ void smooth(const float *in, float *out, int n, Point shift) {
    __shared__ float tile[64];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const bool inside = i < n;
    tile[threadIdx.x] = inside ? in[i] : 0;
    __syncthreads();
    float sum = 0;
    for (int j = 0; j < 3; j++) {
        float t = tile[(threadIdx.x + j) % 64];
        sum += t;
    }
    Point p = {sum, 1, next_of(i)};
    if (inside)
        out[i] = twice(sum, p) + shift.x;
}

__global__ void add_up(const float *values, float *total) {
    float mine = values[threadIdx.x];
    mine += __shfl_down_sync(0xffffffff, mine, 7);
    if (threadIdx.x < 2)
        atomicAdd(total, mine);
}

__global__ void racy(int *out) {
    __shared__ int cells[64];
    cells[threadIdx.x] = threadIdx.x;
    if (threadIdx.x == 40)
        *out = cells[3];
}

__global__ void overrun(float *out) {
    const int i = threadIdx.x;
    out[i] = i;
}

__global__ void stuck() {
    if (threadIdx.x >= 48)
        return;
    if (threadIdx.x < 32)
        __syncthreads();
    else
        __syncthreads();
}

__global__ void count(unsigned *out, unsigned steps) {
    unsigned sum = 0;
    printf("counting to %u\n", steps);
    for (unsigned step = 0; step < steps; step++) {
        sum += step;
        if (step == 1000)
            *out = sum;
    }
    out[1] = sum;
}
static void use_classes(float *memory), launch_many();
int main(int argc, char **argv) {
    const char *scenario = argc > 1 ? argv[1] : "";
    float host[100], *in, *out, *copy;
    for (int i = 0; i < 100; i++)
        host[i] = i;
    cudaMalloc(&in, sizeof host);
    cudaMalloc(&out, sizeof host + 40);
    cudaMalloc(&copy, sizeof host);
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    smooth<<<2, 64>>>(in, out, 100, Point{0, 2, 3});
    cudaMemcpy(copy, out, sizeof host, cudaMemcpyDeviceToDevice);
    puts("smoothed");
    add_up<<<1, 32>>>(copy, in);
    if (!strcmp(scenario, "race"))
        racy<<<1, 64>>>((int *)out);
    if (!strcmp(scenario, "overrun"))
        overrun<<<1, 128>>>(in);
    if (!strcmp(scenario, "stuck"))
        stuck<<<1, 64>>>();
    if (!strcmp(scenario, "long") || !strcmp(scenario, "endless"))
        count<<<1, 1>>>((unsigned *)out, scenario[0] == 'l' ? 1500000 : 4000000000u);
    if (!strcmp(scenario, "classes"))
        use_classes(out);
    if (!strcmp(scenario, "many"))
        launch_many();
    cudaMemcpy(host, in, sizeof host, cudaMemcpyDeviceToHost);
    printf("total %g\n", host[0]);
    cudaFree(in), cudaFree(out), cudaFree(copy);
}

enum class Mode { Fast, Slow };
struct Pair {
    float low, high;
    __device__ Pair operator+(const Pair &o) const { return {low + o.low, high + o.high}; }
};

template <typename T> __global__ void mix(Pair *pairs, half *halves, T bias, Mode mode) {
    const Pair one = {1, 2}, both = one + one;
    halves[0] = 1.5f, halves[1] = -0.1f;
    auto shifted = [&](float value) {
        return value + bias;
    };
    *pairs = {both.low, shifted(both.high)};
}

static void use_classes(float *memory) {
    mix<<<1, 1>>>((Pair *)memory, (half *)(memory + 2), 7.0f, Mode::Slow);
}

__device__ int one_or(int value) {
    return value < 0 ? value : 1;
}

struct Grid { float *cells; };

__global__ void add_one(Grid grid, int round) {
    float *cells = grid.cells;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    cells[i] += one_or(i);
}

static void launch_many() {
    float *cells;
    cudaMalloc(&cells, 1024 * sizeof(float));
    cudaMemset(cells, 0, 1024 * sizeof(float));
    for (int round = 0; round < 5; round++)
        add_one<<<4, 256>>>({cells}, round);
    overrun<<<1, 1>>>(cells);
    cudaFree(cells);
}
