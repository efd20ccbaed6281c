/** @file family.h
 *  How a family of opcodes is written down: one table row for each.
 *
 *  A row has a name, a pattern (see mnemonic_matches), a shape and an expression of the operands
 *  a, b, c and d; a general row also has `form`. The first row that matches is used, so a common
 *  instruction has a fast row above the general row that would also compute it.
 *
 *  A shape such as "p=tt" gives the types of the result and of each operand: `t` is the
 *  mnemonic's first type, `s` its second, `w` twice as wide as the first, `u` a u32, `p` a
 *  predicate and `c` the carry flag. */
#ifndef SIM_EXEC_OPS_FAMILY_H
#define SIM_EXEC_OPS_FAMILY_H

#include "sim/exec/ops/form.h"
#include "sim/exec/ops/operation.h"

/** One row of a family's table. A row without a pattern ends the table. */
typedef struct {
    const char *pattern;          /**< The mnemonics that it serves. */
    const char *shape;            /**< The types of their operands. */
    LaneFunction *compute;        /**< See Operation. */
    LaneFunction *compute_second; /**< See Operation. */
} Opcode;

extern const Opcode integer_opcodes[];  /**< Integer arithmetic. */
extern const Opcode bit_opcodes[];      /**< Logic, shifts and bit fields. */
extern const Opcode compare_opcodes[];  /**< Comparison and selection. */
extern const Opcode floating_opcodes[]; /**< Arithmetic on f32 and f64. */
extern const Opcode half_opcodes[];     /**< Arithmetic on f16 and bf16. */
extern const Opcode convert_opcodes[];  /**< Conversions. */
extern const Opcode video_opcodes[];    /**< Arithmetic on packed bytes and half-words. */

/** Holds any product or sum of two operands exactly. */
typedef __int128 Exact;

/** Computes one lane. Integer operands arrive extended as their type's sign says. */
typedef uint64_t ScalarFunction(Form form, uint64_t a, uint64_t b, uint64_t c, uint64_t d);

/** The type that a letter of a shape stands for. */
PtxType shape_type(char letter, Form form);

/** Runs @p function in every lane, reading and writing lanes as wide as @p shape says.
 *  A @p second result is a flag, whatever the shape's result is. */
void compute_by_lane(ScalarFunction *function, const char *shape, bool second, Form form,
                     void *result, const void *const sources[MAX_SOURCES]);

/** The number of bits in @p type. */
static inline unsigned width_of(PtxType type) {
    return 8 * ptx_type_size(type);
}

/** A mask of the lowest @p count bits, for 0 to 64 of them. */
static inline uint64_t low_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

/** The lowest @p width bits of @p bits (1 to 64), extended with zeros or with their sign. */
static inline uint64_t extend(uint64_t bits, unsigned width, bool is_signed) {
    uint64_t at_top = bits << (64 - width);
    return is_signed ? (uint64_t)((int64_t)at_top >> (64 - width)) : at_top >> (64 - width);
}

/** The number that an extended operand of @p type stands for. */
static inline Exact exact(uint64_t bits, PtxType type) {
    return ptx_type_is_signed(type) ? (Exact)(int64_t)bits : (Exact)bits;
}

/** The nearest value to @p value that fits in @p width bits. */
static inline Exact saturate(Exact value, unsigned width, bool is_signed) {
    Exact highest = low_bits(width - is_signed);
    Exact lowest = is_signed ? -highest - 1 : 0;
    return value < lowest ? lowest : value > highest ? highest : value;
}

/** @name Words that many patterns share
 *  @{ */
#define INTEGER_TYPES "u16|u32|u64|s16|s32|s64" /**< The types of integer arithmetic. */
#define BIT_TYPES "b16|b32|b64"                 /**< The types of logic. */
#define DIRECTIONS "rn|rz|rm|rp"                /**< IEEE 754's four roundings. */
/** @} */

/** @name The C types of a fast row's lanes: the result's, then a's, b's and c's
 *  @{ */
#define LANES(Result, A, B, C) Result, A, B, C              /**< Each its own. */
#define FROM(Source, Result) Result, Source, Source, Source /**< All operands alike. */
#define ALL(Type) Type, Type, Type, Type                    /**< The result too. */
/** @} */

/** The head of a LaneFunction. */
#define LANE_FUNCTION(name) \
    static void name(void *restrict result, const void *as, const void *bs, const void *cs, \
                     const void *ds, uint32_t variant)

/** The body of a LaneFunction: evaluates @p expression in each lane. */
#define LANE_LOOP(expression, Result, A, B, C) \
    for (int lane = 0; lane < WARP_SIZE; lane++) { \
        const A a = ((const A *)as)[lane]; \
        const B b = ((const B *)bs)[lane]; \
        const C c = ((const C *)cs)[lane]; \
        (void)a, (void)b, (void)c, (void)ds, (void)variant; \
        ((Result *)result)[lane] = (expression); \
    }

/** Defines a fast row's function. An expression without branches or calls is vectorized. */
#define DEFINE_FAST(name, pattern, shape, lanes, expression) \
    VECTORIZED LANE_FUNCTION(name) { \
        LANE_LOOP(expression, lanes) \
    }

/** Defines a LaneFunction that serves every type, at the price of a call for each lane. */
#define DEFINE_BY_LANE(name, shape, second, expression) \
    static uint64_t name##_lane(Form form, uint64_t a, uint64_t b, uint64_t c, uint64_t d) { \
        (void)form, (void)a, (void)b, (void)c, (void)d; \
        return (uint64_t)(expression); \
    } \
    LANE_FUNCTION(name) { \
        const void *const sources[] = {as, bs, cs, ds}; \
        compute_by_lane(name##_lane, shape, second, form_of(variant), result, sources); \
    }

/** Defines a general row's function. */
#define DEFINE_GENERAL(name, pattern, shape, expression) \
    DEFINE_BY_LANE(name, shape, false, expression)

/** Defines both functions of a general row that has two results. */
#define DEFINE_PAIR(name, pattern, shape, first, second) \
    DEFINE_BY_LANE(name, shape, false, first) \
    DEFINE_BY_LANE(name##_second, shape, true, second)

/** The table entry of a fast or a general row. */
#define ROW(name, pattern, shape, ...) {pattern, shape, name, NULL},

/** The table entry of a row that has two results. */
#define PAIR_ROW(name, pattern, shape, ...) {pattern, shape, name, name##_second},

/** Ends a table. */
#define END_OF_TABLE \
    { NULL, NULL, NULL, NULL }

#endif
