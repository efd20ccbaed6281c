/** @file bits.c
 *  Logic, shifts and bit fields. Unlike C, PTX defines a shift by the type's width or more. */
#include "sim/exec/ops/family.h"

static inline uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

/* The count is widened first: a vector shift wants it as wide as the value. */
static inline uint64_t left_64(uint64_t value, uint64_t count) {
    return count < 64 ? value << (count & 63) : 0;
}

static inline uint64_t right_64(uint64_t value, uint64_t count) {
    return count < 64 ? value >> (count & 63) : 0;
}

/* AVX2 has no arithmetic shift of 64-bit lanes, so this makes one of a logical shift. */
static inline uint64_t right_signed_64(uint64_t value, uint64_t count) {
    const uint64_t sign = -(value >> 63);
    return right_64(value ^ sign, count) ^ sign;
}

#define SHIFT_64 LANES(uint64_t, uint64_t, uint32_t, uint32_t)
#define FAST_OPS(X) \
    X(and_32, "and.b32|pred", "t=tt", ALL(uint32_t), (a & b)) \
    X(and_16, "and.b16", "t=tt", ALL(uint32_t), (uint16_t)(a & b)) \
    X(and_64, "and.b64", "t=tt", ALL(uint64_t), (a & b)) \
    X(or_32, "or.b32|pred", "t=tt", ALL(uint32_t), a | b) \
    X(or_64, "or.b64", "t=tt", ALL(uint64_t), a | b) \
    X(xor_32, "xor.b32|pred", "t=tt", ALL(uint32_t), a ^ b) \
    X(xor_64, "xor.b64", "t=tt", ALL(uint64_t), a ^ b) \
    X(not_pred, "not.pred", "t=t", ALL(uint32_t), a ^ 1) \
    X(not_32, "not.b32", "t=t", ALL(uint32_t), ~a) \
    X(not_64, "not.b64", "t=t", ALL(uint64_t), ~a) \
    X(shl_32, "shl.b32", "t=tu", ALL(uint32_t), b < 32 ? a << (b & 31) : 0) \
    X(shr_u32, "shr.u32|b32", "t=tu", ALL(uint32_t), b < 32 ? a >> (b & 31) : 0) \
    X(shr_s32, "shr.s32", "t=tu", ALL(int32_t), a >> at_most(b, 31)) \
    X(shl_64, "shl.b64", "t=tu", SHIFT_64, left_64(a, b)) \
    X(shr_u64, "shr.u64|b64", "t=tu", SHIFT_64, right_64(a, b)) \
    X(shr_s64, "shr.s64", "t=tu", SHIFT_64, right_signed_64(a, b))

#define NO_SUCH_BIT UINT32_MAX

static unsigned significant_bits(uint64_t value) {
    return value ? 64 - __builtin_clzll(value) : 0;
}

/* bfind: the highest bit that differs from the sign. */
static uint32_t find_highest(Form form, uint64_t value) {
    const unsigned length = significant_bits(exact(value, form.type) < 0 ? ~value : value);
    if (length == 0)
        return NO_SUCH_BIT;
    return form.mode == MODE_SHIFT_AMOUNT ? width_of(form.type) - length : length - 1;
}

/* fns: the offset'th set bit, counting up or down from the base. */
static uint32_t find_nth(uint32_t mask, uint32_t base, int32_t offset) {
    if (offset == 0)
        return base < 32 && mask >> base & 1 ? base : NO_SUCH_BIT;
    const int step = offset > 0 ? 1 : -1;
    for (uint32_t position = base; position < 32; position += step) {
        if (mask >> position & 1)
            offset -= step;
        if (offset == 0)
            return position;
    }
    return NO_SUCH_BIT;
}

static uint64_t reverse(uint64_t value, unsigned width) {
    uint64_t reversed = 0;
    for (unsigned bit = 0; bit < width; bit++)
        reversed = reversed << 1 | (value >> bit & 1);
    return reversed;
}

static uint64_t shift_right(Form form, uint64_t value, uint64_t count) {
    return ptx_type_is_signed(form.type) ? right_signed_64(value, count) : right_64(value, count);
}

/* PTX asks for a field's start and length to be below 256. Past that, this is what a GPU does. */
static uint32_t in_field(Form form, uint32_t count) {
    return width_of(form.type) == 32 ? count % 256 : count;
}

static uint64_t extract_field(Form form, uint64_t value, uint32_t start, uint32_t length) {
    if (length == 0)
        return 0;
    return extend(shift_right(form, value, start), at_most(length, 64),
                  ptx_type_is_signed(form.type));
}

