/** @file shared.c
 *  Lays a kernel's shared variables out side by side in a slot's memory. */
#include "sim/exec/memory/shared.h"

#include "sim/exec/memory/addresses.h"
#include "sim/exec/program.h"

enum { DYNAMIC_ALIGNMENT = 16 };

static void add_object(Simulator *sim, Block *block, uint32_t number, uint64_t offset,
                       uint64_t size) {
    const SharedVariable shared = shared_variable(sim->program, number);
    LIST_PUSH(block->shared, (Object){.kind = OBJECT_SHARED,
                                      .address = SHARED_WINDOW + shared.address,
                                      .size = size,
                                      .bytes = block->shared_bytes + offset,
                                      .is_all_defined = true,
                                      .serial = UINT32_MAX - number,
                                      .packed_offset = offset,
                                      .variable = shared.variable,
                                      .module = shared.module});
}

static void lay_out(Simulator *sim, Block *block, const LaunchRequest *request) {
    const SharedNumbers *numbers = &request->kernel->all_shared;
    uint64_t offset = 0;
    for (size_t i = 0; i < numbers->count; i++) {
        const PtxVariable *variable = shared_variable(sim->program, numbers->items[i]).variable;
        if (variable == &RESERVED_SHARED)
            add_object(sim, block, numbers->items[i],
                       MOST_SHARED_BYTES_PER_MULTIPROCESSOR - variable->size, variable->size);
        if (variable->is_extern || variable == &RESERVED_SHARED)
            continue;
        offset = round_up(offset, variable->alignment);
        add_object(sim, block, numbers->items[i], offset, variable->size);
        offset += variable->size;
    }
    for (size_t i = 0; i < numbers->count; i++)
        if (shared_variable(sim->program, numbers->items[i]).variable->is_extern) {
            add_object(sim, block, numbers->items[i], round_up(offset, DYNAMIC_ALIGNMENT),
                       request->dynamic_shared_bytes);
            break; /* the others are the same memory */
        }
    FOR_EACH (object, block->shared) {
        LIST_PUSH(block->shared_list, object);
        memory_adopt(sim->memory, object);
    }
}

void shared_prepare(Block *block, const Launch *launch) {
    if (block->shared_made_for != work_current(launch->sim->work) &&
        launch->info.request->kernel->all_shared.count) {
        if (!block->shared_bytes)
            block->shared_bytes = alloc_sparse(SHARED_SLOT_BYTES);
        lay_out(launch->sim, block, launch->info.request);
        block->shared_made_for = work_current(launch->sim->work);
    }
    for (size_t i = 0; launch->has_checks && i < block->shared.count; i++)
        definedness_track(&block->shared.items[i]);
    block->info.shared = block->shared_list.items;
    block->info.shared_count = (uint32_t)block->shared_list.count;
}

void shared_release(Simulator *sim, Block *block) {
    FOR_EACH (object, block->shared) {
        if (object->last_writer)
            *LIST_AT(sim->memory->shared_writers, shared_number_of(object)) = object->last_writer;
        memory_retire(sim->memory, object);
    }
    block->shared.count = block->shared_list.count = 0;
}

/* Measured in 32 bits, where an unsigned index that has wrapped is just before its array. */
Object *shared_find(const Block *block, uint64_t address) {
    Object *nearest = NULL;
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < block->shared.count; i++) {
        Object *object = &block->shared.items[i];
        uint32_t after = (uint32_t)(address - object->address);
        uint32_t distance = after < -after ? after : -after;
        if (distance < least) {
            least = distance;
            nearest = object;
        }
    }
    return nearest;
}

uint8_t *shared_bytes_beside(const Block *block, const Object *object, int64_t offset,
                             uint32_t size) {
    uint64_t position = object ? object->packed_offset + (uint64_t)offset : UINT64_MAX;
    return position <= SHARED_SLOT_BYTES - size ? block->shared_bytes + position : NULL;
}
