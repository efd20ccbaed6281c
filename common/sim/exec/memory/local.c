/** @file local.c
 *  Reads and writes the interleaved stack. */
#include "sim/exec/memory/local.h"

#include <stdlib.h>
#include <string.h>

#include "sim/exec/access/access.h"
#include "sim/exec/program.h"
#include "sim/exec/values/taint.h"

static void *grown(void *memory, size_t old_size, size_t new_size) {
    char *bytes = memory_resize(memory, new_size, 1);
    memset(bytes + old_size, 0, new_size - old_size);
    return bytes;
}

static void make_room(LocalStack *stack, uint32_t bytes) {
    if (bytes > stack->used)
        stack->used = bytes;
    if (bytes <= stack->capacity)
        return;
    const size_t old = stack->capacity, capacity = round_up(bytes + bytes / 2, 64);
    stack->words = grown(stack->words, old * WARP_SIZE, capacity * WARP_SIZE);
    stack->undefined = grown(stack->undefined, old * sizeof(LaneMask), capacity * sizeof(LaneMask));
    stack->origins = grown(stack->origins, old, capacity);
    stack->provenance =
        grown(stack->provenance, old / 4 * sizeof(Provenance), capacity / 4 * sizeof(Provenance));
    stack->capacity = (uint32_t)capacity;
}

/* Gives the frame's lanes undefined bytes from start onwards. */
static bool extend_frame(Warp *warp, Frame *frame, LaneMask lanes, uint32_t start, uint64_t size) {
    if (size > DEVICE_LOCAL_BYTES_PER_THREAD || start + size > DEVICE_LOCAL_BYTES_PER_THREAD)
        return false;
    frame->local_end = round_up(start + size, 4);
    if (size == 0)
        return true;
    LocalStack *stack = &warp->stack;
    make_room(stack, frame->local_end);
    if (warp->launch->has_checks) {
        LaneMask *undefined = &stack->undefined[start];
        for (uint32_t byte = 0; byte < size; byte++)
            undefined[byte] |= lanes;
        memset(&stack->origins[start / 4], 0, size);
    }
    return true;
}

bool local_enter(Warp *warp, Frame *frame) {
    const Function *function = frame->function;
    uint32_t alignment = function->local_alignment;
    alignment = alignment > FRAME_ALIGNMENT ? alignment : FRAME_ALIGNMENT;
    frame->local_start = frame->caller ? round_up(frame->caller->local_end, alignment) : 0;
    return extend_frame(warp, frame, frame->lanes, frame->local_start, function->local_bytes);
}

/* The stack is interleaved, so every lane gets as much as the one that asks for most. */
const Instr *run_alloca(Warp *warp, const Instr *instr) {
    const uint64_t *sizes = warp_register(warp, instr->sources[0]);
    uint64_t size = 0;
    FOR_EACH_LANE (lane, warp->active)
        size = sizes[lane] > size ? sizes[lane] : size;
    const uint32_t start = round_up(warp->frame->local_end, instr->variant);
    if (!extend_frame(warp, warp->frame, warp->active, start, size)) {
        fault_stop(warp, &(Fault){.kind = FAULT_STACK_OVERFLOW,
                                  .group = group_at(warp, warp->frame, instr, warp->active),
                                  .address = warp->frame->depth});
        return NULL;
    }
    FOR_EACH_LANE (lane, warp->active)
        register_set(warp_register(warp, instr->results[0]), true, lane,
                     local_pointer(0, 0, start));
    taint_write(warp->frame, instr->results[0], warp->active, (Taint){0});
    return instr + 1;
}

bool local_is_valid(const Warp *warp, uint64_t address, uint32_t size, Fault *fault) {
    const LocalAddress parts = local_address_unpack(address);
    const LocalVariable *variable = local_variable(warp->sim->program, parts.variable);
    const int64_t position = parts.position;
    /* Text or a float that is used as a pointer can look like a local address. */
    if (parts.frame_start > warp->stack.capacity ||
        (!variable && (parts.variable || llabs(position) > 2 * DEVICE_LOCAL_BYTES_PER_THREAD))) {
        fault->kind = FAULT_NO_OBJECT;
        fault->space = SPACE_GLOBAL;
        return false;
    }
    fault->space = SPACE_LOCAL;
    fault->local = variable ? variable->debug : NULL;
    fault->offset = position - (variable ? parts.frame_start + variable->offset : 0);
    fault->kind = FAULT_OUT_OF_BOUNDS;
    if (!warp->launch->has_checks)
        return position >= 0 && position + size <= warp->stack.used;
    if (position < 0 || (variable && (fault->offset < 0 || fault->offset + size > variable->size)))
        return false;
    if (variable)
        fault->kind = FAULT_FREED; /* its function has returned */
    return position + size <= warp->frame->local_end && position + size <= warp->stack.used;
}

