/** @file values.h
 *  Reads and writes the registers of a whole block. */
#ifndef SIM_LOCKSTEP_VALUES_H
#define SIM_LOCKSTEP_VALUES_H

#include "sim/lockstep/worker.h"

/** Whether every thread has the same value in @p value. */
static inline bool is_uniform(const Register *value) {
    return value->is_affine &&
           (value->affine.step[0] | value->affine.step[1] | value->affine.step[2]) == 0;
}

/** The register of the running call that @p operand names. */
static inline Register *register_at(const Worker *worker, Operand operand) {
    return &worker->call->registers[operand.offset / REGISTER_BYTES];
}

/** The value of @p operand. Operands that are needed together must each have their own @p slot. */
static inline Register *value_of(Worker *worker, Operand operand, unsigned slot) {
    if (operand.bank == BANK_FRAME)
        return register_at(worker, operand);
    if (operand.bank == BANK_THREAD)
        return &worker->thread_registers[operand.offset / REGISTER_BYTES];
    Register *value = &worker->uniforms[slot];
    value->lanes = worker->banks[operand.bank] + operand.offset;
    value->is_wide = operand.is_wide;
    value->affine.base = operand.is_wide ? *(int64_t *)value->lanes : *(int32_t *)value->lanes;
    return value;
}

/** Whether every running thread has a value in @p value. */
static inline bool is_defined(const Worker *worker, const Register *value) {
    return value->defined == DEFINED_EVERYWHERE ||
           (value->defined == DEFINED_PARTLY &&
            set_covers(&value->defined_in, &worker->active->set));
}

/** Writes out the lanes of an affine @p value; those of a uniform one only for one warp. */
void value_write_out(Worker *worker, Register *value);

/** Makes sure that @p value has lanes, and returns it. */
static inline const Register *with_lanes(Worker *worker, Register *value) {
    if (!value->lanes)
        value_write_out(worker, value);
    return value;
}

/** The lanes of one @p warp of a @p value that has lanes. */
static inline void *lanes_of(const Register *value, unsigned warp) {
    return value->lanes + (size_t)warp * value->stride;
}

/** The value of one @p thread, likewise. */
static inline uint64_t value_in(const Register *value, unsigned thread) {
    return register_get(lanes_of(value, thread / WARP_SIZE), value->is_wide, thread % WARP_SIZE);
}

/** The lanes of the running threads of @p value, one after another from thread 0. */
const void *value_in_a_row(Worker *worker, Register *value);

/** Makes Worker::result ready to be given a lane for each running thread, and returns it. */
Register *result_begin(Worker *worker, bool is_wide);

/** Gives the running threads of @p to what they have in @p from, defined or not. If @p is_lasting,
 *  the other threads keep what they have. */
void value_assign(Worker *worker, Register *to, Register *from, bool is_lasting);

/** Assigns @p from to a result of @p instr. */
static inline void result_assign(Worker *worker, const Instr *instr, unsigned index,
                                 Register *from) {
    value_assign(worker, register_at(worker, instr->results[index]), from,
                 instr->write_mode != WRITE_FREELY);
}

/** Assigns @p value to a result of @p instr. */
static inline void result_assign_affine(Worker *worker, const Instr *instr, unsigned index,
                                        Affine value) {
    const bool is_direct = instr->write_mode == WRITE_FREELY || worker->active->is_whole;
    Register *to = is_direct ? register_at(worker, instr->results[index]) : &worker->result;
    to->is_wide = instr->results[index].is_wide;
    to->affine = value;
    to->affine.base = to->is_wide ? value.base : (int32_t)value.base;
    to->is_affine = true;
    to->defined = DEFINED_EVERYWHERE;
    to->lanes = NULL;
    if (!is_direct)
        result_assign(worker, instr, index, to);
}

/** The least and the greatest that the steps of @p value add to its base in a running thread. */
static inline void affine_reach(Worker *worker, const Affine *value, int64_t *least,
                                int64_t *most) {
    const Group *group = active_rows(worker);
    *least = *most = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t step = value->step[axis];
        *least += step * (step < 0 ? group->highest[axis] : group->lowest[axis]);
        *most += step * (step < 0 ? group->lowest[axis] : group->highest[axis]);
    }
}

#endif
