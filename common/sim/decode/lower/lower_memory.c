/** @file lower_memory.c
 *  Translates loads, stores, atomics and fences. Every address becomes a generic one. */
#include <string.h>

#include "sim/decode/lower/lower.h"
#include "sim/exec/memory/addresses.h"

#define SPACES_AND_ORDERS \
    "global shared local const param weak volatile mmio relaxed acquire release acq_rel cta gpu " \
    "sys L1 L2 "

typedef struct {
    PtxType type;
    unsigned element_size, count;
    const PtxOperand *address;
} Shape;

static Shape shape_of(Lowering *state, unsigned address_index) {
    Shape shape = {.type = statement_type(state), .address = operand_at(state, address_index)};
    shape.element_size = ptx_type_size(shape.type);
    shape.count = has_modifier(state, "v4") ? 4 : 1 + has_modifier(state, "v2");
    if (shape.element_size == 0 || shape.element_size * shape.count > 16)
        state->is_refused = true;
    return shape;
}

static Scope named_scope(const Lowering *state) {
    if (has_modifier(state, "sys volatile"))
        return SCOPE_SYSTEM;
    return has_modifier(state, "cta") ? SCOPE_BLOCK : SCOPE_DEVICE;
}

/* CUB and libcu++ spell their relaxed atomics as volatile or uncached accesses. */
static bool is_library_atomic(const Lowering *state) {
    const PtxLocation *location = state->statement->location;
    if (!location || site_is_users(state->sim->sites, state->site))
        return false;
    return has_modifier(state, "volatile") ||
           (has_modifier(state, "cg cv") && strstr(location->file, "/cub/"));
}

/* The optimizer also picks the read-only cache, but only __ldg is the user's own promise. */
static bool is_ldg(const Lowering *state) {
    const PtxLocation *location = state->statement->location;
    return has_modifier(state, "nc") && location &&
           (strstr(location->file, "/sm_32_intrinsics") || strstr(location->file, "/cuda_fp16") ||
            strstr(location->file, "/cuda_bf16"));
}

static bool reads_any(const PtxStatement *statement, const uint32_t *registers, unsigned count) {
    for (uint32_t i = 1; i < statement->operand_count; i++)
        for (unsigned k = 0; k < count; k++)
            if (statement->operands[i].kind == PTX_REGISTER &&
                statement->operands[i].index == registers[k])
                return true;
    return false;
}

static bool may_discard(const char *mnemonic) {
    return strncmp(mnemonic, "selp.", 5) == 0 || strcmp(mnemonic, "and.pred") == 0 ||
           strcmp(mnemonic, "or.pred") == 0;
}

/* The optimizer makes `tid == 0 ? sums[0] : 0` a load by every thread and a choice afterwards. It
 * dares to only at a fixed place in a variable, and with a few steps between, which may be far
 * apart. */
static bool is_speculative(const Lowering *state, Shape shape) {
    enum { REACH = 2000, MOST_STEPS = 12 };
    const PtxStatement *load = state->statement;
    const PtxStatement *end = state->body.statements + state->body.statement_count;
    if (ptx_module_is_debug(state->module) || shape.address->kind != PTX_VARIABLE)
        return false;
    uint32_t derived[MAX_VECTOR + MOST_STEPS];
    unsigned count = 0;
    for (; count < shape.count; count++)
        derived[count] = item_at(load->operands, count)->index;
    for (const PtxStatement *next = load + 1; next < end && next - load <= REACH; next++) {
        if (!reads_any(next, derived, count))
            continue;
        if (may_discard(next->mnemonic))
            return true;
        if (next->operands->kind != PTX_REGISTER || next->operands->is_address ||
            count == COUNT_OF(derived))
            return false;
        derived[count++] = next->operands->index;
    }
    return false;
}

static AccessMode mode_of(const Lowering *state, AccessKind kind, Shape shape) {
    AccessMode mode = {.kind = kind, .size = shape.element_size * shape.count};
    if (kind == ACCESS_ATOMIC || has_modifier(state, "relaxed acquire release") ||
        is_library_atomic(state))
        mode.scope = named_scope(state);
    else
        mode.is_volatile = has_modifier(state, "volatile");
    mode.is_speculative =
        kind == ACCESS_READ && !mode.scope && !mode.is_volatile && is_speculative(state, shape);
    mode.is_read_only = is_ldg(state);
    mode.acquires = has_modifier(state, "acquire acq_rel");
    mode.releases = has_modifier(state, "release acq_rel");
    state->function->ordering.has_block_atomics |= mode.scope == SCOPE_BLOCK;
    if (mode.releases || (kind == ACCESS_READ && (mode.scope || mode.is_volatile)))
        ordering_extend(&state->function->ordering, REACH_GRID);
    return mode;
}