static uint64_t get(const LocalStack *stack, unsigned lane, uint32_t position, uint32_t size) {
    uint64_t value = stack->words[position / 4][lane];
    if (size == 8)
        return value | (uint64_t)stack->words[position / 4 + 1][lane] << 32;
    return value >> 8 * (position % 4) & ((UINT64_C(1) << 8 * size) - 1);
}

static void put(LocalStack *stack, unsigned lane, uint32_t position, uint32_t size,
                uint64_t value) {
    uint32_t *word = &stack->words[position / 4][lane];
    const uint32_t shift = 8 * (position % 4);
    const uint32_t bits = size < 4 ? ((1u << 8 * size) - 1) << shift : UINT32_MAX;
    *word = (*word & ~bits) | ((uint32_t)value << shift & bits);
    if (size == 8)
        stack->words[position / 4 + 1][lane] = (uint32_t)(value >> 32);
}

static Taint read_taint(Warp *warp, const Instr *instr, LaneMask lanes, LocalAddress from,
                        uint32_t size) {
    for (uint32_t byte = 0; byte < size && lanes; byte++)
        lanes &= warp->stack.undefined[from.position + byte];
    Taint taint = {lanes, warp->stack.origins[from.position / 4]};
    if (!lanes || taint.origin)
        return taint;
    const LocalVariable *variable = local_variable(warp->sim->program, from.variable);
    LaneGroup group = group_at(warp, warp->frame, instr, lanes);
    Origin origin = origin_at(warp, &group, ORIGIN_LOCAL, first_lane(lanes));
    origin.local = variable ? variable->debug : NULL;
    origin.offset = from.position - (variable ? from.frame_start + variable->offset : 0);
    origin.size = size;
    return (Taint){lanes, origin_record(warp->sim->memory, &origin)};
}

static void write_taint(LocalStack *stack, LaneMask lanes, uint32_t position, uint32_t size,
                        Taint taint) {
    taint.lanes &= lanes;
    for (uint32_t byte = position; byte < position + size; byte++)
        stack->undefined[byte] = (stack->undefined[byte] & ~lanes) | taint.lanes;
    if (taint.lanes)
        stack->origins[position / 4] = stack->origins[(position + size - 1) / 4] = taint.origin;
}

uint64_t local_read(Warp *warp, const Instr *instr, unsigned lane, uint64_t address, uint32_t size,
                    Taint *taint) {
    const LocalAddress from = local_address_unpack(address);
    if (has_lane(warp->stack.undefined[from.position], lane)) {
        Taint found = read_taint(warp, instr, lane_bit(lane), from, size);
        if (found.lanes)
            *taint = (Taint){taint->lanes | found.lanes, found.origin};
    }
    return get(&warp->stack, lane, (uint32_t)from.position, size);
}

void local_write(Warp *warp, unsigned lane, uint64_t address, uint32_t size, uint64_t value,
                 Taint taint) {
    const uint32_t position = (uint32_t)local_address_unpack(address).position;
    put(&warp->stack, lane, position, size, value);
    write_taint(&warp->stack, lane_bit(lane), position, size, taint);
}

void local_load_lanes(Warp *warp, const Instr *instr, uint64_t address) {
    const uint32_t size = instr->element_size;
    LocalAddress from = local_address_unpack(address);
    for (unsigned i = 0; i < instr->result_count; i++, from.position += (int32_t)size) {
        void *result = warp_register(warp, instr->results[i]);
        if (size == 4)
            register_blend(result, warp->stack.words[from.position / 4], false, warp->active);
        else
            FOR_EACH_LANE (lane, warp->active)
                register_set(result, size == 8, lane, get(&warp->stack, lane, from.position, size));
        taint_write(warp->frame, instr->results[i], warp->active,
                    read_taint(warp, instr, warp->active, from, size));
    }
}

void local_store_lanes(Warp *warp, const Instr *instr, const Operand *values, uint64_t address) {
    const uint32_t size = instr->element_size;
    uint32_t position = (uint32_t)local_address_unpack(address).position;
    for (unsigned i = 0; i < instr->mode.size / size; i++, position += size) {
        const void *value = warp_register(warp, values[i]);
        if (size == 4)
            register_blend(warp->stack.words[position / 4], value, false, warp->active);
        else
            FOR_EACH_LANE (lane, warp->active)
                put(&warp->stack, lane, position, size, register_get(value, size == 8, lane));
        write_taint(&warp->stack, warp->active, position, size,
                    taint_of(warp->frame, values[i], warp->active));
    }
}

static uint64_t fixed_address(const Warp *warp, const Instr *instr) {
    const uint32_t start = warp->frame->local_start;
    return local_pointer(instr->variant, start, start + instr->displacement);
}

const Instr *run_load_frame(Warp *warp, const Instr *instr) {
    local_load_lanes(warp, instr, fixed_address(warp, instr));
    return instr + 1;
}

const Instr *run_store_frame(Warp *warp, const Instr *instr) {
    local_store_lanes(warp, instr, instr->sources, fixed_address(warp, instr));
    return instr + 1;
}
