/* Follows the temperature of a plate made of several materials, with heaters under it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int TILE_X = 16;
constexpr int TILE_Y = 8;
constexpr int BLOCK = 64;
constexpr int CHECK_EVERY = 5;
constexpr int DEMO_WIDTH = 37;

struct Plate {
    int width, height;
    float *east, *south; /* how well each cell conducts to those two neighbours */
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

__device__ float in_series(float a, float b) {
    return a + b > 0 ? 2 * a * b / (a + b) : 0;
}

__global__ void join_cells(const float *material, Plate plate) {
    const int x = blockIdx.x * TILE_X + threadIdx.x, y = blockIdx.y * TILE_Y + threadIdx.y;
    if (x >= plate.width || y >= plate.height)
        return;
    const int cell = y * plate.width + x;
    const float own = material[cell];
    plate.east[cell] = x + 1 < plate.width ? in_series(own, material[cell + 1]) : 0;
    plate.south[cell] = y + 1 < plate.height ? in_series(own, material[cell + plate.width]) : 0;
}

/* One time step. A block keeps its cells, and the ring around them, in shared memory. */
__global__ void conduct(const float *now, float *next, Plate plate, float rate) {
    __shared__ float tile[TILE_Y + 2][TILE_X + 2];
    const int left = blockIdx.x * TILE_X - 1, top = blockIdx.y * TILE_Y - 1;
    for (int row = threadIdx.y; row < TILE_Y + 2; row += TILE_Y)
        for (int column = threadIdx.x; column < TILE_X + 2; column += TILE_X) {
            const int at_x = min(max(left + column, 0), plate.width - 1);
            const int at_y = min(max(top + row, 0), plate.height - 1);
            tile[row][column] = now[at_y * plate.width + at_x];
        }
    __syncthreads();
    const int tx = threadIdx.x + 1, ty = threadIdx.y + 1;
    const int x = left + tx, y = top + ty, cell = y * plate.width + x;
    if (x >= plate.width || y >= plate.height)
        return;
    const float here = tile[ty][tx];
    float flow = plate.east[cell] * (tile[ty][tx + 1] - here);
    flow += plate.south[cell] * (tile[ty + 1][tx] - here);
    if (x > 0)
        flow += plate.east[cell - 1] * (tile[ty][tx - 1] - here);
    if (y > 0)
        flow += plate.south[cell - plate.width] * (tile[ty - 1][tx] - here);
    next[cell] = here + rate * flow;
}

__global__ void add_heat(float *field, const int *spots, int count, float amount) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        atomicAdd(&field[spots[i]], amount);
}

/* Floats that are not negative are in the same order as their bits, so an atomic on integers
 * can take them. */
__global__ void largest_change(const float *older, const float *newer, int cells, int *largest) {
    __shared__ float changes[BLOCK];
    const int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
    changes[t] = i < cells ? fabsf(newer[i] - older[i]) : 0;
    __syncthreads();
    for (int half = BLOCK / 2; half > 0; half /= 2) {
        if (t < half)
            changes[t] = fmaxf(changes[t], changes[t + half]);
        __syncthreads();
    }
    if (t == 0)
        atomicMax(largest, __float_as_int(changes[0]));
}

static bool has_settled(const float *d_older, const float *d_newer, int cells, float tolerance) {
    int *d_largest;
    float change;
    check(cudaMalloc(&d_largest, sizeof(int)));
    check(cudaMemset(d_largest, 0, sizeof(int)));
    largest_change<<<blocks_for(cells, BLOCK), BLOCK>>>(d_older, d_newer, cells, d_largest);
    check(cudaMemcpy(&change, d_largest, sizeof change, cudaMemcpyDeviceToHost));
    check(cudaFree(d_largest));
    return change < tolerance;
}

int heat_plate(float *temperature, const float *conductivity, int width, int height,
               const int *heaters, int heater_count, float power, float tolerance, int most_steps) {
    const int cells = width * height;
    const size_t bytes = cells * sizeof(float);
    Plate plate = {width, height};
    float *d_now, *d_next, *d_material;
    int *d_spots;
    check(cudaMalloc(&d_now, bytes));
    check(cudaMalloc(&d_next, bytes));
    check(cudaMalloc(&d_material, bytes));
    check(cudaMalloc(&plate.east, bytes));
    check(cudaMalloc(&plate.south, bytes));
    check(cudaMalloc(&d_spots, heater_count * sizeof(int)));
    check(cudaMemcpy(d_now, temperature, bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_material, conductivity, bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_spots, heaters, heater_count * sizeof(int), cudaMemcpyHostToDevice));

    const dim3 threads(TILE_X, TILE_Y), grid(blocks_for(width, TILE_X), blocks_for(height, TILE_Y));
    const int heater_blocks = blocks_for(heater_count, BLOCK);
    join_cells<<<grid, threads>>>(d_material, plate);
    int steps = 0;
    for (bool settled = false; !settled && steps < most_steps;) {
        conduct<<<grid, threads>>>(d_now, d_next, plate, 0.2f);
        add_heat<<<heater_blocks, BLOCK>>>(d_next, d_spots, heater_count, power);
        steps++;
        settled = steps % CHECK_EVERY == 0 && has_settled(d_now, d_next, cells, tolerance);
        float *finished = d_next;
        d_next = d_now;
        d_now = finished;
    }
    check(cudaGetLastError());

    check(cudaMemcpy(temperature, d_now, bytes, cudaMemcpyDeviceToHost));
    check(cudaFree(d_now));
    check(cudaFree(d_next));
    check(cudaFree(d_material));
    check(cudaFree(plate.east));
    check(cudaFree(plate.south));
    check(cudaFree(d_spots));
    return steps;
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
    constexpr int W = DEMO_WIDTH, H = 19, STEPS = 7;
    static float degrees[H][W], material[H][W];
    const int heaters[] = {5 * W + 3, 9 * W + 30, 5 * W + 3};
    double gained = 0;
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) {
            degrees[y][x] = y == H - 1 ? 0 : x + next_random(50);
            material[y][x] = y == H - 2 ? 0 : (1 + next_random(10)) / 10.0f;
            gained -= degrees[y][x];
        }
    heat_plate(degrees[0], material[0], W, H, heaters, 3, 10, 0, STEPS);
    float leaked = 0;
    for (int i = 0; i < W * H; i++) {
        gained += degrees[i / W][i % W];
        leaked += i / W == H - 1 ? degrees[H - 1][i % W] : 0;
    }
    printf("three heaters gave 210 degrees, and the plate gained %.1f\n", gained);
    int failed = confirm("the plate keeps all its heat", fabs(gained - 210) < 0.05);
    failed += confirm("no heat crosses the insulating strip", leaked == 0);

    for (int i = 0; i < W * H; i++)
        degrees[i / W][i % W] = 20, material[i / W][i % W] = 1;
    const int steps = heat_plate(degrees[0], material[0], W, H, heaters + 1, 1, -10, 0.3f, 12);
    failed += confirm("a plate that is still cooling is followed to the end", steps == 12);
    return failed != 0;
}