static uint64_t insert_field(uint64_t field, uint64_t value, uint32_t start, uint32_t length) {
    const uint64_t mask = left_64(low_bits(length), start);
    return (value & ~mask) | (left_64(field, start) & mask);
}

/* A bit count of 0 to 32, as .wrap or .clamp makes it. */
static unsigned bounded(Form form, uint32_t count) {
    return form.wrap ? count % 32 : at_most(count, 32);
}

static uint64_t extend_from(Form form, uint64_t value, unsigned width) {
    return width ? extend(value, width, ptx_type_is_signed(form.type)) : 0;
}

static uint32_t funnel_shift(Form form, uint64_t pair, unsigned count) {
    return form.mode == MODE_LEFT ? pair << count >> 32 : pair >> count;
}

static uint32_t look_up(uint32_t a, uint32_t b, uint32_t c, uint32_t truth_table) {
    uint32_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (truth_table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

/* Each of prmt's modes is a choice among four ordinary selectors. */
static uint32_t selector_for(Mode mode, uint32_t control) {
    static const uint16_t selectors[MODE_COUNT][4] = {
        [MODE_F4E] = {0x3210, 0x4321, 0x5432, 0x6543},
        [MODE_B4E] = {0x5670, 0x6701, 0x7012, 0x0123},
        [MODE_RC8] = {0x0000, 0x1111, 0x2222, 0x3333},
        [MODE_ECL] = {0x3210, 0x3211, 0x3222, 0x3333},
        [MODE_ECR] = {0x0000, 0x1110, 0x2210, 0x3210},
        [MODE_RC16] = {0x1010, 0x3232, 0x1010, 0x3232},
    };
    return mode == MODE_DEFAULT ? control : selectors[mode][control % 4];
}

static uint32_t permute(uint64_t bytes, uint32_t selector) {
    uint32_t result = 0;
    for (unsigned i = 0; i < 4; i++, selector >>= 4) {
        uint32_t byte = bytes >> 8 * (selector & 7) & 0xFF;
        if (selector & 8) /* asks for the byte's sign instead */
            byte = byte & 0x80 ? 0xFF : 0;
        result |= byte << 8 * i;
    }
    return result;
}

#define FIELD_TYPES "u32|u64|s32|s64"
#define GENERAL_OPS(X) \
    X(or_16, "or.b16", "t=tt", a | b) \
    X(xor_16, "xor.b16", "t=tt", a ^ b) \
    X(not_16, "not.b16", "t=t", ~a) \
    X(cnot, "cnot." BIT_TYPES, "t=t", a == 0) \
    X(lop3, "lop3.b32", "t=tttu", look_up(a, b, c, d)) \
    X(shl_16, "shl.b16", "t=tu", left_64(a, b)) \
    X(shr_16, "shr.b16|u16|s16", "t=tu", shift_right(form, a, b)) \
    X(shf, "shf.l|r.wrap|clamp.b32", "t=ttu", funnel_shift(form, b << 32 | a, bounded(form, c))) \
    X(popc, "popc.b32|b64", "u=t", __builtin_popcountll(a)) \
    X(clz, "clz.b32|b64", "u=t", width_of(form.type) - significant_bits(a)) \
    X(bfind, "bfind.shiftamt?." FIELD_TYPES, "u=t", find_highest(form, a)) \
    X(fns, "fns.b32", "t=tuu", find_nth(a, b, c)) \
    X(brev, "brev.b32|b64", "t=t", reverse(a, width_of(form.type))) \
    X(bfe, "bfe." FIELD_TYPES, "t=tuu", \
      extract_field(form, a, in_field(form, b), in_field(form, c))) \
    X(bfi, "bfi.b32|b64", "t=ttuu", insert_field(a, b, in_field(form, c), in_field(form, d))) \
    X(bmsk, "bmsk.wrap|clamp.b32", "t=uu", low_bits(bounded(form, b)) << bounded(form, a)) \
    X(szext, "szext.wrap|clamp.u32|s32", "t=tu", extend_from(form, a, bounded(form, b))) \
    X(prmt, "prmt.f4e|b4e|rc8|ecl|ecr|rc16?.b32", "t=ttt", \
      permute(b << 32 | a, selector_for(form.mode, c)))

FAST_OPS(DEFINE_FAST)
GENERAL_OPS(DEFINE_GENERAL)

const Opcode bit_opcodes[] = {FAST_OPS(ROW) GENERAL_OPS(ROW) END_OF_TABLE};
