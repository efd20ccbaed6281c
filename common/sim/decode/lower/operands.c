/** @file operands.c
 *  Appends nodes, and turns PTX's operands into values of the width that an instruction wants. */
#include <string.h>

#include "sim/decode/lower/lower.h"
#include "sim/decode/passes/bit_moves.h"
#include "sim/exec/program.h"

Node *add_node(Lowering *state, Opcode opcode, const Value *results, unsigned result_count,
               const Value *sources, unsigned source_count) {
    Node node = node_make(state->ir, opcode, state->site, result_count, source_count);
    node.instr.is_users = state->is_users;
    for (unsigned i = 0; i < result_count; i++)
        node.results[i] = results[i];
    for (unsigned i = 0; i < source_count; i++)
        node.sources[i] = sources[i];
    LIST_PUSH(state->ir->nodes, node);
    return &state->ir->nodes.items[state->ir->nodes.count - 1];
}

void add_move(Lowering *state, Value result, Value source) {
    LIST_PUSH(state->ir->nodes, node_move(state->ir, state->site, result, source));
}

static bool is_wide(PtxType type) {
    return ptx_type_size(type) == 8;
}

Value add_operation(Lowering *state, const char *mnemonic, const Value *sources) {
    Operation operation = {0};
    state->is_refused |= !operation_find(mnemonic, &operation);
    Value result = new_register(state->ir, is_wide(operation.result));
    Node *node = add_node(state, OP_COMPUTE, &result, 1, sources, operation.source_count);
    node->mnemonic = mnemonic;
    node->instr.compute = operation.compute;
    node->instr.variant = operation.variant;
    node->instr.taint_rule = TAINT_COPIES;
    return result;
}

Value add_bit_move(Lowering *state, LaneFunction *move, uint32_t variant, Value a, Value b) {
    bool joins = move == join_halves || move == put_field;
    Value result = new_register(state->ir, move == join_halves);
    Node *node = add_node(state, OP_COMPUTE, &result, 1, (Value[]){a, b},
                          joins || move == is_in_space ? 2 : 1);
    node->mnemonic = "bit move";
    node->instr.compute = move;
    node->instr.variant = variant;
    node->instr.taint_rule = joins ? TAINT_MERGES : TAINT_COPIES;
    return result;
}

static Value resize(Lowering *state, Value value, bool to_wide, bool is_signed) {
    if (value.is_wide == to_wide)
        return value;
    if (!to_wide)
        return add_bit_move(state, take_half, 0, value, value);
    return add_operation(state, is_signed ? "cvt.s64.s32" : "cvt.u64.u32", &value);
}

static Value read_clock(Lowering *state, const char *name) {
    Value now = new_register(state->ir, true);
    add_node(state, OP_CLOCK, &now, 1, NULL, 0);
    return strstr(name, "_hi") ? add_bit_move(state, take_half, 32, now, now) : now;
}

