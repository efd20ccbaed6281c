/** @file access.c
 *  Runs a load, a store or an atomic, and notes it for the checks that come later. */
#include <string.h>

#include "sim/exec/memory/addresses.h"
#include "sim/lockstep/spans.h"
#include "sim/lockstep/values.h"

/* Threads that talk through memory depend on the order in which they run. */
static bool can_communicate(AccessMode mode) {
    if (mode.is_volatile || mode.is_awaited || mode.acquires || mode.releases)
        return true;
    return mode.kind == ACCESS_ATOMIC ? mode.is_result_used || mode.scope == SCOPE_BLOCK
                                      : mode.scope != SCOPE_NONE;
}

static uint64_t first_address(Worker *worker, const Register *address) {
    const uint32_t thread = group_first(worker->active);
    if (!address->is_affine)
        return value_in(address, thread);
    uint64_t value = (uint64_t)address->affine.base;
    for (int axis = 0; axis < 3; axis++)
        value += (uint64_t)address->affine.step[axis] * worker->shape.indices[axis][thread];
    return value;
}

static bool is_same_for_all(Worker *worker, Register *address, uint64_t first) {
    if (is_uniform(address))
        return true;
    with_lanes(worker, address);
    FOR_EACH_LANE (warp, worker->active->warps)
        if (worker->active->set.warps[warp] &
            ~register_wide_lanes_equal(lanes_of(address, warp), first))
            return false;
    return true;
}

