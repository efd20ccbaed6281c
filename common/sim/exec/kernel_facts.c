/** @file kernel_facts.c
 *  Decodes all that a kernel can reach, to learn how much shared memory it needs. */
#include "sim/exec/program.h"

static void add_shared(Program *program, Function *kernel, uint32_t number) {
    size_t place = kernel->all_shared.count;
    for (size_t i = 0; i < place; i++)
        if (kernel->all_shared.items[i] == number)
            return;
    LIST_PUSH(kernel->all_shared, number);
    const PtxVariable *variable = shared_variable(program, number).variable;
    kernel->facts.dynamic_names += variable->is_extern;
    if (!variable->is_extern && variable != &RESERVED_SHARED)
        kernel->facts.shared_bytes =
            round_up(kernel->facts.shared_bytes, variable->alignment) + variable->size;
}

static void add_axes(AxisUse *all, const AxisUse *own) {
    for (int axis = 0; axis < 3; axis++) {
        if (!all[axis].thread_index_at)
            all[axis].thread_index_at = own[axis].thread_index_at;
        if (!all[axis].block_index_at)
            all[axis].block_index_at = own[axis].block_index_at;
        all[axis].reads_grid_size |= own[axis].reads_grid_size;
    }
}

static void reach(Program *program, Function *kernel, Function *function) {
    kernel->facts.uses_heap |=
        function->built_in == BUILT_IN_MALLOC || function->built_in == BUILT_IN_FREE;
    kernel->facts.uses_printf |=
        function->built_in == BUILT_IN_PRINTF || function->built_in == BUILT_IN_ASSERT;
    if (function->reached_from == kernel || !function->module)
        return;
    function->reached_from = kernel;
    decode_function(function);
    kernel->facts.can_signal |= function->can_signal;
    add_axes(kernel->facts.axes, function->axes);
    ordering_extend(&kernel->facts.ordering, function->ordering.reach);
    kernel->facts.ordering.has_block_atomics |= function->ordering.has_block_atomics;
    for (size_t i = 0; i < function->shared.count; i++)
        add_shared(program, kernel, function->shared.items[i]);
    for (size_t i = 0; i < function->callees.count; i++)
        reach(program, kernel, function->callees.items[i]);
    /* The list may grow meanwhile: decoding one function may take the address of another. */
    for (size_t i = 0; function->calls_indirectly && i < program->pointed_at.count; i++)
        reach(program, kernel, program->pointed_at.items[i]);
}

const KernelFacts *kernel_facts(Function *kernel) {
    KernelFacts *facts = &kernel->facts;
    if (facts->name)
        return facts;
    reach(kernel->module->sim->program, kernel, kernel);
    uint32_t bound = kernel->ptx->max_threads;
    facts->name = symbol_plain_name(&kernel->module->sim->arena, kernel->symbol);
    facts->local_bytes = kernel->local_bytes;
    facts->max_threads =
        bound && bound < DEVICE_THREADS_PER_BLOCK ? bound : DEVICE_THREADS_PER_BLOCK;
    facts->registers = kernel->gpu_registers;
    if (facts->registers && device_threads_with_registers(facts->registers) < facts->max_threads)
        facts->max_threads = device_threads_with_registers(facts->registers);
    facts->parameter_count = kernel->ptx->parameter_count;
    facts->parameters = kernel->ptx->parameters;
    return facts;
}
