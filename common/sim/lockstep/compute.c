/** @file compute.c
 *  Runs arithmetic: on affine values as one calculation, and otherwise with each warp's lanes. */
#include "sim/exec/ops/relation.h"
#include "sim/lockstep/values.h"

/* Gives a 32-bit value the 64-bit form that it has in every running thread, unless it wraps. */
static inline bool extend(Worker *worker, const Register *value, bool is_signed, Affine *extended) {
    *extended = value->affine;
    if (value->is_wide)
        return true;
    int64_t least = 0, most = 0;
    if (!is_uniform(value))
        affine_reach(worker, extended, &least, &most);
    const uint32_t bits = (uint32_t)(extended->base + least);
    const int64_t lowest = is_signed ? (int32_t)bits : (int64_t)bits;
    extended->base = lowest - least;
    return extended->base + most <= (is_signed ? INT32_MAX : (int64_t)UINT32_MAX);
}

/* `value * factor + addend`. A step of a 64-bit result must not wrap. */
static inline bool multiply_add(const Affine *value, int64_t factor, const Affine *addend,
                                bool is_wide, Affine *result) {
    bool wraps = false;
    for (int axis = 0; axis < 3; axis++) {
        int32_t product;
        wraps |= __builtin_mul_overflow(value->step[axis], factor, &product);
        wraps |= __builtin_add_overflow(product, addend->step[axis], &result->step[axis]);
    }
    result->base = (int64_t)((uint64_t)value->base * (uint64_t)factor + (uint64_t)addend->base);
    return !wraps || !is_wide;
}

/* A comparison is affine if it comes out the same in every running thread. */
static bool compare(Worker *worker, AffineRule rule, Register *const *sources, Affine *result) {
    const uint64_t largest = UINT64_C(1) << 61;
    Affine sides[2], difference;
    int64_t least = 0, most = 0;
    for (int i = 0; i < 2; i++) {
        if (!extend(worker, sources[i], rule.is_signed, &sides[i]))
            return false;
        if (!sources[i]->is_wide)
            continue;
        affine_reach(worker, &sides[i], &least, &most);
        if ((uint64_t)sides[i].base + least + (rule.is_signed ? largest / 2 : 0) > largest)
            return false;
    }
    if (!multiply_add(&sides[1], -1, &sides[0], true, &difference))
        return false;
    affine_reach(worker, &difference, &least, &most);
    least += difference.base;
    most += difference.base;
    const unsigned possible =
        (least < 0 ? LESS : 0) | (least <= 0 && most >= 0 ? EQUAL : 0) | (most > 0 ? GREATER : 0);
    *result = (Affine){.base = (possible & rule.relations) != 0};
    return (possible & rule.relations) == 0 || (possible & ~rule.relations) == 0;
}

static bool multiply(Worker *worker, const Instr *instr, Register *const *sources, Affine *result) {
    const bool is_wide = instr->results[0].is_wide, is_signed = instr->affine_rule.is_signed;
    const int uniform = is_uniform(sources[1]);
    Affine value = sources[!uniform]->affine, factor = sources[uniform]->affine;
    if (!is_uniform(sources[uniform]) ||
        (is_wide && !(extend(worker, sources[!uniform], is_signed, &value) &&
                      extend(worker, sources[uniform], is_signed, &factor))))
        return false;
    return multiply_add(&value, factor.base,
                        instr->source_count > 2 ? &sources[2]->affine : &(Affine){0}, is_wide,
                        result);
}

static bool compute_affine(Worker *worker, const Instr *instr, Register *const *sources,
                           Affine *result) {
    const bool is_wide = instr->results[0].is_wide;
    switch ((AffineKind)instr->affine_rule.kind) {
    case AFFINE_RESIZE:
        *result = sources[0]->affine;
        return !is_wide || extend(worker, sources[0], instr->affine_rule.is_signed, result);
    case AFFINE_ADD:
        return multiply_add(&sources[1]->affine, 1, &sources[0]->affine, is_wide, result);
    case AFFINE_SUBTRACT:
        return multiply_add(&sources[1]->affine, -1, &sources[0]->affine, is_wide, result);
    case AFFINE_MULTIPLY:
        return multiply(worker, instr, sources, result);
    case AFFINE_SHIFT:
        return is_uniform(sources[1]) && (uint64_t)sources[1]->affine.base < 32 &&
               multiply_add(&sources[0]->affine, INT64_C(1) << sources[1]->affine.base,
                            &(Affine){0}, is_wide, result);
    case AFFINE_COMPARE:
        return compare(worker, instr->affine_rule, sources, result);
    default:
        return false;
    }
}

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
    const Group *group = worker->active;
    const size_t size = result->is_wide ? sizeof(double) : sizeof(float);
    FOR_EACH_RANGE (first, end, group->set.bits, 0, worker->shape.threads)
        if (has_nan(result->lanes + first * size, result->is_wide, end - first))
            return true;
    return false;
}

static bool compute_lanes(Worker *worker, const Instr *instr, Register **sources, bool is_once) {
    for (unsigned i = 0; i < MAX_SOURCES; i++)
        if (i < instr->source_count)
            with_lanes(worker, sources[i]);
        else
            sources[i] = value_of(worker, instr->sources[i], i);
    Register *result = result_begin(worker, instr->results[0].is_wide);
    FOR_EACH_LANE (warp, is_once ? 1 : worker->active->warps)
        instr->compute(lanes_of(result, warp), lanes_of(sources[0], warp),
                       lanes_of(sources[1], warp), lanes_of(sources[2], warp),
                       lanes_of(sources[3], warp), instr->variant);
    if (instr->can_produce_nan && (is_once ? has_nan(result->lanes, result->is_wide, 1)
                                           : running_threads_have_nan(worker, result)))
        return false;
    if (is_once)
        result_assign_affine(worker, instr, 0, (Affine){.base = (int64_t)value_in(result, 0)});
    else
        result_assign(worker, instr, 0, result);
    return true;
}

bool step_compute(Worker *worker, const Instr *instr) {
    if (instr->affine_rule.kind == AFFINE_COPY) {
        result_assign(worker, instr, 0, value_of(worker, instr->sources[0], 0));
        return true;
    }
    Register *sources[MAX_SOURCES];
    bool are_affine = true;
    for (unsigned i = 0; i < instr->source_count; i++) {
        sources[i] = value_of(worker, instr->sources[i], i);
        are_affine &= sources[i]->is_affine;
        if (!is_defined(worker, sources[i]))
            return false;
    }
    Affine result;
    if (are_affine && compute_affine(worker, instr, sources, &result)) {
        result_assign_affine(worker, instr, 0, result);
        return true;
    }
    if (instr->affine_rule.kind == AFFINE_SELECT && is_uniform(sources[2])) {
        result_assign(worker, instr, 0, sources[sources[2]->affine.base == 0]);
        return true;
    }
    bool are_uniform = are_affine;
    for (unsigned i = 0; are_uniform && i < instr->source_count; i++)
        are_uniform = is_uniform(sources[i]);
    return compute_lanes(worker, instr, sources, are_uniform);
}
