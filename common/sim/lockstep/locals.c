/** @file locals.c
 *  Local memory. When all threads use the same address, a local is one more register, and so stays
 *  affine. A load that does not match an earlier store in place and size gives no value. */
#include "sim/exec/memory/addresses.h"
#include "sim/lockstep/values.h"

enum { LARGEST_VALUE_BYTES = 8 };

static bool is_valid(const Worker *worker, LocalAddress address, uint32_t size) {
    const LocalVariable *variable =
        local_variable(worker->team->launch->sim->program, address.variable);
    const int64_t position = address.position, end = worker->call->local_end;
    if (position < 0 || position + size > end || position & (size - 1) || address.frame_start > end)
        return false;
    const int64_t offset = variable ? position - address.frame_start - variable->offset : 0;
    return variable ? offset >= 0 && offset + size <= variable->size : address.variable == 0;
}

static void store(Worker *worker, uint32_t position, uint32_t size, Register *value) {
    uint8_t *sizes = worker->local_sizes;
    if (sizes[position] != size) {
        for (uint32_t at = position - position % LARGEST_VALUE_BYTES; at < position + size; at++)
            if (at + sizes[at] > position)
                sizes[at] = 0;
        sizes[position] = (uint8_t)size;
        worker->locals[position].defined = DEFINED_NOWHERE;
    }
    value_assign(worker, &worker->locals[position], value, true);
}

/* A register may have had more bits than the store took. */
static Register *lowest_bytes(Worker *worker, Register *value, uint32_t size) {
    with_lanes(worker, value);
    Register *result = result_begin(worker, false);
    FOR_EACH_LANE (warp, worker->active->warps)
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            ((uint32_t *)lanes_of(result, warp))[lane] =
                ((const uint32_t *)lanes_of(value, warp))[lane] & ((1u << 8 * size) - 1);
    return result;
}

static Register *load(Worker *worker, uint32_t position, uint32_t size) {
    Register *value = &worker->locals[position];
    if (worker->local_sizes[position] == size && (size >= 4 || is_defined(worker, value)))
        return size >= 4 ? value : lowest_bytes(worker, value, size);
    worker->result.defined = DEFINED_NOWHERE;
    return &worker->result;
}

Op *locals_access(Worker *worker, Op *op, Register *const *values, uint64_t address) {
    const Instr *instr = op->instr;
    const LocalAddress parts = local_address_unpack(address);
    const uint32_t size = instr->element_size;
    if (instr->mode.kind == ACCESS_ATOMIC || !is_valid(worker, parts, instr->mode.size))
        return NULL;
    for (uint32_t i = 0, position = (uint32_t)parts.position; i * size < instr->mode.size;
         i++, position += size)
        if (instr->result_count)
            result_assign(worker, op, i, load(worker, position, size));
        else
            store(worker, position, size, values[i]);
    return op + 1;
}
