/** @file device.c
 *  The models, and how many blocks they hold. */
#include "sim/exec/device.h"

#include "sim/exec/lanes.h"
#include "sim/support/alloc.h"

/* From the Programming Guide's table of technical specifications, oldest first. */
static const DeviceModel models[] = {
    {75, 1024, 16, 64 * 1024, 0, 256, 32},
    {80, 2048, MOST_BLOCKS_PER_MULTIPROCESSOR, MOST_SHARED_BYTES_PER_MULTIPROCESSOR, 1024, 128, 2},
};

const DeviceModel *device_model(uint32_t capability) {
    const DeviceModel *model = &models[COUNT_OF(models) - 1];
    while (model > models && model->capability > capability)
        model--;
    return model;
}

uint32_t device_blocks_per_multiprocessor(const DeviceModel *device, uint32_t threads,
                                          uint64_t shared_bytes) {
    if (threads == 0 || shared_bytes > device_shared_bytes_per_block(device))
        return 0;
    uint32_t blocks = device->threads_per_multiprocessor / round_up(threads, WARP_SIZE);
    if (blocks > device->blocks_per_multiprocessor)
        blocks = device->blocks_per_multiprocessor;
    shared_bytes =
        round_up(shared_bytes + device->reserved_shared_bytes, device->shared_step_bytes);
    if (blocks * shared_bytes > device->shared_bytes)
        blocks = device->shared_bytes / shared_bytes;
    return blocks;
}

/* Each of four schedulers has a quarter of the registers, and gives a thread a multiple of 8. */
uint32_t device_threads_with_registers(uint32_t registers) {
    enum { SCHEDULERS = 4, REGISTERS_PER_SCHEDULER = 16 * 1024, REGISTER_STEP = 8 };
    const uint32_t per_warp = round_up(registers, REGISTER_STEP) * WARP_SIZE;
    return REGISTERS_PER_SCHEDULER / per_warp * SCHEDULERS * WARP_SIZE;
}
