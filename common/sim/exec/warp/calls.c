/** @file calls.c
 *  Makes and ends frames, and passes values between them. */
#include "sim/exec/warp/warp.h"

#include <string.h>

#include "sim/exec/access/access.h"
#include "sim/exec/memory/local.h"
#include "sim/exec/program.h"
#include "sim/exec/values/provenance.h"
#include "sim/exec/values/taint.h"

enum { MAX_CALL_DEPTH = 2048 };

static size_t taint_bytes(const Function *function) {
    return function->register_bytes / REGISTER_BYTES * sizeof(Taint);
}

static Frame *take_frame(Simulator *sim, Function *function) {
    Frame **spare = LIST_AT(sim->runner->spare_frames, function->number), *frame = *spare;
    if (frame) {
        *spare = frame->caller;
        if (frame->tainted_count)
            memset(frame->taints, 0, taint_bytes(function));
    } else {
        frame = arena_alloc(&sim->arena, sizeof *frame);
        frame->registers = alloc_sparse(function->register_bytes);
        frame->taints = arena_alloc(&sim->arena, taint_bytes(function));
        frame->provenance = arena_alloc(&sim->arena, function->register_bytes / REGISTER_BYTES *
                                                         sizeof(Provenance));
    }
    *frame = (Frame){.function = function,
                     .registers = frame->registers,
                     .kept = frame->kept,
                     .taints = frame->taints,
                     .provenance = frame->provenance};
    return frame;
}

static void leave_frame(const Warp *warp, Frame *frame, LaneMask lanes) {
    frame->lanes &= ~lanes;
    if (frame->lanes)
        return;
    Frame **spare = &warp->sim->runner->spare_frames.items[frame->function->number];
    frame->caller = *spare;
    *spare = frame;
}

static void leave_all_frames(const Warp *warp, const Path *path) {
    for (Frame *frame = path->frame, *caller; frame; frame = caller) {
        caller = frame->caller;
        leave_frame(warp, frame, path->lanes);
    }
}

static void fail_call(Warp *warp, const Instr *instr, FaultKind kind, uint64_t address) {
    fault_stop(warp, &(Fault){.kind = kind,
                              .group = group_at(warp, warp->frame, instr, warp->active),
                              .address = address});
}

void warp_start(Warp *warp, LaneMask lanes) {
    Function *kernel = warp->launch->info.request->kernel;
    Frame *frame = take_frame(warp->sim, kernel);
    frame->lanes = warp->live = warp->active = lanes;
    frame->gpu_stack_bytes = kernel->gpu_stack_bytes;
    warp->frame = frame;
    warp->paths[0] = (Path){frame, kernel->code, lanes, PATH_READY};
    warp->path_count = 1;
    warp->copies.count = 0;
    warp->iterations_left = ITERATIONS_PER_TURN;
    warp->idle_iterations = warp->stack.used = 0;
    warp->has_polled = warp->is_interrupted = false;
    if (!local_enter(warp, frame))
        fail_call(warp, kernel->code, FAULT_STACK_OVERFLOW, 0);
}

void warp_abandon(Warp *warp) {
    while (warp->path_count)
        leave_all_frames(warp, &warp->paths[--warp->path_count]);
}

static void pass_values(Warp *warp, Frame *to, const Operand *targets, const Operand *sources,
                        unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        if (targets[i].is_wide != sources[i].is_wide)
            continue; /* a call through a pointer of the wrong type */
        register_blend(frame_register(warp, to, targets[i]), warp_register(warp, sources[i]),
                       targets[i].is_wide, warp->active);
        taint_write(to, targets[i], warp->active, taint_of(warp->frame, sources[i], warp->active));
        provenance_write(to, targets[i], provenance_of(warp->frame, sources[i]), warp->active);
    }
}

static unsigned smaller(unsigned one, unsigned other) {
    return one < other ? one : other;
}

