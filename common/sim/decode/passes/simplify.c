/** @file simplify.c
 *  Removes the copies and the piecemeal address arithmetic that -G code is full of. */
#include <stdlib.h>
#include <string.h>

#include "sim/decode/ir.h"
#include "sim/decode/passes/bit_moves.h"

typedef struct {
    uint32_t writes;     /* in the whole function */
    uint32_t last_write; /* 1 + the index of the latest one so far */
} Register;

typedef struct {
    Ir *ir;
    Register *registers;
    uint32_t straight_from; /* every thread that is here has run all nodes from this index on */
} Simplifier;

/* A register that is written once holds the same value wherever that write is behind us. */
static bool still_holds(const Simplifier *state, Value value, uint32_t read_at) {
    if (!is_register(value))
        return true;
    Register facts = state->registers[value.number];
    return facts.writes == 1 || (read_at >= state->straight_from && facts.last_write <= read_at);
}

/* The computation that gave @p value, if doing it again here would give the same. */
static const Node *producer(const Simplifier *state, Value value) {
    if (!is_register(value))
        return NULL;
    Register facts = state->registers[value.number];
    if (!facts.last_write || (facts.writes > 1 && facts.last_write <= state->straight_from))
        return NULL;
    const Node *node = &state->ir->nodes.items[facts.last_write - 1];
    if (node->instr.opcode != OP_COMPUTE)
        return NULL;
    for (unsigned i = 0; i < node->instr.source_count; i++)
        if (!still_holds(state, node->sources[i], facts.last_write - 1))
            return NULL;
    return node;
}

static void look_through_copies(const Simplifier *state, Node *node) {
    for (unsigned i = 0; i < node->instr.source_count; i++) {
        const Node *copy = producer(state, node->sources[i]);
        if (node_is(copy, "mov"))
            node->sources[i] = copy->sources[0];
    }
}

static void fold_constants(Ir *ir, Node *node) {
    union {
        uint32_t narrow[WARP_SIZE];
        uint64_t wide[WARP_SIZE];
    } lanes[MAX_SOURCES] = {0}, result;
    for (unsigned i = 0; i < node->instr.source_count; i++) {
        if (node->sources[i].bank != BANK_CONSTANT)
            return;
        lanes[i].wide[0] = node->sources[i].number;
    }
    node->instr.compute(&result, &lanes[0], &lanes[1], &lanes[2], &lanes[3], node->instr.variant);
    bool is_wide = node->results[0].is_wide;
    *node = node_move(ir, node->instr.site, node->results[0],
                      constant_value(is_wide ? result.wide[0] : result.narrow[0], is_wide));
}

static void become(Ir *ir, Node *node, const char *mnemonic, const Value *sources) {
    Operation operation;
    if (!operation_find(mnemonic, &operation))
        return;
    node->mnemonic = mnemonic;
    node->instr.compute = operation.compute;
    node->instr.variant = operation.variant;
    node->instr.source_count = operation.source_count;
    node->sources = arena_copy(&ir->arena, sources, operation.source_count * sizeof *sources);
}

/* (int64_t)index * size, as -G spells it, is one widening multiply. */
static void join_scaling(const Simplifier *state, Node *node) {
    bool is_shift = node_is(node, "shl.b64");
    if ((!is_shift && !node_is(node, "mul.lo.s64")) || node->sources[1].bank != BANK_CONSTANT)
        return;
    uint64_t factor = node->sources[1].number;
    if (factor > (is_shift ? 30 : INT32_MAX))
        return;
    const Node *widening = producer(state, node->sources[0]);
    bool is_signed = node_is(widening, "cvt.s64.s32");
    if (is_signed || node_is(widening, "cvt.u64.u32"))
        become(state->ir, node, is_signed ? "mul.wide.s32" : "mul.wide.u32",
               (Value[]){widening->sources[0],
                         constant_value(is_shift ? 1u << factor : factor, false)});
}

static void avoid_division(Ir *ir, Node *node) {
    const bool is_quotient = node_is(node, "div.s32") || node_is(node, "div.u32");
    const bool is_signed = node_is(node, "div.s32") || node_is(node, "rem.s32");
    if (!is_quotient && !is_signed && !node_is(node, "rem.u32"))
        return;
    const uint64_t divisor = node->sources[1].number;
    if (node->sources[1].bank != BANK_CONSTANT || divisor > INT32_MAX ||
        __builtin_popcountll(divisor) != 1)
        return;
    const uint32_t power = (uint32_t)__builtin_ctzll(divisor);
    if (!is_signed) {
        become(
            ir, node, is_quotient ? "shr.u32" : "and.b32",
            (Value[]){node->sources[0], constant_value(is_quotient ? power : divisor - 1, false)});
        return;
    }
    node->mnemonic = "bit move";
    node->instr.compute = is_quotient ? halve_signed : rest_of_halving;
    node->instr.variant = power;
}

/* Only within a line, so that an undefined operand is still blamed on the line that used it. */
static void join_multiply_add(const Simplifier *state, Node *node) {
    static const struct {
        const char *add, *multiply, *both;
    } patterns[] = {{"add.s64", "mul.wide.s32", "mad.wide.s32"},
                    {"add.s64", "mul.wide.u32", "mad.wide.u32"},
                    {"add.s32", "mul.lo.s32", "mad.lo.s32"}};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        for (unsigned side = 0; side < 2 && node_is(node, patterns[i].add); side++) {
            const Node *product = producer(state, node->sources[side]);
            if (node_is(product, patterns[i].multiply) && product->instr.site == node->instr.site)
                become(state->ir, node, patterns[i].both,
                       (Value[]){product->sources[0], product->sources[1], node->sources[!side]});
        }
}

static void join_negated_branch(const Simplifier *state, Node *branch) {
    const Node *negation = producer(state, branch->sources[0]);
    if (node_is(negation, "not.pred")) {
        branch->sources[0] = negation->sources[0];
        branch->instr.variant = !branch->instr.variant;
    }
}

static void count_writes(const Ir *ir, Register *registers) {
    for (size_t i = 0; i < ir->parameters.count; i++)
        registers[ir->parameters.items[i].number].writes++;
    for (size_t at = 0; at < ir->nodes.count; at++)
        for (unsigned i = 0; i < ir->nodes.items[at].instr.result_count; i++)
            registers[ir->nodes.items[at].results[i].number].writes++;
}

void ir_simplify(Ir *ir) {
    Simplifier state = {ir, memory_zeroed(ir->register_count, sizeof(Register)), 0};
    count_writes(ir, state.registers);
    for (uint32_t at = 0; at < ir->nodes.count; at++) {
        Node *node = &ir->nodes.items[at];
        look_through_copies(&state, node);
        if (node->instr.opcode == OP_LABEL) {
            state.straight_from = at;
        } else if (node->instr.opcode == OP_BRANCH) {
            join_negated_branch(&state, node);
        } else if (node->instr.opcode == OP_COMPUTE) {
            fold_constants(ir, node);
            avoid_division(ir, node);
            join_scaling(&state, node);
            join_multiply_add(&state, node);
        }
        for (unsigned i = 0; i < node->instr.result_count; i++)
            state.registers[node->results[i].number].last_write = at + 1;
    }
    free(state.registers);
}
