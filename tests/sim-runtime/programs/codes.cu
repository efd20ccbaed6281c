// Prints what CUDA returns for many wrong and borderline calls. ../gpu/ holds a real GPU's output.
#include <assert.h>

#include "scenario.h"

__device__ int table[16];
__global__ void nothing() {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void store(int *where) { *where = 1; }
__global__ void insist(int value) { assert(value); }
__global__ void give_up() { __trap(); }
__global__ void dawdle(int *out, int rounds) {
    for (int i = 0; i < rounds; i++)
        atomicAdd(out, atomicAdd(out, 1) & 1);
}

static void show(const char *call, cudaError_t returned) {
    printf("%s: %s, then %s\n", call, cudaGetErrorName(returned), cudaGetErrorName(cudaGetLastError()));
    fflush(stdout);
}
#define SHOW(...) show(#__VA_ARGS__, (__VA_ARGS__))
#define LAUNCH(...) (__VA_ARGS__, show(#__VA_ARGS__, cudaPeekAtLastError()))
#define VALUE(...) printf("%s = %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))

static char host[8192], host2[8192];
static char *device, *device2, *pinned, *freed;
static const cudaMemcpyKind H2H = cudaMemcpyHostToHost, H2D = cudaMemcpyHostToDevice,
                            D2H = cudaMemcpyDeviceToHost, D2D = cudaMemcpyDeviceToDevice;

static void allocate() {
    cudaMalloc(&device, 1024);
    cudaMalloc(&device2, 1024);
    cudaMallocHost(&pinned, 1024);
    cudaMalloc(&freed, 1024);
    cudaFree(freed);
    cudaMemset(device, 0, 1024);
    cudaMemset(device2, 0, 1024);
}

SCENARIO(launches) {
    LAUNCH(nothing<<<1, 1025>>>());
    LAUNCH(nothing<<<1, dim3(32, 33)>>>());
    LAUNCH(nothing<<<1, dim3(1, 1, 65)>>>());
    LAUNCH(nothing<<<0, 32>>>());
    LAUNCH(nothing<<<1, 0>>>());
    LAUNCH(nothing<<<dim3(1, 65536), 1>>>());
    LAUNCH(nothing<<<0x80000000u, 1>>>());
    LAUNCH(nothing<<<1, 1, 49152>>>());
    LAUNCH(nothing<<<1, 1, 49153>>>());
    LAUNCH(bounded<<<1, 65>>>());
    SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
    LAUNCH(nothing<<<1, 1, 65536>>>());
    SHOW(cudaLaunchCooperativeKernel((void *)nothing, 1000000, 1024, nullptr));
    SHOW(cudaLaunchCooperativeKernel((void *)nothing, 1, 1025, nullptr));
    SHOW(cudaLaunchKernel((void *)nothing, 1, 1025, nullptr, 0, 0));
    SHOW(cudaLaunchKernel((void *)allocate, 1, 1, nullptr, 0, 0));
    nothing<<<1, 1025>>>();
    SHOW(cudaDeviceSynchronize());
}

SCENARIO(copies) {
    allocate();
    SHOW(cudaMemcpy(host, device, 64, H2D));
    SHOW(cudaMemcpy(device, host, 64, D2H));
    SHOW(cudaMemcpy(host, host2, 64, H2D));
    SHOW(cudaMemcpy(host, host2, 64, D2H));
    SHOW(cudaMemcpy(host, host2, 64, D2D));
    SHOW(cudaMemcpy(device, host, 64, D2D));
    SHOW(cudaMemcpy(host, device, 64, D2D));
    SHOW(cudaMemcpy(device, device2, 64, H2D));
    SHOW(cudaMemcpy(device, device2, 64, D2H));
    SHOW(cudaMemcpy(pinned, device, 64, H2D));
    SHOW(cudaMemcpy(device, pinned, 64, D2H));
    SHOW(cudaMemcpy(device, pinned, 64, D2D));
    SHOW(cudaMemcpy(pinned, host, 64, H2D));
    SHOW(cudaMemcpy(host, device, 64, cudaMemcpyDefault));
    SHOW(cudaMemcpy(host, device, 64, (cudaMemcpyKind)7));
    SHOW(cudaMemcpy(device, host, 1025, H2D));
    SHOW(cudaMemcpy(host, device + 1000, 64, D2H));
    SHOW(cudaMemcpy(device, nullptr, 64, H2D));
    SHOW(cudaMemcpy(nullptr, device, 64, D2H));
    SHOW(cudaMemcpy(nullptr, nullptr, 0, D2H));
    SHOW(cudaMemcpy(host, freed, 64, D2H));
    SHOW(cudaMemcpy(device + 8, device, 64, D2D));
    SHOW(cudaMemcpy2D(device, 32, host, 64, 64, 4, H2D));
    SHOW(cudaMemcpy2D(device, 32, host, 64, 64, 1, H2D));
    SHOW(cudaMemcpy2D(device, 512, host, 64, 64, 3, H2D));
    SHOW(cudaMemset(host, 0, 64));
    SHOW(cudaMemset(pinned, 0, 64));
    SHOW(cudaMemset(device, 0, 1025));
    SHOW(cudaMemset2D(device, 32, 0, 64, 4));
    SHOW(cudaMemset2D(device, 32, 0, 64, 1));
    SHOW(cudaMemcpyToSymbol(host, host2, 4));
    SHOW(cudaMemcpyToSymbol(table, host, 65));
    SHOW(cudaMemcpyToSymbol(table, host, 8, 60));
    SHOW(cudaMemcpyToSymbol(table, host, 8, 0, D2H));
    SHOW(cudaMemcpyFromSymbol(host, table, 8, 0, H2D));
    SHOW(cudaMemcpy(table, host, 8, H2D));
    SHOW(cudaGetSymbolAddress((void **)&freed, host));
    SHOW(cudaDeviceSynchronize());
}

SCENARIO(host_to_host) {
    allocate();
    SHOW(cudaMemcpy(host, device, 64, H2H));
    SHOW(cudaMemcpy(device, host, 64, H2H));
    SHOW(cudaMemcpy(device, device2, 64, H2H));
}

SCENARIO(allocations) {
    allocate();
    char *pointer = host;
    size_t pitch = 1;
    cudaPointerAttributes attributes;
    SHOW(cudaMalloc(&pointer, 0));
    VALUE(pointer == nullptr);
    pointer = host;
    SHOW(cudaMalloc(&pointer, (size_t)1 << 50));
    VALUE(pointer == nullptr);
    SHOW(cudaMalloc((void **)nullptr, 4));
    SHOW(cudaFree(nullptr));
    SHOW(cudaFreeHost(nullptr));
    SHOW(cudaFree(freed));
    SHOW(cudaFree(host));
    SHOW(cudaFree(device + 4));
    SHOW(cudaFree(pinned));
    SHOW(cudaFreeHost(device));
    SHOW(cudaFreeHost(host));
    SHOW(cudaMallocPitch(&pointer, &pitch, 100, 3));
    VALUE(pitch);
    SHOW(cudaHostUnregister(host));
    SHOW(cudaHostGetDevicePointer(&pointer, host, 0));
    SHOW(cudaHostRegister(host, 4096, 0));
    SHOW(cudaHostRegister(host, 4096, 0));
    SHOW(cudaHostUnregister(host));
    SHOW(cudaHostRegister(pinned, 64, 0));
    SHOW(cudaPointerGetAttributes(&attributes, host2));
    VALUE(attributes.type);
    VALUE(attributes.device);
    VALUE(attributes.hostPointer == host2);
    SHOW(cudaPointerGetAttributes(&attributes, device + 4));
    VALUE(attributes.type);
    VALUE(attributes.devicePointer == device + 4);
    SHOW(cudaPointerGetAttributes(&attributes, pinned));
    VALUE(attributes.type);
    VALUE(attributes.devicePointer == pinned);
    SHOW(cudaFreeAsync(device2, 0));
}

SCENARIO(queries) {
    int number = -1;
    size_t size;
    cudaDeviceProp properties;
    SHOW(cudaSetDevice(99));
    SHOW(cudaGetDeviceProperties(&properties, 99));
    SHOW(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 99));
    SHOW(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)9999, 0));
    SHOW(cudaGetDeviceCount(nullptr));
    SHOW(cudaDeviceGetLimit(&size, (cudaLimit)99));
    SHOW(cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize));
    VALUE(size);
    SHOW(cudaDeviceEnablePeerAccess(0, 0));
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, nothing, 2048, 0));
    VALUE(number);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, nothing, 32, 60000));
    VALUE(number);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, nothing, 0, 0));
    cudaFuncAttributes attributes;
    SHOW(cudaFuncGetAttributes(&attributes, bounded));
    VALUE(attributes.maxThreadsPerBlock);
    SHOW(cudaFuncGetAttributes(&attributes, allocate));
}

