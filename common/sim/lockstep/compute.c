/** @file compute.c
 *  Runs arithmetic: on affine values as one calculation, and otherwise with each warp's lanes. */
#include "sim/exec/ops/relation.h"
#include "sim/lockstep/values.h"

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

/* Any operation can be run this way. One of uniform operands is run for only one warp. */
static Op *run_by_lanes(Worker *worker, Op *op) {
    const Instr *instr = op->instr;
    bool is_once = true;
    for (unsigned i = 0; i < instr->source_count; i++) {
        if (!is_defined(worker, op->sources[i]))
            return NULL;
        is_once &= is_uniform(with_lanes(worker, op->sources[i]));
    }
    Register *result = result_begin(worker, op->results[0]->is_wide);
    FOR_EACH_LANE (warp, is_once ? 1 : worker->active->warps)
        instr->compute(lanes_of(result, warp), lanes_of(op->sources[0], warp),
                       lanes_of(op->sources[1], warp), lanes_of(op->sources[2], warp),
                       lanes_of(op->sources[3], warp), instr->variant);
    if (instr->can_produce_nan && (is_once ? has_nan(result->lanes, result->is_wide, 1)
                                           : running_threads_have_nan(worker, result)))
        return NULL;
    if (is_once)
        result_assign_affine(worker, op, 0, (Affine){.base = (int64_t)value_in(result, 0)});
    else
        result_assign(worker, op, 0, result);
    return op + 1;
}

static inline bool are_affine(const Worker *worker, const Op *op) {
    const Register *a = op->sources[0], *b = op->sources[1], *c = op->sources[2];
    return (a->affine.steepness | b->affine.steepness | c->affine.steepness) < NOT_AFFINE &&
           (a->defined & b->defined & c->defined & DEFINED_EVERYWHERE ||
            (is_defined(worker, a) && is_defined(worker, b) && is_defined(worker, c)));
}

static bool extend_near_limit(Worker *worker, const Affine *value, bool is_signed, int64_t *base) {
    const Bounds reach = slopes_reach(worker, value->slopes);
    const uint32_t lowest = (uint32_t)(value->base + reach.least);
    *base = (is_signed ? (int32_t)lowest : (int64_t)lowest) - reach.least;
    return *base + reach.most <= (is_signed ? INT32_MAX : (int64_t)UINT32_MAX);
}

/* The base that @p value has as a 64-bit number; false if it wraps in some running thread. */
static inline bool extend(Worker *worker, const Register *value, bool is_signed, int64_t *base) {
    const int64_t reach = (int64_t)value->affine.steepness * DEVICE_THREADS_PER_BLOCK;
    *base = value->affine.base;
    return value->is_wide ||
           (*base - reach >= (is_signed ? INT32_MIN : 0) && *base + reach <= INT32_MAX) ||
           extend_near_limit(worker, &value->affine, is_signed, base);
}

/* `value * factor + addend`, where the value has @p base in place of its own. */
static inline Affine multiply_add(const Affine *value, int64_t base, int64_t factor,
                                  const Affine *addend) {
    typedef uint32_t Wrapping __attribute__((vector_size(sizeof(Slopes))));
    const uint64_t magnitude = factor < 0 ? -(uint64_t)factor : (uint64_t)factor;
    return (Affine){(Slopes)((Wrapping)value->slopes * (uint32_t)factor + (Wrapping)addend->slopes),
                    (int64_t)((uint64_t)base * (uint64_t)factor + (uint64_t)addend->base),
                    value->steepness * (magnitude < NOT_AFFINE ? magnitude : NOT_AFFINE) +
                        addend->steepness};
}

static inline Op *give(Worker *worker, Op *op, Affine result) {
    if (result.steepness >= NOT_AFFINE)
        return run_by_lanes(worker, op);
    result_assign_affine(worker, op, 0, result);
    return op + 1;
}

static inline Op *give_sum(Worker *worker, Op *op, int64_t sign) {
    const Affine *a = &op->sources[0]->affine, *b = &op->sources[1]->affine;
    return are_affine(worker, op) ? give(worker, op, multiply_add(b, b->base, sign, a))
                                  : run_by_lanes(worker, op);
}

