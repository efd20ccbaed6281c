/** @file hangs.c
 *  deadlock and runaway: says who waits for whom, or who will not stop. */
#include <inttypes.h>

#include "sim/check/checkers.h"
#include "sim/check/naming.h"

static uint64_t thread_count(const Party *parties, uint32_t count) {
    uint64_t threads = 0;
    for (uint32_t i = 0; i < count; i++)
        threads += lane_count(parties[i].lanes);
    return threads;
}

static void cite_blocked(Finding *finding, const HangEvent *hang) {
    if (hang->blocked_count && hang->running_count)
        finding_site(finding, hang->blocked[0].site, "%s held up here, such as %s",
                     counted(thread_count(hang->blocked, hang->blocked_count), "thread"),
                     party_title(&hang->blocked[0]));
}

static void report_deadlock(const HangEvent *hang) {
    const Access *poll = hang->last_poll;
    const Party *waiter = poll ? &poll->party : &hang->blocked[0];
    Finding *finding = finding_open(FINDING_DEADLOCK, waiter->site, 0, 0, 1);
    if (!finding)
        return;
    if (poll)
        finding_say(
            finding, "threads wait for ever for %s to change",
            element_title(poll->object, poll->offsets[first_lane(waiter->lanes)], poll->mode.size));
    else
        finding_say(finding, "threads wait for ever at a barrier that too few can reach");
    finding_site(finding, waiter->site, "%s waits here", party_title(waiter));
    cite_blocked(finding, hang);
    if (!hang->is_proven)
        finding_note(finding,
                     "they kept getting the same answer, and the launch was stopped after %s",
                     counted(hang->instructions, "warp instruction"));
    if (hang->not_started) {
        finding_note(finding,
                     "the device holds %s of this kernel at a time; the other %" PRIu64
                     " cannot start until one of those ends",
                     counted(hang->resident, "block"), hang->not_started);
        finding_help(finding, "is a block waiting for one that has not started?");
    } else {
        finding_help(finding,
                     "which thread is meant to end this wait, and what is it waiting for?");
    }
}

static void report_runaway(const HangEvent *hang) {
    const Party *runner = hang->running_count ? &hang->running[0] : NULL;
    const Work *launch = work_get(work_current());
    Finding *finding = finding_open(FINDING_RUNAWAY, runner ? runner->site : launch->site, 0, 0, 1);
    if (!finding)
        return;
    if (hang->is_proven)
        finding_say(finding,
                    "a loop in '%s' never ends: its variables keep coming back to the same values",
                    launch->name);
    else
        finding_say(finding, "'%s' is still running after its budget of instructions is spent",
                    launch->name);
    if (runner)
        finding_site(finding, runner->site, "%s is still in this loop", party_title(runner));
    else
        finding_site(finding, launch->site, "launched here, with %s",
                     counted(dim3_volume(launch->grid), "block"));
    cite_blocked(finding, hang);
    if (!hang->is_proven)
        finding_note(finding,
                     "it has run %s; if it only needs longer, CLINIC_BUDGET raises the limit",
                     counted(hang->instructions, "warp instruction"));
    finding_help(finding, "what ends this loop, and can that ever be true for this thread?");
}

static void check_hang(const HangEvent *hang) {
    if (hang->is_waiting)
        report_deadlock(hang);
    else
        report_runaway(hang);
}

static void check_fault(const Fault *fault) {
    Finding *finding = fault->kind == FAULT_STACK_OVERFLOW
                           ? finding_open(FINDING_RUNAWAY, fault->party.site, 0, 0, 1)
                           : NULL;
    if (!finding)
        return;
    finding_say(finding, "a thread's stack overflows, %s deep", counted(fault->address, "call"));
    finding_site(finding, fault->party.site, "in %s", party_title(&fault->party));
    finding_note(finding, "a GPU gives a thread a small stack, 1 KB unless asked for more, and "
                          "ends the kernel with an error when it overflows");
    finding_help(finding, "what stops this recursion, and how large are its local arrays?");
}

const Observer hang_observer = {.on_hang = check_hang, .on_fault = check_fault};