/* The variable in the frame that the access is certain to stay inside, or NULL. */
static const Storage *frame_storage(const Lowering *state, Shape shape) {
    const PtxOperand *address = shape.address;
    const Storage *storage = NULL;
    if (address->kind == PTX_REGISTER)
        storage = state->registers[address->index].points_at;
    else if (address->kind == PTX_VARIABLE)
        storage = storage_of(state, address->variable);
    const unsigned size = shape.element_size * shape.count;
    bool is_inside = storage && storage->is_in_frame && address->value >= 0 &&
                     (uint64_t)address->value + size <= storage->variable->size &&
                     address->value % shape.element_size == 0;
    return is_inside ? storage : NULL;
}

static bool names_parameter(const Lowering *state, Shape shape) {
    return shape.address->kind == PTX_VARIABLE && shape.address->variable->space == SPACE_PARAM &&
           !frame_storage(state, shape);
}

static Value base_address(Lowering *state, const PtxOperand *address, int64_t *displacement) {
    bool is_shared = statement_space(state) == SPACE_SHARED ||
                     (address->kind == PTX_VARIABLE && address->variable->space == SPACE_SHARED);
    *displacement = is_shared ? (int64_t)SHARED_WINDOW : 0;
    PtxOperand base = *address;
    /* A 32-bit address wraps at 32 bits, so its offset must be added before it is widened. */
    if (address->kind == PTX_REGISTER &&
        ptx_type_size(state->body.registers[address->index].type) == 8) {
        *displacement += address->value;
        base.value = 0;
    }
    return read_operand(state, &base, PTX_U64);
}

Value read_address(Lowering *state, const PtxOperand *address, bool is_shared) {
    const Value own = read_operand(state, address, PTX_U64);
    if (!is_shared && (address->kind != PTX_VARIABLE || address->variable->space != SPACE_SHARED))
        return own;
    return add_operation(state, "add.s64", (Value[]){own, constant_value(SHARED_WINDOW, true)});
}

Instr *add_plain_access(Lowering *state, AccessKind kind, Value address, const Value *values,
                        unsigned count, unsigned size) {
    Value sources[1 + MAX_VECTOR] = {address};
    memcpy(sources + 1, values, count * sizeof *values);
    Node *node = kind == ACCESS_READ ? add_node(state, OP_LOAD, values, count, sources, 1)
                                     : add_node(state, OP_STORE, NULL, 0, sources, 1 + count);
    node->instr.mode = (AccessMode){.kind = kind, .size = count * size};
    node->instr.element_size = size;
    return &node->instr;
}

/* @p sources has a free place for the address before its @p value_count values. */
static Instr *add_access(Lowering *state, AccessKind kind, Shape shape, const Value *results,
                         Value *sources, unsigned value_count) {
    static const Opcode anywhere[] = {
        [ACCESS_READ] = OP_LOAD, [ACCESS_WRITE] = OP_STORE, [ACCESS_ATOMIC] = OP_ATOMIC};
    const Storage *storage = kind == ACCESS_ATOMIC ? NULL : frame_storage(state, shape);
    const unsigned result_count = results ? shape.count : 0;
    Instr *instr;
    if (storage) {
        Opcode opcode = kind == ACCESS_READ ? OP_LOAD_FRAME : OP_STORE_FRAME;
        instr = &add_node(state, opcode, results, result_count, sources + 1, value_count)->instr;
        instr->displacement = storage->frame_offset + shape.address->value;
        instr->variant = frame_variable_at(state, storage, shape.address->value, false);
    } else {
        int64_t displacement;
        sources[0] = base_address(state, shape.address, &displacement);
        instr = &add_node(state, anywhere[kind], results, result_count, sources, 1 + value_count)
                     ->instr;
        instr->displacement = displacement;
    }
    instr->mode = mode_of(state, kind, shape);
    instr->element_size = shape.element_size;
    return instr;
}

static Value extend_sign(Lowering *state, Value value, PtxType type) {
    if (type != PTX_S8 && type != PTX_S16)
        return value;
    return add_operation(state, type == PTX_S8 ? "cvt.s32.s8" : "cvt.s32.s16", &value);
}

