/** @file atomic.c
 *  What each kind of atom and red does to the value in memory. */
#include "sim/exec/ops/operation.h"
#include "sim/exec/ops/real.h"

#include <string.h>

static uint32_t float_sum(uint32_t a, uint32_t b) {
    return f32_result(f32_value(a) + f32_value(b));
}

static uint64_t double_sum(double a, double b) {
    return f64_result(a + b, b, a, 0);
}

static uint64_t half_sum(uint16_t a, uint16_t b) {
    return real_round(real_value(a, PTX_F16) + real_value(b, PTX_F16), PTX_F16, ROUND_RN);
}

#define OF(type) (1U << PTX_##type)
#define WORDS (OF(B32) | OF(B64))

#define ATOMICS(X) \
    X(add_32, "add", OF(U32) | OF(S32), (uint32_t)(old + b)) \
    X(add_64, "add", OF(U64) | OF(S64), old + b) \
    X(add_f16, "add", OF(F16), half_sum(old, b)) \
    X(add_f16x2, "add", OF(F16X2), half_sum(old >> 16, b >> 16) << 16 | half_sum(old, b)) \
    X(add_f32, "add", OF(F32), f32_flush(float_sum(f32_flush(old), f32_flush(b)))) \
    X(add_f32_noftz, "add.noftz", OF(F32), float_sum(old, b)) \
    X(add_f64, "add", OF(F64), double_sum(f64_value(old), f64_value(b))) \
    X(inc, "inc", OF(U32), old >= b ? 0 : old + 1) \
    X(dec, "dec", OF(U32), old == 0 || old > b ? b : old - 1) \
    X(min_unsigned, "min", OF(U32) | OF(U64), old < b ? old : b) \
    X(max_unsigned, "max", OF(U32) | OF(U64), old > b ? old : b) \
    X(min_s32, "min", OF(S32), (int32_t)old < (int32_t)b ? old : b) \
    X(max_s32, "max", OF(S32), (int32_t)old > (int32_t)b ? old : b) \
    X(min_s64, "min", OF(S64), (int64_t)old < (int64_t)b ? old : b) \
    X(max_s64, "max", OF(S64), (int64_t)old > (int64_t)b ? old : b) \
    X(and_bits, "and", WORDS, (old & b)) \
    X(or_bits, "or", WORDS, old | b) \
    X(xor_bits, "xor", WORDS, old ^ b) \
    X(exchange, "exch", WORDS, b) \
    X(compare_and_swap, "cas", WORDS | OF(B16), old == b ? c : old)

#define DEFINE_ATOMIC(name, spelling, types, expression) \
    static uint64_t name(uint64_t old, uint64_t b, uint64_t c) { \
        (void)old, (void)c; \
        return (expression); \
    }
ATOMICS(DEFINE_ATOMIC)

#define ATOMIC_ROW(name, spelling, types, expression) {spelling, types, name},
static const struct {
    const char *name;
    uint32_t types;
    AtomicFunction *function;
} atomics[] = {ATOMICS(ATOMIC_ROW)};

AtomicFunction *atomic_function_find(const char *name, PtxType type) {
    for (size_t i = 0; i < sizeof atomics / sizeof atomics[0]; i++)
        if (atomics[i].types >> type & 1 && strcmp(atomics[i].name, name) == 0)
            return atomics[i].function;
    return NULL;
}
