/** @file locals.c
 *  Local memory. When all threads use the same address, a local is one more register, and so stays
 *  affine. An access of another size than the last store goes through the lanes. */
#include <string.h>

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

static uint64_t bytes_in(const Register *value, unsigned thread, uint32_t first, uint32_t count) {
    return value_in(value, thread) >> 8 * first & UINT64_MAX >> (64 - 8 * count);
}

/* Makes each byte of a local a local of its own. The first comes last, as it replaces the whole. */
static void split(Worker *worker, uint32_t position) {
    Register *local = &worker->locals[position];
    const Register whole = local->defined == DEFINED_NOWHERE ? *local : *with_lanes(worker, local);
    for (uint32_t byte = worker->local_sizes[position]; byte-- > 0;) {
        Register *part = &local[byte];
        worker->local_sizes[position + byte] = 1;
        part->defined = whole.defined;
        if (whole.defined == DEFINED_NOWHERE)
            continue;
        if (whole.defined == DEFINED_PARTLY)
            *value_defined_in(worker, part) = *whole.defined_in;
        part->is_wide = false;
        part->affine.steepness = NOT_AFFINE;
        value_take_buffer(worker, part);
        for (uint32_t thread = 0; thread < worker->shape.threads; thread++)
            ((uint32_t *)part->lanes)[thread] = (uint32_t)bytes_in(&whole, thread, byte, 1);
    }
}

/* Where the local that holds @p position starts; that position itself if there is none. */
static uint32_t start_of(const Worker *worker, uint32_t position) {
    for (uint32_t at = position - position % LARGEST_VALUE_BYTES; at < position; at++)
        if (at + worker->local_sizes[at] > position)
            return at;
    return position;
}

/* Threads that are not running lose what they had there in another size. */
static void store(Worker *worker, uint32_t position, uint32_t size, Register *value) {
    uint8_t *sizes = worker->local_sizes;
    if (sizes[position] != size) {
        if (sizes[start_of(worker, position)] > size)
            split(worker, start_of(worker, position));
        for (uint32_t byte = 0; byte < size; byte++)
            sizes[position + byte] = byte ? 0 : size;
        worker->locals[position].defined = DEFINED_NOWHERE;
    }
    value_assign(worker, &worker->locals[position], value, true);
}

static Register *assemble(Worker *worker, uint32_t position, uint32_t size) {
    Register *result = result_begin(worker, size == 8);
    memset(result->lanes, 0, (size_t)worker->shape.warps * result->stride);
    for (uint32_t done = 0, count; done < size; done += count) {
        const uint32_t start = start_of(worker, position + done), first = position + done - start;
        Register *part = &worker->locals[start];
        if (!worker->local_sizes[start] || !is_defined(worker, part)) {
            result->defined = DEFINED_NOWHERE;
            break;
        }
        count = worker->local_sizes[start] < size ? worker->local_sizes[start] : size;
        with_lanes(worker, part);
        for (uint32_t thread = 0; thread < worker->shape.threads; thread++)
            register_set(result->lanes, size == 8, thread,
                         value_in(result, thread) | bytes_in(part, thread, first, count)
                                                        << 8 * done);
    }
    return result;
}

/* A store of 1 or 2 bytes keeps the register's other bits too, so those are always assembled. */
static Register *load(Worker *worker, uint32_t position, uint32_t size) {
    return worker->local_sizes[position] == size && size >= 4 ? &worker->locals[position]
                                                              : assemble(worker, position, size);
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
