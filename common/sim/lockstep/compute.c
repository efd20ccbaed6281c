/** @file compute.c
 *  Runs arithmetic in the lanes of every running warp. */
#include "sim/lockstep/compute.h"

#include <math.h>

VECTORIZED static bool has_nan(const void *lanes, bool is_wide, size_t count) {
    const float *narrow = lanes;
    const double *wide = lanes;
    uint32_t found = 0;
    if (is_wide)
        for (size_t i = 0; i < count; i++)
            found |= -(uint32_t)(wide[i] != wide[i]);
    else
        for (size_t i = 0; i < count; i++)
            found |= -(uint32_t)(narrow[i] != narrow[i]);
    return found != 0;
}

static bool running_threads_have_nan(Worker *worker, const Register *result) {
    const size_t size = result->is_wide ? sizeof(double) : sizeof(float);
    if (worker->active->is_whole)
        return has_nan(result->lanes, result->is_wide, worker->shape.threads);
    FOR_EACH_RANGE (first, end, worker->active->set.bits, 0, worker->shape.threads)
        if (has_nan(result->lanes + first * size, result->is_wide, end - first))
            return true;
    return false;
}

/* An operation on uniform operands is run for only one warp. */
Op *run_by_lanes(Worker *worker, Op *op) {
    const Instr *instr = op->instr;
    bool is_once = true;
    for (unsigned i = 0; i < instr->source_count; i++) {
        if (!is_defined(worker, op->sources[i]))
            return NULL;
        is_once &= is_uniform(with_lanes(worker, op->sources[i]));
    }
    Register *result = result_begin(worker, op->results[0]->is_wide);
    const Register to = *result, a = *op->sources[0], b = *op->sources[1], c = *op->sources[2],
                   d = *op->sources[3]; /* copies, which the calls cannot change */
    FOR_EACH_LANE (warp, is_once ? 1 : worker->active->warps)
        instr->compute(lanes_of(&to, warp), lanes_of(&a, warp), lanes_of(&b, warp),
                       lanes_of(&c, warp), lanes_of(&d, warp), instr->variant);
    if (instr->can_produce_nan && (is_once ? has_nan(result->lanes, result->is_wide, 1)
                                           : running_threads_have_nan(worker, result)))
        return NULL;
    if (is_once)
        result_assign_affine(worker, op, 0, (Affine){.base = (int64_t)value_in(result, 0)});
    else
        result_assign(worker, op, 0, result);
    return op + 1;
}

#define IN_EACH_LANE(expression) \
    FOR_EACH_LANE (warp, warps) { \
        const float *a = lanes_of(sources[0], warp), *b = lanes_of(sources[1], warp); \
        const float *c = lanes_of(sources[2], warp); \
        float *to = result + warp * WARP_SIZE; \
        (void)c; \
        _Pragma("GCC unroll 4") for (int lane = 0; lane < WARP_SIZE; lane++) { \
            const float value = to[lane] = (expression); \
            is_nan[lane] |= -(uint32_t)(value != value); \
        } \
    }

/* Returns false if any lane is NaN, even an idle one. */
VECTORIZED static bool compute_floats(ShortcutKind kind, float *restrict result,
                                      Register *const *restrict sources, uint32_t warps) {
    uint32_t is_nan[WARP_SIZE] = {0}, any = 0;
    if (kind == SHORTCUT_FLOAT_ADD)
        IN_EACH_LANE(a[lane] + b[lane])
    else if (kind == SHORTCUT_FLOAT_SUBTRACT)
        IN_EACH_LANE(a[lane] - b[lane])
    else if (kind == SHORTCUT_FLOAT_MULTIPLY)
        IN_EACH_LANE(a[lane] * b[lane])
    else
        IN_EACH_LANE(fmaf(a[lane], b[lane], c[lane]))
    for (int lane = 0; lane < WARP_SIZE; lane++)
        any |= is_nan[lane];
    return !any;
}

/* Most of a kernel's time goes here, so one loop both computes and looks for NaN. */
static Op *run_floats(Worker *worker, Op *op) {
    bool are_uniform = true;
    for (unsigned i = 0; i < op->instr->source_count; i++) {
        if (!is_defined(worker, op->sources[i]))
            return NULL;
        are_uniform &= is_uniform(with_lanes(worker, op->sources[i]));
    }
    Register *result = result_begin(worker, false);
    if (are_uniform || !compute_floats(op->instr->shortcut.kind, (float *)result->lanes,
                                       op->sources, worker->active->warps))
        return run_by_lanes(worker, op);
    result_assign(worker, op, 0, result);
    return op + 1;
}

static Op *run_copy(Worker *worker, Op *op) {
    result_assign(worker, op, 0, op->sources[0]);
    return op + 1;
}

static Op *run_select(Worker *worker, Op *op) {
    const Register *condition = op->sources[2];
    if (!is_uniform(condition) || !is_defined(worker, condition))
        return run_by_lanes(worker, op);
    result_assign(worker, op, 0, op->sources[condition->affine.base == 0]);
    return op + 1;
}

OpHandler *compute_handler(ShortcutKind kind) {
    static OpHandler *const handlers[] = {
        [SHORTCUT_NONE] = run_by_lanes,         [SHORTCUT_COPY] = run_copy,
        [SHORTCUT_RESIZE] = run_resize,         [SHORTCUT_ADD] = run_add,
        [SHORTCUT_SUBTRACT] = run_subtract,     [SHORTCUT_MULTIPLY] = run_multiply,
        [SHORTCUT_SHIFT] = run_shift,           [SHORTCUT_COMPARE] = run_compare,
        [SHORTCUT_SELECT] = run_select,         [SHORTCUT_FLOAT_ADD] = run_floats,
        [SHORTCUT_FLOAT_SUBTRACT] = run_floats, [SHORTCUT_FLOAT_MULTIPLY] = run_floats,
        [SHORTCUT_FLOAT_FUSED] = run_floats};
    return handlers[kind];
}
