/** @file ir.h
 *  A function between PTX and its final form: instructions on as many registers as they like,
 *  and the passes that tidy them. No pass adds, drops or moves a memory access. */
#ifndef SIM_EXEC_DECODE_IR_H
#define SIM_EXEC_DECODE_IR_H

#include "sim/exec/code.h"

/** An operand. */
typedef struct {
    uint8_t bank;    /**< A Bank. */
    bool is_wide;    /**< Its lanes have 64 bits. */
    uint64_t number; /**< A frame's register, a constant's value, or else a byte offset. */
} Value;

/** An instruction. */
typedef struct {
    Instr instr;          /**< Its final form, but for operands and targets. */
    const char *mnemonic; /**< For an OP_COMPUTE: "mov", or what PTX calls it. */
    bool is_loop_test;    /**< It compares integers at the start or the end of a loop. */
    uint32_t label;       /**< What it is, or where it goes. */
    Value *sources;       /**< instr.source_count of them. */
    Value *results;       /**< instr.result_count of them. */
} Node;

/** A list of instructions. */
typedef LIST(Node) Nodes;

/** A function. */
typedef struct Ir {
    Arena arena;             /**< Holds the operands. */
    Nodes nodes;             /**< The last never falls through. */
    LIST(Value) parameters;  /**< The registers that a call fills. */
    uint32_t register_count; /**< Registers are numbered from 0. */
    uint32_t label_count;    /**< So are labels. */
} Ir;

/** A constant. */
static inline Value constant_value(uint64_t bits, bool is_wide) {
    return (Value){BANK_CONSTANT, is_wide, is_wide ? bits : (uint32_t)bits};
}

/** Whether @p value is one of the frame's registers. */
static inline bool is_register(Value value) {
    return value.bank == BANK_FRAME;
}

/** A register that nothing uses yet. */
static inline Value new_register(Ir *ir, bool is_wide) {
    return (Value){BANK_FRAME, is_wide, ir->register_count++};
}

/** A node with room for its operands. */
Node node_make(Ir *ir, Opcode opcode, Site site, unsigned result_count, unsigned source_count);

/** A label, or a jump to one. */
Node node_with_label(Opcode opcode, Site site, uint32_t label);

/** `result = source`. */
Node node_move(Ir *ir, Site site, Value result, Value source);

/** Whether @p node is an OP_COMPUTE with this mnemonic. */
bool node_is(const Node *node, const char *mnemonic);

/** Whether the next node can follow @p node. */
bool node_falls_through(const Node *node);

/** Replaces the nodes of @p ir. */
void ir_replace_nodes(Ir *ir, Nodes nodes);

/** Makes the empty @p to a copy of @p from. */
void ir_copy(Ir *to, const Ir *from);

/** Frees what @p ir holds. */
void ir_release(Ir *ir);

/** Translates PTX, statement by statement. */
void ir_lower(Ir *ir, Function *function);

/** Copies small callees in. Under -G even atomicAdd is two calls deep. */
void ir_inline_calls(Ir *ir, Sites *sites);

/** Drops needless jumps and dead blocks, and puts each join after all the ways that lead to it,
 *  so that lanes meet again if the earliest always runs first. */
void ir_order_blocks(Ir *ir);

/** Says in @p is_unassigned which registers may be read before they are written. */
void ir_find_unassigned(const Ir *ir, bool *is_unassigned);

/** Looks through copies, folds constants and joins address arithmetic. Every register must be
 *  written before it is read. */
void ir_simplify(Ir *ir);

/** Drops computations whose results nothing uses, and notes which atomics' results are used. */
void ir_drop_unused(Ir *ir);

/** Sets AccessMode::use in each load, and notes whether @p function reaches atomics. Blocks must
 *  be in order. */
void ir_mark_load_uses(Ir *ir, Function *function);

/** Marks the loads of loops that carry nothing from one iteration to the next, such as
 *  `while (!flag) {}`. Blocks must be in order. */
void ir_mark_waits(Ir *ir);

/** Sets Node::is_loop_test. Blocks must be in order. */
void ir_mark_loop_tests(Ir *ir);

/** Adds to @p axes which indices and sizes of the launch the code reads. */
void ir_note_axes(const Ir *ir, Sites *sites, AxisUse axes[3]);

/** Sets AccessMode::shared_name for each access whose address comes from just one such name. */
void ir_note_shared_names(Ir *ir);

/** Sets Instr::can_produce_nan. */
void ir_note_nan_sources(Ir *ir);

/** Sets Instr::shortcut. Instr::can_produce_nan must be set. */
void ir_note_shortcuts(Ir *ir);

/** Gives registers their places, and @p function its code. */
void ir_emit(const Ir *ir, Function *function);

#endif
