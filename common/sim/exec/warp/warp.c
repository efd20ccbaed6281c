/** @file warp.c
 *  The interpreter's loop. One call serves all 32 lanes of an instruction. */
#include "sim/exec/warp/warp.h"

#include "sim/exec/access/access.h"
#include "sim/exec/access/async.h"
#include "sim/exec/memory/local.h"
#include "sim/exec/values/nan.h"
#include "sim/exec/values/provenance.h"
#include "sim/exec/values/taint.h"
#include "sim/exec/warp/probe.h"

enum { CYCLES_PER_CLOCK_READ = 256 };

static const Instr *give(Warp *warp, const Instr *instr, uint64_t value) {
    const Operand result = instr->results[0];
    Lanes lanes;
    register_fill(&lanes, result.is_wide, value);
    register_blend(warp_register(warp, result), &lanes, result.is_wide, warp->active);
    return instr + 1;
}

/* Time passes only when it is read, so that it repeats and a delay loop is soon over. */
static const Instr *run_clock(Warp *warp, const Instr *instr) {
    return give(warp, instr, warp->sim->runner->clock += CYCLES_PER_CLOCK_READ);
}

/* CUDA does not promise that the lanes arrive together, so a split into two groups is legal. */
static const Instr *run_active_mask(Warp *warp, const Instr *instr) {
    LaneMask upper = warp->active, lower = 0;
    while (warp->launch->splits_active_mask && lane_count(lower) + 1 < lane_count(upper)) {
        lower |= lane_bit(first_lane(upper));
        upper &= ~lower;
    }
    uint32_t *masks = warp_register(warp, instr->results[0]);
    FOR_EACH_LANE (lane, warp->active)
        masks[lane] = has_lane(lower, lane) ? lower : upper;
    return instr + 1;
}

static const Instr *run_local_address(Warp *warp, const Instr *instr) {
    const uint32_t start = warp->frame->local_start;
    return give(warp, instr, local_pointer(instr->variant, start, start + instr->displacement));
}

static const Instr *run_fence(Warp *warp, const Instr *instr) {
    LaneGroup group = group_at(warp, warp->frame, instr, warp->active);
    announce_fence(warp->sim->events, &group, instr->mode);
    return instr + 1;
}

static const Instr *run_trap(Warp *warp, const Instr *instr) {
    (void)instr;
    warp->launch->end = LAUNCH_TRAPPED;
    return NULL;
}

static const Instr *run_unsupported(Warp *warp, const Instr *instr) {
    program_refuse(warp->sim->program, group_at(warp, warp->frame, instr, warp->active).site, "%s",
                   instr->text);
    warp->launch->end = LAUNCH_UNSUPPORTED;
    return NULL;
}

static inline const Instr *run_compute(Warp *warp, const Instr *instr) {
    void *result = warp_register(warp, instr->results[0]);
    const bool is_in_place = writes_in_place(warp, instr);
    Lanes copy;
    instr->compute(is_in_place ? result : &copy, warp_register(warp, instr->sources[0]),
                   warp_register(warp, instr->sources[1]), warp_register(warp, instr->sources[2]),
                   warp_register(warp, instr->sources[3]), instr->variant);
    if (instr->can_produce_nan)
        nan_check_result(warp, instr, is_in_place ? result : &copy);
    if (!is_in_place)
        register_blend(result, &copy, instr->results[0].is_wide, warp->active);
    return instr + 1;
}

static Handler *const handlers[] = {[OP_COMPUTE] = run_compute,
                                    [OP_LOAD] = run_load,
                                    [OP_STORE] = run_store,
                                    [OP_ATOMIC] = run_atomic,
                                    [OP_LOAD_FRAME] = run_load_frame,
                                    [OP_STORE_FRAME] = run_store_frame,
                                    [OP_LOCAL_ADDRESS] = run_local_address,
                                    [OP_ALLOCA] = run_alloca,
                                    [OP_UNDEFINED] = run_undefined,
                                    [OP_CLOCK] = run_clock,
                                    [OP_ACTIVE_MASK] = run_active_mask,
                                    [OP_FENCE] = run_fence,
                                    [OP_COPY_GROUP] = run_copy_group,
                                    [OP_MBARRIER] = run_mbarrier,
                                    [OP_PROBE] = run_probe,
                                    [OP_JUMP] = run_jump,
                                    [OP_BRANCH] = run_branch,
                                    [OP_CALL] = run_call,
                                    [OP_RETURN] = run_return,
                                    [OP_EXIT] = run_exit,
                                    [OP_BARRIER] = run_barrier,
                                    [OP_WARP_SYNC] = run_warp_sync,
                                    [OP_MATRIX] = run_warp_sync,
                                    [OP_TRAP] = run_trap,
                                    [OP_UNSUPPORTED] = run_unsupported};

/* The fast loop, for as long as nothing is undefined and nobody watches single instructions. */
static const Instr *run_quickly(Warp *warp, const Instr *instr) {
    const Instr *const meets_at = warp->meets_at;
    const bool counts_work = warp->launch->counts_work;
    uint64_t count = 0;
    while (instr < meets_at) {
        count++;
        if (counts_work)
            provenance_step(warp, instr);
        if (instr->opcode == OP_COMPUTE) {
            instr = run_compute(warp, instr);
            continue;
        }
        if (instr->opcode == OP_PROBE) {
            instr = run_probe(warp, instr);
            continue;
        }
        instr = handlers[instr->opcode](warp, instr);
        if (!instr || warp->frame->tainted_count)
            break;
    }
    warp->launch->instructions += count;
    return instr;
}

static const Instr *run_one_carefully(Warp *warp, const Instr *instr) {
    warp->launch->instructions++;
    if (warp->launch->announces_instructions) {
        LaneGroup group = group_at(warp, warp->frame, instr, warp->active);
        warp->running->pc = instr;
        announce_instruction(warp->sim->events, &group);
    }
    if (warp->frame->tainted_count)
        taint_step(warp, instr);
    if (warp->launch->counts_work)
        provenance_step(warp, instr);
    return handlers[instr->opcode](warp, instr);
}

static bool slice_is_over(Launch *launch) {
    if (launch->slice > 1)
        launch->slice--;
    return launch->slice == 1;
}

static void run_path(Warp *warp) {
    Launch *launch = warp->launch;
    const bool is_watched = launch->announces_instructions || launch->slice;
    for (const Instr *instr = warp->running->pc; instr;) {
        warp->is_interrupted = instr < warp->meets_at && slice_is_over(launch);
        if (instr >= warp->meets_at || warp->is_interrupted) {
            warp->running->pc = instr;
            return;
        }
        instr = is_watched || warp->frame->tainted_count ? run_one_carefully(warp, instr)
                                                         : run_quickly(warp, instr);
    }
}

/* A path that was interrupted goes on first, as no other may touch its short-lived registers. */
void warp_run(Warp *warp) {
    while (warp->launch->end == LAUNCH_COMPLETED && (warp->is_interrupted || paths_choose(warp))) {
        run_path(warp);
        if (warp->is_interrupted)
            return;
    }
}
