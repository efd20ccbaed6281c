/** @file warp_sync.c
 *  Shuffles, votes and __syncwarp, where each mask names just the lanes that are running. */
#include <string.h>

#include "sim/exec/warp/warp.h"
#include "sim/lockstep/values.h"

enum { MASK, VALUE, SELECTOR, CLAMP, OPERAND_COUNT };

static bool has_valid_width(const Exchange *exchange) {
    const int32_t width =
        WARP_SIZE - ((int32_t)exchange->clamps[first_lane(exchange->members)] >> 8);
    return width >= 1 && width <= WARP_SIZE && (width & (width - 1)) == 0;
}

static bool reads_only_members(const Exchange *exchange) {
    FOR_EACH_LANE (lane, exchange->members == ALL_LANES ? 0 : exchange->members)
        if (!has_lane(exchange->members, exchange->from[lane]))
            return false;
    return true;
}

static bool exchange_in_warp(const Register *const *operands, unsigned warp, Exchange *exchange) {
    memcpy(exchange->values, lanes_of(operands[VALUE], warp), REGISTER_BYTES);
    memcpy(exchange->selectors, lanes_of(operands[SELECTOR], warp), REGISTER_BYTES);
    memcpy(exchange->clamps, lanes_of(operands[CLAMP], warp), REGISTER_BYTES);
    exchange_run(exchange);
    return exchange->kind > SHUFFLE_INDEX ||
           (has_valid_width(exchange) && reads_only_members(exchange));
}

static void begin_phase(Worker *worker) {
    worker->phase += worker->phase < UINT16_MAX;
    for (uint32_t warp = 0; warp < worker->shape.warps; warp++)
        if (worker->active->set.warps[warp] != worker->whole.set.warps[warp])
            worker->unsynced_warps |= lane_bit(warp);
}

Op *run_warp_sync_op(Worker *worker, Op *op) {
    const Instr *instr = op->instr;
    const Group *group = worker->active;
    const Register *operands[OPERAND_COUNT];
    for (unsigned i = 0; i < OPERAND_COUNT; i++) {
        if (!is_defined(worker, op->sources[i]))
            return NULL;
        operands[i] = with_lanes(worker, op->sources[i]);
    }
    if (instr->variant > VOTE_BALLOT)
        return NULL;
    uint32_t results[2][MAX_WARPS][WARP_SIZE];
    Exchange exchange = {.kind = (WarpSyncKind)instr->variant};
    FOR_EACH_LANE (warp, group->warps) {
        const uint32_t *masks = lanes_of(operands[MASK], warp);
        exchange.members = group->set.warps[warp];
        const LaneMask mask = masks[first_lane(exchange.members)];
        if ((mask & worker->whole.set.warps[warp]) != exchange.members ||
            exchange.members & ~register_lanes_equal(masks, mask) ||
            (exchange.kind != SYNC_ONLY && !exchange_in_warp(operands, warp, &exchange)))
            return NULL;
        for (unsigned i = 0; i < instr->result_count; i++)
            memcpy(results[i][warp], exchange.results[i], REGISTER_BYTES);
    }
    for (unsigned i = 0; i < instr->result_count; i++) {
        Register *result = result_begin(worker, false);
        memcpy(result->lanes, results[i], (size_t)worker->shape.warps * REGISTER_BYTES);
        result_assign(worker, op, i, result);
    }
    if (exchange.kind == SYNC_ONLY)
        begin_phase(worker);
    worker->tally.counters.warp_syncs += group->warp_count;
    return op + 1;
}
