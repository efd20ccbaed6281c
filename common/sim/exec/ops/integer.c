/** @file integer.c
 *  Integer arithmetic. PTX leaves division by zero to the machine; ours answers as a GPU does. */
#include "sim/exec/ops/family.h"

/* No processor divides integers in vectors, but a double holds any 32-bit quotient closely enough
 * for truncation to be exact. */
static inline uint32_t quotient_u32(uint32_t a, uint32_t b) {
    return (uint32_t)((double)a / (double)(b | (b == 0)));
}

static inline uint32_t magnitude(int32_t value) {
    return value < 0 ? -(uint32_t)value : (uint32_t)value;
}

static inline uint32_t quotient_s32(int32_t a, int32_t b) {
    uint32_t flip = (uint32_t)((a ^ b) >> 31);
    return (quotient_u32(magnitude(a), magnitude(b)) ^ flip) - flip;
}

static inline uint32_t ones_if(bool condition) {
    return -(uint32_t)condition;
}

#define FAST_OPS(X) \
    X(add_32, "add.u32|s32", "t=tt", ALL(uint32_t), a + b) \
    X(add_64, "add.u64|s64", "t=tt", ALL(uint64_t), a + b) \
    X(sub_32, "sub.u32|s32", "t=tt", ALL(uint32_t), a - b) \
    X(sub_64, "sub.u64|s64", "t=tt", ALL(uint64_t), a - b) \
    X(mul_32, "mul.lo.u32|s32", "t=tt", ALL(uint32_t), (a * b)) \
    X(mul_64, "mul.lo.u64|s64", "t=tt", ALL(uint64_t), (a * b)) \
    X(mad_32, "mad.lo.u32|s32", "t=ttt", ALL(uint32_t), (a * b) + c) \
    X(mad_64, "mad.lo.u64|s64", "t=ttt", ALL(uint64_t), (a * b) + c) \
    X(mul_hi_u32, "mul.hi.u32", "t=tt", ALL(uint32_t), ((uint64_t)a * b) >> 32) \
    X(mul_hi_s32, "mul.hi.s32", "t=tt", ALL(int32_t), ((int64_t)a * b) >> 32) \
    X(mul_wide_u32, "mul.wide.u32", "w=tt", FROM(uint32_t, uint64_t), ((uint64_t)a * b)) \
    X(mul_wide_s32, "mul.wide.s32", "w=tt", FROM(int32_t, int64_t), ((int64_t)a * b)) \
    X(mad_wide_u32, "mad.wide.u32", "w=ttw", LANES(uint64_t, uint32_t, uint32_t, uint64_t), \
      ((uint64_t)a * b) + c) \
    X(mad_wide_s32, "mad.wide.s32", "w=ttw", LANES(uint64_t, int32_t, int32_t, uint64_t), \
      ((int64_t)a * b) + c) \
    X(div_u32, "div.u32", "t=tt", ALL(uint32_t), quotient_u32(a, b) | ones_if(b == 0)) \
    X(div_s32, "div.s32", "t=tt", ALL(int32_t), quotient_s32(a, b) | ones_if(b == 0)) \
    X(rem_u32, "rem.u32", "t=tt", ALL(uint32_t), (a - quotient_u32(a, b) * b) | ones_if(b == 0)) \
    X(rem_s32, "rem.s32", "t=tt", ALL(int32_t), (a - quotient_s32(a, b) * b) | ones_if(b == 0)) \
    X(neg_32, "neg.s32", "t=t", ALL(uint32_t), -a) \
    X(neg_64, "neg.s64", "t=t", ALL(uint64_t), -a) \
    X(abs_32, "abs.s32", "t=t", ALL(int32_t), magnitude(a)) \
    X(min_u32, "min.u32", "t=tt", ALL(uint32_t), a < b ? a : b) \
    X(min_s32, "min.s32", "t=tt", ALL(int32_t), a < b ? a : b) \
    X(min_u64, "min.u64", "t=tt", ALL(uint64_t), a < b ? a : b) \
    X(min_s64, "min.s64", "t=tt", ALL(int64_t), a < b ? a : b) \
    X(max_u32, "max.u32", "t=tt", ALL(uint32_t), a > b ? a : b) \
    X(max_s32, "max.s32", "t=tt", ALL(int32_t), a > b ? a : b) \
    X(max_u64, "max.u64", "t=tt", ALL(uint64_t), a > b ? a : b) \
    X(max_s64, "max.s64", "t=tt", ALL(int64_t), a > b ? a : b)

