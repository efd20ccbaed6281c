/** @file device.h
 *  The simulated devices: a real compute capability's limits, on few multiprocessors, so that a
 *  grid soon outgrows what is resident. */
#ifndef SIM_EXEC_DEVICE_H
#define SIM_EXEC_DEVICE_H

#include <stdint.h>

/** The limits that all models share, and bounds on those that differ. */
enum {
    DEVICE_MULTIPROCESSORS = 4,
    DEVICE_THREADS_PER_BLOCK = 1024,
    MOST_BLOCKS_PER_MULTIPROCESSOR = 32,
    DEVICE_SHARED_BYTES_PER_BLOCK = 48 * 1024, /**< Unless the kernel opts in to more. */
    MOST_SHARED_BYTES_PER_MULTIPROCESSOR = 164 * 1024,
    DEVICE_CONSTANT_BYTES = 64 * 1024,
    DEVICE_REGISTERS_PER_THREAD = 32, /**< Reported for a kernel whose need is not known. */
    DEVICE_STACK_BYTES = 1024,        /**< Unless cudaLimitStackSize is set. */
    DEVICE_LOCAL_BYTES_PER_THREAD = 512 * 1024,
    DEVICE_ALLOCATION_ALIGNMENT = 512,
    DEVICE_CLOCK_KHZ = 1000 * 1000
};

/** The limits that depend on the compute capability. */
typedef struct DeviceModel {
    uint32_t capability;                 /**< 75 for 7.5. */
    uint32_t threads_per_multiprocessor; /**< Resident at once. */
    uint32_t blocks_per_multiprocessor;  /**< Likewise. */
    uint32_t shared_bytes;               /**< Of one multiprocessor. */
    uint32_t reserved_shared_bytes;      /**< What CUDA itself takes of those for each block. */
    uint32_t shared_step_bytes;          /**< A block's share is a multiple of this. */
    uint32_t double_precision_ratio;     /**< How many times slower than single precision. */
} DeviceModel;

/** The newest model that is not newer than @p capability; the oldest if all are. */
const DeviceModel *device_model(uint32_t capability);

/** The most shared memory that a kernel can opt in to. */
static inline uint32_t device_shared_bytes_per_block(const DeviceModel *device) {
    return device->shared_bytes - device->reserved_shared_bytes;
}

/** The extent of a grid or a block, or a position in one. */
typedef struct {
    uint32_t x; /**< Varies fastest. */
    uint32_t y; /**< Then this. */
    uint32_t z; /**< Varies slowest. */
} Dim3;

/** The number of positions in @p extent. */
static inline uint64_t dim3_volume(Dim3 extent) {
    return (uint64_t)extent.x * extent.y * extent.z;
}

/** The position that comes @p index -th in @p extent. */
static inline Dim3 dim3_position(Dim3 extent, uint64_t index) {
    return (Dim3){index % extent.x, index / extent.x % extent.y, index / extent.x / extent.y};
}

/** The largest block whose threads can each have @p registers, which is not 0. */
uint32_t device_threads_with_registers(uint32_t registers);

/** How many such blocks one multiprocessor holds. The scheduler and the occupancy queries both
 *  ask here. */
uint32_t device_blocks_per_multiprocessor(const DeviceModel *device, uint32_t threads,
                                          uint64_t shared_bytes);

/** The most threads along each axis of a block. */
#define LARGEST_BLOCK ((Dim3){1024, 1024, 64})

/** The most blocks along each axis of a grid. */
#define LARGEST_GRID ((Dim3){INT32_MAX, 65535, 65535})

/** Limits that only the runtime needs. */
enum {
    DEVICE_REGISTERS = 64 * 1024,
    DEVICE_LARGEST_PITCH = INT32_MAX,
    STREAM_LEAST_PRIORITY = 0,
    STREAM_GREATEST_PRIORITY = -5
};

#endif
