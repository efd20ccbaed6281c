/** @file video.c
 *  The video instructions and dot products, which see a word as one, two or four small integers.
 *  Operands are whole registers: selectors such as `a.b0` are not implemented. */
#include "sim/exec/ops/family.h"
#include "sim/exec/ops/relation.h"

typedef int64_t PartFunction(Form form, int64_t a, int64_t b);

static int64_t part(uint32_t word, unsigned index, unsigned width, bool is_signed) {
    return (int64_t)extend(word >> index * width, width, is_signed);
}

#define PART_FUNCTIONS(X) \
    X(sum, a + b) \
    X(difference, a - b) \
    X(distance, a > b ? a - b : b - a) \
    X(average, (a + b + (a + b >= 0)) >> 1) \
    X(lesser, a < b ? a : b) \
    X(greater, a > b ? a : b) \
    X(test, (relations_of(form.mode) & INTEGER_RELATION(a, b)) != 0) \
    X(shifted_left, (int64_t)((uint64_t)a << shift_count(form, b))) \
    X(shifted_right, a >> shift_count(form, b))

static unsigned shift_count(Form form, uint32_t count) {
    return form.wrap ? count % 32 : count < 32 ? count : 32;
}

#define DEFINE_PART_FUNCTION(name, expression) \
    static int64_t name(Form form, int64_t a, int64_t b) { \
        (void)form; \
        return (expression); \
    }
PART_FUNCTIONS(DEFINE_PART_FUNCTION)

/* vset names only its operands' types; the others name the result's first. */
static int64_t one_part(PartFunction *function, Form form, uint32_t a, uint32_t b, unsigned index,
                        unsigned width) {
    const bool first = form.type == PTX_S32, second = form.second_type == PTX_S32;
    const bool is_test = form.mode != MODE_DEFAULT;
    const int64_t value = function(form, part(a, index, width, is_test ? first : second),
                                   part(b, index, width, is_test ? second : form.third_signed));
    return form.sat ? (int64_t)saturate(value, width, first) : value;
}

static uint32_t packed(PartFunction *function, unsigned width, Form form, uint32_t a, uint32_t b,
                       uint32_t c) {
    uint32_t total = c, merged = 0;
    for (unsigned i = 0; i < 32 / width; i++) {
        const int64_t value = one_part(function, form, a, b, i, width);
        total += value;
        merged |= (value & low_bits(width)) << i * width;
    }
    return form.combiner == COMBINE_ADD ? total : merged;
}

static uint32_t whole(PartFunction *function, Form form, uint32_t a, uint32_t b, uint32_t c) {
    return (uint32_t)one_part(function, form, a, b, 0, 32) + (form.combiner == COMBINE_ADD ? c : 0);
}

/* Multiplies the parts of a by as many bytes of b. */
static uint32_t dot_product(unsigned width, Form form, uint32_t a, uint32_t b, uint32_t total) {
    const unsigned first_byte = form.mode == MODE_HI ? 2 : 0;
    for (unsigned i = 0; i < 32 / width; i++)
        total += part(a, i, width, form.type == PTX_S32) *
                 part(b, first_byte + i, 8, form.second_type == PTX_S32);
    return total;
}

#define TWO_TYPES ".u32|s32.u32|s32"
#define THREE_TYPES TWO_TYPES ".u32|s32"
#define SHIFT_TYPES TWO_TYPES ".u32.wrap|clamp"

#define PACKED(X, opcode, words, function) \
    X(opcode##2, #opcode "2" words, "u=uuu", packed(function, 16, form, a, b, c)) \
    X(opcode##4, #opcode "4" words, "u=uuu", packed(function, 8, form, a, b, c))

#define WHOLE(X, opcode, words, function) \
    X(opcode, #opcode words, "u=uu", whole(function, form, a, b, 0)) \
    X(opcode##_add, #opcode words ".add", "u=uuu", whole(function, form, a, b, c))

#define VIDEO_OPS(X) \
    X(dp4a, "dp4a" TWO_TYPES, "u=uuu", dot_product(8, form, a, b, c)) \
    X(dp2a, "dp2a.lo|hi" TWO_TYPES, "u=uuu", dot_product(16, form, a, b, c)) \
    PACKED(X, vadd, THREE_TYPES ".sat|add?", sum) \
    PACKED(X, vsub, THREE_TYPES ".sat|add?", difference) \
    PACKED(X, vabsdiff, THREE_TYPES ".sat|add?", distance) \
    PACKED(X, vavrg, THREE_TYPES ".sat|add?", average) \
    PACKED(X, vmin, THREE_TYPES ".sat|add?", lesser) \
    PACKED(X, vmax, THREE_TYPES ".sat|add?", greater) \
    PACKED(X, vset, TWO_TYPES "." ORDERINGS ".add?", test) \
    WHOLE(X, vadd, THREE_TYPES ".sat?", sum) \
    WHOLE(X, vsub, THREE_TYPES ".sat?", difference) \
    WHOLE(X, vabsdiff, THREE_TYPES ".sat?", distance) \
    WHOLE(X, vmin, THREE_TYPES ".sat?", lesser) \
    WHOLE(X, vmax, THREE_TYPES ".sat?", greater) \
    WHOLE(X, vset, TWO_TYPES "." ORDERINGS, test) \
    WHOLE(X, vshl, SHIFT_TYPES, shifted_left) \
    WHOLE(X, vshr, SHIFT_TYPES, shifted_right)

VIDEO_OPS(DEFINE_GENERAL)

const Opcode video_opcodes[] = {VIDEO_OPS(ROW) END_OF_TABLE};
