/* Prepares a stereo recording for a telephone line: mixes it to mono, filters it, keeps every few
 * samples, and limits their size. Chunks of the recording take turns in two streams. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int BLOCK = 64;
constexpr int CHUNK = 192; /* output samples */
constexpr int STREAMS = 2;
constexpr int MOST_TAPS = 32;
constexpr int MOST_FACTOR = 4;
constexpr int LOUDEST = 32767;
constexpr int DEMO_FRAMES = 2000;

__constant__ int weights[MOST_TAPS];

/* What one stream works with. */
struct Lane {
    cudaStream_t stream;
    short *stereo;
    int *mono;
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

/* Writes `silent` zeros, and then the frames. */
__global__ void mix_down(const short *stereo, int *mono, int silent, int length) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x, frame = i - silent;
    if (i < length)
        mono[i] = frame < 0 ? 0 : (stereo[2 * frame] + stereo[2 * frame + 1]) / 2;
}

/* `mono` begins with the `order` - 1 samples that come before the first output. */
__global__ void filter(const int *mono, int length, int *out, int count, int order, int step) {
    __shared__ int window[BLOCK * MOST_FACTOR + MOST_TAPS];
    const int first = blockIdx.x * BLOCK * step, needed = (BLOCK - 1) * step + order;
    for (int k = threadIdx.x; k < needed; k += BLOCK)
        window[k] = first + k < length ? mono[first + k] : 0;
    __syncthreads();
    const int i = blockIdx.x * BLOCK + threadIdx.x, newest = threadIdx.x * step + order - 1;
    int sum = 0;
    for (int tap = 0; tap < order; tap++)
        sum += weights[tap] * window[newest - tap];
    if (i < count)
        out[i] = sum / 256;
}

__global__ void limit(int *samples, int count, int *clipped) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int sample = i < count ? samples[i] : 0;
    const int limited = min(max(sample, -LOUDEST), LOUDEST);
    if (i < count)
        samples[i] = limited;
    const int in_block = __syncthreads_count(limited != sample);
    if (threadIdx.x == 0)
        atomicAdd(clipped, in_block);
}

/* Queues the work for `count` outputs from `done` on. */
static void queue_chunk(Lane lane, const short *recording, int done, int count, int order, int step,
                        int *d_out, int *d_clipped) {
    const int oldest = done * step - (order - 1), length = (count - 1) * step + order;
    const int silent = max(-oldest, 0);
    const short *source = recording + 2 * (oldest + silent);
    const size_t bytes = 2 * (length - silent) * sizeof(short);
    const int blocks = blocks_for(count, BLOCK);
    check(cudaMemcpyAsync(lane.stereo, source, bytes, cudaMemcpyHostToDevice, lane.stream));
    mix_down<<<blocks_for(length, BLOCK), BLOCK, 0, lane.stream>>>(lane.stereo, lane.mono, silent,
                                                                   length);
    filter<<<blocks, BLOCK, 0, lane.stream>>>(lane.mono, length, d_out + done, count, order, step);
    limit<<<blocks, BLOCK, 0, lane.stream>>>(d_out + done, count, d_clipped);
}

int resample(const short *audio, int frames, const int *taps, int tap_count, int factor,
             int *output) {
    const int outputs = blocks_for(frames, factor), room = CHUNK * factor + tap_count;
    short *pinned;
    int *d_out, *d_clipped, clipped;
    check(cudaMallocHost(&pinned, 2 * frames * sizeof(short)));
    memcpy(pinned, audio, 2 * frames * sizeof(short));
    check(cudaMalloc(&d_out, outputs * sizeof(int)));
    check(cudaMalloc(&d_clipped, sizeof(int)));
    check(cudaMemset(d_clipped, 0, sizeof(int)));
    check(cudaMemcpyToSymbol(weights, taps, tap_count * sizeof(int)));
    Lane lanes[STREAMS];
    for (Lane &lane : lanes) {
        check(cudaStreamCreate(&lane.stream));
        check(cudaMalloc(&lane.stereo, 2 * room * sizeof(short)));
        check(cudaMalloc(&lane.mono, room * sizeof(int)));
    }

    for (int done = 0; done < outputs; done += CHUNK) {
        const int count = min(CHUNK, outputs - done);
        const Lane &next = lanes[done / CHUNK % STREAMS];
        queue_chunk(next, pinned, done, count, tap_count, factor, d_out, d_clipped);
    }
    check(cudaGetLastError());

    check(cudaMemcpy(output, d_out, outputs * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(&clipped, d_clipped, sizeof clipped, cudaMemcpyDeviceToHost));
    for (Lane &lane : lanes) {
        check(cudaStreamDestroy(lane.stream));
        check(cudaFree(lane.stereo));
        check(cudaFree(lane.mono));
    }
    check(cudaFree(d_out));
    check(cudaFree(d_clipped));
    check(cudaFreeHost(pinned));
    return clipped;
}

static int confirm(const char *property, bool holds) {
    printf("%s: %s\n", property, holds ? "yes" : "NO");
    return !holds;
}

/* A click in the left channel should come out as the filter's own taps. */
static bool click_holds(void) {
    const short click[] = {512, 0, 0, 0, 0, 0};
    const int taps[] = {9, -5, 2};
    int heard[3];
    resample(click, 3, taps, 3, 1, heard);
    return heard[0] == 9 && heard[1] == -5 && heard[2] == 2;
}

/* A loud tone that repeats every 50 outputs, and is the same upside down. */
int main(void) {
    constexpr int N = DEMO_FRAMES, FACTOR = 2, OUTPUTS = N / FACTOR, PERIOD = 50;
    static short tone[N][2];
    static int heard[OUTPUTS];
    const int taps[] = {90, 70, 61, 43, 30, 21, 11};
    for (int i = 0; i < N; i++) {
        const int rise = i % PERIOD, height = 1201 * min(rise, PERIOD - rise);
        tone[i][0] = tone[i][1] = i / PERIOD % 2 ? -height : height;
    }
    const int clipped = resample(tone[0], N, taps, 7, FACTOR, heard);
    int glitches = 0, lopsided = 0, at_limit = 0;
    for (int i = 0; i < OUTPUTS; i++) {
        glitches += i >= 2 * PERIOD && heard[i] != heard[i - PERIOD];
        lopsided += i >= PERIOD && heard[i] != -heard[i - PERIOD / 2];
        at_limit += abs(heard[i]) == LOUDEST;
    }
    printf("%d frames became %d samples, and %d were clipped\n", N, OUTPUTS, clipped);
    int failed = confirm("a steady tone stays steady", glitches == 0);
    failed += confirm("the tone's two halves match", lopsided == 0);
    failed += confirm("the clipped samples are counted", clipped == at_limit);
    failed += confirm("a click gives the filter's taps", click_holds());
    return failed != 0;
}
