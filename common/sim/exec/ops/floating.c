/** @file floating.c
 *  Arithmetic on f32 and f64. The host's IEEE 754 arithmetic does the work. An .approx
 *  instruction gives the correctly rounded answer, which is within a GPU's error of the GPU's. */
#include "sim/exec/ops/family.h"
#include "sim/exec/ops/real.h"

#include <fenv.h>
#include <math.h>

/* A NaN loses to any number, and -0 is less than +0. Equal numbers differ at most in sign. */
static inline uint32_t lesser_f32(float a, float b) {
    return f32_result(b < a || a != a ? b : a) | (a == b ? f32_result(b) : 0);
}

static inline uint32_t greater_f32(float a, float b) {
    return f32_result(b > a || a != a ? b : a) & (a == b ? f32_result(b) : UINT32_MAX);
}

static inline uint64_t lesser_f64(double a, double b) {
    return f64_result(b < a || a != a ? b : a, b, 0, 0) | (a == b ? f64_bits(b) : 0);
}

static inline uint64_t greater_f64(double a, double b) {
    return f64_result(b > a || a != a ? b : a, b, 0, 0) & (a == b ? f64_bits(b) : UINT64_MAX);
}

#define F32 FROM(float, uint32_t)
#define F64 FROM(double, uint64_t)
#define FAST_OPS(X) \
    X(add_f32, "add.rn?.f32", "t=tt", F32, f32_result(a + b)) \
    X(sub_f32, "sub.rn?.f32", "t=tt", F32, f32_result(a - b)) \
    X(mul_f32, "mul.rn?.f32", "t=tt", F32, f32_result((a * b))) \
    X(fma_f32, "fma.rn.f32", "t=ttt", F32, f32_result(fmaf(a, b, c))) \
    X(div_f32, "div.rn|full.f32", "t=tt", F32, f32_result(a / b)) \
    X(rcp_f32, "rcp.rn|approx.f32", "t=t", F32, f32_result(1 / a)) \
    X(sqrt_f32, "sqrt.rn|approx.f32", "t=t", F32, f32_result(sqrtf(a))) \
    X(abs_f32, "abs.f32", "t=t", F32, f32_result(fabsf(a))) \
    X(neg_f32, "neg.f32", "t=t", F32, f32_result(-a)) \
    X(min_f32, "min.f32", "t=tt", F32, lesser_f32(a, b)) \
    X(max_f32, "max.f32", "t=tt", F32, greater_f32(a, b)) \
    X(add_f64, "add.rn?.f64", "t=tt", F64, f64_result(a + b, b, a, 0)) \
    X(sub_f64, "sub.rn?.f64", "t=tt", F64, f64_result(a - b, b, a, 0)) \
    X(mul_f64, "mul.rn?.f64", "t=tt", F64, f64_result((a * b), b, a, 0)) \
    X(fma_f64, "fma.rn.f64", "t=ttt", F64, f64_result(fma(a, b, c), b, c, a)) \
    X(div_f64, "div.rn.f64", "t=tt", F64, f64_result(a / b, a, b, 0)) \
    X(rcp_f64, "rcp.rn.f64", "t=t", F64, f64_result(1 / a, a, 0, 0)) \
    X(sqrt_f64, "sqrt.rn.f64", "t=t", F64, f64_result(sqrt(a), a, 0, 0))

/* The hardware multiplies by a reciprocal, which is zero when it would be subnormal. */
static float approximate_quotient(float a, float b) {
    return fabsf(b) > 0x1p126F ? a * copysignf(0, b) : a / b;
}

/* The first guesses for an f64 read and write only the upper word of a number. */
static double upper_word(double value) {
    return f64_value(real_flush(f64_bits(value) & ~(uint64_t)UINT32_MAX, PTX_F64));
}

static uint64_t first_guess(double value) {
    return isnan(value) ? (uint64_t)F32_NAN << 32 : f64_bits(upper_word(value));
}

