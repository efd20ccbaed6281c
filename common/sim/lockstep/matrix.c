/** @file matrix.c
 *  Tensor-core instructions, where whole warps run them on defined values and aligned tiles. */
#include <string.h>

#include "sim/exec/matrix/matrix.h"
#include "sim/lockstep/values.h"

static void copy_register(void *to, const void *from, bool is_wide) {
    if (is_wide)
        memcpy(to, from, 2 * REGISTER_BYTES);
    else
        memcpy(to, from, REGISTER_BYTES);
}

static bool run_in_warp(Worker *worker, const Op *op, unsigned warp, Lanes *results) {
    const Instr *instr = op->instr;
    Lanes sources[MAX_MATRIX_SOURCES];
    for (unsigned i = 1; i < instr->source_count; i++) {
        Register *source = op->passed[i];
        if (!is_defined(worker, source))
            return false;
        copy_register(&sources[i - 1], lanes_of(with_lanes(worker, source), warp), source->is_wide);
    }
    if (worker->active->set.warps[warp] != ALL_LANES ||
        (instr->matrix->kind == MATRIX_LOCATE &&
         !matrix_tile_is_valid(instr->matrix, sources, &(MatrixEvent){.group.lanes = ALL_LANES})))
        return false;
    matrix_compute(instr->matrix, sources, results);
    return true;
}

Op *run_matrix_op(Worker *worker, Op *op) {
    const Instr *instr = op->instr;
    const Group *group = worker->active;
    Lanes results[MAX_WARPS][MAX_FRAGMENT_REGISTERS];
    FOR_EACH_LANE (warp, group->warps)
        if (!run_in_warp(worker, op, warp, results[warp]))
            return NULL;
    for (unsigned i = 0; i < instr->result_count; i++) {
        Register *target = op->passed[instr->source_count + i];
        Register *result = result_begin(worker, target->is_wide);
        FOR_EACH_LANE (warp, group->warps)
            copy_register(lanes_of(result, warp), &results[warp][i], target->is_wide);
        value_assign(worker, target, result, op->is_lasting);
    }
    Counters *counters = &worker->tally.counters;
    if (instr->matrix->kind == MATRIX_MULTIPLY)
        counters->tensor_multiply_adds += group->warp_count * matrix_multiply_adds(instr->matrix);
    else
        counters->warp_syncs += group->warp_count;
    return op + 1;
}
