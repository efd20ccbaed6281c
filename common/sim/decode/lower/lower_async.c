/** @file lower_async.c
 *  Translates cp.async and mbarrier. */
#include <string.h>

#include "sim/decode/lower/lower.h"
#include "sim/decode/passes/bit_moves.h"
#include "sim/exec/access/async.h"

enum { WORD_BYTES = 4 };

static Value word(uint32_t value) {
    return constant_value(value, false);
}

static void skip_if(Lowering *state, const char *comparison, Value value, uint32_t bound,
                    uint32_t label) {
    add_branch(state, add_operation(state, comparison, (Value[]){value, word(bound)}), false,
               label);
}

/* Reads the first @p wanted bytes, and makes the rest zeros. */
static void add_partial_load(Lowering *state, Value address, Value wanted, const Value *words,
                             unsigned size) {
    const uint32_t by_bytes = state->ir->label_count++, done = state->ir->label_count++;
    skip_if(state, "setp.lt.u32", wanted, size, by_bytes);
    add_plain_access(state, ACCESS_READ, address, words, size / WORD_BYTES, WORD_BYTES);
    add_node(state, OP_JUMP, NULL, 0, NULL, 0)->label = done;
    add_label(state, by_bytes);
    for (unsigned i = 0; i < size / WORD_BYTES; i++)
        add_move(state, words[i], word(0));
    for (unsigned at = 0; at + 1 < size; at++) {
        const Value byte = new_register(state->ir, false), whole = words[at / WORD_BYTES];
        skip_if(state, "setp.le.u32", wanted, at, done);
        add_plain_access(state, ACCESS_READ, address, &byte, 1, 1)->displacement = at;
        add_move(state, whole,
                 add_bit_move(state, put_field, field_variant(at % WORD_BYTES, 1), whole, byte));
    }
    add_label(state, done);
}

/* cp.async [to], [from], size {, bytes to read or a predicate for none} {, cache policy} */
static void lower_copy(Lowering *state) {
    allow_modifiers(state, "async ca cg shared global L2");
    const int64_t size = operand_at(state, 2)->value;
    state->is_refused |= size != 4 && size != 8 && size != 16;
    if (state->is_refused)
        return;
    const Value to = read_address(state, operand_at(state, 0), true);
    const Value from = read_address(state, operand_at(state, 1), false);
    Value words[MAX_VECTOR], wanted = word(size);
    for (unsigned i = 0; i < MAX_VECTOR; i++)
        words[i] = new_register(state->ir, false);
    if (state->statement->operand_count >
        3u + (strstr(state->statement->mnemonic, "cache_hint") != NULL)) {
        const PtxOperand *limit = operand_at(state, 3);
        wanted = read_operand(state, limit, PTX_U32);
        if (limit->kind == PTX_REGISTER && state->body.registers[limit->index].type == PTX_PRED)
            wanted = add_operation(state, "selp.u32", (Value[]){word(0), word(size), wanted});
    }
    if (wanted.bank == BANK_CONSTANT && wanted.number == (uint64_t)size)
        add_plain_access(state, ACCESS_READ, from, words, size / WORD_BYTES, WORD_BYTES);
    else
        add_partial_load(state, from, wanted, words, size);
    add_plain_access(state, ACCESS_WRITE, to, words, size / WORD_BYTES, WORD_BYTES)->mode.is_async =
        true;
}

static Value add_mbarrier(Lowering *state, MbarrierKind kind, unsigned address_index,
                          Value operand) {
    const Value result = new_register(state->ir, kind != MBARRIER_TEST);
    const Value sources[] = {
        read_address(state, operand_at(state, address_index), has_modifier(state, "shared")),
        operand};
    Instr *instr = &add_node(state, OP_MBARRIER, &result, 1, sources, 2)->instr;
    instr->variant = kind;
    instr->element_size = sizeof(uint64_t);
    instr->mode = (AccessMode){.kind = kind == MBARRIER_TEST ? ACCESS_READ : ACCESS_ATOMIC,
                               .scope = SCOPE_BLOCK,
                               .size = sizeof(uint64_t),
                               .releases = kind < MBARRIER_TEST};
    ordering_extend(&state->function->ordering, REACH_BLOCK);
    return result;
}

static void add_copy_group(Lowering *state, CopyGroupKind kind, int64_t newest_left) {
    Instr *instr = &add_node(state, OP_COPY_GROUP, NULL, 0, NULL, 0)->instr;
    instr->variant = kind;
    instr->displacement = newest_left;
}

void lower_cp_async(Lowering *state) {
    if (has_modifier(state, "ca cg")) {
        lower_copy(state);
        return;
    }
    allow_modifiers(state, "async commit_group wait_group wait_all mbarrier arrive noinc shared");
    if (has_modifier(state, "mbarrier"))
        add_mbarrier(state, MBARRIER_TIE_COPIES, 0, word(has_modifier(state, "noinc")));
    if (has_modifier(state, "commit_group wait_all"))
        add_copy_group(state, COPIES_COMMIT, 0);
    if (has_modifier(state, "wait_group wait_all"))
        add_copy_group(state, COPIES_WAIT,
                       has_modifier(state, "wait_all") ? 0 : operand_at(state, 0)->value);
}

static void lower_test(Lowering *state) {
    Value phase = read_operand(state, operand_at(state, 2),
                               has_modifier(state, "parity") ? PTX_U32 : PTX_U64);
    if (phase.is_wide)
        phase = add_bit_move(state, take_half, MBARRIER_PHASE_SHIFT, phase, phase);
    write_operand(state, operand_at(state, 0), PTX_PRED,
                  add_mbarrier(state, MBARRIER_TEST, 1, phase));
}

void lower_mbarrier(Lowering *state) {
    allow_modifiers(state, "init inval arrive arrive_drop noComplete test_wait parity "
                           "pending_count acquire release cta shared");
    if (has_modifier(state, "init")) {
        const Value count = read_operand(state, operand_at(state, 1), PTX_U32);
        const Value fresh = add_operation(state, "mul.wide.u32",
                                          (Value[]){count, word(1 << MBARRIER_EXPECTED_SHIFT | 1)});
        add_plain_access(state, ACCESS_WRITE,
                         read_address(state, operand_at(state, 0), has_modifier(state, "shared")),
                         &fresh, 1, sizeof(uint64_t));
    } else if (has_modifier(state, "inval")) {
        add_mbarrier(state, MBARRIER_INVALIDATE, 0, word(0));
    } else if (has_modifier(state, "pending_count")) {
        const Value token = read_operand(state, operand_at(state, 1), PTX_U32);
        write_operand(state, operand_at(state, 0), PTX_U32,
                      add_operation(state, "and.b32",
                                    (Value[]){token, word((1 << MBARRIER_EXPECTED_SHIFT) - 1)}));
    } else if (has_modifier(state, "test_wait")) {
        lower_test(state);
    } else {
        const Value count = state->statement->operand_count > 2
                                ? read_operand(state, operand_at(state, 2), PTX_U32)
                                : word(1);
        const MbarrierKind kind =
            has_modifier(state, "arrive_drop") ? MBARRIER_ARRIVE_DROP : MBARRIER_ARRIVE;
        write_operand(state, operand_at(state, 0), PTX_B64, add_mbarrier(state, kind, 1, count));
    }
}
