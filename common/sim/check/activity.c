/** @file activity.c
 *  Counts what kernels do: the numbers that tell whether a lab's work was done as it asks. */
#include <string.h>

#include "sim/check/checkers.h"
#include "sim/check/counting.h"

typedef struct {
    LaneMask reading, writing, busy;
} WarpActivity;

static WarpActivity activity[MAX_RESIDENT_BLOCKS][MAX_WARPS];
static uint32_t warps_per_block;

static void begin_launch(const LaunchInfo *launch) {
    counting_begin(launch);
    Counters *counters = counters_of_kernel();
    counters->launches = 1;
    counters->cooperative_launches = launch->request->is_cooperative;
    counters->blocks_launched = dim3_volume(launch->request->grid);
    counters->threads_launched = counters->blocks_launched * dim3_volume(launch->request->block);
    counters->threads_idle = counters->threads_launched;
    warps_per_block = launch->warps_per_block;
}

static void end_launch(const LaunchInfo *launch) {
    (void)launch;
    counting_end();
}

static void end_block(const BlockInfo *block) {
    Counters *counters = counters_of_kernel();
    for (uint32_t warp = 0; warp < warps_per_block; warp++) {
        const WarpActivity *lanes = &activity[block->seat][warp];
        counters->threads_reading += lane_count(lanes->reading);
        counters->threads_writing += lane_count(lanes->writing);
        counters->threads_idle -= lane_count(lanes->busy);
    }
    memset(activity[block->seat], 0, warps_per_block * sizeof(WarpActivity));
}

static void count_access(const Access *access) {
    const Party *party = &access->party;
    const ObjectKind kind = access->object->kind;
    if (kind == OBJECT_CONSTANT)
        return;
    Counters *counters = counters_of_kernel();
    WarpActivity *lanes = &activity[party->block->seat][party->warp];
    const uint64_t count = lane_count(party->lanes), bytes = count * access->mode.size;
    const bool is_shared = kind == OBJECT_SHARED;
    lanes->busy |= party->lanes;
    if (access->mode.kind == ACCESS_READ)
        *(is_shared ? &counters->shared_load_bytes : &counters->global_load_bytes) += bytes;
    else if (access->mode.kind == ACCESS_WRITE)
        *(is_shared ? &counters->shared_store_bytes : &counters->global_store_bytes) += bytes;
    else
        *(is_shared ? &counters->shared_atomics : &counters->global_atomics) += count;
    if (is_shared)
        return;
    *(access->mode.kind == ACCESS_READ ? &lanes->reading : &lanes->writing) |= party->lanes;
    if (object_is_host_visible(access->object))
        counters_of_host()->host_visible_bytes += bytes;
}

static void count_barrier(const BarrierEvent *barrier) {
    counters_of_kernel()->barriers += !barrier->is_partial;
}

static void count_warp_sync(const Party *party, bool orders_memory) {
    (void)party, (void)orders_memory;
    counters_of_kernel()->warp_syncs++;
}

static void count_fence(const Party *party, Scope scope) {
    (void)party, (void)scope;
    counters_of_kernel()->fences++;
}

const Observer counter_observer = {.on_launch_begin = begin_launch,
                                   .on_launch_end = end_launch,
                                   .on_block_end = end_block,
                                   .on_access = count_access,
                                   .on_barrier = count_barrier,
                                   .on_warp_sync = count_warp_sync,
                                   .on_fence = count_fence};
