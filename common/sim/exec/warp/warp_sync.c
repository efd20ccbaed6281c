/** @file warp_sync.c
 *  __syncwarp, and what a warp computes together. Lanes meet by their mask, not by their place in
 * the code: they wait until every live lane that the mask names has come with the same one. */
#include "sim/exec/warp/warp.h"

#include "sim/exec/matrix/matrix.h"
#include "sim/exec/values/taint.h"

typedef struct {
    LaneMask lanes;
    uint32_t masks[WARP_SIZE];
    uint32_t kinds[WARP_SIZE];
} Waiting;

static const uint32_t *source_of(const Warp *warp, const Path *path, unsigned index) {
    return frame_register(warp, path->frame, path->pc->sources[index]);
}

static LaneMask waiting_in(const Path *path, LaneMask lanes) {
    return path->state == PATH_AT_WARP_SYNC ? path->lanes & lanes : 0;
}

static void find_waiting(const Warp *warp, Waiting *waiting) {
    waiting->lanes = 0;
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        FOR_EACH_LANE (lane, waiting_in(path, ALL_LANES)) {
            /* One that leaves itself out has been reported, and is let in. */
            waiting->masks[lane] = (source_of(warp, path, 0)[lane] & warp->live) | lane_bit(lane);
            waiting->kinds[lane] = path->pc->variant;
        }
        waiting->lanes |= waiting_in(path, ALL_LANES);
    }
}

static LaneMask lanes_agreeing_with(const Waiting *waiting, unsigned leader) {
    LaneMask agreeing = 0;
    FOR_EACH_LANE (lane, waiting->lanes & waiting->masks[leader])
        if (waiting->masks[lane] == waiting->masks[leader] &&
            waiting->kinds[lane] == waiting->kinds[leader])
            agreeing |= lane_bit(lane);
    return agreeing;
}

static const Path *path_of(const Warp *warp, unsigned lane) {
    const Path *path = warp->paths;
    while (!has_lane(path->lanes, lane))
        path++;
    return path;
}

static Taint gather_operands(const Warp *warp, Exchange *exchange) {
    Taint taint = {0};
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        const LaneMask lanes = waiting_in(path, exchange->members);
        if (!lanes)
            continue;
        const Operand value = path->pc->sources[1];
        if (value.is_wide) {
            FOR_EACH_LANE (lane, lanes) {
                const uint64_t whole = register_get(source_of(warp, path, 1), true, lane);
                exchange->values[lane] = (uint32_t)whole;
                exchange->high_values[lane] = (uint32_t)(whole >> 32);
            }
        } else {
            register_blend(exchange->values, source_of(warp, path, 1), false, lanes);
        }
        register_blend(exchange->selectors, source_of(warp, path, 2), false, lanes);
        register_blend(exchange->clamps, source_of(warp, path, 3), false, lanes);
        Taint own = taint_of(path->frame, value, lanes);
        if (own.lanes)
            taint = (Taint){taint.lanes | own.lanes, own.origin};
    }
    return taint;
}

/* A vote mixes the lanes, so what one of them has computed from garbage can be followed no more. */
static Taint voted_taint(Simulator *sim, LaneGroup group, Taint taint) {
    group.lanes = taint.lanes;
    if (taint.lanes && origin_get(sim->memory, taint.origin)->computed_at)
        announce_undefined_use(sim->events, &group, USE_BRANCH,
                               origin_get(sim->memory, taint.origin));
    return (Taint){0};
}

static Taint shuffled_taint(const Warp *warp, const Exchange *exchange, const LaneGroup *group,
                            Taint before) {
    Taint after = {0, before.origin};
    LaneMask from_absent = 0;
    if (!before.lanes && exchange->members == ALL_LANES)
        return after;
    FOR_EACH_LANE (lane, exchange->members) {
        after.lanes |= has_lane(before.lanes, exchange->from[lane]) ? lane_bit(lane) : 0;
        from_absent |= has_lane(exchange->members, exchange->from[lane]) ? 0 : lane_bit(lane);
    }
    if (!from_absent || !warp->launch->has_checks)
        return after;
    Origin origin = origin_at(warp, group, ORIGIN_ABSENT_LANE, first_lane(from_absent));
    origin.offset = exchange->from[first_lane(from_absent)];
    origin.members = exchange->members;
    return (Taint){after.lanes | from_absent,
                   after.lanes ? after.origin : origin_record(warp->sim->memory, &origin)};
}

/* CUDA's headers put `32 - width` above the lowest byte of a shuffle's last operand. */
static void check_width(const Warp *warp, const Exchange *exchange, const LaneGroup *group) {
    const int32_t width = WARP_SIZE - ((int32_t)exchange->clamps[first_lane(group->lanes)] >> 8);
    if (width < 1 || width > WARP_SIZE || (width & (width - 1)) != 0)
        announce_bad_mask(warp->sim->events,
                          &(MaskEvent){.problem = MASK_BAD_WIDTH, .group = *group, .width = width});
}

