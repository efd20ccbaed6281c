/** @file shortcuts.c
 *  Recognizes the operations for which sim/lockstep has a shortcut. */
#include <string.h>

#include "sim/decode/ir.h"
#include "sim/exec/ops/relation.h"

#define WORDS "u32|s32|u64|s64"

static const struct {
    const char *pattern;
    ShortcutKind kind;
} kinds[] = {{"cvt." WORDS "." WORDS, SHORTCUT_RESIZE},
             {"add." WORDS, SHORTCUT_ADD},
             {"sub." WORDS, SHORTCUT_SUBTRACT},
             {"mul.lo|wide." WORDS, SHORTCUT_MULTIPLY},
             {"mad.lo|wide." WORDS, SHORTCUT_MULTIPLY},
             {"shl.b32|b64", SHORTCUT_SHIFT},
             {"setp." ORDERINGS "|lo|ls|hi|hs.b32|b64|" WORDS, SHORTCUT_COMPARE},
             {"selp.b32|b64|f32|f64|" WORDS, SHORTCUT_SELECT},
             {"add.rn?.f32", SHORTCUT_FLOAT_ADD},
             {"sub.rn?.f32", SHORTCUT_FLOAT_SUBTRACT},
             {"mul.rn?.f32", SHORTCUT_FLOAT_MULTIPLY},
             {"fma.rn.f32", SHORTCUT_FLOAT_FUSED}};

static Shortcut shortcut_of(const Node *node) {
    Mnemonic words;
    if (node_is(node, "mov") && node->sources[0].is_wide == node->results[0].is_wide &&
        !node->instr.can_produce_nan)
        return (Shortcut){.kind = SHORTCUT_COPY};
    if (!mnemonic_read(node->mnemonic, &words))
        return (Shortcut){.kind = SHORTCUT_NONE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].pattern[0] == node->mnemonic[0] &&
            mnemonic_matches(&words, kinds[i].pattern)) {
            const Form form = words.form;
            return (Shortcut){kinds[i].kind, (uint8_t)relations_of(form.mode),
                              ptx_type_is_signed(kinds[i].kind == SHORTCUT_RESIZE ? form.second_type
                                                                                  : form.type)};
        }
    return (Shortcut){.kind = SHORTCUT_NONE};
}

void ir_note_shortcuts(Ir *ir) {
    FOR_EACH (node, ir->nodes)
        if (node->instr.opcode == OP_COMPUTE)
            node->instr.shortcut = shortcut_of(node);
}
