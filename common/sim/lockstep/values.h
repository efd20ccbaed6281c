/** @file values.h
 *  Reads and writes registers for the threads that are running. */
#ifndef SIM_LOCKSTEP_VALUES_H
#define SIM_LOCKSTEP_VALUES_H

#include "sim/lockstep/worker.h"

/** For the steps of nearly every instruction, where a call would cost more than the step. */
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

/** For the rarer steps, whose variables would crowd those of the usual ones out of registers. */
#define NEVER_INLINE __attribute__((noinline)) static

/** Whether every running thread has a value in @p value. */
static inline bool is_defined(const Worker *worker, const Register *value) {
    return value->defined == DEFINED_EVERYWHERE ||
           (value->defined == DEFINED_PARTLY &&
            set_covers(value->defined_in, &worker->active->set));
}

/** Register::defined_in, which is made when it is first needed. */
ThreadSet *value_defined_in(Worker *worker, Register *value);

/** Writes out the lanes of an affine @p value; those of a uniform one only for one warp. */
void value_write_out(Worker *worker, Register *value);

/** Makes sure that @p value has lanes, and returns it. */
static inline const Register *with_lanes(Worker *worker, Register *value) {
    if (!value->lanes)
        value_write_out(worker, value);
    return value;
}

/** The lanes of the running threads of @p value, one after another from thread 0. */
const void *value_in_a_row(Worker *worker, Register *value);

/** A buffer that no register has. */
Buffer *buffer_create(Worker *worker, bool is_wide);

/** Makes @p value let go of its buffer, and hold @p buffer, which is NULL or already counts it. */
ALWAYS_INLINE void value_hold(Worker *worker, Register *value, Buffer *buffer) {
    Buffer *old = value->buffer;
    value->buffer = buffer;
    if (old && --old->references == 0) {
        old->next = worker->spare_buffers[old->is_wide];
        worker->spare_buffers[old->is_wide] = old;
    }
}

/** Gives @p value lanes that no other register has. */
ALWAYS_INLINE void value_take_buffer(Worker *worker, Register *value) {
    Buffer *buffer = worker->spare_buffers[value->is_wide];
    if (buffer)
        worker->spare_buffers[value->is_wide] = buffer->next;
    else
        buffer = buffer_create(worker, value->is_wide);
    buffer->references = 1;
    value_hold(worker, value, buffer);
    value->lanes = buffer->lanes;
    value->stride = REGISTER_BYTES << value->is_wide;
}

/** Makes Worker::result ready to be given a lane for each running thread, and returns it. */
ALWAYS_INLINE Register *result_begin(Worker *worker, bool is_wide) {
    Register *result = &worker->result;
    result->affine.steepness = NOT_AFFINE;
    result->is_wide = is_wide;
    result->defined = DEFINED_EVERYWHERE;
    value_take_buffer(worker, result);
    return result;
}

/** Gives all threads of @p to the value of @p from. It says nothing of which are defined. */
ALWAYS_INLINE void value_replace(Worker *worker, Register *to, const Register *from) {
    to->is_wide = from->is_wide;
    to->affine.steepness = from->affine.steepness;
    if (is_affine(from)) {
        to->affine.slopes = from->affine.slopes;
        to->affine.base = from->affine.base;
        to->lanes = NULL;
    } else {
        if (from->buffer)
            from->buffer->references++;
        value_hold(worker, to, from->buffer);
        to->lanes = from->lanes;
        to->stride = from->stride;
    }
}

/** The general case of value_assign(). */
void value_assign_in_part(Worker *worker, Register *to, Register *from, bool is_lasting);

/** Gives the running threads of @p to what they have in @p from, defined or not. If @p is_lasting,
 *  the other threads keep what they have. */
ALWAYS_INLINE void value_assign(Worker *worker, Register *to, Register *from, bool is_lasting) {
    if (from->defined != DEFINED_EVERYWHERE || (is_lasting && !worker->active->is_whole)) {
        value_assign_in_part(worker, to, from, is_lasting);
    } else {
        to->defined = DEFINED_EVERYWHERE;
        value_replace(worker, to, from);
    }
}

/** Assigns @p from to a result of @p op. */
ALWAYS_INLINE void result_assign(Worker *worker, const Op *op, unsigned index, Register *from) {
    value_assign(worker, op->results[index], from, op->is_lasting);
}

/** Assigns @p value to a result of @p op. */
ALWAYS_INLINE void result_assign_affine(Worker *worker, const Op *op, unsigned index,
                                        Affine value) {
    if (!op->is_lasting || worker->active->is_whole) {
        register_set_affine(op->results[index], value);
        return;
    }
    worker->result.is_wide = op->results[index]->is_wide;
    register_set_affine(&worker->result, value);
    value_assign_in_part(worker, op->results[index], &worker->result, true);
}

/** What @p slopes add to a base in the running threads, or in the corners of a box around them. */
static inline Bounds slopes_reach(Worker *worker, Slopes slopes) {
    const Group *group = active_rows(worker);
    Bounds reach = {0};
    for (int axis = 0; axis < 3; axis++) {
        const int64_t slope = slopes[axis];
        reach.least += slope * (slope < 0 ? group->highest[axis] : group->lowest[axis]);
        reach.most += slope * (slope < 0 ? group->lowest[axis] : group->highest[axis]);
    }
    return reach;
}

#endif
