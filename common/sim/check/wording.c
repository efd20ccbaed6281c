/** @file wording.c
 *  Words for threads, lanes and accesses. */
#include "sim/check/naming.h"

const char *position_text(Simulator *sim, Dim3 extent, uint64_t index) {
    const Dim3 position = dim3_position(extent, index);
    return phrase(sim, "(%u,%u,%u)", position.x, position.y, position.z);
}

const char *thread_title(Simulator *sim, WorkId launch, uint32_t block, uint32_t thread) {
    const Work *work = work_get(sim->work, launch);
    if (!work->is_launch)
        return work->name;
    return phrase(sim, "thread %s of block %s in '%s'", position_text(sim, work->block, thread),
                  position_text(sim, work->grid, block), work->name);
}

const char *group_title(Simulator *sim, const LaneGroup *group) {
    return thread_title(sim, work_current(sim->work), group->block->index,
                        group->warp * WARP_SIZE + first_lane(group->lanes));
}

const char *lanes_text(Simulator *sim, LaneMask lanes) {
    if (!lanes)
        return "no lanes";
    const char *text = lane_count(lanes) == 1 ? "lane" : "lanes", *separator = " ";
    while (lanes) {
        unsigned first = first_lane(lanes), last = first;
        while (last + 1 < WARP_SIZE && has_lane(lanes, last + 1))
            last++;
        lanes &= ~(2 * lane_bit(last) - 1);
        if (!lanes && separator[0] == ',')
            separator = " and ";
        text = first == last ? phrase(sim, "%s%s%u", text, separator, first)
                             : phrase(sim, "%s%s%u-%u", text, separator, first, last);
        separator = ", ";
    }
    return text;
}

const char *access_verb(AccessKind kind) {
    static const char *const verbs[] = {"reads", "writes", "atomically updates"};
    return verbs[kind];
}

const char *access_participle(AccessKind kind) {
    static const char *const participles[] = {"read", "written", "updated"};
    return participles[kind];
}