static View *shared_view(const Worker *worker, uint64_t address) {
    for (size_t i = 0; i < worker->shared_count; i++) {
        const Object *object = worker->views.items[i]->target->object;
        if (address - object->address < object->size)
            return worker->views.items[i];
    }
    return NULL;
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

static bool finds_values(const Worker *worker, const View *view, uint32_t size) {
    const uint64_t start = view->target->object->packed_offset;
    FOR_EACH_SPAN (span, worker)
        FOR_EACH_PIECE (piece, span, size)
            if (view->is_shared ? !bitmap_has_all(worker->shared_defined, start + piece.first,
                                                  start + piece.end)
                                : !global_bytes_are_defined(view->target, piece))
                return false;
    return true;
}

static void mark_defined(Worker *worker, const View *view, uint32_t size) {
    const uint64_t start = view->target->object->packed_offset;
    if (!view->is_shared && !view->target->stored)
        return;
    FOR_EACH_SPAN (span, worker)
        FOR_EACH_PIECE (piece, span, size)
            if (view->is_shared)
                bitmap_add(worker->shared_defined, start + piece.first, start + piece.end);
            else
                bitmap_add_atomically(view->target->stored, piece.first, piece.end);
}

static void log_spans(Worker *worker, View *view, AccessMode mode) {
    FOR_EACH_SPAN (span, worker)
        LIST_PUSH(view->log,
                  (LoggedSpan){*span, worker->block, mode.size, mode.kind == ACCESS_WRITE});
    worker->held += worker->span_count;
}

static void note_global(Worker *worker, Use *use, AccessMode mode) {
    Footprint *own = &use->own.footprint;
    const unsigned shift = first_lane(mode.size);
    Extent previous = {0};
    own->count += worker->active->count;
    set_add(&worker->touched[mode.kind != ACCESS_READ], &worker->active->set);
    FOR_EACH_SPAN (span, worker)
        FOR_EACH_PIECE (piece, span, mode.size) {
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

static void note_shared(Worker *worker, AccessMode mode) {
    set_add(&worker->touched[2], &worker->active->set);
    counters_add_shared(&worker->tally.counters, mode, worker->active->count);
}

/* Where pointers come from is a checker's business. Like it, this looks at each warp's first. */
static bool loads_pointers(Worker *worker, const View *view, uint32_t size) {
    Simulator *sim = worker->team->launch->sim;
    uint32_t next_thread = 0;
    if (size < sizeof(uint64_t) || view->is_shared ||
        view->target->object == sim->program->arguments)
        return false;
    FOR_EACH_SPAN (span, worker)
        for (uint32_t thread = next_thread > span->thread ? next_thread : span->thread;
             thread < (uint32_t)span->thread + span->count; thread = next_thread) {
            const uint64_t *words =
                (const uint64_t *)(view->bytes + span->offset +
                                   (int64_t)span->step * (thread - span->thread));
            if (memory_find(sim->memory, words[0]) || memory_find(sim->memory, words[size / 8 - 1]))
                return true;
            next_thread = (thread / WARP_SIZE + 1) * WARP_SIZE;
        }
    return false;
}

static bool load(Worker *worker, const Instr *instr, const View *view, Extent extent) {
    const uint32_t size = instr->element_size;
    if (loads_pointers(worker, view, instr->mode.size))
        return false;
    for (unsigned i = 0; i < instr->result_count; i++) {
        if (extent.end - extent.first == instr->mode.size) {
            Affine value = {0};
            memcpy(&value.base, view->bytes + extent.first + i * size, size);
            result_assign_affine(worker, instr, i, value);
        } else {
            Register *result = result_begin(worker, size == 8);
            spans_load(worker, result->lanes, view->bytes + i * size, size);
            result_assign(worker, instr, i, result);
        }
    }
    return true;
}

static bool store(Worker *worker, const Instr *instr, View *view) {
    const uint32_t size = instr->element_size;
    for (unsigned i = 0; i + 1 < instr->source_count; i++) {
        Register *value = value_of(worker, instr->sources[1 + i], 1);
        if (!is_defined(worker, value))
            return false;
        spans_store(worker, view->bytes + i * size, value_in_a_row(worker, value), size);
    }
    if (!view->is_all_defined)
        mark_defined(worker, view, instr->mode.size);
    return true;
}

/* The sum of floats depends on the order, so atomics wait, to be made in the order of exec/. */
static bool queue_updates(Worker *worker, const Instr *instr, const View *view) {
    Register *operand = value_of(worker, instr->sources[1], 1);
    if (instr->source_count != 2 || instr->mode.size != instr->element_size ||
        !is_defined(worker, operand))
        return false;
    with_lanes(worker, operand);
    FOR_EACH_SPAN (span, worker)
        for (uint32_t i = 0, thread = span->thread; i < span->count; i++, thread++)
            LIST_PUSH(worker->warp_updates[thread / WARP_SIZE],
                      (Update){instr, view->bytes + span->offset + (int64_t)span->step * i,
                               value_in(operand, thread)});
    worker->updating_warps |= worker->active->warps;
    worker->held += worker->active->count;
    return true;
}

bool step_access(Worker *worker, const Instr *instr) {
    const AccessMode mode = instr->mode;
    Register *base = value_of(worker, instr->sources[0], 0);
    if (!is_defined(worker, base))
        return false;
    const uint64_t first = first_address(worker, base), address = first + instr->displacement;
    if (address_is_local(address))
        return is_same_for_all(worker, base, first) &&
               locals_access(worker, instr, instr->sources + 1, address);
    if (can_communicate(mode))
        return false;

    Use *use = address_is_shared(address) ? NULL : use_find(worker, instr, address);
    View *view = use ? use->view : shared_view(worker, address);
    Extent extent;
    if (!view || (view->is_shared && mode.is_read_only) ||
        !spans_find(worker, instr, base, view->target->object, &extent) ||
        (mode.kind != ACCESS_WRITE && !view->is_all_defined &&
         !finds_values(worker, view, mode.size)))
        return false;
    view->kinds |= 1 << mode.kind;
    if (mode.kind == ACCESS_WRITE || (mode.kind == ACCESS_READ && view->target->logs_reads))
        log_spans(worker, view, mode);
    if (use)
        note_global(worker, use, mode);
    else
        note_shared(worker, mode);
    if (worker->held - worker->held_before_block > MOST_HELD)
        return false;
    return mode.kind == ACCESS_READ    ? load(worker, instr, view, extent)
           : mode.kind == ACCESS_WRITE ? store(worker, instr, view)
                                       : queue_updates(worker, instr, view);
}
