/** @file affine.c
 *  Notes which operations give an affine result from affine operands. */
#include <string.h>

#include "sim/decode/ir.h"
#include "sim/exec/ops/relation.h"

#define WORDS "u32|s32|u64|s64"

static const struct {
    const char *pattern;
    AffineKind kind;
} kinds[] = {{"cvt." WORDS "." WORDS, AFFINE_RESIZE},
             {"add." WORDS, AFFINE_ADD},
             {"sub." WORDS, AFFINE_SUBTRACT},
             {"mul.lo|wide." WORDS, AFFINE_MULTIPLY},
             {"mad.lo|wide." WORDS, AFFINE_MULTIPLY},
             {"shl.b32|b64", AFFINE_SHIFT},
             {"setp." ORDERINGS "|lo|ls|hi|hs.b32|b64|" WORDS, AFFINE_COMPARE},
             {"selp.b32|b64|f32|f64|" WORDS, AFFINE_SELECT}};

static AffineRule rule_of(const Node *node) {
    Mnemonic words;
    if (node_is(node, "mov") && node->sources[0].is_wide == node->results[0].is_wide &&
        !node->instr.can_produce_nan)
        return (AffineRule){.kind = AFFINE_COPY};
    if (!mnemonic_read(node->mnemonic, &words))
        return (AffineRule){.kind = AFFINE_NONE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].pattern[0] == node->mnemonic[0] &&
            mnemonic_matches(&words, kinds[i].pattern)) {
            const Form form = words.form;
            return (AffineRule){
                kinds[i].kind, (uint8_t)relations_of(form.mode),
                ptx_type_is_signed(kinds[i].kind == AFFINE_RESIZE ? form.second_type : form.type)};
        }
    return (AffineRule){.kind = AFFINE_NONE};
}

void ir_note_affine_rules(Ir *ir) {
    FOR_EACH (node, ir->nodes)
        if (node->instr.opcode == OP_COMPUTE)
            node->instr.affine_rule = rule_of(node);
}
