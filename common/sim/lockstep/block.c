/** @file block.c
 *  Runs one block. As in a warp, the threads that are furthest behind run first, so that all meet
 *  again where their ways join, and each warp runs the instructions that it would run alone. */
#include <string.h>

#include "sim/exec/memory/local.h"
#include "sim/exec/warp/warp.h"
#include "sim/lockstep/values.h"

enum { MOST_CALL_DEPTH = 32, STEPS_BETWEEN_PAUSES = 1 << 15 };

/* A longer block may never end, and only exec/ can tell. It calls no shorter one a runaway. */
enum { MOST_BLOCK_INSTRUCTIONS = 1 << 25 };

static void count_instructions(Worker *worker) {
    worker->tally.instructions +=
        (worker->steps - worker->steps_counted) * worker->active->warp_count;
    worker->steps_counted = worker->steps;
}

static void activate(Worker *worker, const ThreadSet *set) {
    count_instructions(worker);
    if (set_covers(set, &worker->whole.set)) {
        worker->active = &worker->whole;
    } else {
        group_make(&worker->part, &worker->shape, set);
        worker->active = &worker->part;
    }
}

static bool wait_at(Call *call, Op *op, const ThreadSet *set) {
    uint32_t place = call->waiting_count;
    while (place > 0 && call->waiting[place - 1].op < op)
        place--;
    if (place > 0 && call->waiting[place - 1].op == op) {
        set_add(&call->waiting[place - 1].set, set);
        return true;
    }
    if (call->waiting_count == COUNT_OF(call->waiting))
        return false;
    for (uint32_t i = call->waiting_count++; i > place; i--)
        call->waiting[i] = call->waiting[i - 1];
    call->waiting[place].op = op;
    call->waiting[place].set = *set;
    call->meets_at = call->waiting[call->waiting_count - 1].op;
    return true;
}

static Op *end_of(const Routine *routine) {
    return routine->ops + routine->function->code_length;
}

static Op *resume(Worker *worker) {
    Call *call = worker->call;
    const uint32_t last = --call->waiting_count;
    call->meets_at = last ? call->waiting[last - 1].op : end_of(call->routine);
    activate(worker, &call->waiting[last].set);
    return call->waiting[last].op;
}

/* A warp that has looped for a whole turn lets the next one run, which orders their atomics. */
static void count_iteration(Worker *worker) {
    worker->loops_unevenly |= !worker->active->is_whole;
    if (++worker->iterations % ITERATIONS_PER_TURN != 0)
        return;
    worker->has_lost_order = worker->loops_unevenly;
    updates_pass_on(worker);
}

static Op *run_jump_op(Worker *worker, Op *op) {
    if (op->target <= op)
        count_iteration(worker);
    if (worker->steps < worker->next_pause)
        return op->target;
    worker->next_pause = worker->steps + STEPS_BETWEEN_PAUSES;
    count_instructions(worker);
    const uint64_t in_block = worker->tally.instructions - worker->instructions_before_block;
    return in_block < MOST_BLOCK_INSTRUCTIONS && team_pause(worker) ? op->target : NULL;
}

Op *branch_by_set(Worker *worker, Op *op, const ThreadSet *is_true) {
    const Bits flip = op->instr->variant ? UINT64_MAX : 0;
    ThreadSet taken, rest;
    Bits any_taken = 0, any_rest = 0;
    for (size_t i = 0; i < COUNT_OF(taken.bits); i++) {
        any_taken |= taken.bits[i] = worker->active->set.bits[i] & (is_true->bits[i] ^ flip);
        any_rest |= rest.bits[i] = worker->active->set.bits[i] & ~taken.bits[i];
    }
    if (!any_taken || !any_rest)
        return any_taken ? run_jump_op(worker, op) : op + 1;
    const bool goes_back = op->target <= op;
    if (!wait_at(worker->call, goes_back ? op + 1 : op->target, goes_back ? &rest : &taken))
        return NULL;
    activate(worker, goes_back ? &taken : &rest);
    return goes_back ? run_jump_op(worker, op) : op + 1;
}

static ThreadSet threads_where(Worker *worker, Register *condition) {
    ThreadSet is_true = {0};
    with_lanes(worker, condition);
    FOR_EACH_LANE (warp, worker->active->warps)
        is_true.warps[warp] =
            worker->active->set.warps[warp] & register_true_lanes(lanes_of(condition, warp));
    return is_true;
}

