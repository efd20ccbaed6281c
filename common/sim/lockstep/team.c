/** @file team.c
 *  Shares a launch's blocks among host threads. Helpers start only when enough work is left, and
 *  end with the launch, so that a small launch pays nothing and the program may fork. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "sim/lockstep/lockstep.h"
#include "sim/lockstep/worker.h"

/* In warp instructions, of which a thread runs some hundreds in a microsecond. */
enum { BATCH_INSTRUCTIONS = 32 * 1024, INSTRUCTIONS_WORTH_A_THREAD = 512 * 1024 };

static bool is_eager(const Team *team) {
    return team->launch->sim->settings.always_lockstep;
}

static void make_thread_registers(Worker *worker, Runner *runner) {
    const uint32_t extent[] = {worker->shape.extent.x, worker->shape.extent.y,
                               worker->shape.extent.z};
    for (unsigned i = 0; i < THREAD_REGISTERS; i++) {
        Register *value = &worker->thread_registers[i];
        *value = (Register){{.steepness = NOT_AFFINE},
                            (uint8_t *)runner->thread_banks[0][i],
                            sizeof runner->thread_banks[0],
                            .defined = DEFINED_EVERYWHERE};
        if (i - THREAD_TID < 3)
            value->affine.steepness = value->affine.slopes[i - THREAD_TID] =
                extent[i - THREAD_TID] > 1;
    }
}

static Worker *worker_create(uint32_t warps) {
    Worker *worker = alloc_sparse(sizeof *worker);
    worker->buffer_warps = warps;
    worker->shared_bytes = alloc_sparse(SHARED_SLOT_BYTES);
    worker->shared_defined = alloc_sparse(bitmap_bytes(SHARED_SLOT_BYTES));
    return worker;
}

void lockstep_release(Worker *worker) {
    if (!worker)
        return;
    FOR_EACH (chunk, worker->spare_chunks)
        free_sparse(*chunk, CHUNK_BYTES);
    for (size_t warp = 0; warp < MAX_WARPS; warp++)
        free(worker->warp_updates[warp].items);
    free(worker->spare_chunks.items);
    free(worker->views.items);
    free(worker->uses.items);
    free(worker->updates.items);
    free(worker->owners.items);
    free_sparse(worker->shared_bytes, SHARED_SLOT_BYTES);
    free_sparse(worker->shared_defined, bitmap_bytes(SHARED_SLOT_BYTES));
    free(worker->routines.items);
    arena_release(&worker->arena);
    free_sparse(worker, sizeof *worker);
}

Worker *worker_join(Worker *worker, Team *team) {
    const Launch *launch = team->launch;
    const Dim3 block = launch->info.request->block;
    if (!worker || worker->buffer_warps < launch->info.warps_per_block) {
        lockstep_release(worker);
        worker = worker_create(launch->info.warps_per_block);
    }
    if (memcmp(&worker->shape.extent, &block, sizeof block) != 0) {
        group_make_whole(&worker->whole, &worker->shape, block);
        make_thread_registers(worker, launch->sim->runner);
    }
    LIST_PUSH(team->workers, worker);
    worker->team = team;
    worker->attempt++;
    worker->shared_count = launch->sim->runner->slots[0].shared.count;
    pthread_mutex_lock(&team->lock);
    for (size_t i = 0; i < worker->shared_count; i++)
        view_add(worker, target_of(team, &launch->sim->runner->slots[0].shared.items[i]));
    pthread_mutex_unlock(&team->lock);
    return worker;
}

static void add_trace(Trace *whole, const Trace *own) {
    Footprint *sum = &whole->footprint;
    sum->count += own->footprint.count;
    sum->start = own->footprint.start < sum->start ? own->footprint.start : sum->start;
    sum->end = own->footprint.end > sum->end ? own->footprint.end : sum->end;
    if (own->order < whole->order) {
        whole->order = own->order;
        sum->first_offset = own->footprint.first_offset;
    }
}

#define ADD_COUNTER(name, meaning) summary->counters.name += worker->tally.counters.name;

void worker_add_counts(const Worker *worker, Summary *summary) {
    KERNEL_COUNTERS(ADD_COUNTER)
    summary->instructions += worker->tally.instructions;
    FOR_EACH (use, worker->uses)
        if ((*use)->trace)
            add_trace((*use)->trace, &(*use)->own);
}