static Op *run_add(Worker *worker, Op *op) {
    return give_sum(worker, op, 1);
}

static Op *run_subtract(Worker *worker, Op *op) {
    return give_sum(worker, op, -1);
}

/* An operation without an addend has Worker::zero there. */
static Op *run_multiply(Worker *worker, Op *op) {
    const bool is_signed = op->instr->affine_rule.is_signed;
    const Register *factor = op->sources[is_uniform(op->sources[1])];
    const Register *value = op->sources[!is_uniform(op->sources[1])];
    int64_t base = value->affine.base;
    if (!are_affine(worker, op) || !is_uniform(factor) ||
        (op->results[0]->is_wide && !extend(worker, value, is_signed, &base)))
        return run_by_lanes(worker, op);
    const bool is_unsigned = op->results[0]->is_wide && !factor->is_wide && !is_signed;
    return give(worker, op,
                multiply_add(&value->affine, base,
                             is_unsigned ? (uint32_t)factor->affine.base : factor->affine.base,
                             &op->sources[2]->affine));
}

static Op *run_shift(Worker *worker, Op *op) {
    const Affine *value = &op->sources[0]->affine, *count = &op->sources[1]->affine;
    if (!are_affine(worker, op) || count->steepness || (uint64_t)count->base >= 32)
        return run_by_lanes(worker, op);
    return give(worker, op,
                multiply_add(value, value->base, INT64_C(1) << count->base, &worker->zero.affine));
}

static Op *run_resize(Worker *worker, Op *op) {
    const Affine *value = &op->sources[0]->affine;
    int64_t base = value->base;
    if (!are_affine(worker, op) ||
        (op->results[0]->is_wide &&
         !extend(worker, op->sources[0], op->instr->affine_rule.is_signed, &base)))
        return run_by_lanes(worker, op);
    return give(worker, op, (Affine){value->slopes, base, value->steepness});
}

/* The base of @p value as a number that is safe to subtract from another such. */
static inline bool is_comparable(Worker *worker, const Register *value, bool is_signed,
                                 int64_t *base) {
    const int64_t largest = INT64_C(1) << 61;
    if (!extend(worker, value, is_signed, base))
        return false;
    return !value->is_wide ||
           (*base<largest && * base> - largest &&
            (is_signed || *base + slopes_reach(worker, value->affine.slopes).least >= 0));
}

/* A comparison is affine if it comes out the same in every running thread. */
static Op *run_compare(Worker *worker, Op *op) {
    const AffineRule rule = op->instr->affine_rule;
    const Register *a = op->sources[0], *b = op->sources[1];
    const uint64_t steepness = a->affine.steepness + b->affine.steepness;
    int64_t left, right;
    if (!are_affine(worker, op) || steepness >= NOT_AFFINE ||
        !is_comparable(worker, a, rule.is_signed, &left) ||
        !is_comparable(worker, b, rule.is_signed, &right))
        return run_by_lanes(worker, op);
    const Bounds reach =
        steepness ? slopes_reach(worker, a->affine.slopes - b->affine.slopes) : (Bounds){0};
    const int64_t least = left - right + reach.least, most = left - right + reach.most;
    const unsigned possible =
        (least < 0 ? LESS : 0) | (least <= 0 && most >= 0 ? EQUAL : 0) | (most > 0 ? GREATER : 0);
    if (possible & rule.relations && possible & ~rule.relations)
        return run_by_lanes(worker, op);
    return give(worker, op, (Affine){.base = (possible & rule.relations) != 0});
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

OpHandler *compute_handler(AffineKind kind) {
    static OpHandler *const handlers[] = {
        [AFFINE_NONE] = run_by_lanes,     [AFFINE_COPY] = run_copy,
        [AFFINE_RESIZE] = run_resize,     [AFFINE_ADD] = run_add,
        [AFFINE_SUBTRACT] = run_subtract, [AFFINE_MULTIPLY] = run_multiply,
        [AFFINE_SHIFT] = run_shift,       [AFFINE_COMPARE] = run_compare,
        [AFFINE_SELECT] = run_select};
    return handlers[kind];
}
