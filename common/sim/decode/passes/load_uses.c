/** @file load_uses.c
 *  Follows the value of a load through its function. The race checker needs to know whether a
 *  volatile load reads a flag or data, and whether a plain load only prepares an atomic. */
#include <stdlib.h>
#include <string.h>

#include "sim/decode/ir.h"

/* What is known about a register. The first two do not depend on the load that is followed. */
enum {
    FROM_ATOMIC = 1,  /* computed from an atomic's result */
    POINTS_LOCAL = 2, /* computed from a local variable's address */
    DERIVED = 4,      /* computed from the load */
    CHOSEN = 8        /* written by code that the load's value lets run or not */
};

typedef struct {
    const Node *nodes;
    size_t count;
    size_t *label_at;
    uint8_t *marks;   /* by register */
    bool *is_guarded; /* by node: the load's value decides whether it runs */
    bool has_changed;
} Trace;

static uint8_t marks_of(const Trace *trace, Value value) {
    return is_register(value) ? trace->marks[value.number] : 0;
}

static uint8_t source_marks(const Trace *trace, const Node *node) {
    uint8_t marks = 0;
    for (unsigned i = 0; i < node->instr.source_count; i++)
        marks |= marks_of(trace, node->sources[i]);
    return marks;
}

static void mark_results(Trace *trace, const Node *node, uint8_t marks) {
    for (unsigned i = 0; i < node->instr.result_count; i++) {
        trace->has_changed |= (marks & ~trace->marks[node->results[i].number]) != 0;
        trace->marks[node->results[i].number] |= marks;
    }
}

static const Function *callee_of(const Node *node) {
    return node->instr.opcode == OP_CALL ? node->instr.callee : NULL;
}

static bool runs_atomic(const Node *node) {
    return node->instr.opcode == OP_ATOMIC || (callee_of(node) && callee_of(node)->reaches_atomic);
}

static bool is_swap(const Node *node) {
    return node->instr.opcode == OP_ATOMIC && node->instr.source_count == 3;
}

static bool stores_local(const Trace *trace, const Node *node) {
    return node->instr.opcode == OP_STORE_FRAME ||
           (node->instr.opcode == OP_STORE && marks_of(trace, node->sources[0]) & POINTS_LOCAL);
}

static bool jumps(const Node *node) {
    return node->instr.opcode == OP_JUMP || node->instr.opcode == OP_BRANCH;
}

/* Blocks are laid out with each join after the ways to it, so a branch decides about the nodes
 * from it up to the one that this returns. */
static size_t join_after(const Trace *trace, size_t branch) {
    size_t end = branch + 1;
    for (size_t at = branch; at < end; at++) {
        const Node *node = &trace->nodes[at];
        if (node->instr.opcode == OP_RETURN || node->instr.opcode == OP_EXIT)
            return trace->count;
        if (jumps(node) && trace->label_at[node->label] > end)
            end = trace->label_at[node->label];
    }
    return end;
}

/* What an atomic's result decides is no longer the load's doing. */
static void guard(Trace *trace, size_t branch) {
    for (size_t at = branch + 1, end = join_after(trace, branch); at < end;) {
        const Node *node = &trace->nodes[at];
        trace->is_guarded[at] = true;
        const bool tests_atomic =
            node->instr.opcode == OP_BRANCH && source_marks(trace, node) & FROM_ATOMIC;
        at = tests_atomic ? join_after(trace, at) : at + 1;
    }
}

static bool uses_value(const Trace *trace, size_t at) {
    const Node *node = &trace->nodes[at];
    for (unsigned i = 0; node->instr.opcode != OP_PROBE && i < node->instr.source_count; i++) {
        const uint8_t marks = marks_of(trace, node->sources[i]);
        if (marks & DERIVED || (marks & CHOSEN && !(marks & FROM_ATOMIC) && !trace->is_guarded[at]))
            return true;
    }
    return false;
}

static void follow(Trace *trace, size_t load, uint32_t register_count) {
    memset(trace->is_guarded, 0, trace->count);
    for (uint32_t i = 0; i < register_count; i++)
        trace->marks[i] &= FROM_ATOMIC | POINTS_LOCAL;
    mark_results(trace, &trace->nodes[load], DERIVED);
    while (trace->has_changed) {
        trace->has_changed = false;
        for (size_t at = 0; at < trace->count; at++) {
            const Node *node = &trace->nodes[at];
            if (trace->is_guarded[at])
                mark_results(trace, node, CHOSEN);
            if (!uses_value(trace, at))
                continue;
            if (node->instr.opcode == OP_BRANCH)
                guard(trace, at);
            else if (node->instr.opcode != OP_ATOMIC)
                mark_results(trace, node, DERIVED);
        }
    }
}