void worker_leave(Worker *worker) {
    FOR_EACH (use, worker->uses) {
        (*use)->op->uses = NULL;
        free((*use)->spans.items);
        free(*use);
    }
    FOR_EACH (view, worker->views) {
        free((*view)->log.items);
        free(*view);
    }
    FOR_EACH_LANE (warp, worker->updating_warps)
        worker->warp_updates[warp].count = 0;
    worker->views.count = worker->uses.count = worker->updates.count = 0;
    worker->held = worker->blocks_run = worker->updating_warps = 0;
    worker->unsynced_warps = worker->phase = 0;
    worker->tally = (Summary){0};
}

static void stop(Team *team) {
    pthread_mutex_lock(&team->lock);
    team->has_stopped = true;
    pthread_cond_broadcast(&team->turn);
    pthread_mutex_unlock(&team->lock);
}

/* Hands in the blocks from @p first up to @p end. Atomics are made in the order of their blocks. */
static bool commit(Worker *worker, uint64_t first, uint64_t end) {
    Team *team = worker->team;
    pthread_mutex_lock(&team->lock);
    const bool is_apart = conflicts_claim(worker);
    if (is_apart && team->launch->info.facts->can_signal) {
        while (team->updated_until != first && !team->has_stopped)
            pthread_cond_wait(&team->turn, &team->lock);
        FOR_EACH (update, worker->updates)
            update_apply(update, update->instr->update);
        team->updated_until = end;
        pthread_cond_broadcast(&team->turn);
    }
    pthread_mutex_unlock(&team->lock);
    worker->updates.count = worker->held = worker->held_before_block = 0;
    team->blocks_done += end - first;
    return is_apart;
}

static bool run_batch(Worker *worker, uint64_t first, uint64_t end) {
    for (uint64_t block = first; block < end; block++) {
        worker->held_before_block = worker->held;
        if (!block_run(worker, block))
            return false;
        if (block + 1 == end || worker->held > MOST_HELD / 16) {
            if (!commit(worker, first, block + 1))
                return false;
            first = block + 1;
        }
    }
    return true;
}

static uint64_t instructions_per_block(const Worker *worker) {
    return worker->tally.instructions / (worker->blocks_run ? worker->blocks_run : 1) + 1;
}

/* A batch grows only as fast as the evidence that blocks are short. */
static uint64_t batch_size(const Worker *worker) {
    const uint64_t size = BATCH_INSTRUCTIONS / instructions_per_block(worker);
    return is_eager(worker->team) ? 1 : 1 + (size < worker->blocks_run ? size : worker->blocks_run);
}

static void *work(void *argument) {
    Worker *worker = argument;
    Team *team = worker->team;
    while (team_pause(worker)) {
        const uint64_t size = batch_size(worker), first = atomic_fetch_add(&team->next_block, size);
        if (first >= team->block_count)
            return NULL;
        if (!run_batch(worker, first,
                       first + size < team->block_count ? first + size : team->block_count))
            break;
    }
    stop(team);
    return NULL;
}

/* A helper inherits the floating-point modes. Signals stay with the program's own threads. */
static bool start_helper(Team *team) {
    Worker *helper = worker_join(NULL, team);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool has_started = pthread_create(&helper->thread, NULL, work, helper) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!has_started) {
        team->workers.count--;
        worker_leave(helper);
        lockstep_release(helper);
    }
    return has_started;
}

static void start_helpers(Team *team) {
    const uint64_t taken = team->next_block;
    const uint64_t left = taken < team->block_count ? team->block_count - taken : 0;
    const uint64_t worth =
        is_eager(team) ? left
                       : left * instructions_per_block(team->leader) / INSTRUCTIONS_WORTH_A_THREAD;
    while (team->workers.count < team->most_threads && team->workers.count <= left &&
           team->workers.count <= worth)
        if (!start_helper(team))
            team->most_threads = 0;
}

bool team_pause(Worker *worker) {
    Team *team = worker->team;
    const uint64_t budget = team->launch->sim->settings.instruction_budget;
    if (budget && worker->tally.instructions > budget)
        return false;
    if (worker != team->leader)
        return !team->has_stopped;
    start_helpers(team);
    return launch_report_progress(team->launch, team->blocks_done) && !team->has_stopped;
}

void team_run(Team *team) {
    work(team->leader);
    for (size_t i = 1; i < team->workers.count; i++)
        pthread_join(team->workers.items[i]->thread, NULL);
}
