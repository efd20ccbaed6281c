/** @file real.h
 *  The floating-point formats as bits: f16, bf16, f32 and f64.
 *
 *  Processors disagree about which NaN an operation gives, so no NaN of the host's is ever
 *  passed on: each is replaced by the one that a GPU gives. */
#ifndef SIM_EXEC_OPS_REAL_H
#define SIM_EXEC_OPS_REAL_H

#include "sim/exec/ops/form.h"

#define F32_NAN 0x7FFFFFFFU               /**< The only NaN that f32 arithmetic gives. */
#define F32_SIGN 0x80000000U              /**< The sign bit of an f32. */
#define F32_SMALLEST_NORMAL 0x00800000U   /**< 2^-126. */
#define F64_NAN 0xFFF8000000000000U       /**< What an invalid f64 operation gives. */
#define F64_SIGN 0x8000000000000000U      /**< The sign bit of an f64. */
#define F64_QUIET_BIT 0x0008000000000000U /**< Set in every NaN that f64 arithmetic gives. */

/** The two views of an f32. */
typedef union {
    float value;   /**< As a number. */
    uint32_t bits; /**< As a register holds it. */
} Single;

/** The two views of an f64. */
typedef union {
    double value;  /**< As a number. */
    uint64_t bits; /**< As a register holds it. */
} Double;

/** The float with these @p bits. */
static inline float f32_value(uint32_t bits) {
    return (Single){.bits = bits}.value;
}

/** The double with these @p bits. */
static inline double f64_value(uint64_t bits) {
    return (Double){.bits = bits}.value;
}

/** The bits of @p value, unchanged. */
static inline uint64_t f64_bits(double value) {
    return (Double){.value = value}.bits;
}

/** The bits that an f32 operation leaves when its result is @p value. */
static inline uint32_t f32_result(float value) {
    return value != value ? F32_NAN : (Single){.value = value}.bits;
}

/** The bits that an f64 operation leaves when its result is @p value. Unlike f32, it passes on a
 *  NaN operand: @p first if that is one, else @p second, else @p third. */
static inline uint64_t f64_result(double value, double first, double second, double third) {
    uint64_t nan = third != third ? f64_bits(third) : F64_NAN;
    nan = second != second ? f64_bits(second) : nan;
    nan = first != first ? f64_bits(first) : nan;
    return value != value ? nan | F64_QUIET_BIT : f64_bits(value);
}

/** @p bits, or a zero of the same sign if they are a subnormal f32. */
static inline uint32_t f32_flush(uint32_t bits) {
    return bits & 0x7F800000 ? bits : bits & F32_SIGN;
}

/** @p value as .sat leaves it: between 0 and 1, with NaN as 0. */
static inline double real_saturate(double value) {
    return value > 0 ? (value < 1 ? value : 1) : 0;
}

/** @p value as .relu leaves it. A NaN stays one. */
static inline double real_rectify(double value) {
    return value <= 0 ? 0 : value;
}

/** The type of each number in a register of @p type. */
static inline PtxType real_element(PtxType type) {
    return type == PTX_F16X2 ? PTX_F16 : type == PTX_BF16X2 ? PTX_BF16 : type;
}

/** @p bits, or a zero of the same sign if they are a subnormal number of @p type. */
uint64_t real_flush(uint64_t bits, PtxType type);

/** The number that @p bits of @p type stand for. A double holds every one of them exactly. */
double real_value(uint64_t bits, PtxType type);

/** The bits of @p value, rounded to @p type. A NaN becomes all ones but the sign. */
uint64_t real_round(double value, PtxType type, Rounding rounding);

/** real_round() as .ftz has it: zero if the result is below the smallest normal number when it
 *  is rounded to the type's full precision. */
uint64_t real_round_flushed(double value, PtxType type, Rounding rounding);

/** The NaN @p bits of type @p from, as a quiet one of type @p to with their sign and payload. */
uint64_t real_convert_nan(uint64_t bits, PtxType from, PtxType to);

/** The bits of a whole number, rounded to @p type. */
uint64_t real_from_integer(bool negative, uint64_t magnitude, PtxType type, Rounding rounding);

#endif
