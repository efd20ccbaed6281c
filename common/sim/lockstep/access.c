/** @file access.c
 *  Runs a load, a store or an atomic, and notes it for the checks that come later. */
#include <string.h>

#include "sim/exec/memory/addresses.h"
#include "sim/lockstep/spans.h"
#include "sim/lockstep/values.h"

static uint64_t first_address(Worker *worker, const Register *address) {
    if (is_affine(address) && worker->active->is_whole)
        return (uint64_t)address->affine.base;
    const uint32_t thread = group_first(worker->active);
    if (!is_affine(address))
        return value_in(address, thread);
    uint64_t value = (uint64_t)address->affine.base;
    for (int axis = 0; axis < 3; axis++)
        value += (uint64_t)address->affine.slopes[axis] * worker->shape.indices[axis][thread];
    return value;
}

NEVER_INLINE bool is_same_for_all(Worker *worker, Register *address, uint64_t first) {
    if (is_uniform(address))
        return true;
    with_lanes(worker, address);
    FOR_EACH_LANE (warp, worker->active->warps)
        if (worker->active->set.warps[warp] &
            ~register_wide_lanes_equal(lanes_of(address, warp), first))
            return false;
    return true;
}

static bool global_bytes_are_defined(const Target *target, Extent bytes) {
    const Object *object = target->object;
    if (bytes.end <= 4 * (uint64_t)object->defined_words ||
        (target->stored && bitmap_has_all(target->stored, bytes.first, bytes.end)))
        return true;
    for (uint64_t at = bytes.first, length; at < bytes.end; at += length) {
        const bool is_stored = target->stored && bitmap_has_all(target->stored, at, at + 1);
        if (!is_stored && !(byte_state(object, at) & BYTE_FROM_HOST))
            return false;
        length = is_stored ? 1 : definedness_run(object, at, bytes.end - at);
    }
    return true;
}

NEVER_INLINE bool finds_values(const Worker *worker, const View *view, const Spans *spans,
                               uint32_t size) {
    const uint64_t start = view->target->object->packed_offset;
    FOR_EACH_SPAN (span, spans)
        FOR_EACH_PIECE (piece, &span, size)
            if (view->is_shared ? !bitmap_has_all(worker->shared_defined, start + piece.first,
                                                  start + piece.end)
                                : !global_bytes_are_defined(view->target, piece))
                return false;
    return true;
}

NEVER_INLINE void mark_defined(Worker *worker, const View *view, const Spans *spans,
                               uint32_t size) {
    const uint64_t start = view->target->object->packed_offset;
    FOR_EACH_SPAN (span, spans)
        FOR_EACH_PIECE (piece, &span, size)
            if (view->is_shared)
                bitmap_add(worker->shared_defined, start + piece.first, start + piece.end);
            else
                bitmap_add_atomically(view->target->stored, piece.first, piece.end);
}

static bool can_hold(Worker *worker, size_t count) {
    worker->held += count;
    return worker->held - worker->held_before_block <= MOST_HELD;
}

static bool log_spans(Worker *worker, View *view, const Spans *spans, AccessMode mode) {
    FOR_EACH_SPAN (span, spans)
        LIST_PUSH(view->log, (LoggedSpan){span, worker->block, worker->phase, mode.size,
                                          mode.kind == ACCESS_WRITE});
    return can_hold(worker, spans->count);
}

NEVER_INLINE void note_global(Worker *worker, Use *use, const Spans *spans, AccessMode mode) {
    Footprint *own = &use->own.footprint;
    const unsigned shift = first_lane(mode.size);
    Extent previous = {0};
    own->count += worker->active->count;
    FOR_EACH_SPAN (span, spans)
        FOR_EACH_PIECE (piece, &span, mode.size) {
            if (piece.first == previous.first && piece.end == previous.end)
                continue;
            previous = piece;
            own->start = piece.first < own->start ? piece.first : own->start;
            own->end = piece.end > own->end ? piece.end : own->end;
            bitmap_add_atomically(own->elements, piece.first >> shift, piece.end >> shift);
            if (mode.kind != ACCESS_READ)
                target_back_up(worker->team, use->view->target, piece.first, piece.end);
        }
}

/* Where pointers come from is a checker's business. Like it, this looks at each warp's first. */
NEVER_INLINE bool loads_pointers(Worker *worker, const View *view, const Spans *spans,
                                 uint32_t size) {
    Simulator *sim = worker->team->launch->sim;
    uint32_t next_thread = 0;
    if (view->is_shared || view->target->object == sim->program->arguments)
        return false;
    FOR_EACH_SPAN (span, spans)
        for (uint32_t thread = next_thread > span.thread ? next_thread : span.thread;
             thread < (uint32_t)span.thread + span.count; thread = next_thread) {
            const uint64_t *words = (const uint64_t *)(view->bytes + span.offset +
                                                       (int64_t)span.step * (thread - span.thread));
            if (memory_find(sim->memory, words[0]) || memory_find(sim->memory, words[size / 8 - 1]))
                return true;
            next_thread = (thread / WARP_SIZE + 1) * WARP_SIZE;
        }
    return false;
}

