/** @file wording.c
 *  Words for threads, lanes and accesses. */
#include "sim/check/naming.h"

const char *position_text(Dim3 extent, uint64_t index) {
    const Dim3 position = dim3_position(extent, index);
    return phrase("(%u,%u,%u)", position.x, position.y, position.z);
}

const char *thread_title(WorkId launch, uint32_t block, uint32_t thread) {
    const Work *work = work_get(launch);
    return phrase("thread %s of block %s in '%s'", position_text(work->block, thread),
                  position_text(work->grid, block), work->name);
}

const char *party_title(const Party *party) {
    return thread_title(work_current(), party->block->index,
                        party->warp * WARP_SIZE + first_lane(party->lanes));
}

const char *lanes_text(LaneMask lanes) {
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
        text = first == last ? phrase("%s%s%u", text, separator, first)
                             : phrase("%s%s%u-%u", text, separator, first, last);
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
