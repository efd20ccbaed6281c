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

static void report_divergence(const BarrierEvent *barrier) {
    const Party *one = &barrier->arrivals[0], *other = &barrier->arrivals[1];
    while (other->site == one->site && other + 1 < barrier->arrivals + barrier->arrival_count)
        other++;
    Finding *finding = finding_open(FINDING_BARRIER_DIVERGENCE, one->site, other->site, 0, 1);
    if (!finding)
        return;
    finding_say(finding, "threads of one block wait at different barriers");
    finding_site(finding, one->site, "reached by %s, such as %s",
                 counted(threads_at(barrier, one->site), "thread"), party_title(one));
    finding_site(finding, other->site, "meanwhile this one is reached by %s, such as thread %s",
                 counted(threads_at(barrier, other->site), "thread"),
                 position_text(running_launch()->request->block,
                               other->warp * WARP_SIZE + first_lane(other->lanes)));
    finding_note(finding, "every thread of a block must reach the same barrier the same number of "
                          "times; otherwise a GPU may hang, or let threads through too early");
    finding_help(finding, "which condition on the way here differs between these two threads?");
}

static void report_early_exit(const BarrierEvent *barrier) {
    const Party *waiting = &barrier->arrivals[0];
    Finding *finding = finding_open(FINDING_EARLY_EXIT, waiting->site, 0, 0, 1);
    if (!finding)
        return;
    finding_say(finding, "%s of a block never reach%s a barrier that the rest wait at",
                counted(barrier->exited_count, "thread"), barrier->exited_count == 1 ? "es" : "");
    finding_site(finding, waiting->site, "reached by %s", party_title(waiting));
    finding_site(
        finding, barrier->first_exit.site, "thread %s has already left the kernel here",
        position_text(running_launch()->request->block, barrier->first_exit.warp * WARP_SIZE +
                                                            first_lane(barrier->first_exit.lanes)));
    finding_note(finding, "today's GPUs stop waiting for threads that have returned, but whatever "
                          "those were meant to do before the barrier is not done");
    finding_help(finding, "can the idle threads skip the work and still come to the barrier?");
}

static bool has_diverged[MAX_RESIDENT_BLOCKS];

static void begin_block(const BlockInfo *block) {
    has_diverged[block->seat] = false;
}

/* Threads that have met at different barriers are out of step, so some will also finish early. */
static void check_barrier(const BarrierEvent *barrier) {
    has_diverged[barrier->block->seat] |= barrier->is_divergent;
    if (barrier->is_divergent)
        report_divergence(barrier);
    else if (barrier->exited_count && !has_diverged[barrier->block->seat] &&
             site_has_user_frame(barrier->arrivals[0].site))
        report_early_exit(barrier);
}

const Observer barrier_observer = {.on_block_begin = begin_block, .on_barrier = check_barrier};
