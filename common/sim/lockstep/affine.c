/** @file affine.c
 *  Integer arithmetic on affine values, as one calculation for the whole block. */
#include "sim/exec/ops/relation.h"
#include "sim/lockstep/compute.h"

ALWAYS_INLINE bool are_affine(const Worker *worker, const Op *op) {
    const Register *a = op->sources[0], *b = op->sources[1], *c = op->sources[2];
    return (a->affine.steepness | b->affine.steepness | c->affine.steepness) < NOT_AFFINE &&
           (a->defined & b->defined & c->defined & DEFINED_EVERYWHERE ||
            (is_defined(worker, a) && is_defined(worker, b) && is_defined(worker, c)));
}

NEVER_INLINE bool extend_near_limit(Worker *worker, const Affine *value, bool is_signed,
                                    int64_t *base) {
    const Bounds reach = slopes_reach(worker, value->slopes);
    const uint32_t lowest = (uint32_t)(value->base + reach.least);
    *base = (is_signed ? (int32_t)lowest : (int64_t)lowest) - reach.least;
    return *base + reach.most <= (is_signed ? INT32_MAX : (int64_t)UINT32_MAX);
}

/* The base that @p value has as a 64-bit number; false if it wraps in some running thread. */
ALWAYS_INLINE bool extend(Worker *worker, const Register *value, bool is_signed, int64_t *base) {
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

ALWAYS_INLINE Op *give(Worker *worker, Op *op, Affine result) {
    if (result.steepness >= NOT_AFFINE)
        return run_by_lanes(worker, op);
    result_assign_affine(worker, op, 0, result);
    return op + 1;
}

ALWAYS_INLINE Op *give_sum(Worker *worker, Op *op, int64_t sign) {
    const Affine *a = &op->sources[0]->affine, *b = &op->sources[1]->affine;
    return are_affine(worker, op) ? give(worker, op, multiply_add(b, b->base, sign, a))
                                  : run_by_lanes(worker, op);
}

Op *run_add(Worker *worker, Op *op) {
    return give_sum(worker, op, 1);
}

Op *run_subtract(Worker *worker, Op *op) {
    return give_sum(worker, op, -1);
}

/* An operation without an addend has Worker::zero there. */
Op *run_multiply(Worker *worker, Op *op) {
    const bool is_signed = op->instr->shortcut.is_signed;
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

Op *run_shift(Worker *worker, Op *op) {
    const Affine *value = &op->sources[0]->affine, *count = &op->sources[1]->affine;
    if (!are_affine(worker, op) || count->steepness || (uint64_t)count->base >= 32)
        return run_by_lanes(worker, op);
    return give(worker, op,
                multiply_add(value, value->base, INT64_C(1) << count->base, &worker->zero.affine));
}

Op *run_resize(Worker *worker, Op *op) {
    const Affine *value = &op->sources[0]->affine;
    int64_t base = value->base;
    if (!are_affine(worker, op) ||
        (op->results[0]->is_wide &&
         !extend(worker, op->sources[0], op->instr->shortcut.is_signed, &base)))
        return run_by_lanes(worker, op);
    return give(worker, op, (Affine){value->slopes, base, value->steepness});
}

/* The base of @p value as a number that is safe to subtract from another such. */
ALWAYS_INLINE bool is_comparable(Worker *worker, const Register *value, bool is_signed,
                                 int64_t *base) {
    const int64_t largest = INT64_C(1) << 61;
    if (!extend(worker, value, is_signed, base))
        return false;
    return !value->is_wide ||
           (*base<largest && * base> - largest &&
            (is_signed || *base + slopes_reach(worker, value->affine.slopes).least >= 0));
}

static uint32_t clamp(int64_t value, uint32_t most) {
    return value < 0 ? 0 : value > most ? most : (uint32_t)value;
}

/* Along a row the difference changes by one or not at all, so the row has three parts. */
static ThreadSet threads_with(const Group *group, unsigned relations, Slopes slopes, int64_t base) {
    ThreadSet found = {0};
    const int32_t sign = slopes[0] < 0 ? -1 : 1;
    for (const Row *row = group->rows; row < group->rows + group->row_count; row++) {
        int64_t first = base;
        for (int axis = 0; axis < 3; axis++)
            first += (int64_t)slopes[axis] * row->index[axis];
        const uint32_t ends[] = {
            0, slopes[0] ? clamp(-first * sign, row->count) : row->count * (first < 0),
            slopes[0] ? clamp(1 - first * sign, row->count) : row->count * (first <= 0),
            row->count};
        const Relation parts[] = {sign > 0 ? LESS : GREATER, EQUAL, sign > 0 ? GREATER : LESS};
        for (int part = 0; part < 3; part++)
            if (relations & parts[part] && ends[part] < ends[part + 1])
                bitmap_add(found.bits, row->first + ends[part], row->first + ends[part + 1]);
    }
    return found;
}

/* `if (threadIdx.x < stride)` needs no lanes: only the branch that comes next reads the result. */
NEVER_INLINE Op *compare_for_branch(Worker *worker, Op *op, Slopes slopes, int64_t base) {
    if (op->is_lasting || op[1].instr->opcode != OP_BRANCH || op[1].sources[0] != op->results[0] ||
        slopes[0] < -1 || slopes[0] > 1)
        return run_by_lanes(worker, op);
    const ThreadSet is_true =
        threads_with(active_rows(worker), op->instr->shortcut.relations, slopes, base);
    worker->steps++;
    return branch_by_set(worker, op + 1, &is_true);
}

/* A comparison is affine if it comes out the same in every running thread. */
Op *run_compare(Worker *worker, Op *op) {
    const Shortcut rule = op->instr->shortcut;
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
        return compare_for_branch(worker, op, a->affine.slopes - b->affine.slopes, left - right);
    return give(worker, op, (Affine){.base = (possible & rule.relations) != 0});
}
