/** @file block.c
 *  Runs one block. As in a warp, the threads that are furthest behind run first, so that all meet
 *  again where their ways join, and each warp runs the instructions that it would run alone. */
#include <string.h>

#include "sim/exec/memory/local.h"
#include "sim/lockstep/values.h"

enum {
    MOST_WAITING_PATHS = 32,
    MOST_CALL_DEPTH = 32,
    STEPS_BETWEEN_PAUSES = 1 << 15,
    MOST_STEPS = 1 << 24 /* a longer block may never end, and only exec/ can tell */
};

typedef struct {
    const Instr *pc;
    ThreadSet set;
} WaitingPath;

/* The threads of one call that are not running; those that are furthest behind come last. */
typedef struct {
    uint32_t count;
    WaitingPath items[MOST_WAITING_PATHS];
} WaitingPaths;

static void activate(Worker *worker, const ThreadSet *set) {
    if (set_covers(set, &worker->whole.set)) {
        worker->active = &worker->whole;
    } else {
        group_make(&worker->part, &worker->shape, set);
        worker->active = &worker->part;
    }
}

static bool wait_at(WaitingPaths *paths, const Instr *pc, const ThreadSet *set) {
    uint32_t place = paths->count;
    while (place > 0 && paths->items[place - 1].pc < pc)
        place--;
    if (place > 0 && paths->items[place - 1].pc == pc) {
        set_add(&paths->items[place - 1].set, set);
        return true;
    }
    if (paths->count == MOST_WAITING_PATHS)
        return false;
    for (uint32_t i = paths->count++; i > place; i--)
        paths->items[i] = paths->items[i - 1];
    paths->items[place].pc = pc;
    paths->items[place].set = *set;
    return true;
}

static const Instr *resume(Worker *worker, WaitingPaths *paths) {
    const WaitingPath *path = &paths->items[--paths->count];
    activate(worker, &path->set);
    return path->pc;
}

static const Instr *jump(Worker *worker, const Instr *instr) {
    if (worker->steps < worker->next_pause)
        return instr->target;
    worker->next_pause = worker->steps + STEPS_BETWEEN_PAUSES;
    return worker->steps < MOST_STEPS && team_pause(worker) ? instr->target : NULL;
}

static const Instr *branch(Worker *worker, const Instr *instr, WaitingPaths *paths) {
    Register *condition = value_of(worker, instr->sources[0], 0);
    if (!is_defined(worker, condition))
        return NULL;
    if (is_uniform(condition))
        return (condition->affine.base != 0) != (instr->variant != 0) ? jump(worker, instr)
                                                                      : instr + 1;
    with_lanes(worker, condition);
    ThreadSet taken = worker->active->set, rest = taken;
    LaneMask any_taken = 0, any_rest = 0;
    FOR_EACH_LANE (warp, worker->active->warps) {
        const LaneMask is_true = register_true_lanes(lanes_of(condition, warp));
        any_taken |= taken.warps[warp] &= instr->variant ? ~is_true : is_true;
        any_rest |= rest.warps[warp] &= ~taken.warps[warp];
    }
    if (!any_taken || !any_rest)
        return any_taken ? jump(worker, instr) : instr + 1;
    const bool goes_back = instr->target <= instr;
    if (!wait_at(paths, goes_back ? instr + 1 : instr->target, goes_back ? &rest : &taken))
        return NULL;
    activate(worker, goes_back ? &taken : &rest);
    return goes_back ? jump(worker, instr) : instr + 1;
}

static bool give_barrier_result(Worker *worker, const Instr *instr) {
    Register *predicate = value_of(worker, instr->sources[2], 0);
    if (!is_defined(worker, predicate))
        return false;
    with_lanes(worker, predicate);
    ThreadSet votes = worker->whole.set;
    FOR_EACH_LANE (warp, worker->whole.warps)
        votes.warps[warp] &= register_true_lanes(lanes_of(predicate, warp));
    const uint32_t count = set_count(&votes);
    result_assign_affine(worker, instr, 0,
                         (Affine){.base = instr->variant == BARRIER_COUNT ? count
                                          : instr->variant == BARRIER_AND
                                              ? count == worker->shape.threads
                                              : count > 0});
    return true;
}

static bool step_barrier(Worker *worker, const Instr *instr) {
    const Register *thread_count = value_of(worker, instr->sources[1], 0);
    if (!worker->active->is_whole || instr->variant == BARRIER_ARRIVE ||
        instr->sources[1].bank != BANK_CONSTANT || thread_count->affine.base != 0)
        return false;
    worker->tally.counters.barriers++;
    return conflicts_end_interval(worker) &&
           (instr->variant == BARRIER_SYNC || give_barrier_result(worker, instr));
}

static uint64_t frame_address(const Worker *worker, const Instr *instr, uint32_t variable) {
    const uint32_t start = worker->call->local_start;
    return local_pointer(variable, start, start + instr->displacement);
}

/* A call through a pointer of the wrong type is not run here, so the two sides agree. */
static void pass_values(Worker *worker, Call *to, const Operand *targets, unsigned target_count,
                        const Operand *sources, unsigned source_count) {
    for (unsigned i = 0; i < target_count && i < source_count; i++)
        if (targets[i].is_wide == sources[i].is_wide)
            value_assign(worker, &to->registers[targets[i].offset / REGISTER_BYTES],
                         value_of(worker, sources[i], 0), true);
}

