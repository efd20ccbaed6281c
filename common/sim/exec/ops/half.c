/** @file half.c
 *  Arithmetic on f16 and bf16, and on pairs of them. It is done in doubles, which are so much wider
 *  that rounding twice gives what rounding once would. */
#include "sim/exec/ops/family.h"
#include "sim/exec/ops/real.h"

#include <math.h>

typedef double HalfFunction(double a, double b, double c);

static double operand(Form form, uint16_t bits) {
    return real_value(form.ftz ? real_flush(bits, PTX_F16) : bits, real_element(form.type));
}

static uint32_t one_half(HalfFunction *function, Form form, uint16_t a, uint16_t b, uint16_t c) {
    const double x = operand(form, a), y = operand(form, b);
    const double value =
        form.mode == MODE_KEEP_NAN && isunordered(x, y) ? NAN : function(x, y, operand(form, c));
    const double wanted = form.sat ? real_saturate(value) : form.relu ? real_rectify(value) : value;
    return (form.ftz ? real_round_flushed : real_round)(wanted, real_element(form.type), ROUND_RN);
}

static uint32_t each_half(HalfFunction *function, Form form, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t low = one_half(function, form, a, b, c);
    if (form.type == real_element(form.type))
        return low;
    return one_half(function, form, a >> 16, b >> 16, c >> 16) << 16 | low;
}

/* A NaN loses to any number, and -0 is less than +0. */
static double lesser(double a, double b) {
    return b < a || isnan(a) || (a == b && signbit(b)) ? b : a;
}

/* With bf16's range, an addend can be too small for a double to notice, and still break a tie. An
 * inexact sum is therefore moved to the odd one of its two neighbors, which is never a tie. */
static double sum_rounded_to_odd(double a, double b) {
    const double sum = a + b, part = sum - a, error = (a - (sum - part)) + (b - part);
    return isfinite(sum) && error != 0 && f64_bits(sum) % 2 == 0 ? nextafter(sum, error * INFINITY)
                                                                 : sum;
}

#define HALVES "f16|f16x2|bf16|bf16x2"
#define HALF_OPS(X) \
    X(half_add, "add.rn?.ftz?.sat?.f16|f16x2", "t=tt", a + b) \
    X(half_sub, "sub.rn?.ftz?.sat?.f16|f16x2", "t=tt", a - b) \
    X(half_mul, "mul.rn?.ftz?.sat?.f16|f16x2", "t=tt", (a * b)) \
    X(half_fma, "fma.rn.ftz?.sat?.f16|f16x2", "t=ttt", (a * b) + c) \
    X(bfloat_fma, "fma.rn.ftz?.relu?." HALVES, "t=ttt", sum_rounded_to_odd((a * b), c)) \
    X(half_min, "min.ftz?.NaN?." HALVES, "t=tt", lesser(a, b)) \
    X(half_max, "max.ftz?.NaN?." HALVES, "t=tt", -lesser(-a, -b)) \
    X(half_neg, "neg.ftz?." HALVES, "t=t", -a) \
    X(half_abs, "abs.ftz?." HALVES, "t=t", fabs(a)) \
    X(half_tanh, "tanh.approx.f16|f16x2", "t=t", tanh(a)) \
    X(half_ex2, "ex2.approx.f16|f16x2", "t=t", exp2(a))

#define DEFINE_HALF(name, pattern, shape, expression) \
    static double name##_value(double a, double b, double c) { \
        (void)b, (void)c; \
        return (expression); \
    } \
    DEFINE_GENERAL(name, pattern, shape, each_half(name##_value, form, a, b, c))
HALF_OPS(DEFINE_HALF)

const Opcode half_opcodes[] = {HALF_OPS(ROW) END_OF_TABLE};