#define PLAIN_OPS(X) \
    X(div_approx, "div.approx.f32", "t=tt", F32, f32_result(approximate_quotient(a, b))) \
    X(rsqrt_f32, "rsqrt.approx.f32", "t=t", F32, f32_result(1 / sqrt((double)a))) \
    X(sin_f32, "sin.approx.f32", "t=t", F32, f32_result(sin((double)a))) \
    X(cos_f32, "cos.approx.f32", "t=t", F32, f32_result(cos((double)a))) \
    X(lg2_f32, "lg2.approx.f32", "t=t", F32, f32_result(log2((double)a))) \
    X(ex2_f32, "ex2.approx.f32", "t=t", F32, f32_result(exp2((double)a))) \
    X(tanh_f32, "tanh.approx.f32", "t=t", F32, f32_result(tanh((double)a))) \
    X(min_nan_f32, "min.NaN.f32", "t=tt", F32, isunordered(a, b) ? F32_NAN : lesser_f32(a, b)) \
    X(max_nan_f32, "max.NaN.f32", "t=tt", F32, isunordered(a, b) ? F32_NAN : greater_f32(a, b)) \
    X(copysign_f32, "copysign.f32", "t=tt", ALL(uint32_t), (a & F32_SIGN) | (b & ~F32_SIGN)) \
    X(copysign_f64, "copysign.f64", "t=tt", ALL(uint64_t), (a & F64_SIGN) | (b & ~F64_SIGN)) \
    X(abs_f64, "abs.f64", "t=t", F64, f64_result(fabs(a), a, 0, 0)) \
    X(neg_f64, "neg.f64", "t=t", F64, f64_result(-a, a, 0, 0)) \
    X(min_f64, "min.f64", "t=tt", F64, lesser_f64(a, b)) \
    X(max_f64, "max.f64", "t=tt", F64, greater_f64(a, b)) \
    X(rsqrt_f64, "rsqrt.approx.f64", "t=t", F64, f64_result(1 / sqrt(a), a, 0, 0)) \
    X(rcp_guess, "rcp.approx.ftz.f64", "t=t", F64, first_guess(1 / upper_word(a))) \
    X(rsqrt_guess, "rsqrt.approx.ftz.f64", "t=t", F64, first_guess(1 / sqrt(upper_word(a))))

#define DEFINE_PLAIN(name, pattern, shape, lanes, expression) \
    LANE_FUNCTION(name) { \
        LANE_LOOP(expression, lanes) \
    }
FAST_OPS(DEFINE_FAST)
PLAIN_OPS(DEFINE_PLAIN)

VECTORIZED static void flush_lanes(uint32_t *restrict flushed, const uint32_t *lanes) {
    for (int lane = 0; lane < WARP_SIZE; lane++)
        flushed[lane] = f32_flush(lanes[lane]);
}

/* The call through a volatile pointer keeps the compiler from moving arithmetic past a change
 * of the rounding direction. The program's own direction is put back afterwards. */
static void compute_rounded(LaneFunction *volatile plain, Rounding rounding, void *result,
                            const void *const in[]) {
    const bool directed = rounding == ROUND_RZ || rounding == ROUND_RM || rounding == ROUND_RP;
    const int before = directed ? fegetround() : FE_TONEAREST;
    if (directed)
        fesetround(rounding == ROUND_RZ   ? FE_TOWARDZERO
                   : rounding == ROUND_RM ? FE_DOWNWARD
                                          : FE_UPWARD);
    plain(result, in[0], in[1], in[2], in[2], 0);
    if (directed)
        fesetround(before);
}

static bool has_smallest_normal(const uint32_t *lanes) {
    uint32_t found = 0;
    for (int lane = 0; lane < WARP_SIZE; lane++)
        found |= (lanes[lane] & ~F32_SIGN) == F32_SMALLEST_NORMAL;
    return found;
}

/* A GPU also flushes a product or quotient that became normal only because subnormal numbers are
 * rounded coarsely. Doubling a and c doubles the result, which shows where that happened. */
static void flush_rounded_up(LaneFunction *plain, Rounding rounding, uint32_t *result,
                             float in[3][WARP_SIZE]) {
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        in[0][lane] *= 2;
        in[2][lane] *= 2;
    }
    uint32_t doubled[WARP_SIZE];
    compute_rounded(plain, rounding, doubled, (const void *[]){in[0], in[1], in[2]});
    for (int lane = 0; lane < WARP_SIZE; lane++)
        if ((doubled[lane] & ~F32_SIGN) < 2 * F32_SMALLEST_NORMAL)
            result[lane] &= F32_SIGN;
}

static void compute_flushed(LaneFunction *plain, bool is_product, Rounding rounding, void *result,
                            const void *const in[]) {
    float flushed[3][WARP_SIZE];
    uint32_t raw[WARP_SIZE];
    for (int i = 0; i < 3; i++)
        flush_lanes((uint32_t *)flushed[i], in[i]);
    compute_rounded(plain, rounding, raw, (const void *[]){flushed[0], flushed[1], flushed[2]});
    flush_lanes(result, raw);
    if (is_product && has_smallest_normal(result))
        flush_rounded_up(plain, rounding, result, flushed);
}

