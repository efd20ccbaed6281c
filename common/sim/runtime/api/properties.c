/** @file properties.c
 *  The API's two ways to ask what the device is like, answered from one table. */
#include <stdio.h>
#include <string.h>

#include "sim/exec/device.h"
#include "sim/exec/lanes.h"
#include "sim/runtime/api/device.h"
#include "sim/runtime/timeline.h"

/* Two transfers a cycle over this bus give the time model's bandwidth. */
enum {
    MEMORY_BUS_BITS = 128,
    MEMORY_CLOCK_KHZ = DEVICE_BYTES_PER_NS * 1000 * 1000 / (2 * MEMORY_BUS_BITS / 8)
};

/* Rows are X(field of cudaDeviceProp, attribute, value). Whatever is not here is 0. */
#define PROPERTIES(X) \
    X(major, ComputeCapabilityMajor, model->capability / 10) \
    X(minor, ComputeCapabilityMinor, model->capability % 10) \
    X(multiProcessorCount, MultiProcessorCount, DEVICE_MULTIPROCESSORS) \
    X(warpSize, WarpSize, WARP_SIZE) \
    X(maxThreadsPerBlock, MaxThreadsPerBlock, DEVICE_THREADS_PER_BLOCK) \
    X(maxThreadsDim[0], MaxBlockDimX, LARGEST_BLOCK.x) \
    X(maxThreadsDim[1], MaxBlockDimY, LARGEST_BLOCK.y) \
    X(maxThreadsDim[2], MaxBlockDimZ, LARGEST_BLOCK.z) \
    X(maxGridSize[0], MaxGridDimX, LARGEST_GRID.x) \
    X(maxGridSize[1], MaxGridDimY, LARGEST_GRID.y) \
    X(maxGridSize[2], MaxGridDimZ, LARGEST_GRID.z) \
    X(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, model->threads_per_multiprocessor) \
    X(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor, model->blocks_per_multiprocessor) \
    X(sharedMemPerBlock, MaxSharedMemoryPerBlock, DEVICE_SHARED_BYTES_PER_BLOCK) \
    X(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin, device_shared_bytes_per_block(model)) \
    X(sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor, model->shared_bytes) \
    X(reservedSharedMemPerBlock, ReservedSharedMemoryPerBlock, model->reserved_shared_bytes) \
    X(totalConstMem, TotalConstantMemory, DEVICE_CONSTANT_BYTES) \
    X(regsPerBlock, MaxRegistersPerBlock, DEVICE_REGISTERS) \
    X(regsPerMultiprocessor, MaxRegistersPerMultiprocessor, DEVICE_REGISTERS) \
    X(memPitch, MaxPitch, DEVICE_LARGEST_PITCH) \
    X(textureAlignment, TextureAlignment, DEVICE_ALLOCATION_ALIGNMENT) \
    X(texturePitchAlignment, TexturePitchAlignment, 32) \
    X(memoryBusWidth, GlobalMemoryBusWidth, MEMORY_BUS_BITS) \
    X(l2CacheSize, L2CacheSize, 1 << 20) \
    X(asyncEngineCount, AsyncEngineCount, ENGINE_COUNT - 1) \
    X(concurrentKernels, ConcurrentKernels, 1) \
    X(canMapHostMemory, CanMapHostMemory, 1) \
    X(unifiedAddressing, UnifiedAddressing, 1) \
    X(managedMemory, ManagedMemory, 1) \
    X(concurrentManagedAccess, ConcurrentManagedAccess, 1) \
    X(hostRegisterSupported, HostRegisterSupported, 1) \
    X(canUseHostPointerForRegisteredMem, CanUseHostPointerForRegisteredMem, 1) \
    X(streamPrioritiesSupported, StreamPrioritiesSupported, 1) \
    X(globalL1CacheSupported, GlobalL1CacheSupported, 1) \
    X(localL1CacheSupported, LocalL1CacheSupported, 1) \
    X(computePreemptionSupported, ComputePreemptionSupported, 1) \
    X(cooperativeLaunch, CooperativeLaunch, 1) \
    X(memoryPoolsSupported, MemoryPoolsSupported, 1)

/* CUDA 13 keeps these only as attributes. */
#define OLDER_PROPERTIES(X) \
    X(clockRate, ClockRate, DEVICE_CLOCK_KHZ) \
    X(memoryClockRate, MemoryClockRate, MEMORY_CLOCK_KHZ) \
    X(deviceOverlap, GpuOverlap, 1) \
    X(singleToDoublePrecisionPerfRatio, SingleToDoublePrecisionPerfRatio, \
      model->double_precision_ratio)

#define SET_FIELD(field, attribute, value) properties->field = (value);
#define TABLE_ROW(field, attribute, value) [cudaDevAttr##attribute] = (value),

static cudaError_t get_properties(struct cudaDeviceProp *properties) {
    if (!properties)
        return call_fail_null();
    const DeviceModel *model = runtime.sim->device;
    memset(properties, 0, sizeof *properties);
    snprintf(properties->name, sizeof properties->name, "Kernel Clinic simulator");
    properties->totalGlobalMem = runtime.sim->settings.memory_limit_bytes;
    PROPERTIES(SET_FIELD)
#if CUDART_VERSION < 13000
    OLDER_PROPERTIES(SET_FIELD)
#endif
    return cudaSuccess;
}

static cudaError_t get_attribute(int *value, enum cudaDeviceAttr attribute) {
    const DeviceModel *model = runtime.sim->device;
    const int values[cudaDevAttrMax] = {PROPERTIES(TABLE_ROW) OLDER_PROPERTIES(TABLE_ROW)};
    if (attribute < cudaDevAttrMaxThreadsPerBlock || attribute >= cudaDevAttrMax)
        return call_fail(cudaErrorInvalidValue, "%d is not a cudaDeviceAttr", (int)attribute);
    return ANSWER(value, values[attribute]);
}

/* CUDA 12's header renames this function, and its struct is longer. */
SIM_EXPORT cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    call_begin("cudaGetDeviceProperties", false);
    return call_end(WITH_DEVICE(device, get_properties(properties)));
}

SIM_EXPORT cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute,
                                              int device) {
    return QUERY_CALL(WITH_DEVICE(device, get_attribute(value, attribute)));
}

SIM_EXPORT cudaError_t cudaDeviceGetPCIBusId(char *text, int size, int device) {
    bool fits = text && size > 0 && snprintf(text, size, "0000:00:00.0") < size;
    return QUERY_CALL(WITH_DEVICE(device, fits ? cudaSuccess : cudaErrorInvalidValue));
}
