/** @file barriers.c
 *  barrier-divergence and early-exit: a barrier is for all of a block's threads, or none. */
#include "sim/check/checkers.h"
#include "sim/check/naming.h"

static uint32_t threads_at(const BarrierEvent *barrier, Site site) {
    uint32_t threads = 0;
    for (uint32_t i = 0; i < barrier->arrival_count; i++)
        threads += barrier->arrivals[i].site == site ? lane_count(barrier->arrivals[i].lanes) : 0;
    return threads;
}

static const BarrierDetail *describe(Simulator *sim, const BarrierEvent *barrier, Site second) {
    const LaunchRequest *request = sim->launch->request;
    BarrierDetail *detail = ARENA_NEW(&sim->arena, BarrierDetail,
                                      position_text(sim, request->grid, barrier->block->index),
                                      .threads = (int)dim3_volume(request->block));
    for (uint32_t i = 0; i < sim->launch->warps_per_block; i++)
        ARENA_PUSH(&sim->arena, detail->warps, (WarpAtBarrier){0});
    for (const LaneGroup *group = barrier->arrivals;
         group < barrier->arrivals + barrier->arrival_count; group++)
        if (group->site == barrier->arrivals[0].site || !second)
            detail->warps.items[group->warp].first |= group->lanes;
        else if (group->site == second)
            detail->warps.items[group->warp].second |= group->lanes;
    return detail;
}

static void report_divergence(Simulator *sim, const BarrierEvent *barrier) {
    const LaneGroup *one = &barrier->arrivals[0], *other = &barrier->arrivals[1];
    while (other->site == one->site && other + 1 < barrier->arrivals + barrier->arrival_count)
        other++;
    Finding *finding =
        finding_open(sim->reporter, FINDING_BARRIER_DIVERGENCE, one->site, other->site, 0, 1);
    if (!finding)
        return;
    finding_say(finding, "threads of one block wait at different barriers");
    finding_site(finding, one->site, "reached by %s, such as %s",
                 counted(sim, threads_at(barrier, one->site), "thread"), group_title(sim, one));
    finding_site(finding, other->site, "meanwhile this one is reached by %s, such as thread %s",
                 counted(sim, threads_at(barrier, other->site), "thread"),
                 position_text(sim, sim->launch->request->block,
                               other->warp * WARP_SIZE + first_lane(other->lanes)));
    finding_note(finding, "every thread of a block must reach the same barrier the same number of "
                          "times; otherwise a GPU may hang, or let threads through too early");
    finding_help(finding, "which condition on the way here differs between these two threads?");
    finding->detail.barrier = describe(sim, barrier, other->site);
}

static void report_early_exit(Simulator *sim, const BarrierEvent *barrier) {
    const LaneGroup *waiting = &barrier->arrivals[0];
    Finding *finding = finding_open(sim->reporter, FINDING_EARLY_EXIT, waiting->site, 0, 0, 1);
    if (!finding)
        return;
    finding_say(finding, "%s of a block never reach%s a barrier that the rest wait at",
                counted(sim, barrier->exited_count, "thread"),
                barrier->exited_count == 1 ? "es" : "");
    finding_site(finding, waiting->site, "reached by %s", group_title(sim, waiting));
    finding_site(finding, barrier->first_exit.site, "thread %s has already left the kernel here",
                 position_text(sim, sim->launch->request->block,
                               barrier->first_exit.warp * WARP_SIZE +
                                   first_lane(barrier->first_exit.lanes)));
    finding_note(finding, "today's GPUs stop waiting for threads that have returned, but whatever "
                          "those were meant to do before the barrier is not done");
    finding_help(finding, "can the idle threads skip the work and still come to the barrier?");
    finding->detail.barrier = describe(sim, barrier, 0);
}

typedef struct {
    Simulator *sim;
    bool has_diverged[MAX_RESIDENT_BLOCKS];
} Barriers;

static void begin_block(void *state, const BlockInfo *block) {
    Barriers *barriers = state;
    barriers->has_diverged[block->slot] = false;
}

/* Threads that have met at different barriers are out of step, so some will also finish early. */
static void check_barrier(void *state, const BarrierEvent *barrier) {
    Barriers *barriers = state;
    Simulator *sim = barriers->sim;
    barriers->has_diverged[barrier->block->slot] |= barrier->is_divergent;
    if (barrier->is_divergent)
        report_divergence(sim, barrier);
    else if (barrier->exited_count && !barriers->has_diverged[barrier->block->slot] &&
             site_has_user_frame(sim->sites, barrier->arrivals[0].site))
        report_early_exit(sim, barrier);
}

void barrier_attach(Simulator *sim) {
    Barriers *barriers = ARENA_NEW(&sim->arena, Barriers, .sim = sim);
    events_subscribe(
        sim->events,
        (Observer){.state = barriers, .on_block_begin = begin_block, .on_barrier = check_barrier});
}
