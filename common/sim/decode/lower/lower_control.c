/** @file lower_control.c
 *  Translates jumps, calls and returns. */
#include <stdlib.h>

#include "sim/decode/lower/lower.h"
#include "sim/exec/program.h"

typedef LIST(Value) Values;

void add_branch(Lowering *state, Value predicate, bool unless, uint32_t label) {
    Node *node = add_node(state, OP_BRANCH, NULL, 0, &predicate, 1);
    node->instr.variant = unless;
    node->label = label;
}

void add_label(Lowering *state, uint32_t label) {
    LIST_PUSH(state->ir->nodes, node_with_label(OP_LABEL, 0, label));
}

void lower_jump(Lowering *state) {
    const PtxOperand *target = operand_at(state, 0);
    state->is_refused |= target->kind != PTX_LABEL;
    add_node(state, OP_JUMP, NULL, 0, NULL, 0)->label = target->index;
}

void lower_indexed_jump(Lowering *state) {
    Value index = read_operand(state, operand_at(state, 0), PTX_U32);
    const PtxOperand *targets = operand_at(state, 1);
    state->is_refused |= targets->kind != PTX_LIST;
    for (uint32_t i = 0; i < targets->item_count; i++) {
        state->is_refused |= targets->items[i].kind != PTX_LABEL;
        Value is_chosen =
            add_operation(state, "setp.eq.u32", (Value[]){index, constant_value(i, false)});
        add_branch(state, is_chosen, false, targets->items[i].index);
    }
    add_node(state, OP_TRAP, NULL, 0, NULL, 0);
}

static void add_words(Lowering *state, Values *words, const PtxVariable *variable) {
    const Storage *storage = variable ? storage_of(state, variable) : NULL;
    state->is_refused |= !storage;
    for (unsigned i = 0; storage && i < storage_word_count(storage); i++)
        LIST_PUSH(*words, storage_word(storage, i));
}

static Values words_of_list(Lowering *state, const PtxOperand *list) {
    Values words = {0};
    for (uint32_t i = 0; list && i < list->item_count; i++)
        add_words(state, &words, list->items[i].variable);
    state->is_refused |= words.count >= UINT16_MAX;
    return words;
}

/* call (result), callee, (arguments), prototype: all but the callee may be missing. */
void lower_call(Lowering *state) {
    const bool has_result = operand_at(state, 0)->kind == PTX_LIST;
    const PtxOperand *callee = operand_at(state, has_result);
    const bool has_arguments = state->statement->operand_count > has_result + 1u &&
                               operand_at(state, has_result + 1)->kind == PTX_LIST;
    Values results = words_of_list(state, has_result ? operand_at(state, 0) : NULL);
    Values sources = words_of_list(state, has_arguments ? operand_at(state, has_result + 1) : NULL);
    Function *function = NULL;
    if (callee->kind == PTX_NAME) {
        function = program_function(state->function->module, callee->name);
        LIST_PUSH(state->function->callees, function);
    } else {
        Value address = read_operand(state, callee, PTX_U64);
        LIST_PUSH(sources, address);
        state->function->calls_indirectly = true;
    }
    add_node(state, OP_CALL, results.items, results.count, sources.items, sources.count)
        ->instr.callee = function;
    free(results.items);
    free(sources.items);
}

void lower_return(Lowering *state) {
    Values words = {0};
    if (state->function->ptx->result)
        add_words(state, &words, state->function->ptx->result);
    add_node(state, OP_RETURN, NULL, 0, words.items, words.count);
    free(words.items);
}