void lower_load(Lowering *state) {
    allow_modifiers(state, SPACES_AND_ORDERS "v2 v4 nc ca cg cs lu cv");
    const Shape shape = shape_of(state, 1);
    const PtxOperand *targets = operand_at(state, 0);
    if (state->is_refused)
        return;
    Value results[MAX_VECTOR], address;
    const bool is_parameter = names_parameter(state, shape);
    for (unsigned i = 0; i < shape.count; i++)
        results[i] = is_parameter ? read_parameter(state, shape.address->variable,
                                                   shape.address->value + i * shape.element_size,
                                                   shape.element_size)
                                  : result_register(state, item_at(targets, i), shape.type);
    if (!is_parameter)
        add_access(state, ACCESS_READ, shape, results, &address, 0);
    for (unsigned i = 0; i < shape.count; i++)
        write_operand(state, item_at(targets, i), shape.type,
                      extend_sign(state, results[i], shape.type));
}

void lower_store(Lowering *state) {
    allow_modifiers(state, SPACES_AND_ORDERS "v2 v4 wb cg cs wt");
    const Shape shape = shape_of(state, 0);
    const PtxOperand *values = operand_at(state, 1);
    if (state->is_refused)
        return;
    Value sources[1 + MAX_VECTOR];
    for (unsigned i = 0; i < shape.count; i++)
        sources[1 + i] = read_operand(state, item_at(values, i), shape.type);
    if (!names_parameter(state, shape)) {
        add_access(state, ACCESS_WRITE, shape, NULL, sources, shape.count);
        return;
    }
    for (unsigned i = 0; i < shape.count; i++)
        write_parameter(state, shape.address->variable,
                        shape.address->value + i * shape.element_size, shape.element_size,
                        sources[1 + i]);
}

void lower_atomic(Lowering *state) {
    static const char *const updates[] = {"add", "inc", "dec", "xor", "and",
                                          "or",  "min", "max", "cas", "exch"};
    allow_modifiers(state, SPACES_AND_ORDERS "add inc dec xor and or min max cas exch noftz");
    const bool has_result = state->statement->mnemonic[0] == 'a';
    const Shape shape = shape_of(state, has_result);
    AtomicFunction *update = NULL;
    for (size_t i = 0; i < COUNT_OF(updates); i++)
        if (has_modifier(state, updates[i]))
            update = atomic_function_find(updates[i], shape.type);
    state->is_refused |= !update;
    if (state->is_refused)
        return;
    Value sources[3], result = new_register(state->ir, shape.element_size == 8);
    const unsigned operand_count = 1 + has_modifier(state, "cas");
    for (unsigned i = 1; i <= operand_count; i++)
        sources[i] = read_operand(state, operand_at(state, has_result + i), shape.type);
    Instr *instr = add_access(state, ACCESS_ATOMIC, shape, &result, sources, operand_count);
    instr->update = instr->shared_update = update;
    /* Adding floats flushes subnormals in global memory, but not in shared. */
    if (shape.type == PTX_F32 && has_modifier(state, "add"))
        instr->shared_update = atomic_function_find("add.noftz", PTX_F32);
    instr->variant = has_modifier(state, "exch");
    if (has_result)
        write_operand(state, operand_at(state, 0), shape.type, result);
}

void lower_alloca(Lowering *state) {
    const int64_t asked = state->statement->operand_count > 2 ? operand_at(state, 2)->value : 0;
    const Value size = read_operand(state, operand_at(state, 1), PTX_U64);
    const Value address = new_register(state->ir, true);
    state->is_refused |= asked < 0 || asked > DEVICE_LOCAL_BYTES_PER_THREAD;
    add_node(state, OP_ALLOCA, &address, 1, &size, 1)->instr.variant =
        asked > FRAME_ALIGNMENT ? asked : FRAME_ALIGNMENT;
    write_operand(state, operand_at(state, 0), PTX_U64, address);
    /* A function with locals is not inlined, so its return gives the memory back. */
    state->function->local_bytes += state->function->local_bytes ? 0 : FRAME_ALIGNMENT;
}

void lower_fence(Lowering *state) {
    allow_modifiers(state, "cta gl gpu sys sc acq_rel acquire release");
    ordering_extend(&state->function->ordering, REACH_GRID);
    add_node(state, OP_FENCE, NULL, 0, NULL, 0)->instr.mode =
        (AccessMode){.scope = named_scope(state),
                     .acquires = !has_modifier(state, "release"),
                     .releases = !has_modifier(state, "acquire")};
}
