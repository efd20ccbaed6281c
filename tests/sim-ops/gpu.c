/** @file gpu.c
 *  Every instruction against the answers of a real GPU. docs/instructions.md states the same
 *  tolerances and exceptions. */
#include "answers.h"

#include "base/str.h"
#include "sim/exec/ops/real.h"
#include "support/suite.h"

#include <fenv.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/** operation_find() of a build without vector clones. */
bool plain_operation_find(const char *mnemonic, Operation *operation);

typedef struct {
    const char *prefix; /* the first row that fits is used */
    uint64_t ulps;
    double error; /* or this much, times the larger of 1 and the result (sin, cos: the operand) */
} Tolerance;

static const Tolerance tolerances[] = {
    {"sin.", 0, 0x1p-21},
    {"cos.", 0, 0x1p-21},
    {"lg2.", 0, 0x1p-22},
    {"tanh.approx.f32", 128, 0},
    {"ex2.approx.f16", 1, 0},
    {"ex2.", 2, 0},
    {"rcp.approx.ftz.f64", (uint64_t)1 << 32, 0},
    {"rsqrt.approx.ftz.f64", (uint64_t)1 << 32, 0},
    {"", 1, 0},
};

static bool is_close(const char *mnemonic, PtxType type, uint64_t operand, uint64_t ours,
                     uint64_t gpus) {
    if (type == PTX_F16X2)
        return is_close(mnemonic, PTX_F16, 0, ours >> 16, gpus >> 16) &&
               is_close(mnemonic, PTX_F16, 0, ours & 0xFFFF, gpus & 0xFFFF);
    const Tolerance *tolerance = tolerances;
    while (!str_starts_with(mnemonic, tolerance->prefix))
        tolerance++;
    const double x = real_value(ours, type), y = real_value(gpus, type);
    if (!isfinite(x) || !isfinite(y))
        return ours == gpus;
    const double scale = str_starts_with(mnemonic, "lg2") ? x : real_value(operand, type);
    return (ours > gpus ? ours - gpus : gpus - ours) <= tolerance->ulps ||
           (tolerance->error > 0 && fabs(x - y) <= tolerance->error * fmax(1, fabs(scale)));
}

static bool is_known_difference(const Experiment *gpu, const Trial *ours, const Trial *gpus) {
    const char *mnemonic = gpu->mnemonic;
    if (gpu->atomic && gpu->operation.result == PTX_F64)
        return isnan(f64_value(ours->result)) && isnan(f64_value(gpus->result));
    if (str_equal(mnemonic, "fns.b32"))
        return ours->operands[2] == 0x80000000;
    return (str_starts_with(mnemonic, "vadd.u32") || str_starts_with(mnemonic, "vabsdiff.u32")) &&
           str_ends_with(mnemonic, ".sat") && ours->result == UINT32_MAX;
}

static bool is_same(const Trial *one, const Trial *other) {
    return one->result == other->result && one->second == other->second;
}

static void fail_at(const char *mnemonic, const Trial *got, const Trial *wanted) {
    ck_abort_msg("%s of %" PRIx64 ", %" PRIx64 ", %" PRIx64 ", %" PRIx64 " gives %" PRIx64
                 "|%" PRIx64 ", not %" PRIx64 "|%" PRIx64,
                 mnemonic, got->operands[0], got->operands[1], got->operands[2], got->operands[3],
                 got->result, got->second, wanted->result, wanted->second);
}

static Experiment recorded, simulated;

TEST(every_instruction_answers_as_the_gpu_did) {
    int instructions = 0;
    for (; next_recording(&recorded); instructions++) {
        simulated = recorded;
        simulate(&simulated);
        const bool approximate = is_approximate(recorded.mnemonic);
        for (size_t i = 0; i < recorded.count; i++) {
            const Trial *ours = &simulated.trials[i], *gpus = &recorded.trials[i];
            if (is_same(ours, gpus) || is_known_difference(&recorded, ours, gpus))
                continue;
            if (!approximate || !is_close(recorded.mnemonic, recorded.operation.result,
                                          ours->operands[0], ours->result, gpus->result))
                fail_at(recorded.mnemonic, ours, gpus);
        }
    }
    ck_assert_int_ge(instructions, 1709);
}

TEST(the_vector_and_the_plain_path_give_the_same_bits) {
    while (next_recording(&simulated)) {
        if (simulated.atomic)
            continue;
        static Experiment plain;
        plain = simulated;
        ck_assert(plain_operation_find(plain.mnemonic, &plain.operation));
        simulate(&simulated);
        simulate(&plain);
        for (size_t i = 0; i < plain.count; i++)
            if (!is_same(&plain.trials[i], &simulated.trials[i]))
                fail_at(plain.mnemonic, &plain.trials[i], &simulated.trials[i]);
    }
}

TEST(a_directed_rounding_leaves_the_hosts_direction_alone) {
    ck_assert(experiment_prepare(&simulated, "fma.rm.ftz.f32"));
    fesetround(FE_UPWARD);
    simulate(&simulated);
    ck_assert_int_eq(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
}
