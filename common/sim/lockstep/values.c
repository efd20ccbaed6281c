/** @file values.c
 *  Turns affine values into lanes, and merges values where only some threads write. */
#include "sim/lockstep/values.h"

#include <string.h>

enum { VECTOR_ALIGNMENT = 64 };

static uint32_t warp_bytes(bool is_wide) {
    return REGISTER_BYTES << is_wide;
}

static uint8_t *storage_of(Worker *worker, Register *value) {
    uint8_t **storage = &value->storage[value->is_wide];
    if (!*storage) {
        uint8_t *room = arena_alloc(
            &worker->lanes, worker->storage_warps * warp_bytes(value->is_wide) + VECTOR_ALIGNMENT);
        *storage = room + -(uintptr_t)room % VECTOR_ALIGNMENT;
    }
    return *storage;
}

static void use_storage(Worker *worker, Register *value) {
    value->lanes = storage_of(worker, value);
    value->stride = warp_bytes(value->is_wide);
}

VECTORIZED static void evaluate(void *restrict lanes, bool is_wide, Affine value,
                                const BlockShape *restrict shape) {
    const int32_t *x = shape->indices[0], *y = shape->indices[1], *z = shape->indices[2];
    const size_t count = (size_t)shape->warps * WARP_SIZE;
    if (is_wide)
        for (size_t i = 0; i < count; i++)
            ((uint64_t *)lanes)[i] = (uint64_t)value.base + (int64_t)value.step[0] * x[i] +
                                     (int64_t)value.step[1] * y[i] + (int64_t)value.step[2] * z[i];
    else
        for (size_t i = 0; i < count; i++)
            ((uint32_t *)lanes)[i] = (uint32_t)value.base + (uint32_t)value.step[0] * x[i] +
                                     (uint32_t)value.step[1] * y[i] +
                                     (uint32_t)value.step[2] * z[i];
}

void value_write_out(Worker *worker, Register *value) {
    use_storage(worker, value);
    if (is_uniform(value)) {
        value->stride = 0;
        register_fill(value->lanes, value->is_wide, (uint64_t)value->affine.base);
    } else {
        evaluate(value->lanes, value->is_wide, value->affine, &worker->shape);
    }
}

Register *result_begin(Worker *worker, bool is_wide) {
    Register *result = &worker->result;
    result->is_affine = false;
    result->is_wide = is_wide;
    result->defined = DEFINED_EVERYWHERE;
    use_storage(worker, result);
    return result;
}

VECTORIZED static void copy_warps(Register *to, const Register *from, uint32_t warps) {
    FOR_EACH_LANE (warp, warps)
        for (uint32_t at = 0; at < to->stride; at += REGISTER_BYTES)
            memcpy(to->lanes + warp * to->stride + at, from->lanes + warp * from->stride + at,
                   REGISTER_BYTES);
}

const void *value_in_a_row(Worker *worker, Register *value) {
    if (with_lanes(worker, value)->stride == warp_bytes(value->is_wide))
        return value->lanes;
    copy_warps(result_begin(worker, value->is_wide), value, worker->active->warps);
    return worker->result.lanes;
}

static void replace(Worker *worker, Register *to, Register *from) {
    to->is_wide = from->is_wide;
    to->is_affine = from->is_affine;
    if (from->is_affine) {
        to->affine = from->affine;
        to->lanes = NULL;
    } else if (from == &worker->result) {
        from->storage[from->is_wide] = to->storage[from->is_wide];
        to->lanes = to->storage[from->is_wide] = from->lanes;
        to->stride = from->stride;
    } else {
        use_storage(worker, to);
        copy_warps(to, from, worker->active->warps);
    }
}

static bool are_equal(const Register *one, const Register *other) {
    return one->is_affine && other->is_affine && one->affine.base == other->affine.base &&
           memcmp(one->affine.step, other->affine.step, sizeof one->affine.step) == 0;
}

static void merge(Worker *worker, Register *to, Register *from) {
    if (are_equal(to, from))
        return;
    if (to->is_affine) {
        use_storage(worker, to);
        evaluate(to->lanes, to->is_wide, to->affine, &worker->shape);
        to->is_affine = false;
    }
    with_lanes(worker, from);
    FOR_EACH_LANE (warp, worker->active->warps)
        register_blend(lanes_of(to, warp), lanes_of(from, warp), to->is_wide,
                       worker->active->set.warps[warp]);
}

static Bits defined_bits(const Worker *worker, const Register *value, size_t index) {
    return value->defined == DEFINED_PARTLY       ? value->defined_in.bits[index]
           : value->defined == DEFINED_EVERYWHERE ? worker->whole.set.bits[index]
                                                  : 0;
}

/* Returns whether @p to has a value in some thread that is not running. */
static bool assign_definedness(Worker *worker, Register *to, const Register *from) {
    Bits kept = 0, missing = 0;
    for (size_t i = 0; i * 64 < worker->shape.threads; i++) {
        const Bits active = worker->active->set.bits[i];
        const Bits others = defined_bits(worker, to, i) & ~active;
        to->defined_in.bits[i] = others | (defined_bits(worker, from, i) & active);
        kept |= others;
        missing |= worker->whole.set.bits[i] & ~to->defined_in.bits[i];
    }
    to->defined = missing ? DEFINED_PARTLY : DEFINED_EVERYWHERE;
    return kept != 0;
}

void value_assign(Worker *worker, Register *to, Register *from, bool is_lasting) {
    if (to == from)
        return;
    if (!is_lasting || worker->active->is_whole) {
        if (from->defined == DEFINED_PARTLY)
            to->defined_in = from->defined_in;
        to->defined = from->defined;
    } else if (to->defined != DEFINED_NOWHERE || from->defined != DEFINED_NOWHERE) {
        if (assign_definedness(worker, to, from)) {
            if (from->defined != DEFINED_NOWHERE)
                merge(worker, to, from);
            return;
        }
        if (from->defined == DEFINED_NOWHERE)
            to->defined = DEFINED_NOWHERE;
    }
    if (from->defined != DEFINED_NOWHERE)
        replace(worker, to, from);
}
