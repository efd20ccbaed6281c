/** @file functions.c
 *  The API's questions about a kernel: its attributes, and how many of its blocks fit. */
#include "sim/check/counting.h"
#include "sim/exec/device.h"
#include "sim/runtime/call.h"
#include "sim/runtime/registry.h"

static cudaError_t get_attributes(struct cudaFuncAttributes *attributes, const void *stub) {
    const Kernel *kernel = registry_kernel(stub);
    if (!kernel)
        return cudaErrorInvalidResourceHandle;
    return ANSWER(attributes, (struct cudaFuncAttributes){
                                  .sharedSizeBytes = kernel->facts->shared_bytes,
                                  .localSizeBytes = kernel->facts->local_bytes,
                                  .maxThreadsPerBlock = kernel->facts->max_threads,
                                  .numRegs = kernel->facts->registers ? kernel->facts->registers
                                                                      : DEVICE_REGISTERS_PER_THREAD,
                                  .ptxVersion = runtime.sim->device->capability,
                                  .binaryVersion = runtime.sim->device->capability,
                                  .maxDynamicSharedSizeBytes = kernel->dynamic_shared_limit,
                                  .preferredShmemCarveout = kernel->shared_carveout});
}

static cudaError_t set_attribute(const void *stub, enum cudaFuncAttribute attribute, int value) {
    Kernel *kernel = registry_kernel(stub);
    if (!kernel)
        return cudaErrorInvalidResourceHandle;
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
        int room = (int)device_shared_bytes_per_block(runtime.sim->device) -
                   (int)kernel->facts->shared_bytes;
        if (value < 0 || value > room)
            return call_fail(cudaErrorInvalidValue,
                             "'%s' can have at most %d bytes of dynamic shared memory on this "
                             "device, not %d",
                             kernel->facts->name, room, value);
        kernel->dynamic_shared_limit = value;
        return cudaSuccess;
    }
    if (attribute != cudaFuncAttributePreferredSharedMemoryCarveout)
        return call_fail(cudaErrorInvalidValue, "this device has no such attribute");
    if (value < cudaSharedmemCarveoutDefault || value > cudaSharedmemCarveoutMaxShared)
        return call_fail(cudaErrorInvalidValue, "a carveout is a percentage, not %d", value);
    kernel->shared_carveout = value;
    return cudaSuccess;
}

static uint32_t blocks_that_fit(const Kernel *kernel, uint32_t threads, size_t shared_bytes) {
    if (threads > kernel->facts->max_threads || shared_bytes > kernel->dynamic_shared_limit)
        return 0;
    return device_blocks_per_multiprocessor(runtime.sim->device, threads,
                                            kernel->facts->shared_bytes + shared_bytes);
}

static cudaError_t get_occupancy(int *blocks, const void *stub, int threads, size_t shared_bytes) {
    const Kernel *kernel = registry_kernel(stub);
    if (!kernel)
        return cudaErrorInvalidResourceHandle;
    if (threads <= 0)
        return call_fail(cudaErrorInvalidValue, "a block cannot have %d threads", threads);
    runtime.sim->counts->totals.occupancy_queries++;
    return ANSWER(blocks, blocks_that_fit(kernel, threads, shared_bytes));
}

/* A binary search, so that the answer follows the scheduler's own rounding. */
static cudaError_t get_shared_room(size_t *bytes, const void *stub, int blocks, int threads) {
    const Kernel *kernel = registry_kernel(stub);
    if (!kernel)
        return cudaErrorInvalidResourceHandle;
    if (blocks <= 0 || threads <= 0 || blocks_that_fit(kernel, threads, 0) < (uint32_t)blocks)
        return call_fail(cudaErrorInvalidValue, "%d blocks of %d threads never fit", blocks,
                         threads);
    size_t room = 0;
    for (size_t step = (size_t)1 << 20; step > 0; step /= 2)
        if (blocks_that_fit(kernel, threads, room + step) >= (uint32_t)blocks)
            room += step;
    runtime.sim->counts->totals.occupancy_queries++;
    return ANSWER(bytes, room);
}

static cudaError_t get_name(const char **name, const void *stub) {
    const Kernel *kernel = registry_kernel(stub);
    return kernel ? ANSWER(name, kernel->symbol) : cudaErrorInvalidResourceHandle;
}

/* The simulator has no cache and no choice of banks, so such preferences change nothing. */
static cudaError_t accept_preference(const void *stub, unsigned preference, unsigned greatest) {
    if (!registry_kernel(stub))
        return cudaErrorInvalidResourceHandle;
    return preference <= greatest ? cudaSuccess : cudaErrorInvalidValue;
}

SIM_EXPORT cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes,
                                             const void *stub) {
    return DEVICE_CALL(get_attributes(attributes, stub));
}

SIM_EXPORT cudaError_t cudaFuncSetAttribute(const void *stub, enum cudaFuncAttribute attribute,
                                            int value) {
    return DEVICE_CALL(set_attribute(stub, attribute, value));
}

SIM_EXPORT cudaError_t cudaFuncGetName(const char **name, const void *stub) {
    return DEVICE_CALL(get_name(name, stub));
}

SIM_EXPORT cudaError_t cudaFuncSetCacheConfig(const void *stub, enum cudaFuncCache config) {
    return DEVICE_CALL(accept_preference(stub, config, cudaFuncCachePreferEqual));
}

SIM_EXPORT cudaError_t cudaFuncSetSharedMemConfig(const void *stub,
                                                  enum cudaSharedMemConfig config) {
    return DEVICE_CALL(accept_preference(stub, config, cudaSharedMemBankSizeEightByte));
}

SIM_EXPORT cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *stub,
                                                                     int threads,
                                                                     size_t shared_bytes) {
    return DEVICE_CALL(get_occupancy(blocks, stub, threads, shared_bytes));
}

SIM_EXPORT cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *stub, int threads, size_t shared_bytes, unsigned flags) {
    return DEVICE_CALL(flags <= cudaOccupancyDisableCachingOverride
                           ? get_occupancy(blocks, stub, threads, shared_bytes)
                           : cudaErrorInvalidValue);
}

SIM_EXPORT cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, const void *stub,
                                                                 int blocks, int threads) {
    return DEVICE_CALL(get_shared_room(bytes, stub, blocks, threads));
}