static void release_waiting(Warp *warp, LaneMask members) {
    const Path *first = path_of(warp, first_lane(members));
    if (first->pc->opcode == OP_MATRIX) {
        matrix_release(warp, members);
        return;
    }
    const LaneGroup group = group_at(warp, first->frame, first->pc, members);
    Exchange exchange = {.kind = (WarpSyncKind)first->pc->variant, .members = members};
    Taint taint = {0};
    if (exchange.kind != SYNC_ONLY) {
        taint = gather_operands(warp, &exchange);
        if (exchange.kind <= SHUFFLE_INDEX)
            check_width(warp, &exchange, &group);
        exchange_run(&exchange);
        if (exchange.kind >= REDUCE_ADD)
            taint.lanes = taint.lanes ? members : 0;
        else
            taint = exchange.kind <= SHUFFLE_INDEX ? shuffled_taint(warp, &exchange, &group, taint)
                                                   : voted_taint(warp->sim, group, taint);
    }
    announce_warp_sync(warp->sim->events, &group, exchange.kind == SYNC_ONLY);
    for (uint32_t index = warp->path_count; index-- > 0;) {
        Path *path = &warp->paths[index];
        const LaneMask lanes = waiting_in(path, members);
        for (unsigned i = 0; lanes && i < path->pc->result_count; i++) {
            const Operand result = path->pc->results[i];
            register_blend(frame_register(warp, path->frame, result), exchange.results[i], false,
                           lanes);
            taint_write(path->frame, result, lanes,
                        (Taint){i ? 0 : taint.lanes & lanes, taint.origin});
        }
        if (lanes)
            path_advance(warp, path, lanes, path->pc + 1);
    }
}

void warp_syncs_complete(Warp *warp) {
    Waiting waiting;
    find_waiting(warp, &waiting);
    for (LaneMask rest = waiting.lanes; rest;) {
        const unsigned leader = first_lane(rest);
        const LaneMask agreeing = lanes_agreeing_with(&waiting, leader);
        if (agreeing == waiting.masks[leader])
            release_waiting(warp, agreeing);
        rest &= ~agreeing;
    }
}

/* Lanes that run one instruction together can be seen to disagree without waiting. */
static void check_masks(const Warp *warp, const Path *path) {
    const uint32_t *masks = source_of(warp, path, 0);
    MaskEvent event = {.group = path_group(warp, path)};
    for (LaneMask rest = path->lanes, same; rest; rest &= ~same) {
        event.mask = masks[first_lane(rest)];
        same = 0;
        FOR_EACH_LANE (lane, rest)
            same |= ((masks[lane] ^ event.mask) & warp->live) == 0 ? lane_bit(lane) : 0;
        event.other = event.group;
        event.other.lanes = event.mask & path->lanes & ~same;
        event.problem = same & ~event.mask ? MASK_OMITS_CALLER : MASK_DISAGREES;
        event.group.lanes = same & ~event.mask ? same & ~event.mask : same;
        if (event.other.lanes)
            event.other_mask = masks[first_lane(event.other.lanes)];
        if (event.problem == MASK_OMITS_CALLER || event.other.lanes)
            announce_bad_mask(warp->sim->events, &event);
    }
}

const Instr *run_warp_sync(Warp *warp, const Instr *instr) {
    warp->running->pc = instr;
    warp->running->state = PATH_AT_WARP_SYNC;
    /* Nearly always the lanes that run together are just those that their one mask names. */
    const uint32_t *masks = source_of(warp, warp->running, 0),
                   mask = masks[first_lane(warp->active)];
    if (warp->launch->has_fast_paths && (mask & warp->live) == warp->active &&
        (warp->active & ~register_lanes_equal(masks, mask)) == 0) {
        release_waiting(warp, warp->active);
        return NULL;
    }
    check_masks(warp, warp->running);
    warp_syncs_complete(warp);
    return NULL;
}

bool warp_syncs_force(Warp *warp) {
    Waiting waiting;
    find_waiting(warp, &waiting);
    if (!waiting.lanes)
        return false;
    const unsigned leader = first_lane(waiting.lanes);
    const LaneMask agreeing = lanes_agreeing_with(&waiting, leader);
    const LaneMask missing = waiting.masks[leader] & ~agreeing;
    if (missing && waiting.kinds[leader] != SYNC_MATRIX) {
        const Path *own = path_of(warp, leader), *other = path_of(warp, first_lane(missing));
        const bool disagrees = other->state == PATH_AT_WARP_SYNC &&
                               waiting.masks[first_lane(missing)] != waiting.masks[leader];
        announce_bad_mask(
            warp->sim->events,
            &(MaskEvent){.problem = disagrees ? MASK_DISAGREES : MASK_NEVER_MET,
                         .group = group_at(warp, own->frame, own->pc, agreeing),
                         .mask = source_of(warp, own, 0)[leader],
                         .other = group_at(warp, other->frame, other->pc, other->lanes & missing),
                         .other_mask =
                             disagrees ? source_of(warp, other, 0)[first_lane(missing)] : 0});
    }
    release_waiting(warp, agreeing);
    return true;
}