static bool enter(Worker *worker, Call *call) {
    const Function *function = call->function;
    const uint32_t count = function->register_bytes / REGISTER_BYTES;
    const uint32_t alignment =
        function->local_alignment > FRAME_ALIGNMENT ? function->local_alignment : FRAME_ALIGNMENT;
    call->local_start = call->caller ? round_up(call->caller->local_end, alignment) : 0;
    if (call->registers - worker->registers + count > MOST_REGISTERS ||
        (uint64_t)call->local_start + function->local_bytes > MOST_LOCAL_BYTES)
        return false;
    call->local_end = round_up(call->local_start + function->local_bytes, 4);
    for (uint32_t i = 0; i < count; i++)
        call->registers[i].defined = DEFINED_NOWHERE;
    if (function->local_bytes)
        memset(&worker->local_sizes[call->local_start], 0, function->local_bytes);
    return true;
}

static bool run_function(Worker *worker, Call *call);

static bool step_call(Worker *worker, const Instr *instr) {
    const Function *callee = instr->callee;
    Call *caller = worker->call;
    unsigned depth = 0;
    for (const Call *outer = caller; outer; outer = outer->caller)
        if (outer->function == callee || ++depth > MOST_CALL_DEPTH)
            return false;
    if (!callee || !callee->code || callee->ptx->is_kernel)
        return false;
    Call call = {callee, caller, instr, hash_bytes(caller->context, &instr, sizeof(uintptr_t)),
                 .registers =
                     caller->registers + caller->function->register_bytes / REGISTER_BYTES};
    if (!enter(worker, &call))
        return false;
    pass_values(worker, &call, callee->parameters, callee->parameter_count, instr->call_operands,
                instr->source_count);
    const ThreadSet callers = worker->active->set;
    if (!run_function(worker, &call))
        return false;
    worker->call = caller;
    activate(worker, &callers);
    return true;
}

static bool step(Worker *worker, const Instr *instr) {
    switch ((Opcode)instr->opcode) {
    case OP_COMPUTE:
        return step_compute(worker, instr);
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMIC:
        return step_access(worker, instr);
    case OP_LOAD_FRAME:
    case OP_STORE_FRAME:
        return locals_access(worker, instr, instr->sources, frame_address(worker, instr, 0));
    case OP_LOCAL_ADDRESS:
        result_assign_affine(
            worker, instr, 0,
            (Affine){.base = (int64_t)frame_address(worker, instr, instr->variant)});
        return true;
    case OP_UNDEFINED:
        worker->result.defined = DEFINED_NOWHERE;
        result_assign(worker, instr, 0, &worker->result);
        return true;
    case OP_CALL:
        return step_call(worker, instr);
    case OP_BARRIER:
        return step_barrier(worker, instr);
    case OP_WARP_SYNC:
        return step_warp_sync(worker, instr);
    case OP_PROBE: /* the debugger can stop only where exec/ runs */
        return !instr->probe->is_watched;
    default:
        return false;
    }
}

static bool run_function(Worker *worker, Call *call) {
    WaitingPaths paths;
    paths.count = 0;
    worker->call = call;
    for (const Instr *instr = call->function->code; instr;) {
        if (paths.count && instr >= paths.items[paths.count - 1].pc) {
            if (!wait_at(&paths, instr, &worker->active->set))
                return false;
            instr = resume(worker, &paths);
        }
        worker->steps++;
        worker->tally.instructions += worker->active->warp_count;
        if (instr->opcode == OP_BRANCH) {
            instr = branch(worker, instr, &paths);
        } else if (instr->opcode == OP_JUMP) {
            instr = jump(worker, instr);
        } else if (instr->opcode == OP_RETURN || (instr->opcode == OP_EXIT && !call->caller)) {
            if (call->caller)
                pass_values(worker, call->caller,
                            call->instr->call_operands + call->instr->source_count,
                            call->instr->result_count, instr->call_operands, instr->source_count);
            if (!paths.count)
                return true;
            instr = resume(worker, &paths);
        } else {
            instr = step(worker, instr) ? instr + 1 : NULL;
        }
    }
    return false;
}

static void begin_block(Worker *worker, uint64_t index) {
    const Dim3 place = dim3_position(worker->team->launch->info.request->grid, index);
    const uint32_t values[] = {place.x, place.y, place.z};
    for (unsigned axis = 0; axis < 3; axis++)
        register_fill(worker->block_bank[BLOCK_CTAID + axis], false, values[axis]);
    worker->block = (uint32_t)index;
    worker->active = &worker->whole;
    worker->steps = 0;
    worker->next_pause = STEPS_BETWEEN_PAUSES;
    memset(worker->touched, 0, sizeof worker->touched);
    for (size_t i = 0; i < worker->shared_count; i++) {
        View *view = worker->views.items[i];
        const Object *object = view->target->object;
        view->is_all_defined = false;
        memset(&worker->shared_defined[object->packed_offset / 64], 0,
               bitmap_bytes(object->packed_offset % 64 + object->size));
    }
}

static void count_threads(Worker *worker) {
    Counters *counters = &worker->tally.counters;
    ThreadSet *touched = worker->touched;
    counters->threads_reading += set_count(&touched[0]);
    counters->threads_writing += set_count(&touched[1]);
    set_add(&touched[2], &touched[0]);
    set_add(&touched[2], &touched[1]);
    counters->threads_idle += worker->shape.threads - set_count(&touched[2]);
}

bool block_run(Worker *worker, uint64_t index) {
    Call kernel = {worker->team->launch->info.request->kernel, .registers = worker->registers};
    begin_block(worker, index);
    if (!enter(worker, &kernel) || !run_function(worker, &kernel) ||
        !conflicts_end_interval(worker))
        return false;
    count_threads(worker);
    worker->blocks_run++;
    return true;
}
