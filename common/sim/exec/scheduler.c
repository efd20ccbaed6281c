/** @file scheduler.c
 *  Decides which block and which warp run next.
 *
 *  With checks on, findings do not depend on the order, so the cheapest one is used: a block runs
 *  to its end, and the next starts early only if it has to wait. With checks off, all resident
 *  warps are interleaved by the seed, so that races show their symptoms. */
#include "sim/exec/machine.h"

#include <string.h>

#include "sim/exec/memory/shared.h"
#include "sim/exec/values/provenance.h"
#include "sim/exec/warp/warp.h"

/* Interleaving is slow and hides repeated states, so a long or idle launch goes on without it. */
enum {
    LONGEST_SLICE = 24,
    MOST_INSTRUCTIONS_INTERLEAVED = 20 * 1000 * 1000,
    MOST_IDLE_INSTRUCTIONS_INTERLEAVED = 500 * 1000
};

static bool can_start_block(const Launch *launch) {
    return launch->resident_count < launch->slot_count && launch->end == LAUNCH_COMPLETED &&
           launch->blocks_started < dim3_volume(launch->info.request->grid);
}

static Block *free_slot(Block *slots) {
    Block *block = slots;
    while (block->live_threads)
        block++;
    if (!block->warps)
        block->warps = memory_zeroed(MAX_WARPS, sizeof *block->warps);
    block->info.slot = (uint32_t)(block - slots);
    return block;
}

static void start_warps(Block *block, Launch *launch) {
    for (uint32_t index = 0; index < launch->info.warps_per_block; index++) {
        Warp *warp = &block->warps[index];
        const uint32_t threads = block->live_threads - index * WARP_SIZE;
        warp->sim = launch->sim;
        warp->launch = launch;
        warp->block = block;
        warp->index = index;
        warp->banks[BANK_CONSTANT] = launch->sim->program->constants;
        warp->banks[BANK_LAUNCH] = launch->bank;
        warp->banks[BANK_BLOCK] = (uint8_t *)block->bank;
        warp->banks[BANK_THREAD] = (uint8_t *)launch->sim->runner->thread_banks[index];
        warp_start(warp, threads >= WARP_SIZE ? ALL_LANES : lane_bit(threads) - 1);
    }
}

static void start_block(Launch *launch) {
    const LaunchRequest *request = launch->info.request;
    const Dim3 place = dim3_position(request->grid, launch->blocks_started);
    Block *block = free_slot(launch->sim->runner->slots);
    const uint32_t values[BLOCK_REGISTERS] = {place.x, place.y, place.z,
                                              block->info.slot % DEVICE_MULTIPROCESSORS};
    for (unsigned i = 0; i < BLOCK_REGISTERS; i++)
        register_fill(block->bank[i], false, values[i]);
    block->info.index = (uint32_t)launch->blocks_started++;
    block->live_threads = (uint32_t)dim3_volume(request->block);
    block->waiting_threads = 0;
    block->has_partial_barrier = false;
    block->first_exit = (LaneGroup){0};
    memset(block->arrived, 0, sizeof block->arrived);
    shared_prepare(block, launch);
    launch->resident[launch->resident_count++] = block;
    launch->progress++;
    announce_block_begin(launch->sim->events, &block->info);
    start_warps(block, launch);
}

static void end_block(Block *block, const Launch *launch) {
    if (launch->counts_work)
        provenance_end_block(block, launch->info.warps_per_block);
    announce_block_end(launch->sim->events, &block->info);
}

static void retire_finished_blocks(Launch *launch) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < launch->resident_count; i++)
        if (launch->resident[i]->live_threads)
            launch->resident[kept++] = launch->resident[i];
        else
            end_block(launch->resident[i], launch);
    launch->resident_count = kept;
}

static bool is_stalled(const Warp *warp) {
    for (uint32_t i = 0; i < warp->path_count; i++)
        if (warp->paths[i].state <= PATH_YIELDED)
            return false;
    return true;
}

/* For a block in which no warp can run. Returns whether some now can. */
static bool unblock(Block *block, const Launch *launch) {
    if (barrier_open(block, launch))
        return true;
    bool any = false;
    for (uint32_t i = 0; block->live_threads && i < launch->info.warps_per_block; i++)
        any |= is_stalled(&block->warps[i]) && warp_syncs_force(&block->warps[i]);
    return any;
}

/* Until the block ends, or one of its warps has had its turn. */
static void run_block(Block *block, Launch *launch) {
    bool has_yielded = false;
    do {
        for (uint32_t i = 0; i < launch->info.warps_per_block; i++) {
            warp_run(&block->warps[i]);
            has_yielded |= paths_wake(&block->warps[i]);
        }
    } while (launch->end == LAUNCH_COMPLETED && unblock(block, launch) && !has_yielded);
}

static void run_round_in_order(Launch *launch) {
    const uint32_t count = launch->resident_count;
    const uint64_t polls = launch->polls;
    for (uint32_t i = 0; i < count; i++)
        run_block(launch->resident[i], launch);
    retire_finished_blocks(launch);
    /* Blocks that poll, and are still here, may be waiting for one that has not started. */
    uint32_t more = launch->polls == polls ? 0 : launch->resident_count;
    for (more = launch->resident_count ? more : 1; more > 0; more--)
        if (can_start_block(launch))
            start_block(launch);
}

static uint32_t random_below(Simulator *sim, uint32_t limit) {
    uint64_t bits =
        (sim->settings.seed + ++sim->runner->draws * 0x9E3779B97F4A7C15u) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 31) * 0x94D049BB133111EBu;
    return (uint32_t)(bits >> 32) % limit;
}

static void run_round_interleaved(Launch *launch) {
    while (can_start_block(launch))
        start_block(launch);
    const uint32_t warps = launch->info.warps_per_block;
    for (uint32_t turns = launch->resident_count * warps; turns > 0; turns--) {
        Warp *warp = &launch->resident[random_below(launch->sim, launch->resident_count)]
                          ->warps[random_below(launch->sim, warps)];
        launch->slice = 2 + random_below(launch->sim, LONGEST_SLICE);
        warp_run(warp);
        paths_wake(warp);
    }
    launch->slice = 0;
    launch->instructions++; /* so that a block which is stuck for good does not stop the clock */
    for (uint32_t i = 0; i < launch->resident_count && launch->end == LAUNCH_COMPLETED; i++)
        unblock(launch->resident[i], launch);
    retire_finished_blocks(launch);
}

void scheduler_clear(Launch *launch) {
    for (uint32_t i = 0; i < launch->resident_count; i++) {
        Block *block = launch->resident[i];
        for (uint32_t warp = 0; warp < launch->info.warps_per_block; warp++)
            warp_abandon(&block->warps[warp]);
        block->live_threads = 0;
        end_block(block, launch);
    }
    for (uint32_t slot = 0; slot < launch->slot_count; slot++)
        shared_release(launch->sim, &launch->sim->runner->slots[slot]);
}

bool launch_step(Launch *launch) {
    if (launch->end != LAUNCH_COMPLETED || !(launch->resident_count || can_start_block(launch)))
        return false;
    const bool interleaves =
        !launch->has_checks && launch->instructions < MOST_INSTRUCTIONS_INTERLEAVED &&
        launch->instructions - launch->watch.instructions < MOST_IDLE_INSTRUCTIONS_INTERLEAVED;
    if (interleaves)
        run_round_interleaved(launch);
    else
        run_round_in_order(launch);
    if (launch->end == LAUNCH_COMPLETED)
        hang_check(launch, !interleaves);
    return true;
}
