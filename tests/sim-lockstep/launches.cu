// Launches that are large enough to be tried in lockstep, with mistakes around and inside them.
#include <atomic>
#include <thread>

#include "../sim-checks/programs/device.h"

enum { THREADS = 256, BLOCKS = 64, COUNT = THREADS * BLOCKS };

__device__ int own_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void add_one(int *values, int stride) {
    values[own_index() * stride] += 1;
}

static int *managed(int count) {
    int *values;
    cudaMallocManaged(&values, count * sizeof(int));
    memset(values, 0, count * sizeof(int));
    return values;
}

SCENARIO(last_thread_overruns) {
    Device<int> values(COUNT - 1);
    add_one<<<BLOCKS, THREADS>>>(values.data, 1);
    printf("%d\n", values.fetch(0));
}

SCENARIO(host_reads_too_early) {
    int *values = managed(COUNT);
    add_one<<<BLOCKS, THREADS>>>(values, 1);
    printf("%d\n", values[COUNT - 1]);
    cudaFree(values);
}

SCENARIO(host_reads_between_the_elements) {
    int *values = managed(2 * COUNT);
    add_one<<<BLOCKS, THREADS>>>(values, 2);
    printf("%d\n", values[COUNT + 1]);
    cudaFree(values);
}

// The stream is made after the first launches, and waits for only the first of them.
SCENARIO(later_stream_follows_too_little) {
    Device<int> values(COUNT);
    cudaEvent_t first;
    cudaEventCreate(&first);
    add_one<<<BLOCKS, THREADS>>>(values.data, 1);
    cudaEventRecord(first);
    add_one<<<1, THREADS>>>(values.data + THREADS, 1);
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaStreamWaitEvent(stream, first);
    add_one<<<2, THREADS, 0, stream>>>(values.data, 1);
    cudaDeviceSynchronize();
    printf("%d\n", values.fetch(0));
}

SCENARIO(stream_overtakes_many_launches) {
    Device<int> values(300 * THREADS);
    cudaDeviceSynchronize();
    for (int part = 0; part < 300; part++)
        add_one<<<1, THREADS>>>(values.data + part * THREADS, 1);
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaMemsetAsync(values.data + 5, 0, sizeof(int), stream);
    cudaDeviceSynchronize();
    printf("%d\n", values.fetch(0));
}

__global__ void copy(const int *from, int *to) {
    to[own_index()] = from[own_index()];
}

SCENARIO(grid_is_short) {
    static int zeros[4 * COUNT];
    Device<int> from(4 * COUNT, UNWRITTEN), to(COUNT, UNWRITTEN);
    cudaMemcpy(from.data, zeros, sizeof zeros, cudaMemcpyHostToDevice);
    copy<<<BLOCKS, THREADS>>>(from.data, to.data);
    printf("%d\n", to.fetch(0));
}

SCENARIO(output_is_half_written) {
    Device<int> from(COUNT), to(2 * COUNT, UNWRITTEN);
    copy<<<BLOCKS, THREADS>>>(from.data, to.data);
    printf("%d\n", to.fetch(0));
}

SCENARIO(fill_is_read_as_ints) {
    Device<int> from(COUNT), to(COUNT);
    cudaMemset(from.data, 1, COUNT * sizeof(int));
    copy<<<BLOCKS, THREADS>>>(from.data, to.data);
    printf("%d\n", to.fetch(0));
}

__global__ void clear_rows(int **rows) {
    rows[blockIdx.x][threadIdx.x] = 0;
}

SCENARIO(rows_come_from_a_table) {
    Device<int> values(2 * THREADS);
    Device<int *> rows(2);
    int *pointers[] = {values.data, values.data + THREADS};
    cudaMemcpy(rows.data, pointers, sizeof pointers, cudaMemcpyHostToDevice);
    clear_rows<<<2, THREADS>>>(rows.data);
    printf("%d\n", values.fetch(0));
}

__global__ void pass_on(int *values, bool writes) {
    __shared__ int kept[THREADS];
    if (writes)
        kept[threadIdx.x] = own_index();
    else if (kept[threadIdx.x] > 0)
        values[threadIdx.x] = kept[threadIdx.x];
}

SCENARIO(shared_memory_is_stale) {
    Device<int> values(THREADS);
    pass_on<<<BLOCKS, THREADS>>>(values.data, true);
    pass_on<<<1, THREADS>>>(values.data, false);
    printf("%d\n", values.fetch(0));
}

// The read at the end makes the launch start again, long after the write.
__global__ void write_then_read(int *values) {
    int sum = values[threadIdx.x] = 1;
    for (int i = 0; i < 20000; i++)
        sum += i * threadIdx.x % 7;
    values[threadIdx.x] += sum;
}

SCENARIO(another_host_thread_writes_nearby) {
    int *values, count = 0;
    cudaMallocHost(&values, 8192 * sizeof(int));
    volatile int *nearby = &(values[8191] = 0);
    std::atomic<bool> is_done(false);
    std::thread other([&] {
        for (; !is_done; count++)
            *nearby = *nearby + 1;
    });
    for (int i = 0; i < 3; i++)
        write_then_read<<<1, THREADS>>>(values);
    cudaDeviceSynchronize();
    is_done = true;
    other.join();
    printf("%d lost\n", count - *nearby);
    cudaFreeHost(values);
}

__global__ void add_now_and_then(float *sum, int head_start) {
    for (int i = threadIdx.x / 32 * head_start; i < 20000; i++)
        if (i % 1000 == 0)
            atomicAdd(sum, 1.0f / (1 + i % 7 + threadIdx.x));
}

SCENARIO(long_loops_add_floats) {
    for (int head_start = 0; head_start <= 1000; head_start += 1000) {
        Device<float> sum(1);
        add_now_and_then<<<1, THREADS>>>(sum.data, head_start);
        printf("%.9g\n", sum.fetch(0));
    }
}

__global__ void count_long(int *values, bool overruns) {
    int sum = 0;
    for (int i = 0; i < 1000; i++)
        sum += values[threadIdx.x];
    if (overruns && own_index() == 0)
        values[THREADS] = sum;
}

// These would take days.
SCENARIO(long_and_right) {
    Device<int> values(THREADS);
    count_long<<<INT_MAX, THREADS>>>(values.data, false);
}

SCENARIO(long_and_wrong) {
    Device<int> values(THREADS);
    count_long<<<INT_MAX, THREADS>>>(values.data, true);
}