static LoadUse plain_use(const Trace *trace, const Function *function) {
    bool guards_atomic = false, has_other_effect = false;
    for (size_t at = 0; at < trace->count; at++) {
        const Node *node = &trace->nodes[at];
        const Opcode opcode = node->instr.opcode;
        const bool is_local = stores_local(trace, node);
        if (is_swap(node) && marks_of(trace, node->sources[1]) & DERIVED)
            return LOAD_GUESS;
        /* compare_exchange takes the expected value by reference, and there the trail ends. */
        if (source_marks(trace, node) & DERIVED &&
            (is_local ? function->reaches_swap : callee_of(node) && callee_of(node)->reaches_swap))
            return LOAD_GUESS;
        if (opcode != OP_COMPUTE && opcode != OP_BRANCH)
            has_other_effect |= uses_value(trace, at);
        if (trace->is_guarded[at]) {
            guards_atomic |= runs_atomic(node);
            has_other_effect |= opcode == OP_STORE && !is_local;
        }
    }
    return guards_atomic && !has_other_effect ? LOAD_PEEK : LOAD_DATA;
}

/* The first access or fence from @p at up to @p end, or NULL. */
static const Instr *next_memory_instr(const Trace *trace, size_t at, size_t end) {
    for (; at < end; at++) {
        const Opcode opcode = trace->nodes[at].instr.opcode;
        if (opcode == OP_LOAD || opcode == OP_STORE || opcode == OP_ATOMIC || opcode == OP_FENCE)
            return &trace->nodes[at].instr;
    }
    return NULL;
}

static LoadUse use_in_branch(const Trace *trace, size_t load, size_t branch) {
    const size_t end = join_after(trace, branch);
    for (size_t at = branch; at < end; at++)
        if (at > load && jumps(&trace->nodes[at]) && trace->label_at[trace->nodes[at].label] < load)
            return LOAD_WAIT;
    /* `if (x > *best) *best = x` updates data. */
    const Instr *next = next_memory_instr(trace, branch, end);
    return next && next->opcode == OP_STORE && next->mode.is_volatile ? LOAD_DATA : LOAD_TEST;
}

static LoadUse volatile_use(const Trace *trace, size_t load) {
    const Instr *next = next_memory_instr(trace, load + 1, trace->count);
    LoadUse use = next && next->opcode == OP_FENCE ? LOAD_TEST : LOAD_DATA;
    for (size_t at = 0; at < trace->count; at++) {
        const Node *node = &trace->nodes[at];
        const Opcode opcode = node->instr.opcode;
        LoadUse here = LOAD_TEST;
        if (!uses_value(trace, at) || opcode == OP_COMPUTE || opcode == OP_WARP_SYNC)
            continue;
        if (opcode == OP_BRANCH)
            here = use_in_branch(trace, load, at);
        else if ((opcode == OP_STORE || opcode == OP_ATOMIC) && !stores_local(trace, node))
            here = marks_of(trace, node->sources[0]) & DERIVED ? LOAD_TEST : LOAD_DATA;
        use = here > use ? here : use;
    }
    return use;
}

static void prepare(Trace *trace, Function *function) {
    do {
        trace->has_changed = false;
        for (size_t at = 0; at < trace->count; at++) {
            const Node *node = &trace->nodes[at];
            if (node->instr.opcode == OP_LABEL)
                trace->label_at[node->label] = at;
            else if (node->instr.opcode == OP_COMPUTE)
                mark_results(trace, node, source_marks(trace, node));
            else if (node->instr.opcode == OP_LOCAL_ADDRESS)
                mark_results(trace, node, POINTS_LOCAL);
            else if (runs_atomic(node))
                mark_results(trace, node, FROM_ATOMIC);
            function->reaches_atomic |= runs_atomic(node);
            function->reaches_swap |=
                is_swap(node) || (callee_of(node) && callee_of(node)->reaches_swap);
        }
    } while (trace->has_changed);
}

void ir_mark_load_uses(Ir *ir, Function *function) {
    Trace trace = {.nodes = ir->nodes.items,
                   .count = ir->nodes.count,
                   .label_at = memory_zeroed(ir->label_count, sizeof *trace.label_at),
                   .marks = memory_zeroed(ir->register_count, 1),
                   .is_guarded = memory_zeroed(ir->nodes.count, 1)};
    prepare(&trace, function);
    for (size_t at = 0; at < trace.count; at++) {
        AccessMode *mode = &ir->nodes.items[at].instr.mode;
        if (trace.nodes[at].instr.opcode != OP_LOAD || mode->scope ||
            !(mode->is_volatile || function->reaches_atomic))
            continue;
        follow(&trace, at, ir->register_count);
        mode->use = mode->is_volatile ? volatile_use(&trace, at) : plain_use(&trace, function);
    }
    free(trace.label_at);
    free(trace.marks);
    free(trace.is_guarded);
}
