/** @file values.c
 *  Turns affine values into lanes, and merges values where only some threads write. */
#include "sim/lockstep/values.h"

#include <string.h>

Buffer *buffer_create(Worker *worker, bool is_wide) {
    Buffer *buffer = arena_alloc_aligned(
        &worker->arena,
        sizeof *buffer + ((size_t)worker->buffer_warps * REGISTER_BYTES << is_wide));
    buffer->is_wide = is_wide;
    return buffer;
}

VECTORIZED static void evaluate(void *restrict lanes, bool is_wide, const Affine *restrict value,
                                const BlockShape *restrict shape) {
    const int32_t *x = shape->indices[0], *y = shape->indices[1], *z = shape->indices[2];
    const int32_t by_x = value->slopes[0], by_y = value->slopes[1], by_z = value->slopes[2];
    const size_t count = (size_t)shape->warps * WARP_SIZE;
    const uint64_t base = (uint64_t)value->base;
    if (is_wide)
        for (size_t i = 0; i < count; i++)
            ((uint64_t *)lanes)[i] =
                base + (int64_t)by_x * x[i] + (int64_t)by_y * y[i] + (int64_t)by_z * z[i];
    else
        for (size_t i = 0; i < count; i++)
            ((uint32_t *)lanes)[i] = (uint32_t)base + (uint32_t)by_x * x[i] +
                                     (uint32_t)by_y * y[i] + (uint32_t)by_z * z[i];
}

void value_write_out(Worker *worker, Register *value) {
    value_take_buffer(worker, value);
    if (is_uniform(value)) {
        value->stride = 0;
        register_fill(value->lanes, value->is_wide, (uint64_t)value->affine.base);
    } else {
        evaluate(value->lanes, value->is_wide, &value->affine, &worker->shape);
    }
}

static void copy_warps(const Register *to, const Register *from, uint32_t warps) {
    FOR_EACH_LANE (warp, warps)
        memcpy(lanes_of(to, warp), lanes_of(from, warp), to->stride);
}

const void *value_in_a_row(Worker *worker, Register *value) {
    if (with_lanes(worker, value)->stride == (uint32_t)REGISTER_BYTES << value->is_wide)
        return value->lanes;
    copy_warps(result_begin(worker, value->is_wide), value, worker->active->warps);
    return worker->result.lanes;
}

static void merge(Worker *worker, Register *to, Register *from) {
    if (is_affine(to) && is_affine(from) && to->affine.base == from->affine.base &&
        slopes_equal(to->affine.slopes, from->affine.slopes))
        return;
    with_lanes(worker, from);
    if (is_affine(to)) {
        value_take_buffer(worker, to);
        evaluate(to->lanes, to->is_wide, &to->affine, &worker->shape);
        to->affine.steepness = NOT_AFFINE;
    } else if (!to->buffer || to->buffer->references > 1) {
        const Register shared = *to;
        value_take_buffer(worker, to);
        copy_warps(to, &shared, worker->whole.warps);
    }
    FOR_EACH_LANE (warp, worker->active->warps)
        register_blend(lanes_of(to, warp), lanes_of(from, warp), to->is_wide,
                       worker->active->set.warps[warp]);
}

ThreadSet *value_defined_in(Worker *worker, Register *value) {
    if (!value->defined_in)
        value->defined_in = arena_alloc(&worker->arena, sizeof *value->defined_in);
    return value->defined_in;
}

static Bits defined_bits(const Worker *worker, const Register *value, size_t index) {
    return value->defined == DEFINED_PARTLY       ? value->defined_in->bits[index]
           : value->defined == DEFINED_EVERYWHERE ? worker->whole.set.bits[index]
                                                  : 0;
}

/* Returns whether @p to keeps a value in some thread that is not running. */
static bool assign_definedness(Worker *worker, Register *to, const Register *from,
                               bool is_lasting) {
    Bits kept = 0, present = 0, missing = 0;
    Bits *defined = value_defined_in(worker, to)->bits;
    for (size_t i = 0; i * 64 < worker->shape.threads; i++) {
        const Bits active = worker->active->set.bits[i];
        const Bits others = is_lasting ? defined_bits(worker, to, i) & ~active : 0;
        const Bits bits = defined[i] = others | (defined_bits(worker, from, i) & active);
        kept |= others;
        present |= bits;
        missing |= worker->whole.set.bits[i] & ~bits;
    }
    to->defined = !present ? DEFINED_NOWHERE : missing ? DEFINED_PARTLY : DEFINED_EVERYWHERE;
    return kept != 0;
}

void value_assign_in_part(Worker *worker, Register *to, Register *from, bool is_lasting) {
    if (to == from)
        return;
    const bool keeps_others = assign_definedness(worker, to, from, is_lasting);
    if (from->defined == DEFINED_NOWHERE)
        return;
    if (keeps_others)
        merge(worker, to, from);
    else
        value_replace(worker, to, from);
}