static Op *run_branch_op(Worker *worker, Op *op) {
    const Register *condition = op->sources[0];
    if (!is_defined(worker, condition))
        return NULL;
    if (!is_uniform(condition)) {
        const ThreadSet is_true = threads_where(worker, op->sources[0]);
        return branch_by_set(worker, op, &is_true);
    }
    return (condition->affine.base != 0) != (op->instr->variant != 0) ? run_jump_op(worker, op)
                                                                      : op + 1;
}

static Op *give_barrier_result(Worker *worker, Op *op) {
    if (!is_defined(worker, op->sources[2]))
        return NULL;
    const ThreadSet votes = threads_where(worker, op->sources[2]);
    uint32_t value = set_count(&votes);
    if (op->instr->variant != BARRIER_COUNT)
        value = op->instr->variant == BARRIER_AND ? value == worker->shape.threads : value > 0;
    result_assign_affine(worker, op, 0, (Affine){.base = value});
    return op + 1;
}

static Op *run_barrier_op(Worker *worker, Op *op) {
    const Register *thread_count = op->sources[1];
    if (!worker->active->is_whole || op->instr->variant == BARRIER_ARRIVE ||
        !is_uniform(thread_count) || thread_count->affine.base != 0 ||
        !conflicts_end_interval(worker))
        return NULL;
    worker->tally.counters.barriers++;
    return op->instr->variant == BARRIER_SYNC ? op + 1 : give_barrier_result(worker, op);
}

static uint64_t frame_address(const Worker *worker, const Op *op, uint32_t variable) {
    const uint32_t start = worker->call->local_start;
    return local_pointer(variable, start, start + op->instr->displacement);
}

static Op *run_frame_access(Worker *worker, Op *op) {
    return locals_access(worker, op, op->sources, frame_address(worker, op, 0));
}

static Op *run_local_address(Worker *worker, Op *op) {
    const uint64_t address = frame_address(worker, op, op->instr->variant);
    result_assign_affine(worker, op, 0, (Affine){.base = (int64_t)address});
    return op + 1;
}

static Op *run_unassigned(Worker *worker, Op *op) {
    worker->result.defined = DEFINED_NOWHERE;
    result_assign(worker, op, 0, &worker->result);
    return op + 1;
}

/* The debugger can stop only where exec/ runs. */
static Op *run_probe_op(Worker *worker, Op *op) {
    (void)worker;
    return op->instr->probe->is_watched ? NULL : op + 1;
}

static void pass_values(Worker *worker, Register *const *to, unsigned to_count,
                        Register *const *from, unsigned from_count) {
    for (unsigned i = 0; i < to_count && i < from_count; i++)
        if (to[i]->is_wide == from[i]->is_wide)
            value_assign(worker, to[i], from[i], true);
}

/* Makes @p call the running one, with nothing in its registers or its locals. */
static bool enter(Worker *worker, Call *call, const Function *function, Call *caller,
                  const Op *op) {
    const uint32_t alignment =
        function->local_alignment > FRAME_ALIGNMENT ? function->local_alignment : FRAME_ALIGNMENT;
    call->local_start = caller ? round_up(caller->local_end, alignment) : 0;
    if ((uint64_t)call->local_start + function->local_bytes > MOST_LOCAL_BYTES)
        return false;
    call->local_end = round_up(call->local_start + function->local_bytes, 4);
    call->routine = routine_of(worker, function);
    call->caller = caller;
    call->op = op;
    call->context = caller ? hash_bytes(caller->context, &op, sizeof(uintptr_t)) : 0;
    call->waiting_count = 0;
    call->meets_at = end_of(call->routine);
    for (uint32_t i = 0; i < function->register_bytes / REGISTER_BYTES; i++)
        call->routine->registers[i].defined = DEFINED_NOWHERE;
    if (function->local_bytes)
        memset(&worker->local_sizes[call->local_start], 0, function->local_bytes);
    worker->call = call;
    return true;
}

/* Runs the running call until all its threads have returned. */
static bool finish(Worker *worker) {
    Call *call = worker->call;
    for (Op *op = call->routine->ops; op;) {
        if (op < call->meets_at) {
            worker->steps++;
            op = op->run ? op->run(worker, op) : NULL;
        } else if (!call->waiting_count) {
            return true;
        } else {
            op = wait_at(call, op, &worker->active->set) ? resume(worker) : NULL;
        }
    }
    return false;
}

