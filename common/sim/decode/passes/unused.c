/** @file unused.c
 *  Drops the computations that nothing observable depends on. */
#include <stdlib.h>

#include "sim/decode/ir.h"

static bool is_needed(const Node *node, const bool *is_used) {
    Opcode opcode = node->instr.opcode;
    bool is_pure = opcode == OP_COMPUTE || opcode == OP_LOCAL_ADDRESS || opcode == OP_UNDEFINED;
    return !is_pure || is_used[node->results[0].number];
}

static bool mark_sources(const Node *node, bool *is_used) {
    bool changed = false;
    for (unsigned i = 0; i < node->instr.source_count; i++)
        if (is_register(node->sources[i]) && !is_used[node->sources[i].number])
            changed = is_used[node->sources[i].number] = true;
    return changed;
}

void ir_drop_unused(Ir *ir) {
    bool *is_used = memory_zeroed(ir->register_count, 1);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t at = ir->nodes.count; at-- > 0;)
            if (is_needed(&ir->nodes.items[at], is_used))
                changed |= mark_sources(&ir->nodes.items[at], is_used);
    }
    size_t kept = 0;
    for (size_t at = 0; at < ir->nodes.count; at++) {
        Node *node = &ir->nodes.items[at];
        if (node->instr.opcode == OP_ATOMIC)
            node->instr.mode.is_result_used = is_used[node->results[0].number];
        if (is_needed(node, is_used))
            ir->nodes.items[kept++] = *node;
    }
    ir->nodes.count = kept;
    free(is_used);
}
