/** @file lower_sync.c
 *  Translates the statements at which threads meet. */
#include "sim/decode/lower/lower.h"

/* Gives the node the one or two results of `d|p`. */
static void add_warp_sync(Lowering *state, WarpSyncKind kind, const Value *sources,
                          unsigned source_count) {
    const PtxOperand *targets = operand_at(state, 0);
    Value results[] = {new_register(state->ir, false), new_register(state->ir, false)};
    const unsigned result_count = item_at(targets, 1)->kind == PTX_SINK ? 1 : 2;
    state->is_refused |= !has_modifier(state, "sync");
    ordering_extend(&state->function->ordering, REACH_WARP);
    add_node(state, OP_WARP_SYNC, results, result_count, sources, source_count)->instr.variant =
        kind;
    for (unsigned i = 0; i < result_count; i++)
        write_operand(state, item_at(targets, i), PTX_B32, results[i]);
}

static Value word_at(Lowering *state, unsigned index) {
    return read_operand(state, operand_at(state, index), PTX_B32);
}

void lower_shuffle(Lowering *state) {
    allow_modifiers(state, "sync up down bfly idx");
    WarpSyncKind kind = SHUFFLE_INDEX;
    if (has_modifier(state, "up down"))
        kind = has_modifier(state, "up") ? SHUFFLE_UP : SHUFFLE_DOWN;
    else if (has_modifier(state, "bfly"))
        kind = SHUFFLE_XOR;
    Value sources[4] = {word_at(state, 4)};
    for (unsigned i = 1; i < 4; i++)
        sources[i] = word_at(state, i);
    add_warp_sync(state, kind, sources, 4);
}

void lower_vote(Lowering *state) {
    allow_modifiers(state, "sync all any uni ballot");
    WarpSyncKind kind = has_modifier(state, "uni") ? VOTE_UNIFORM : VOTE_BALLOT;
    if (has_modifier(state, "all any"))
        kind = has_modifier(state, "all") ? VOTE_ALL : VOTE_ANY;
    Value mask = word_at(state, 2);
    add_warp_sync(state, kind, (Value[]){mask, read_operand(state, operand_at(state, 1), PTX_PRED)},
                  2);
}

void lower_match(Lowering *state) {
    allow_modifiers(state, "sync all any");
    Value mask = word_at(state, 2);
    Value value = read_operand(state, operand_at(state, 1), statement_type(state));
    add_warp_sync(state, has_modifier(state, "all") ? MATCH_ALL : MATCH_ANY, (Value[]){mask, value},
                  2);
}

void lower_reduction(Lowering *state) {
    allow_modifiers(state, "sync add and or xor min max");
    WarpSyncKind kind = REDUCE_ADD + modifier_choice(state, "add and or xor min max", 0);
    if (kind >= REDUCE_MIN && statement_type(state) == PTX_S32)
        kind += REDUCE_MIN_SIGNED - REDUCE_MIN;
    state->is_refused |= kind < REDUCE_ADD || statement_type(state) == PTX_F32;
    Value mask = word_at(state, 2);
    add_warp_sync(state, kind, (Value[]){mask, word_at(state, 1)}, 2);
}

void lower_active_mask(Lowering *state) {
    Value mask = new_register(state->ir, false);
    add_node(state, OP_ACTIVE_MASK, &mask, 1, NULL, 0);
    write_operand(state, operand_at(state, 0), PTX_B32, mask);
}

static BarrierKind barrier_kind(const Lowering *state) {
    if (!has_modifier(state, "red"))
        return has_modifier(state, "arrive") ? BARRIER_ARRIVE : BARRIER_SYNC;
    if (has_modifier(state, "popc"))
        return BARRIER_COUNT;
    return has_modifier(state, "and") ? BARRIER_AND : BARRIER_OR;
}

/* bar.sync number{, threads} or bar.red.op result, number{, threads}, predicate. */
void lower_barrier(Lowering *state) {
    allow_modifiers(state, "sync arrive red popc and or aligned cta warp");
    if (has_modifier(state, "warp")) {
        Value mask = word_at(state, 0);
        ordering_extend(&state->function->ordering, REACH_WARP);
        add_node(state, OP_WARP_SYNC, NULL, 0, &mask, 1)->instr.variant = SYNC_ONLY;
        return;
    }
    const BarrierKind kind = barrier_kind(state);
    const bool reduces = kind >= BARRIER_COUNT;
    const unsigned count = state->statement->operand_count;
    Value result = new_register(state->ir, false);
    Value sources[] = {word_at(state, reduces), constant_value(0, false), constant_value(0, false)};
    if (count == (reduces ? 4u : 2u)) {
        sources[1] = word_at(state, reduces + 1);
        ordering_extend(&state->function->ordering, REACH_BLOCK);
    }
    if (reduces)
        sources[2] = read_operand(state, operand_at(state, count - 1), PTX_PRED);
    add_node(state, OP_BARRIER, &result, reduces, sources, 3)->instr.variant = kind;
    if (reduces)
        write_operand(state, operand_at(state, 0), PTX_B32, result);
}
