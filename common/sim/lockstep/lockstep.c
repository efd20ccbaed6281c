/** @file lockstep.c
 *  Makes attempts at a launch, and either keeps one or undoes them all. Whether a launch is kept
 *  depends only on what its blocks do, and not on which host thread ran them, or when. */
#include "sim/lockstep/lockstep.h"

#include <stdlib.h>
#include <string.h>

#include "sim/lockstep/worker.h"

/* A smaller launch is over before this way has paid for its start. */
enum { FEWEST_THREADS = 256 };

static bool observers_accept(const Simulator *sim, const Summary *summary) {
    bool needs_accesses = false;
    announce_review(sim->events, summary, &needs_accesses);
    return !needs_accesses;
}

static bool is_worth_trying(const Launch *launch) {
    const Simulator *sim = launch->sim;
    const LaunchRequest *request = launch->info.request;
    if (!launch->has_checks || !launch->has_fast_paths || launch->counts_work ||
        launch->end != LAUNCH_COMPLETED || sim->events->needs_details)
        return false;
    return (sim->settings.always_lockstep ||
            dim3_volume(request->grid) * dim3_volume(request->block) >= FEWEST_THREADS) &&
           observers_accept(sim, &(Summary){0});
}

/* Shared memory stays stale for later kernels: it holds what the last block wrote. */
static void leave_shared_memory(const Worker *worker) {
    const Team *team = worker->team;
    const bool ran_last = worker->blocks_run && worker->block + 1 == team->block_count;
    for (size_t i = 0; i < worker->shared_count; i++) {
        const View *view = worker->views.items[i];
        Object *object = view->target->object;
        const uint64_t start = object->packed_offset;
        if (view->was_written)
            object->last_writer = work_current(team->launch->sim->work);
        FOR_EACH_RANGE (first, end, worker->shared_defined, start,
                        ran_last ? start + object->size : 0)
            memcpy(object->bytes + (first - start), worker->shared_bytes + first, end - first);
    }
}

static void mark_written(const Footprint *footprint, WorkId work) {
    const uint32_t size = footprint->mode.size;
    footprint->object->last_writer = work;
    FOR_EACH_RANGE (first, end, footprint->elements, footprint->start / size, footprint->end / size)
        definedness_set(footprint->object, first * size, (end - first) * size, BYTE_COMPUTED);
}

static int by_order(const void *one, const void *other) {
    const uint64_t a = (*(Trace *const *)one)->order, b = (*(Trace *const *)other)->order;
    return (a > b) - (a < b);
}

/* Asks the observers, and if they agree, makes the launch final. */
static bool keep(Team *team) {
    Simulator *sim = team->launch->sim;
    Summary summary = {0};
    FOR_EACH (worker, team->workers)
        worker_add_counts(*worker, &summary);
    if (team->traces.count)
        qsort(team->traces.items, team->traces.count, sizeof(Trace *), by_order);
    AUTO_FREE Footprint *footprints = memory_zeroed(team->traces.count, sizeof *footprints);
    FOR_EACH (trace, team->traces)
        footprints[summary.footprint_count++] = (*trace)->footprint;
    summary.footprints = footprints;
    const uint64_t budget = sim->settings.instruction_budget;
    if ((budget && summary.instructions > budget) || !observers_accept(sim, &summary))
        return false;

    announce_summary(sim->events, &summary);
    for (size_t i = 0; i < summary.footprint_count; i++)
        if (footprints[i].mode.kind != ACCESS_READ)
            mark_written(&footprints[i], work_current(sim->work));
    FOR_EACH (worker, team->workers)
        leave_shared_memory(*worker);
    team->launch->instructions = summary.instructions;
    team->launch->blocks_started = team->block_count;
    return true;
}

/* Returns whether another attempt would know more. */
static bool end_attempt(Team *team, bool is_kept) {
    bool has_learned = false;
    FOR_EACH (worker, team->workers) {
        worker_leave(*worker);
        if (*worker != team->leader)
            lockstep_release(*worker);
    }
    FOR_EACH (target, team->targets) {
        has_learned |= (*target)->needs_reads;
        target_end_attempt(team, *target, !is_kept);
    }
    FOR_EACH (trace, team->traces) {
        const Footprint *footprint = &(*trace)->footprint;
        free_sparse(footprint->elements,
                    bitmap_bytes(footprint->object->size / footprint->mode.size));
        free(*trace);
    }
    team->workers.count = team->traces.count = 0;
    team->next_block = team->blocks_done = team->updated_until = 0;
    team->has_stopped = false;
    return has_learned;
}

bool lockstep_run(Launch *launch) {
    if (!is_worth_trying(launch))
        return false;
    Runner *runner = launch->sim->runner;
    Team team = {launch, .block_count = dim3_volume(launch->info.request->grid),
                 .most_threads = launch->sim->settings.host_threads,
                 .lock = PTHREAD_MUTEX_INITIALIZER, .turn = PTHREAD_COND_INITIALIZER};
    shared_prepare(&runner->slots[0], launch);
    bool is_kept;
    do {
        team.leader = runner->lockstep = worker_join(runner->lockstep, &team);
        team_run(&team);
        is_kept = !team.has_stopped && keep(&team);
    } while (end_attempt(&team, is_kept) && launch->end == LAUNCH_COMPLETED);
    FOR_EACH (target, team.targets)
        free(*target);
    free(team.targets.items);
    free(team.traces.items);
    free(team.workers.items);
    return is_kept;
}

bool lockstep_has_stored(const Launch *launch, uint64_t address) {
    FOR_EACH (each, launch->sim->runner->lockstep->team->targets) {
        const Target *target = *each;
        const uint64_t offset = address - target->object->address;
        if (offset < target->object->size && target->claimed[true])
            return bitmap_has_any(target->claimed[true], offset, offset + 1);
    }
    return false;
}
