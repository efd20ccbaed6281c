/** @file convert.c
 *  cvt, between any two of the integer and floating-point types. Unlike C, PTX defines the
 *  conversion of a number that does not fit an integer: it is clamped. */
#include "sim/exec/ops/family.h"
#include "sim/exec/ops/real.h"

#include <math.h>

static inline int32_t truncate_to_s32(float value) {
    const int32_t whole = (int32_t)(fabsf(value) < 0x1p31F ? value : 0);
    return value >= 0x1p31F ? INT32_MAX : value <= -0x1p31F ? INT32_MIN : whole;
}

static inline uint32_t truncate_to_u32(float value) {
    const uint32_t whole = (uint32_t)(value > 0 && value < 0x1p32F ? value : 0);
    return value >= 0x1p32F ? UINT32_MAX : whole;
}

/* A NaN fails the first comparison, and so becomes the lowest integer, as on a GPU. */
static inline int32_t truncate_double(double value) {
    const double above = value > INT32_MIN ? value : INT32_MIN;
    return (int32_t)(above < INT32_MAX ? above : INT32_MAX);
}

/* Between f32 and f64 a NaN keeps its sign and as much of its payload as fits. */
static inline uint64_t widen(uint32_t bits) {
    const float value = f32_value(bits);
    const uint64_t nan = (uint64_t)(bits & F32_SIGN) << 32 | (F64_NAN & ~F64_SIGN) |
                         (uint64_t)(bits & 0x7FFFFF) << 29;
    return value != value ? nan : f64_bits(value);
}

static inline uint32_t narrow(uint64_t bits) {
    const float value = (float)f64_value(bits);
    const uint32_t nan = (bits >> 32 & F32_SIGN) | 0x7FC00000 | (bits >> 29 & 0x7FFFFF);
    return value != value ? nan : (Single){.value = value}.bits;
}

#define FAST_OPS(X) \
    X(s64_s32, "cvt.s64|u64.s32", "t=s", FROM(int32_t, int64_t), a) \
    X(u64_u32, "cvt.s64|u64.u32", "t=s", FROM(uint32_t, uint64_t), a) \
    X(u32_u64, "cvt.s32|u32.s64|u64", "t=s", FROM(uint64_t, uint32_t), a) \
    X(u32_u32, "cvt.s32|u32.s32|u32", "t=s", ALL(uint32_t), a) \
    X(u64_u64, "cvt.s64|u64.s64|u64", "t=s", ALL(uint64_t), a) \
    X(u32_u16, "cvt.s32|u32.u16", "t=s", ALL(uint32_t), (uint16_t)a) \
    X(u16_u32, "cvt.u16.s32|u32", "t=s", ALL(uint32_t), (uint16_t)a) \
    X(s32_s16, "cvt.s32|u32.s16", "t=s", ALL(uint32_t), (int16_t)a) \
    X(u32_u8, "cvt.s16|u16|s32|u32.u8", "t=s", ALL(uint32_t), (uint8_t)a) \
    X(u64_u8, "cvt.s64|u64.u8", "t=s", FROM(uint32_t, uint64_t), (uint8_t)a) \
    X(u64_u16, "cvt.s64|u64.u16", "t=s", FROM(uint32_t, uint64_t), (uint16_t)a) \
    X(f32_u16, "cvt.rn.f32.u16", "t=s", FROM(uint32_t, float), (int32_t)(uint16_t)a) \
    X(s32_s8, "cvt.s16|s32|u32.s8", "t=s", ALL(uint32_t), (int32_t)(a << 24) >> 24) \
    X(f32_s32, "cvt.rn.f32.s32", "t=s", FROM(int32_t, float), a) \
    X(f32_u32, "cvt.rn.f32.u32", "t=s", FROM(uint32_t, float), a) \
    X(f64_s32, "cvt.rn.f64.s32", "t=s", FROM(int32_t, double), a) \
    X(f64_u32, "cvt.rn.f64.u32", "t=s", FROM(uint32_t, double), a) \
    X(s32_f32, "cvt.rzi.ftz?.s32.f32", "t=s", FROM(float, int32_t), truncate_to_s32(a)) \
    X(u32_f32, "cvt.rzi.ftz?.u32.f32", "t=s", FROM(float, uint32_t), truncate_to_u32(a)) \
    X(s32_f64, "cvt.rzi.s32.f64", "t=s", FROM(double, int32_t), truncate_double(a)) \
    X(f64_f32, "cvt.f64.f32", "t=s", FROM(uint32_t, uint64_t), widen(a)) \
    X(f32_f64, "cvt.rn.f32.f64", "t=s", FROM(uint64_t, uint32_t), narrow(a)) \
    X(f32_bf16, "cvt.f32.bf16", "t=s", ALL(uint32_t), a << 16) \
    X(tf32_f32, "cvt.rna.tf32.f32", "u=t", ALL(uint32_t), round_to_tf32(a)) \
    X(sat_f32, "cvt.sat.f32.f32", "t=s", ALL(float), a > 0 ? (a < 1 ? a : 1) : 0)

static uint64_t clamp_to(PtxType type, Exact value) {
    return saturate(value, width_of(type), ptx_type_is_signed(type));
}