static Value read_name(Lowering *state, const char *name) {
    static const struct {
        const char *name;
        Bank bank;
        uint32_t number;
    } specials[] = {{"%tid", BANK_THREAD, THREAD_TID},
                    {"%ntid", BANK_LAUNCH, LAUNCH_NTID},
                    {"%ctaid", BANK_BLOCK, BLOCK_CTAID},
                    {"%nctaid", BANK_LAUNCH, LAUNCH_NCTAID},
                    {"%laneid", BANK_THREAD, THREAD_LANE_ID},
                    {"%warpid", BANK_THREAD, THREAD_WARP_ID},
                    {"%lanemask_eq", BANK_THREAD, THREAD_LANES_EQ},
                    {"%lanemask_lt", BANK_THREAD, THREAD_LANES_LT},
                    {"%lanemask_le", BANK_THREAD, THREAD_LANES_LE},
                    {"%lanemask_gt", BANK_THREAD, THREAD_LANES_GT},
                    {"%lanemask_ge", BANK_THREAD, THREAD_LANES_GE},
                    {"%smid", BANK_BLOCK, BLOCK_SMID},
                    {"%gridid", BANK_LAUNCH, LAUNCH_GRID_ID},
                    {"%envreg1", BANK_LAUNCH, LAUNCH_WORKSPACE_HIGH},
                    {"%envreg2", BANK_LAUNCH, LAUNCH_WORKSPACE_LOW},
                    {"%dynamic_smem_size", BANK_LAUNCH, LAUNCH_DYNAMIC_SHARED},
                    {"%total_smem_size", BANK_LAUNCH, LAUNCH_TOTAL_SHARED},
                    {"%nsmid", BANK_CONSTANT, DEVICE_MULTIPROCESSORS},
                    {"%nwarpid", BANK_CONSTANT, MAX_WARPS}};
    size_t length = strcspn(name, ".");
    unsigned axis = name[length] ? (unsigned)(name[length + 1] - 'x') : 0;
    for (size_t i = 0; i < COUNT_OF(specials) && axis < 3; i++) {
        if (strncmp(specials[i].name, name, length) != 0 || specials[i].name[length])
            continue;
        if (specials[i].bank == BANK_CONSTANT)
            return constant_value(specials[i].number, false);
        return (Value){specials[i].bank, false, (specials[i].number + axis) * REGISTER_BYTES};
    }
    if (strcmp(name, "%reserved_smem_offset_1") == 0)
        return variable_address(state, &RESERVED_SHARED);
    if (strstr(name, "%clock") == name || strstr(name, "%globaltimer") == name)
        return read_clock(state, name);
    uint64_t address = program_address(state->function->module, name);
    state->is_refused |= address == 0;
    return constant_value(address, true);
}

/* A literal is converted to a floating-point instruction's type; any other takes its bits. */
static uint64_t literal_bits(const PtxOperand *literal, PtxType type) {
    union {
        uint64_t bits;
        double f64;
        float f32;
    } in = {.bits = (uint64_t)literal->value}, out = {0};
    if (type == PTX_F32 && literal->kind != PTX_FLOAT32)
        out.f32 = literal->kind == PTX_INTEGER ? (float)literal->value : (float)in.f64;
    else if (type == PTX_F64 && literal->kind != PTX_FLOAT64)
        out.f64 = literal->kind == PTX_INTEGER ? (double)literal->value : (double)in.f32;
    else
        out.bits = type == PTX_PRED ? in.bits != 0 : in.bits;
    return out.bits;
}

static Value register_of(const Lowering *state, const PtxOperand *operand) {
    return (Value){BANK_FRAME, is_wide(state->body.registers[operand->index].type), operand->index};
}

Value read_operand(Lowering *state, const PtxOperand *operand, PtxType type) {
    Value value;
    switch (operand->kind) {
    case PTX_INTEGER:
    case PTX_FLOAT32:
    case PTX_FLOAT64:
        return constant_value(literal_bits(operand, type), is_wide(type));
    case PTX_REGISTER:
        state->is_refused |= operand->name != NULL;
        value = register_of(state, operand);
        break;
    case PTX_VARIABLE:
        value = variable_address(state, operand->variable);
        break;
    case PTX_NAME:
        value = read_name(state, operand->name);
        break;
    default:
        state->is_refused = true;
        return constant_value(0, is_wide(type));
    }
    if (operand->is_negated)
        value = add_operation(state, "not.pred", &value);
    if (operand->value && value.is_wide)
        value =
            add_operation(state, "add.s64", (Value[]){value, constant_value(operand->value, true)});
    else if (operand->value)
        value = add_operation(state, "add.s32",
                              (Value[]){value, constant_value(operand->value, false)});
    return resize(state, value, is_wide(type), false);
}

Value result_register(Lowering *state, const PtxOperand *operand, PtxType type) {
    if (operand->kind == PTX_REGISTER && register_of(state, operand).is_wide == is_wide(type))
        return register_of(state, operand);
    return new_register(state->ir, is_wide(type));
}

void write_operand(Lowering *state, const PtxOperand *operand, PtxType type, Value value) {
    if (operand->kind != PTX_REGISTER || operand->name) {
        state->is_refused |= operand->kind != PTX_SINK;
        return;
    }
    Value target = register_of(state, operand);
    if (!is_register(value) || value.number != target.number)
        add_move(state, target, resize(state, value, target.is_wide, ptx_type_is_signed(type)));
}