static void compute_modified(LaneFunction *plain, bool is_product, Form form, void *result,
                             const void *const in[]) {
    if (form.ftz)
        compute_flushed(plain, is_product, form.rounding, result, in);
    else
        compute_rounded(plain, form.rounding, result, in);
    if (form.sat) {
        float *values = result;
        for (int lane = 0; lane < WARP_SIZE; lane++)
            values[lane] = real_saturate(values[lane]);
    }
}

/* Each of these is one of the functions above, with a rounding direction, .ftz or .sat. */
#define MODIFIED_PRODUCTS(X) \
    X(mul_f32_modified, "mul." DIRECTIONS "?.ftz?.sat?.f32", "t=tt", mul_f32) \
    X(fma_f32_modified, "fma." DIRECTIONS ".ftz?.sat?.f32", "t=ttt", fma_f32) \
    X(mad_f32_modified, "mad." DIRECTIONS ".ftz?.sat?.f32", "t=ttt", fma_f32) \
    X(div_f32_modified, "div.full|" DIRECTIONS ".ftz?.f32", "t=tt", div_f32)

#define MODIFIED_OPS(X) \
    X(add_f32_modified, "add." DIRECTIONS "?.ftz?.sat?.f32", "t=tt", add_f32) \
    X(sub_f32_modified, "sub." DIRECTIONS "?.ftz?.sat?.f32", "t=tt", sub_f32) \
    X(rcp_f32_modified, "rcp.approx|" DIRECTIONS ".ftz?.f32", "t=t", rcp_f32) \
    X(sqrt_f32_modified, "sqrt.approx|" DIRECTIONS ".ftz?.f32", "t=t", sqrt_f32) \
    X(div_approx_modified, "div.approx.ftz.f32", "t=tt", div_approx) \
    X(rsqrt_f32_modified, "rsqrt.approx.ftz.f32", "t=t", rsqrt_f32) \
    X(sin_f32_modified, "sin.approx.ftz.f32", "t=t", sin_f32) \
    X(cos_f32_modified, "cos.approx.ftz.f32", "t=t", cos_f32) \
    X(lg2_f32_modified, "lg2.approx.ftz.f32", "t=t", lg2_f32) \
    X(ex2_f32_modified, "ex2.approx.ftz.f32", "t=t", ex2_f32) \
    X(abs_f32_modified, "abs.ftz.f32", "t=t", abs_f32) \
    X(neg_f32_modified, "neg.ftz.f32", "t=t", neg_f32) \
    X(min_f32_modified, "min.ftz.f32", "t=tt", min_f32) \
    X(max_f32_modified, "max.ftz.f32", "t=tt", max_f32) \
    X(min_nan_f32_modified, "min.ftz.NaN.f32", "t=tt", min_nan_f32) \
    X(max_nan_f32_modified, "max.ftz.NaN.f32", "t=tt", max_nan_f32) \
    X(add_f64_modified, "add." DIRECTIONS ".f64", "t=tt", add_f64) \
    X(sub_f64_modified, "sub." DIRECTIONS ".f64", "t=tt", sub_f64) \
    X(mul_f64_modified, "mul." DIRECTIONS ".f64", "t=tt", mul_f64) \
    X(fma_f64_modified, "fma." DIRECTIONS ".f64", "t=ttt", fma_f64) \
    X(mad_f64_modified, "mad." DIRECTIONS ".f64", "t=ttt", fma_f64) \
    X(div_f64_modified, "div." DIRECTIONS ".f64", "t=tt", div_f64) \
    X(rcp_f64_modified, "rcp." DIRECTIONS ".f64", "t=t", rcp_f64) \
    X(sqrt_f64_modified, "sqrt." DIRECTIONS ".f64", "t=t", sqrt_f64)

#define DEFINE_CALL(name, plain, is_product) \
    LANE_FUNCTION(name) { \
        const void *const in[] = {as, bs, cs, ds}; \
        compute_modified(plain, is_product, form_of(variant), result, in); \
    }
#define DEFINE_PRODUCT(name, pattern, shape, plain) DEFINE_CALL(name, plain, true)
#define DEFINE_MODIFIED(name, pattern, shape, plain) DEFINE_CALL(name, plain, false)
MODIFIED_PRODUCTS(DEFINE_PRODUCT)
MODIFIED_OPS(DEFINE_MODIFIED)

const Opcode floating_opcodes[] = {FAST_OPS(ROW) PLAIN_OPS(ROW) MODIFIED_PRODUCTS(ROW)
                                       MODIFIED_OPS(ROW) END_OF_TABLE};
