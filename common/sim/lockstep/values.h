/** @file values.h
 *  Reads and writes registers for the threads that are running. */
#ifndef SIM_LOCKSTEP_VALUES_H
#define SIM_LOCKSTEP_VALUES_H

#include "sim/lockstep/worker.h"

/** Whether every running thread has a value in @p value. */
static inline bool is_defined(const Worker *worker, const Register *value) {
    return value->defined == DEFINED_EVERYWHERE ||
           (value->defined == DEFINED_PARTLY &&
            set_covers(value->defined_in, &worker->active->set));
}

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

/** Makes Worker::result ready to be given a lane for each running thread, and returns it. */
Register *result_begin(Worker *worker, bool is_wide);

/** Gives the running threads of @p to what they have in @p from, defined or not. If @p is_lasting,
 *  the other threads keep what they have. */
void value_assign(Worker *worker, Register *to, Register *from, bool is_lasting);

/** Assigns @p from to a result of @p op. */
static inline void result_assign(Worker *worker, const Op *op, unsigned index, Register *from) {
    value_assign(worker, op->results[index], from, op->is_lasting);
}

/** Assigns @p value to a result of @p op. */
static inline void result_assign_affine(Worker *worker, const Op *op, unsigned index,
                                        Affine value) {
    if (!op->is_lasting || worker->active->is_whole) {
        register_set_affine(op->results[index], value);
        return;
    }
    worker->result.is_wide = op->results[index]->is_wide;
    register_set_affine(&worker->result, value);
    result_assign(worker, op, index, &worker->result);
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