SCENARIO(events) {
    allocate();
    cudaEvent_t start, stop, untimed;
    cudaStream_t stream;
    float ms;
    SHOW(cudaStreamCreateWithFlags(&stream, 64));
    SHOW(cudaStreamDestroy(0));
    SHOW(cudaEventCreateWithFlags(&start, 64));
    SHOW(cudaEventRecord(nullptr));
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
    SHOW(cudaEventQuery(start));
    SHOW(cudaEventSynchronize(start));
    SHOW(cudaStreamWaitEvent(0, start));
    SHOW(cudaEventElapsedTime(&ms, start, stop));
    cudaEventRecord(start);
    dawdle<<<1, 1>>>((int *)device, 30000);
    cudaEventRecord(stop);
    cudaEventRecord(untimed);
    SHOW(cudaEventElapsedTime(&ms, start, stop));
    SHOW(cudaEventQuery(untimed));
    SHOW(cudaStreamQuery(0));
    SHOW(cudaEventSynchronize(untimed));
    SHOW(cudaStreamQuery(0));
    SHOW(cudaEventElapsedTime(&ms, start, untimed));
    SHOW(cudaEventElapsedTime(&ms, stop, start));
    VALUE(ms < 0);
}

static void after_a_fault() {
    int number;
    cudaStream_t stream;
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaPeekAtLastError());
    SHOW(cudaGetDeviceCount(&number));
    SHOW(cudaGetDevice(&number));
    SHOW(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 0));
    SHOW(cudaMalloc(&device2, 4));
    SHOW(cudaMemcpy(host, device, 4, D2H));
    SHOW(cudaStreamCreate(&stream));
    LAUNCH(nothing<<<1, 1>>>());
    SHOW(cudaFree(device));
}

SCENARIO(illegal_address) {
    allocate();
    store<<<1, 1>>>(nullptr);
    after_a_fault();
}

SCENARIO(misaligned) {
    allocate();
    store<<<1, 1>>>((int *)(device + 1));
    SHOW(cudaDeviceSynchronize());
}

SCENARIO(assertion) {
    allocate();
    insist<<<1, 1>>>(0);
    after_a_fault();
}

SCENARIO(trap) {
    give_up<<<1, 1>>>();
    SHOW(cudaDeviceSynchronize());
}