static Op *load(Worker *worker, Op *op, const View *view, const Spans *spans) {
    const uint32_t size = op->instr->element_size, whole_size = op->instr->mode.size;
    if (whole_size >= sizeof(uint64_t) && loads_pointers(worker, view, spans, whole_size))
        return NULL;
    for (unsigned i = 0; i < op->instr->result_count; i++) {
        if (spans->extent.end - spans->extent.first == whole_size) {
            Affine value = {0};
            memcpy(&value.base, view->bytes + spans->extent.first + i * size, size);
            result_assign_affine(worker, op, i, value);
        } else {
            Register *result = result_begin(worker, size == 8);
            spans_load(spans, result->lanes, view->bytes + i * size, size);
            result_assign(worker, op, i, result);
        }
    }
    return op + 1;
}

NEVER_INLINE Op *store(Worker *worker, Op *op, View *view, const Spans *spans) {
    const uint32_t size = op->instr->element_size;
    for (unsigned i = 0; i + 1 < op->instr->source_count; i++) {
        Register *value = op->sources[1 + i];
        if (!is_defined(worker, value))
            return NULL;
        spans_store(spans, view->bytes + i * size, value_in_a_row(worker, value), size);
    }
    if (!view->is_all_defined && (view->is_shared || view->target->stored))
        mark_defined(worker, view, spans, op->instr->mode.size);
    return op + 1;
}

/* The sum of floats depends on the order, so atomics wait, to be made in the order of exec/. */
NEVER_INLINE Op *queue_updates(Worker *worker, Op *op, const View *view, const Spans *spans) {
    const Instr *instr = op->instr;
    if (worker->has_lost_order || instr->source_count != 2 ||
        instr->mode.size != instr->element_size || !is_defined(worker, op->sources[1]) ||
        !can_hold(worker, worker->active->count))
        return NULL;
    const Register *operand = with_lanes(worker, op->sources[1]);
    FOR_EACH_SPAN (span, spans)
        for (uint32_t i = 0, thread = span.thread; i < span.count; i++, thread++)
            LIST_PUSH(worker->warp_updates[thread / WARP_SIZE],
                      (Update){instr, view->bytes + span.offset + (int64_t)span.step * i,
                               value_in(operand, thread)});
    worker->updating_warps |= worker->active->warps;
    return op + 1;
}

static void note_busy(Worker *worker, unsigned activity) {
    worker->have_all_touched[activity] |= worker->active->is_whole;
    if (!worker->have_all_touched[activity])
        set_add(&worker->touched[activity], &worker->active->set);
}

static Use *use_at(Worker *worker, Op *op, uint64_t address) {
    for (Use *use = op->uses; use; use = use->next)
        if (address - use->address < use->size && use->context == worker->call->context)
            return use;
    return use_add(worker, op, address);
}

Op *run_access_op(Worker *worker, Op *op) {
    const AccessMode mode = op->instr->mode;
    if (!is_defined(worker, op->sources[0]))
        return NULL;
    const uint64_t first = first_address(worker, op->sources[0]);
    const uint64_t address = first + op->instr->displacement;
    if (address_is_local(address))
        return is_same_for_all(worker, op->sources[0], first)
                   ? locals_access(worker, op, op->sources + 1, address)
                   : NULL;

    Use *use = use_at(worker, op, address);
    Spans spans;
    if (!use || !spans_find(worker, use, &spans))
        return NULL;
    View *view = use->view;
    if (mode.kind != ACCESS_WRITE && !view->is_all_defined &&
        !finds_values(worker, view, &spans, mode.size))
        return NULL;
    view->kinds |= 1 << mode.kind;
    if ((mode.kind == ACCESS_WRITE || (mode.kind == ACCESS_READ && view->target->logs_reads)) &&
        !log_spans(worker, view, &spans, mode))
        return NULL;
    if (view->is_shared)
        counters_add_shared(&worker->tally.counters, mode, worker->active->count);
    else
        note_global(worker, use, &spans, mode);
    if (!view->is_constant)
        note_busy(worker, view->is_shared            ? USED_SHARED
                          : mode.kind == ACCESS_READ ? READ_GLOBAL
                                                     : WROTE_GLOBAL);
    return mode.kind == ACCESS_READ    ? load(worker, op, view, &spans)
           : mode.kind == ACCESS_WRITE ? store(worker, op, view, &spans)
                                       : queue_updates(worker, op, view, &spans);
}