static Op *run_call_op(Worker *worker, Op *op) {
    const Function *callee = op->instr->callee;
    Call *caller = worker->call, call;
    unsigned depth = 0;
    for (const Call *outer = caller; outer; outer = outer->caller)
        if (outer->routine->function == callee || ++depth > MOST_CALL_DEPTH)
            return NULL;
    if (!callee || !callee->code || callee->ptx->is_kernel ||
        !enter(worker, &call, callee, caller, op))
        return NULL;
    pass_values(worker, call.routine->parameters, callee->parameter_count, op->passed,
                op->instr->source_count);
    const ThreadSet callers = worker->active->set;
    const bool has_returned = finish(worker);
    worker->call = caller;
    activate(worker, &callers);
    return has_returned ? op + 1 : NULL;
}

static Op *run_return_op(Worker *worker, Op *op) {
    const Call *call = worker->call;
    if (call->caller && op->instr->opcode == OP_EXIT)
        return NULL;
    if (call->caller)
        pass_values(worker, call->op->passed + call->op->instr->source_count,
                    call->op->instr->result_count, op->passed, op->instr->source_count);
    return call->waiting_count ? resume(worker) : end_of(call->routine);
}

OpHandler *op_handler(const Instr *instr) {
    static OpHandler *const handlers[OP_LABEL] = {[OP_LOAD] = run_access_op,
                                                  [OP_STORE] = run_access_op,
                                                  [OP_ATOMIC] = run_access_op,
                                                  [OP_LOAD_FRAME] = run_frame_access,
                                                  [OP_STORE_FRAME] = run_frame_access,
                                                  [OP_LOCAL_ADDRESS] = run_local_address,
                                                  [OP_UNDEFINED] = run_unassigned,
                                                  [OP_PROBE] = run_probe_op,
                                                  [OP_JUMP] = run_jump_op,
                                                  [OP_BRANCH] = run_branch_op,
                                                  [OP_CALL] = run_call_op,
                                                  [OP_RETURN] = run_return_op,
                                                  [OP_EXIT] = run_return_op,
                                                  [OP_BARRIER] = run_barrier_op,
                                                  [OP_MATRIX] = run_matrix_op,
                                                  [OP_WARP_SYNC] = run_warp_sync_op};
    return instr->opcode == OP_COMPUTE ? compute_handler(instr->shortcut.kind)
                                       : handlers[instr->opcode];
}

static void begin_block(Worker *worker, uint64_t index) {
    const Dim3 place = dim3_position(worker->team->launch->info.request->grid, index);
    const uint32_t values[BLOCK_REGISTERS] = {[BLOCK_CTAID] = place.x, place.y, place.z};
    for (unsigned i = 0; i < BLOCK_REGISTERS; i++)
        register_set_affine(&worker->block_registers[i], (Affine){.base = values[i]});
    worker->block = (uint32_t)index;
    worker->active = &worker->whole;
    worker->steps = worker->steps_counted = worker->iterations = 0;
    worker->loops_unevenly = worker->has_lost_order = false;
    worker->instructions_before_block = worker->tally.instructions;
    worker->next_pause = STEPS_BETWEEN_PAUSES;
    for (size_t i = 0; i < worker->shared_count; i++) {
        View *view = worker->views.items[i];
        const Object *object = view->target->object;
        view->is_all_defined = false;
        memset(&worker->shared_defined[object->packed_offset / 64], 0,
               bitmap_bytes(object->packed_offset % 64 + object->size));
    }
}

static uint32_t count_busy(const Worker *worker, unsigned activity) {
    return worker->have_all_touched[activity] ? worker->shape.threads
                                              : set_count(&worker->touched[activity]);
}

static void count_threads(Worker *worker) {
    Counters *counters = &worker->tally.counters;
    counters->threads_reading += count_busy(worker, READ_GLOBAL);
    counters->threads_writing += count_busy(worker, WROTE_GLOBAL);
    for (unsigned activity = READ_GLOBAL; activity <= WROTE_GLOBAL; activity++) {
        set_add(&worker->touched[USED_SHARED], &worker->touched[activity]);
        worker->have_all_touched[USED_SHARED] |= worker->have_all_touched[activity];
    }
    counters->threads_idle += worker->shape.threads - count_busy(worker, USED_SHARED);
    memset(worker->touched, 0, sizeof worker->touched);
    memset(worker->have_all_touched, 0, sizeof worker->have_all_touched);
}

bool block_run(Worker *worker, uint64_t index) {
    Call call;
    begin_block(worker, index);
    const bool has_ended =
        enter(worker, &call, worker->team->launch->info.request->kernel, NULL, NULL) &&
        finish(worker) && conflicts_end_interval(worker);
    worker->call = NULL;
    count_instructions(worker);
    count_threads(worker);
    worker->blocks_run++;
    return has_ended;
}
