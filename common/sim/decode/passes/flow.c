/** @file flow.c
 *  Splits a function into basic blocks, and finds the registers that are live at its start. */
#include "sim/decode/passes/flow.h"

#include <stdlib.h>

static bool has_target(const Node *node) {
    return node->instr.opcode == OP_JUMP || node->instr.opcode == OP_BRANCH;
}

Flow flow_find(const Ir *ir) {
    Flow flow = {0};
    const Node *nodes = ir->nodes.items;
    uint32_t *block_of_label = memory_zeroed(ir->label_count, sizeof *block_of_label);
    for (uint32_t end = 0; end < ir->nodes.count;) {
        for (; nodes[end].instr.opcode == OP_LABEL; end++)
            block_of_label[nodes[end].label] = (uint32_t)flow.count;
        const uint32_t first = end++;
        while (node_falls_through(&nodes[end - 1]) && !has_target(&nodes[end - 1]) &&
               nodes[end].instr.opcode != OP_LABEL)
            end++;
        uint32_t next = node_falls_through(&nodes[end - 1]) ? (uint32_t)flow.count + 1 : NO_BLOCK;
        LIST_PUSH(flow, (BasicBlock){first, end, NO_BLOCK, next});
    }
    for (size_t i = 0; i < flow.count; i++) {
        const Node *last = &nodes[flow.items[i].end - 1];
        if (has_target(last))
            flow.items[i].taken = block_of_label[last->label];
    }
    free(block_of_label);
    return flow;
}

/* For up to 64 registers at a time, one bit each. */
typedef struct {
    uint64_t live_at_start, written;
} Liveness;

static uint64_t bit_of(Value value, const uint32_t *candidate_of, uint32_t batch) {
    uint32_t candidate = is_register(value) ? candidate_of[value.number] : 0;
    return candidate && (candidate - 1) / 64 == batch ? UINT64_C(1) << (candidate - 1) % 64 : 0;
}

static Liveness summarize(const Ir *ir, BasicBlock block, const uint32_t *candidate_of,
                          uint32_t batch) {
    Liveness summary = {0};
    for (uint32_t at = block.first; at < block.end; at++) {
        const Node *node = &ir->nodes.items[at];
        for (unsigned i = 0; i < node->instr.source_count; i++)
            summary.live_at_start |=
                bit_of(node->sources[i], candidate_of, batch) & ~summary.written;
        for (unsigned i = 0; i < node->instr.result_count; i++)
            summary.written |= bit_of(node->results[i], candidate_of, batch);
    }
    return summary;
}

static void propagate(const Flow *flow, Liveness *blocks) {
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = flow->count; i-- > 0;) {
            BasicBlock block = flow->items[i];
            uint64_t live = (block.taken == NO_BLOCK ? 0 : blocks[block.taken].live_at_start) |
                            (block.next == NO_BLOCK ? 0 : blocks[block.next].live_at_start);
            live &= ~blocks[i].written & ~blocks[i].live_at_start;
            blocks[i].live_at_start |= live;
            changed |= live != 0;
        }
    }
}

/* Numbers from 1 the registers that some block reads before writing; most are never so read. */
static uint32_t number_candidates(const Ir *ir, const Flow *flow, uint32_t *candidate_of) {
    uint32_t count = 0, *written_in = memory_zeroed(ir->register_count, sizeof *written_in);
    for (uint32_t block = 0; block < flow->count; block++)
        for (uint32_t at = flow->items[block].first; at < flow->items[block].end; at++) {
            const Node *node = &ir->nodes.items[at];
            for (unsigned i = 0; i < node->instr.source_count; i++) {
                Value source = node->sources[i];
                if (is_register(source) && written_in[source.number] != block + 1 &&
                    !candidate_of[source.number])
                    candidate_of[source.number] = ++count;
            }
            for (unsigned i = 0; i < node->instr.result_count; i++)
                written_in[node->results[i].number] = block + 1;
        }
    free(written_in);
    return count;
}

void ir_find_unassigned(const Ir *ir, bool *is_unassigned) {
    Flow flow = flow_find(ir);
    uint32_t *candidate_of = memory_zeroed(ir->register_count, sizeof *candidate_of);
    Liveness *blocks = memory_zeroed(flow.count + 1, sizeof *blocks);
    uint32_t candidates = number_candidates(ir, &flow, candidate_of);
    for (uint32_t batch = 0; batch * 64 < candidates; batch++) {
        for (size_t i = 0; i < flow.count; i++)
            blocks[i] = summarize(ir, flow.items[i], candidate_of, batch);
        propagate(&flow, blocks);
        for (uint32_t number = 0; number < ir->register_count; number++)
            if (blocks[0].live_at_start & bit_of((Value){.number = number}, candidate_of, batch))
                is_unassigned[number] = true;
    }
    for (size_t i = 0; i < ir->parameters.count; i++)
        is_unassigned[ir->parameters.items[i].number] = false;
    free(blocks);
    free(candidate_of);
    free(flow.items);
}
