/** @file mnemonic.c
 *  Reads the modifiers and operands of the statement that is being translated. */
#include <string.h>

#include "sim/decode/lower/lower.h"

static const PtxOperand sink = {.kind = PTX_SINK};

/* Steps to the next modifier. What follows "::" refines it in ways that do not matter here. */
static bool next_modifier(const char **modifier, size_t *length) {
    const char *dot = strchr(*modifier, '.');
    if (!dot)
        return false;
    *modifier = dot + 1;
    *length = strcspn(*modifier, ".:");
    return true;
}

static int place_in_list(const char *list, const char *word, size_t length) {
    size_t item_length;
    for (int place = 0; *list; list += item_length + (list[item_length] == ' '), place++) {
        item_length = strcspn(list, " ");
        if (item_length == length && memcmp(list, word, length) == 0)
            return place;
    }
    return -1;
}

int modifier_choice(const Lowering *state, const char *choices, unsigned index) {
    size_t length;
    for (const char *next = state->statement->mnemonic; next_modifier(&next, &length);) {
        const int place = place_in_list(choices, next, length);
        if (place >= 0 && index-- == 0)
            return place;
    }
    return -1;
}

bool has_modifier(const Lowering *state, const char *modifier) {
    return modifier_choice(state, modifier, 0) >= 0;
}

void allow_modifiers(Lowering *state, const char *known) {
    size_t length;
    for (const char *next = state->statement->mnemonic; next_modifier(&next, &length);) {
        PtxType type = ptx_type_named(next, length);
        if (type == PTX_B128 || (type == PTX_NO_TYPE && place_in_list(known, next, length) < 0))
            state->is_refused = true;
    }
}

PtxType statement_type(const Lowering *state) {
    PtxType last = PTX_NO_TYPE;
    size_t length;
    for (const char *next = state->statement->mnemonic; next_modifier(&next, &length);) {
        PtxType type = ptx_type_named(next, length);
        last = type == PTX_NO_TYPE ? last : type;
    }
    return last;
}

Space statement_space(const Lowering *state) {
    static const char *const names[] = {[SPACE_GLOBAL] = "global",
                                        [SPACE_SHARED] = "shared",
                                        [SPACE_LOCAL] = "local",
                                        [SPACE_CONST] = "const",
                                        [SPACE_PARAM] = "param"};
    for (size_t space = SPACE_GENERIC + 1; space < COUNT_OF(names); space++)
        if (has_modifier(state, names[space]))
            return (Space)space;
    return SPACE_GENERIC;
}

const PtxOperand *operand_at(Lowering *state, unsigned index) {
    if (index < state->statement->operand_count)
        return &state->statement->operands[index];
    state->is_refused = true;
    return &sink;
}

const PtxOperand *item_at(const PtxOperand *operand, unsigned index) {
    if (operand->kind != PTX_LIST)
        return index == 0 ? operand : &sink;
    return index < operand->item_count ? &operand->items[index] : &sink;
}
