/** @file order.c
 *  Lays blocks out in reverse postorder, with each loop's body before its exits. */
#include <stdlib.h>

#include "sim/decode/passes/flow.h"

typedef struct {
    LIST(uint32_t) predecessors;
    LIST(uint32_t) latches; /* the blocks that loop back to this one */
    uint32_t loop_depth;
    uint32_t last_loop; /* 1 + the header of the last loop found to hold it */
    bool is_seen, is_open, is_placed, needs_label;
} Facts;

typedef struct {
    Ir *ir;
    Flow flow;
    Facts *facts;
    LIST(uint32_t) postorder;
} Layout;

static const Node *last_node(const Layout *layout, uint32_t block) {
    return &layout->ir->nodes.items[layout->flow.items[block].end - 1];
}

static bool holds_only(const Layout *layout, uint32_t block, Opcode opcode) {
    BasicBlock found = layout->flow.items[block];
    return found.end - found.first == 1 && last_node(layout, block)->instr.opcode == opcode;
}

/* A jump backwards stays: it is where the lanes of one iteration meet before the next. A jump to
 * the return stays too, for the sake of its line. */
static uint32_t skip_jumps(const Layout *layout, uint32_t block) {
    while (block != NO_BLOCK && holds_only(layout, block, OP_JUMP)) {
        uint32_t target = layout->flow.items[block].taken;
        if (target <= block || holds_only(layout, target, OP_RETURN))
            break;
        block = target;
    }
    return block;
}

static void shorten_edges(Layout *layout) {
    for (size_t i = 0; i < layout->flow.count; i++) {
        BasicBlock *block = &layout->flow.items[i];
        block->taken = skip_jumps(layout, block->taken);
        block->next = skip_jumps(layout, block->next);
    }
}

static void find_back_edges(Layout *layout, uint32_t block) {
    Facts *facts = layout->facts;
    facts[block].is_seen = facts[block].is_open = true;
    const uint32_t successors[] = {layout->flow.items[block].next, layout->flow.items[block].taken};
    for (size_t i = 0; i < COUNT_OF(successors); i++) {
        if (successors[i] == NO_BLOCK)
            continue;
        Facts *successor = &facts[successors[i]];
        LIST_PUSH(successor->predecessors, block);
        if (successor->is_open)
            LIST_PUSH(successor->latches, block);
        else if (!successor->is_seen)
            find_back_edges(layout, successors[i]);
    }
    facts[block].is_open = false;
}

static void add_to_loop(Layout *layout, uint32_t header, uint32_t block) {
    Facts *facts = &layout->facts[block];
    if (facts->last_loop == header + 1)
        return;
    facts->last_loop = header + 1;
    facts->loop_depth++;
    for (size_t i = 0; block != header && i < facts->predecessors.count; i++)
        add_to_loop(layout, header, facts->predecessors.items[i]);
}

/* What is visited first is placed last. */
static void place(Layout *layout, uint32_t block) {
    if (block == NO_BLOCK || layout->facts[block].is_placed)
        return;
    layout->facts[block].is_placed = true;
    uint32_t one = layout->flow.items[block].taken, other = layout->flow.items[block].next;
    bool one_goes_last = true;
    if (one != NO_BLOCK && other != NO_BLOCK) {
        uint32_t depth = layout->facts[one].loop_depth;
        uint32_t other_depth = layout->facts[other].loop_depth;
        one_goes_last = depth == other_depth ? one > other : depth < other_depth;
    }
    place(layout, one_goes_last ? one : other);
    place(layout, one_goes_last ? other : one);
    LIST_PUSH(layout->postorder, block);
}

static void go_to(Layout *layout, Nodes *out, Node node, uint32_t target) {
    node.label = target;
    layout->facts[target].needs_label = true;
    LIST_PUSH(*out, node);
}

static void write_ending(Layout *layout, Nodes *out, uint32_t index, uint32_t following) {
    BasicBlock block = layout->flow.items[index];
    Node last = *last_node(layout, index);
    uint32_t onward = block.next;
    if (last.instr.opcode == OP_JUMP) {
        onward = block.taken;
        if (holds_only(layout, onward, OP_RETURN) &&
            !last_node(layout, onward)->instr.source_count) {
            LIST_PUSH(*out, node_with_label(OP_RETURN, last.instr.site, 0));
            return;
        }
    } else if (last.instr.opcode != OP_BRANCH) {
        LIST_PUSH(*out, last);
    } else if (block.taken == following) {
        last.instr.variant = !last.instr.variant;
        go_to(layout, out, last, block.next);
        return;
    } else {
        go_to(layout, out, last, block.taken);
    }
    if (onward != NO_BLOCK && onward != following)
        go_to(layout, out, node_with_label(OP_JUMP, last.instr.site, 0), onward);
}

/* Each block's label is its own number. */
static Nodes write_blocks(Layout *layout) {
    Nodes out = {0};
    for (size_t i = layout->postorder.count; i-- > 0;) {
        uint32_t index = layout->postorder.items[i];
        BasicBlock block = layout->flow.items[index];
        LIST_PUSH(out, node_with_label(OP_LABEL, 0, index));
        for (uint32_t at = block.first; at + 1 < block.end; at++)
            LIST_PUSH(out, layout->ir->nodes.items[at]);
        write_ending(layout, &out, index, i ? layout->postorder.items[i - 1] : NO_BLOCK);
    }
    size_t kept = 0;
    for (size_t i = 0; i < out.count; i++)
        if (out.items[i].instr.opcode != OP_LABEL || layout->facts[out.items[i].label].needs_label)
            out.items[kept++] = out.items[i];
    out.count = kept;
    return out;
}

void ir_order_blocks(Ir *ir) {
    Layout layout = {.ir = ir, .flow = flow_find(ir)};
    if (layout.flow.count == 0)
        return;
    layout.facts = memory_zeroed(layout.flow.count, sizeof *layout.facts);
    shorten_edges(&layout);
    find_back_edges(&layout, 0);
    for (uint32_t header = 0; header < layout.flow.count; header++)
        for (size_t i = 0; i < layout.facts[header].latches.count; i++)
            add_to_loop(&layout, header, layout.facts[header].latches.items[i]);
    place(&layout, 0);
    ir_replace_nodes(ir, write_blocks(&layout));
    ir->label_count = (uint32_t)layout.flow.count;
    for (size_t i = 0; i < layout.flow.count; i++) {
        free(layout.facts[i].predecessors.items);
        free(layout.facts[i].latches.items);
    }
    free(layout.facts);
    free(layout.flow.items);
    free(layout.postorder.items);
}
