/** @file operation.c
 *  Finds the table row that serves a mnemonic. */
#include "sim/exec/ops/family.h"

static const Opcode *const families[] = {
    integer_opcodes, bit_opcodes,  compare_opcodes, floating_opcodes,
    convert_opcodes, half_opcodes, video_opcodes,
};

static const Opcode *find_opcode(const Mnemonic *mnemonic) {
    for (size_t i = 0; i < sizeof families / sizeof families[0]; i++)
        for (const Opcode *opcode = families[i]; opcode->pattern; opcode++)
            if (opcode->pattern[0] == mnemonic->opcode.text[0] &&
                mnemonic_matches(mnemonic, opcode->pattern))
                return opcode;
    return NULL;
}

bool operation_find(const char *mnemonic, Operation *operation) {
    Mnemonic words;
    const Opcode *opcode = mnemonic_read(mnemonic, &words) ? find_opcode(&words) : NULL;
    if (!opcode)
        return false;
    const Form form = words.form;
    *operation = (Operation){.compute = opcode->compute,
                             .compute_second = opcode->compute_second,
                             .variant = form.variant,
                             .result = shape_type(opcode->shape[0], form),
                             .writes_carry = form.cc};
    for (const char *letter = opcode->shape + 2; *letter; letter++) {
        operation->sources[operation->source_count++] = shape_type(*letter, form);
        operation->reads_carry = *letter == 'c';
    }
    return true;
}
