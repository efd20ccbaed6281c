/** @file async.c
 *  The copies that a warp has in flight. */
#include "sim/exec/access/async.h"

#include <string.h>

/* More than shared memory has words, so a kernel that gets here is copying over its own copies. */
enum { MOST_IN_FLIGHT = 1 << 16 };

static void announce(const Warp *warp, const PendingCopy *copy, LaneMask lanes, CopyStage stage) {
    Access access = copy->access;
    access.values = copy->values;
    if (lanes != access.group.lanes) {
        access.group.lanes = lanes;
        access.is_contiguous = false;
        FOR_EACH_LANE (lane, ~lanes)
            access.offsets[lane] = 0;
    }
    announce_async_copy(warp->sim->events, &access, stage);
}

static void land(const Warp *warp, PendingCopy *copy, LaneMask lanes) {
    const Access *access = &copy->access;
    const unsigned size = access->mode.size;
    if (!lanes)
        return;
    if (!copy->barrier)
        announce(warp, copy, lanes, COPY_ORDERED);
    announce(warp, copy, lanes, COPY_LANDED);
    FOR_EACH_LANE (lane, warp->launch->has_checks ? 0 : lanes)
        memcpy(access->object->bytes + access->offsets[lane], copy->values + lane * size, size);
    copy->lanes &= ~lanes;
}

static void forget_landed(Warp *warp) {
    size_t kept = 0;
    for (size_t i = 0; i < warp->copies.count; i++)
        if (warp->copies.items[i].lanes && kept++ != i)
            warp->copies.items[kept - 1] = warp->copies.items[i];
    warp->copies.count = kept;
}

void copies_issue(Warp *warp, const Access *access) {
    if (warp->copies.count >= MOST_IN_FLIGHT) {
        FOR_EACH (copy, warp->copies)
            land(warp, copy, copy->lanes);
        warp->copies.count = 0;
    }
    PendingCopy copy = {*access, .lanes = access->group.lanes};
    memcpy(copy.values, access->values, WARP_SIZE * access->mode.size);
    memcpy(copy.groups, warp->copy_groups, sizeof copy.groups);
    LIST_PUSH(warp->copies, copy);
}

const Instr *run_copy_group(Warp *warp, const Instr *instr) {
    if (instr->variant == COPIES_COMMIT) {
        FOR_EACH_LANE (lane, warp->active)
            warp->copy_groups[lane]++;
        return instr + 1;
    }
    FOR_EACH (copy, warp->copies)
        land(warp, copy,
             copy->lanes & warp->active &
                 LANES_WHERE(warp->copy_groups[lane] - copy->groups[lane] > instr->displacement));
    forget_landed(warp);
    return instr + 1;
}

/* The arrival that follows is a release, and these writes must come before it. */
void copies_tie(Warp *warp, LaneMask lanes, const void *barrier, uint32_t phase) {
    for (size_t i = 0, count = warp->copies.count; i < count; i++) {
        PendingCopy *copy = &warp->copies.items[i];
        if (copy->barrier || !(copy->lanes & lanes))
            continue;
        PendingCopy rest = *copy;
        copy->lanes &= lanes;
        copy->barrier = barrier;
        copy->phase = phase;
        announce(warp, copy, copy->lanes, COPY_ORDERED);
        if (rest.lanes &= ~lanes)
            LIST_PUSH(warp->copies, rest);
    }
}

void copies_land_tied(Warp *warp, const void *barrier, uint32_t phase) {
    for (uint32_t index = 0; index < warp->launch->info.warps_per_block; index++) {
        Warp *owner = &warp->block->warps[index];
        FOR_EACH (copy, owner->copies)
            if (copy->barrier == barrier && copy->phase != phase)
                land(owner, copy, copy->lanes);
        forget_landed(owner);
    }
}
