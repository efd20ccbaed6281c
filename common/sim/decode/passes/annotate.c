/** @file annotate.c
 *  Notes facts about the code that checkers ask for later. Nothing here changes what it does. */
#include <stdlib.h>
#include <string.h>

#include "sim/decode/ir.h"

static int axis_of(Value value, Bank bank, unsigned first_register) {
    const uint64_t axis = value.number / REGISTER_BYTES - first_register;
    return value.bank == bank && axis < 3 ? (int)axis : -1;
}

/* NVIDIA's headers read every axis to number the threads, so only the user's indices count. */
void ir_note_axes(const Ir *ir, Sites *sites, AxisUse axes[3]) {
    for (const Node *node = ir->nodes.items; node < ir->nodes.items + ir->nodes.count; node++)
        for (unsigned i = 0; i < node->instr.source_count; i++) {
            const int thread = axis_of(node->sources[i], BANK_THREAD, THREAD_TID);
            const int block = axis_of(node->sources[i], BANK_BLOCK, BLOCK_CTAID);
            const int grid = axis_of(node->sources[i], BANK_LAUNCH, LAUNCH_NCTAID);
            Site *first = thread >= 0  ? &axes[thread].thread_index_at
                          : block >= 0 ? &axes[block].block_index_at
                                       : NULL;
            if (first && !*first && site_is_users(sites, node->instr.site))
                *first = node->instr.site;
            if (grid >= 0)
                axes[grid].reads_grid_size = true;
        }
}

enum { SEVERAL_NAMES = UINT16_MAX };

static uint16_t joined(uint16_t one, uint16_t other) {
    return !one || one == other ? other : !other ? one : SEVERAL_NAMES;
}

static bool spread_name(const Node *node, uint16_t *names) {
    uint16_t *kept = &names[node->results[0].number];
    uint16_t name = joined(*kept, node->instr.mode.shared_name);
    for (unsigned i = 0; i < node->instr.source_count; i++)
        if (is_register(node->sources[i]))
            name = joined(name, names[node->sources[i].number]);
    const bool has_changed = name != *kept;
    *kept = name;
    return has_changed;
}

/* All `extern __shared__` arrays have one address, so only the code tells which is meant. */
void ir_note_shared_names(Ir *ir) {
    uint16_t *names = memory_zeroed(ir->register_count, sizeof *names);
    Node *const end = ir->nodes.items + ir->nodes.count;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const Node *node = ir->nodes.items; node < end; node++)
            has_changed |= node->instr.opcode == OP_COMPUTE && spread_name(node, names);
    }
    for (Node *node = ir->nodes.items; node < end; node++) {
        const Opcode opcode = node->instr.opcode;
        if ((opcode == OP_LOAD || opcode == OP_STORE || opcode == OP_ATOMIC) &&
            is_register(node->sources[0])) {
            const uint16_t name = names[node->sources[0].number];
            node->instr.mode.shared_name = name == SEVERAL_NAMES ? 0 : name;
        }
    }
    free(names);
}

static bool is_float_arithmetic(const char *mnemonic) {
    static const char *const opcodes[] = {"add.",  "sub.",   "mul.", "fma.", "mad.", "div.",
                                          "sqrt.", "rsqrt.", "lg2.", "sin.", "cos."};
    const char *type = strrchr(mnemonic, '.');
    if (!type || (strcmp(type, ".f32") != 0 && strcmp(type, ".f64") != 0))
        return false;
    for (size_t i = 0; i < COUNT_OF(opcodes); i++)
        if (strncmp(mnemonic, opcodes[i], strlen(opcodes[i])) == 0)
            return true;
    return false;
}

/* pow() returns a constant for a bad argument. NVIDIA's math functions have no source lines. */
static bool is_librarys_nan(const Node *node) {
    const Value *source = node->sources;
    return node_is(node, "mov") && !node->instr.site && source->bank == BANK_CONSTANT &&
           source->number == (source->is_wide ? UINT64_C(0xFFF8) << 48 : 0x7FFFFFFF);
}

void ir_note_nan_sources(Ir *ir) {
    for (Node *node = ir->nodes.items; node < ir->nodes.items + ir->nodes.count; node++)
        if (node->instr.opcode == OP_COMPUTE &&
            (is_float_arithmetic(node->mnemonic) || is_librarys_nan(node))) {
            node->instr.can_produce_nan = true;
            node->instr.text = node->mnemonic;
        }
}