/* The half of the product that .lo or .hi asks for, or all of it for .wide. */
static uint64_t product(Form form, uint64_t a, uint64_t b) {
    if (form.mode != MODE_HI)
        return a * b;
    unsigned __int128 whole = (unsigned __int128)exact(a, form.type) * exact(b, form.type);
    return whole >> width_of(form.type);
}

static uint64_t product_24(Form form, uint64_t a, uint64_t b) {
    const bool is_signed = ptx_type_is_signed(form.type);
    uint64_t whole = extend(a, 24, is_signed) * extend(b, 24, is_signed);
    return form.mode == MODE_HI ? whole >> 16 : whole;
}

/* Only s32 can saturate. */
static uint64_t sum(Form form, uint64_t a, uint64_t b) {
    return form.sat ? (uint64_t)saturate((Exact)(int32_t)a + (int64_t)b, 32, true) : a + b;
}

static bool is_less(Form form, uint64_t a, uint64_t b) {
    return exact(a, form.type) < exact(b, form.type);
}

static uint64_t quotient(Form form, uint64_t a, uint64_t b) {
    if (b == 0)
        return UINT64_MAX;
    if (!ptx_type_is_signed(form.type))
        return a / b;
    return (int64_t)b == -1 ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

#define GENERAL_OPS(X) \
    X(add, "add." INTEGER_TYPES, "t=tt", a + b) \
    X(sub, "sub." INTEGER_TYPES, "t=tt", a - b) \
    X(add_sat, "add.sat.s32", "t=tt", sum(form, a, b)) \
    X(sub_sat, "sub.sat.s32", "t=tt", sum(form, a, -b)) \
    X(mul, "mul.lo|hi." INTEGER_TYPES, "t=tt", product(form, a, b)) \
    X(mad, "mad.lo|hi." INTEGER_TYPES, "t=ttt", product(form, a, b) + c) \
    X(mad_sat, "mad.hi.sat.s32", "t=ttt", sum(form, product(form, a, b), c)) \
    X(mul_wide, "mul.wide.u16|s16", "w=tt", product(form, a, b)) \
    X(mad_wide, "mad.wide.u16|s16", "w=ttw", product(form, a, b) + c) \
    X(mul24, "mul24.lo|hi.u32|s32", "t=tt", product_24(form, a, b)) \
    X(mad24, "mad24.lo|hi.u32|s32", "t=ttt", product_24(form, a, b) + c) \
    X(mad24_sat, "mad24.hi.sat.s32", "t=ttt", sum(form, product_24(form, a, b), c)) \
    X(sad, "sad." INTEGER_TYPES, "t=ttt", c + (is_less(form, a, b) ? b - a : a - b)) \
    X(divide, "div." INTEGER_TYPES, "t=tt", quotient(form, a, b)) \
    X(rem, "rem." INTEGER_TYPES, "t=tt", b == 0 ? UINT64_MAX : a - quotient(form, a, b) * b) \
    X(absolute, "abs.s16|s64", "t=t", (int64_t)a < 0 ? -a : a) \
    X(neg, "neg.s16", "t=t", -a) \
    X(min, "min.u16|s16", "t=tt", is_less(form, a, b) ? a : b) \
    X(max, "max.u16|s16", "t=tt", is_less(form, a, b) ? b : a)

static bool carries(Form form, uint64_t a, uint64_t b, uint64_t carry) {
    const uint64_t mask = low_bits(width_of(form.type));
    return (Exact)(a & mask) + (b & mask) + carry > mask;
}

/* The hardware subtracts by adding the complement, so its flag after sub.cc means "no borrow". */
#define CHAINED "u32|s32|u64|s64"
#define CARRY_OPS(X) \
    X(add_cc, "add.cc." CHAINED, "t=tt", a + b, carries(form, a, b, 0)) \
    X(sub_cc, "sub.cc." CHAINED, "t=tt", a - b, carries(form, a, ~b, 1)) \
    X(addc, "addc.cc?." CHAINED, "t=ttc", a + b + c, carries(form, a, b, c)) \
    X(subc, "subc.cc?." CHAINED, "t=ttc", a + ~b + c, carries(form, a, ~b, c)) \
    X(mad_cc, "mad.lo|hi.cc." CHAINED, "t=ttt", product(form, a, b) + c, \
      carries(form, product(form, a, b), c, 0)) \
    X(madc, "madc.lo|hi.cc?." CHAINED, "t=tttc", product(form, a, b) + c + d, \
      carries(form, product(form, a, b), c, d))

FAST_OPS(DEFINE_FAST)
GENERAL_OPS(DEFINE_GENERAL)
CARRY_OPS(DEFINE_PAIR)

const Opcode integer_opcodes[] = {FAST_OPS(ROW) GENERAL_OPS(ROW) CARRY_OPS(PAIR_ROW) END_OF_TABLE};