/* Lanes that point at other functions stay behind, and make their own call next. */
static Function *choose_callee(Warp *warp, const Instr *instr, uint64_t *address) {
    const uint64_t *addresses = warp_register(warp, instr->call_operands[instr->source_count - 1]);
    *address = addresses[first_lane(warp->active)];
    LaneMask others = 0;
    FOR_EACH_LANE (lane, warp->active)
        others |= addresses[lane] != *address ? lane_bit(lane) : 0;
    if (others)
        path_advance(warp, warp->running, others, instr);
    warp->active &= ~others;
    return program_function_at(warp->sim->program, *address);
}

/* CUDA makes the stack large enough for any call but a recursive one. Frame sizes differ between
 * GPUs, so a thread must be well over the limit. */
static bool outgrows_gpu_stack(const Program *program, const Frame *frame) {
    if (!frame->function->gpu_stack_bytes ||
        frame->gpu_stack_bytes <= program->stack_limit + program->stack_limit / 4)
        return false;
    const Frame *outer = frame->caller;
    while (outer && outer->function != frame->function)
        outer = outer->caller;
    return outer != NULL;
}

const Instr *run_call(Warp *warp, const Instr *instr) {
    uint64_t address = 0;
    Function *callee = instr->callee ? instr->callee : choose_callee(warp, instr, &address);
    if (!callee || (callee->ptx && callee->ptx->is_kernel)) {
        fail_call(warp, instr, FAULT_BAD_CALL, address);
        return NULL;
    }
    if (!callee->module) {
        built_in_call(warp, instr, callee);
        warp->running->pc = instr + 1;
        return NULL;
    }
    decode_function(callee);
    if (warp->sim->program->unsupported) {
        warp->launch->end = LAUNCH_UNSUPPORTED;
        return NULL;
    }
    Frame *caller = warp->frame, *frame = take_frame(warp->sim, callee);
    frame->caller = caller;
    frame->call = instr;
    frame->context = group_at(warp, caller, instr, 0).site;
    frame->depth = caller->depth + 1;
    frame->gpu_stack_bytes = caller->gpu_stack_bytes + callee->gpu_stack_bytes;
    frame->lanes = warp->active;
    pass_values(warp, frame, callee->parameters, instr->call_operands,
                smaller(callee->parameter_count, instr->source_count));
    *warp->running = (Path){frame, callee->code, warp->active, PATH_READY};
    const bool outgrows = outgrows_gpu_stack(warp->sim->program, frame);
    if (frame->depth > MAX_CALL_DEPTH && callee->gpu_stack_bytes && !outgrows) {
        program_refuse(warp->sim->program, frame->context, "more than %d nested calls",
                       MAX_CALL_DEPTH);
        warp->launch->end = LAUNCH_UNSUPPORTED;
        return NULL;
    }
    if (frame->depth > MAX_CALL_DEPTH || outgrows || !local_enter(warp, frame))
        fail_call(warp, instr, FAULT_STACK_OVERFLOW, frame->depth);
    /* Recursion can go on forever without a loop. Other calls must not part lanes that met. */
    else if (frame->depth > 32 || callee == caller->function)
        warp->running->state = path_ends_turn(warp) ? PATH_YIELDED : PATH_READY;
    return NULL;
}

const Instr *run_return(Warp *warp, const Instr *instr) {
    Frame *frame = warp->frame;
    if (!frame->caller)
        return run_exit(warp, instr);
    const Instr *call = frame->call;
    pass_values(warp, frame->caller, call->call_operands + call->source_count, instr->call_operands,
                smaller(call->result_count, instr->source_count));
    *warp->running = (Path){frame->caller, call + 1, warp->active, PATH_READY};
    leave_frame(warp, frame, warp->active);
    return NULL;
}

const Instr *run_exit(Warp *warp, const Instr *instr) {
    Block *block = warp->block;
    if (!block->first_exit.lanes)
        block->first_exit = group_at(warp, warp->frame, instr, warp->active);
    leave_all_frames(warp, warp->running);
    *warp->running = warp->paths[--warp->path_count];
    warp->live &= ~warp->active;
    block->live_threads -= lane_count(warp->active);
    warp->launch->progress++;
    if (warp->path_count)
        warp_syncs_complete(warp); /* a sync does not wait for threads that have ended */
    return NULL;
}
