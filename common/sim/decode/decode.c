/** @file decode.c
 *  The order of the passes. */
#include "sim/exec/program.h"

#include <stdlib.h>

#include "sim/decode/ir.h"

enum { MOST_NODES_INLINED = 48 };

void decode_function(Function *function) {
    if (function->code || function->is_decoding)
        return;
    function->is_decoding = true;
    Simulator *sim = function->module->sim;
    Ir *ir = memory_zeroed(1, sizeof *ir);
    ir_lower(ir, function);
    ir_inline_calls(ir, sim->sites);
    ir_order_blocks(ir);
    ir_drop_unused(ir);
    /* Judged before simplifying, so that the same calls are inlined with and without it. */
    bool is_small = ir->nodes.count <= MOST_NODES_INLINED && function->local_bytes == 0;
    if (is_small && !function->ptx->is_kernel && !program_probes(sim->program, function->ptx)) {
        function->inlinable = ir;
        ir = memory_zeroed(1, sizeof *ir);
        ir_copy(ir, function->inlinable);
    }
    ir_note_axes(ir, sim->sites, function->axes);
    ir_note_shared_names(ir);
    ir_mark_load_uses(ir, function);
    if (!sim->settings.general_paths_only) {
        ir_simplify(ir);
        ir_drop_unused(ir);
        ir_order_blocks(ir);
    }
    ir_mark_waits(ir);
    ir_mark_loop_tests(ir);
    if (sim->settings.checks)
        ir_note_nan_sources(ir);
    ir_note_shortcuts(ir);
    ir_emit(ir, function);
    ir_release(ir);
    free(ir);
    function->is_decoding = false;
}

void decode_release(Function *function) {
    if (function->inlinable)
        ir_release(function->inlinable);
    free(function->inlinable);
    free(function->callees.items);
    free(function->shared.items);
    free(function->all_shared.items);
    free(function->argument_loads.items);
}
