/** @file launch.c
 *  Sets up the registers that a launch's threads all read, and runs it. */
#include <stdlib.h>
#include <string.h>

#include "sim/exec/machine.h"
#include "sim/exec/program.h"
#include "sim/lockstep/lockstep.h"

static void fill_arguments(Program *program, uint8_t *bank, const LaunchRequest *request) {
    const Function *kernel = request->kernel;
    uint8_t *packed = program->arguments->bytes;
    for (uint32_t i = 0; i < kernel->ptx->parameter_count; i++)
        memcpy(packed + argument_offset(program, kernel->ptx, i), request->arguments[i],
               kernel->ptx->parameters[i]->size);
    for (size_t i = 0; i < kernel->argument_loads.count; i++) {
        const ArgumentLoad *load = &kernel->argument_loads.items[i];
        uint64_t value = 0;
        memcpy(&value, packed + load->argument_offset, load->size);
        register_fill(bank + load->operand.offset, load->operand.is_wide, value);
    }
}

static void fill_launch_bank(const Launch *launch) {
    const LaunchRequest *request = launch->info.request;
    const Object *barrier = launch->sim->runner->workspace;
    const uint64_t workspace = request->is_cooperative ? barrier->address : 0;
    memset(barrier->bytes, 0, barrier->size);
    const uint32_t values[LAUNCH_REGISTERS] = {
        [LAUNCH_NTID] = request->block.x,
        [LAUNCH_NTID + 1] = request->block.y,
        [LAUNCH_NTID + 2] = request->block.z,
        [LAUNCH_NCTAID] = request->grid.x,
        [LAUNCH_NCTAID + 1] = request->grid.y,
        [LAUNCH_NCTAID + 2] = request->grid.z,
        [LAUNCH_WORKSPACE_HIGH] = (uint32_t)(workspace >> 32),
        [LAUNCH_WORKSPACE_LOW] = (uint32_t)workspace,
        [LAUNCH_DYNAMIC_SHARED] = request->dynamic_shared_bytes,
        [LAUNCH_TOTAL_SHARED] = request->dynamic_shared_bytes + launch->info.facts->shared_bytes,
        [LAUNCH_GRID_ID] = work_current(launch->sim->work)};
    for (unsigned i = 0; i < LAUNCH_REGISTERS; i++)
        register_fill(launch->bank + i * REGISTER_BYTES, false, values[i]);
    if (launch->end == LAUNCH_COMPLETED)
        fill_arguments(launch->sim->program, launch->bank, request);
}

static void fill_thread_banks(Runner *runner, Dim3 block) {
    if (memcmp(&runner->thread_banks_shape, &block, sizeof block) == 0)
        return;
    runner->thread_banks_shape = block;
    for (uint32_t thread = 0; thread < round_up(dim3_volume(block), WARP_SIZE); thread++) {
        const Dim3 place = dim3_position(block, thread);
        const uint32_t warp = thread / WARP_SIZE, lane = thread % WARP_SIZE;
        const LaneMask own = lane_bit(lane), below = own - 1;
        const uint32_t values[THREAD_REGISTERS] = {
            place.x, place.y, place.z, warp, lane, own, below, below | own, ~(below | own), ~below};
        for (unsigned i = 0; i < THREAD_REGISTERS; i++)
            runner->thread_banks[warp][i][lane] = values[i];
    }
}

Launch *launch_begin(Simulator *sim, const LaunchRequest *request) {
    Function *kernel = request->kernel;
    const KernelFacts *facts = kernel_facts(kernel);
    const uint32_t threads = (uint32_t)dim3_volume(request->block);
    const uint64_t shared_bytes = (uint64_t)facts->shared_bytes + request->dynamic_shared_bytes;
    Launch *launch = memory_zeroed(1, sizeof *launch);
    *launch = (Launch){.sim = sim,
                       .info = {request, facts, module_ptx(kernel->module),
                                round_up(threads, WARP_SIZE) / WARP_SIZE, kernel->is_users},
                       .bank = alloc_sparse(kernel->launch_bank_bytes),
                       .has_checks = sim->settings.checks,
                       .has_fast_paths = !sim->settings.general_paths_only,
                       .splits_active_mask = sim->settings.split_active_mask,
                       .counts_work = sim->settings.count_work,
                       .announces_instructions = sim->events->instruction.count > 0,
                       .slot_count =
                           DEVICE_MULTIPROCESSORS *
                           device_blocks_per_multiprocessor(sim->device, threads, shared_bytes)};
    if (dim3_volume(request->grid) > UINT32_MAX)
        program_refuse(sim->program, work_get(sim->work, work_current(sim->work))->site,
                       "a grid of more than %u blocks", UINT32_MAX);
    if (facts->parameter_count) /* refuses arguments that do not fit */
        argument_offset(sim->program, kernel->ptx, facts->parameter_count - 1);
    if (sim->program->unsupported)
        launch->end = LAUNCH_UNSUPPORTED;
    fill_thread_banks(sim->runner, request->block);
    fill_launch_bank(launch);
    sim->launch = &launch->info;
    announce_launch_begin(sim->events, &launch->info);
    /* The host may have chosen another rounding direction, or to flush subnormal numbers. */
    fegetenv(&launch->host_environment);
    fesetenv(FE_DFL_ENV);
    return launch;
}

LaunchResult launch_end(Launch *launch) {
    const LaunchResult result = {launch->end, launch->instructions};
    scheduler_clear(launch);
    fesetenv(&launch->host_environment);
    announce_launch_end(launch->sim->events, &launch->info);
    launch->sim->launch = NULL;
    free_sparse(launch->bank, launch->info.request->kernel->launch_bank_bytes);
    map_release(&launch->watch.loop_gaps);
    free(launch);
    return result;
}

bool launch_report_progress(Launch *launch, uint64_t blocks_done) {
    bool stops = false;
    announce_progress(launch->sim->events, blocks_done, &stops);
    if (stops && launch->end == LAUNCH_COMPLETED)
        launch->end = LAUNCH_INTERRUPTED;
    return !stops;
}

LaunchResult launch_run(Simulator *sim, const LaunchRequest *request) {
    Launch *launch = launch_begin(sim, request);
    if (!lockstep_run(launch))
        while (launch_step(launch))
            launch_report_progress(launch, launch->blocks_started - launch->resident_count);
    return launch_end(launch);
}