/* Here .ftz concerns only an f32, and a GPU ignores it on the way to an f16. */
static double source_value(Form form, uint64_t bits) {
    const bool flushes = form.ftz && form.second_type == PTX_F32 && form.type != PTX_F16;
    const double value = real_value(flushes ? f32_flush(bits) : bits, form.second_type);
    switch (form.rounding) {
    case ROUND_RNI:
        return nearbyint(value);
    case ROUND_RZI:
        return trunc(value);
    case ROUND_RMI:
        return floor(value);
    case ROUND_RPI:
        return ceil(value);
    default:
        return value;
    }
}

static uint64_t real_to_integer(Form form, uint64_t bits) {
    const double value = source_value(form, bits);
    const unsigned width = width_of(form.type);
    if (isnan(value))
        return form.second_type == PTX_F64 || width == 64 ? (uint64_t)1 << (width - 1) : 0;
    if (fabs(value) < 0x1p63)
        return clamp_to(form.type, (int64_t)value);
    return clamp_to(form.type, (Exact)fmin(fmax(value, -0x1p64), 0x1p64));
}

static uint64_t integer_to_real(Form form, uint64_t bits) {
    const Exact value = exact(bits, form.second_type);
    if (form.sat)
        return real_round(value > 0, form.type, ROUND_RN);
    return real_from_integer(value < 0, value < 0 ? -bits : bits, form.type, form.rounding);
}

/* A payload survives only to or from an f64. */
static uint64_t converted_nan(Form form, uint64_t bits) {
    if (form.ftz && form.second_type == PTX_F32)
        bits = F32_NAN;
    if (form.type == PTX_F64 || form.second_type == PTX_F64)
        return real_convert_nan(bits, form.second_type, form.type);
    return real_round(NAN, form.type, ROUND_RN);
}

static uint64_t real_to_real(Form form, uint64_t bits) {
    const double value = source_value(form, bits);
    if (isnan(value) && !form.sat)
        return converted_nan(form, bits);
    const double wanted = form.sat ? real_saturate(value) : value;
    const bool flushes = form.ftz && form.type == PTX_F32;
    return (flushes ? real_round_flushed : real_round)(wanted, form.type, form.rounding);
}

/* To f16 or bf16, with the modifiers that came with compute capability 8.0. */
static uint64_t narrow_to_half(Form form, uint32_t bits) {
    const PtxType type = real_element(form.type);
    const double value = form.relu ? real_rectify(f32_value(bits)) : f32_value(bits);
    const uint64_t rounded = real_round(value, type, form.rounding);
    return rounded - (form.mode == MODE_FINITE_RESULT && isinf(real_value(rounded, type)));
}

/* tf32 is a float without its lowest 13 bits. A tie goes away from zero. */
static inline uint32_t round_to_tf32(uint32_t bits) {
    const bool is_finite = (bits & 0x7F800000) != 0x7F800000;
    return (bits + (is_finite ? 0x1000 : 0)) & 0xFFFFE000;
}

/* cvt.pack: what is left of c moves up to make room for a and then b. */
static uint64_t pack(Form form, uint64_t a, uint64_t b, uint64_t c) {
    const unsigned width = width_of(form.type);
    const uint64_t high = clamp_to(form.type, (int64_t)a) & low_bits(width);
    const uint64_t low = clamp_to(form.type, (int64_t)b) & low_bits(width);
    return (c << width | high) << width | low;
}

#define WHOLE "u8|s8|" INTEGER_TYPES
#define REAL "f16|bf16|f32|f64"
#define TO_WHOLE "rni|rzi|rmi|rpi"
#define GENERAL_OPS(X) \
    X(whole_whole, "cvt.sat?." WHOLE "." WHOLE, "t=s", \
      form.sat ? clamp_to(form.type, exact(a, form.second_type)) : a) \
    X(whole_real, "cvt." TO_WHOLE ".ftz?.sat?." WHOLE "." REAL, "t=s", real_to_integer(form, a)) \
    X(real_whole, "cvt." DIRECTIONS ".ftz?.sat?." REAL "." WHOLE, "t=s", integer_to_real(form, a)) \
    X(real_real, "cvt." DIRECTIONS "|" TO_WHOLE "?.ftz?.sat?." REAL "." REAL, "t=s", \
      real_to_real(form, a)) \
    X(half_f32, "cvt.rn|rz.relu?.satfinite?.f16|bf16.f32", "t=s", narrow_to_half(form, a)) \
    X(halves_f32, "cvt.rn|rz.relu?.satfinite?.f16x2|bf16x2.f32", "t=ss", \
      narrow_to_half(form, a) << 16 | narrow_to_half(form, b)) \
    X(pack_16, "cvt.pack.sat.u16|s16.s32", "u=ss", pack(form, a, b, 0)) \
    X(pack_8, "cvt.pack.sat.u8|s8.s32.b32", "u=ssu", pack(form, a, b, c))

FAST_OPS(DEFINE_FAST)
GENERAL_OPS(DEFINE_GENERAL)

const Opcode convert_opcodes[] = {FAST_OPS(ROW) GENERAL_OPS(ROW) END_OF_TABLE};
