/** @file activity.c
 *  Counts what kernels do: the numbers that tell whether a lab's work was done as it asks. */
#include <string.h>

#include "sim/check/checkers.h"
#include "sim/check/counting.h"

enum { SAME_ANSWERS_IN_A_WAIT = 3 };

typedef struct {
    LaneMask reading, writing, busy;
    const uint8_t *polled; /* what its last access to global memory polled, or NULL */
    uint8_t answer[8];     /* what that held */
    uint32_t same_answers; /* how often in a row it has held that again */
} WarpActivity;

typedef struct {
    Simulator *sim;
    WarpActivity warps[MAX_RESIDENT_BLOCKS][MAX_WARPS];
} Activity;

static void begin_launch(void *state, const LaunchInfo *launch) {
    Activity *activity = state;
    Simulator *sim = activity->sim;
    counting_begin(sim->counts, launch);
    Counters *counters = &sim->counts->launch;
    counters->launches = 1;
    counters->cooperative_launches = launch->request->is_cooperative;
    counters->blocks_launched = dim3_volume(launch->request->grid);
    counters->threads_launched = counters->blocks_launched * dim3_volume(launch->request->block);
    counters->threads_idle = counters->threads_launched;
}

static void end_launch(void *state, const LaunchInfo *launch) {
    Activity *activity = state;
    Simulator *sim = activity->sim;
    (void)launch;
    counting_end(sim->counts);
}

static void end_block(void *state, const BlockInfo *block) {
    Activity *activity = state;
    Simulator *sim = activity->sim;
    Counters *counters = &sim->counts->launch;
    counters->work += block->work;
    if (block->work > counters->busiest_block_work)
        counters->busiest_block_work = block->work;
    if (block->busiest_thread_work > counters->busiest_thread_work)
        counters->busiest_thread_work = block->busiest_thread_work;
    for (uint32_t warp = 0; warp < sim->launch->warps_per_block; warp++) {
        const WarpActivity *lanes = &activity->warps[block->slot][warp];
        counters->threads_reading += lane_count(lanes->reading);
        counters->threads_writing += lane_count(lanes->writing);
        counters->threads_idle -= lane_count(lanes->busy);
    }
    memset(activity->warps[block->slot], 0, sim->launch->warps_per_block * sizeof(WarpActivity));
}

/* A warp waits if it polls one place over and over, and finds no change. A compare-and-swap loop
 * polls too, but goes round again only after a change. */
static bool begins_to_wait(WarpActivity *warp, const Access *access) {
    const AccessMode mode = access->mode;
    const bool polls = mode.kind == ACCESS_READ
                           ? mode.is_volatile || mode.is_awaited || mode.scope != SCOPE_NONE
                           : mode.is_result_used;
    if (!polls || mode.size > sizeof warp->answer) {
        warp->polled = NULL;
        return false;
    }
    const uint8_t *place = access->object->bytes + access->offsets[first_lane(access->group.lanes)];
    const bool is_same = place == warp->polled && memcmp(warp->answer, place, mode.size) == 0;
    warp->same_answers = is_same ? warp->same_answers + 1 : 0;
    warp->polled = place;
    memcpy(warp->answer, place, mode.size);
    return warp->same_answers == SAME_ANSWERS_IN_A_WAIT;
}

static void count_global(Counts *counts, const Object *object, AccessMode mode, uint64_t count) {
    Counters *counters = &counts->launch;
    const uint64_t bytes = count * mode.size;
    if (mode.kind == ACCESS_ATOMIC)
        counters->global_atomics += count;
    else
        *(mode.kind == ACCESS_READ ? &counters->global_load_bytes
                                   : &counters->global_store_bytes) += bytes;
    if (object_is_host_visible(object))
        counts->totals.host_visible_bytes += bytes;
    if (object->kind == OBJECT_PINNED || object->kind == OBJECT_REGISTERED)
        counters->pinned_bytes += bytes;
}

#define ADD_FROM_SUMMARY(name, meaning) counts->launch.name += summary->counters.name;

static void count_summary(void *state, const Summary *summary) {
    Counts *counts = ((Activity *)state)->sim->counts;
    counts->launch.threads_idle = 0;
    KERNEL_COUNTERS(ADD_FROM_SUMMARY)
    FOR_EACH_FOOTPRINT (footprint, summary)
        if (footprint->object->kind != OBJECT_CONSTANT)
            count_global(counts, footprint->object, footprint->mode, footprint->count);
}

static void count_access(void *state, const Access *access) {
    Activity *activity = state;
    const LaneGroup *group = &access->group;
    const ObjectKind kind = access->object->kind;
    if (kind == OBJECT_CONSTANT)
        return;
    Counters *counters = &activity->sim->counts->launch;
    WarpActivity *lanes = &activity->warps[group->block->slot][group->warp];
    const uint64_t count = lane_count(group->lanes);
    lanes->busy |= group->lanes;
    if (kind == OBJECT_SHARED) {
        counters_add_shared(counters, access->mode, count);
        return;
    }
    count_global(activity->sim->counts, access->object, access->mode, count);
    *(access->mode.kind == ACCESS_READ ? &lanes->reading : &lanes->writing) |= group->lanes;
    counters->spin_waits += begins_to_wait(lanes, access) && !counters->cooperative_launches;
}

static void count_barrier(void *state, const BarrierEvent *barrier) {
    Activity *activity = state;
    activity->sim->counts->launch.barriers += !barrier->is_partial;
}

static void count_warp_sync(void *state, const LaneGroup *group, bool orders_memory) {
    Activity *activity = state;
    (void)group, (void)orders_memory;
    activity->sim->counts->launch.warp_syncs++;
}

static void count_fence(void *state, const LaneGroup *group, AccessMode mode) {
    Activity *activity = state;
    (void)group, (void)mode;
    activity->sim->counts->launch.fences++;
}

static void count_product(void *state, uint32_t multiply_adds, bool beside_copy) {
    Activity *activity = state;
    Counters *counters = &activity->sim->counts->launch;
    counters->tensor_multiply_adds += multiply_adds;
    counters->overlapped_multiply_adds += beside_copy ? multiply_adds : 0;
}

static void release(void *state) {
    free_sparse(state, sizeof(Activity));
}

void counter_attach(Simulator *sim) {
    Activity *activity = alloc_sparse(sizeof *activity);
    activity->sim = sim;
    events_subscribe(sim->events, (Observer){.state = activity,
                                             .release = release,
                                             .on_launch_begin = begin_launch,
                                             .on_launch_end = end_launch,
                                             .on_block_end = end_block,
                                             .on_access = count_access,
                                             .accepts_summaries = true,
                                             .on_summary = count_summary,
                                             .on_barrier = count_barrier,
                                             .on_warp_sync = count_warp_sync,
                                             .on_matrix_product = count_product,

                                             .on_fence = count_fence});
}
