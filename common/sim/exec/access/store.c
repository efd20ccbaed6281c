/** @file store.c
 *  Runs a store. */
#include <string.h>

#include "sim/exec/access/access.h"
#include "sim/exec/access/async.h"
#include "sim/exec/memory/local.h"
#include "sim/exec/values/provenance.h"
#include "sim/exec/values/taint.h"

enum { MAX_ACCESS_BYTES = 16 };

/* Each lane's bytes as they will be in memory. A plain word is laid out so already. */
static const uint8_t *line_up_values(const Warp *warp, const Instr *instr, uint8_t *buffer) {
    const unsigned size = instr->element_size, count = instr->source_count - 1u;
    if (count == 1 && size >= 4)
        return warp_register(warp, instr->sources[1]);
    for (unsigned i = 0; i < count; i++) {
        const void *lanes = warp_register(warp, instr->sources[1 + i]);
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            uint64_t value = register_get(lanes, size == 8, lane);
            memcpy(buffer + lane * instr->mode.size + i * size, &value, size);
        }
    }
    return buffer;
}

static void scatter(const Access *access) {
    uint8_t *bytes = access->object->bytes;
    const unsigned size = access->mode.size;
    if (access->is_contiguous) {
        memcpy(bytes + access->offsets[0], access->values, WARP_SIZE * size);
    } else if (size == 4) {
        FOR_EACH_LANE (lane, access->group.lanes)
            memcpy(bytes + access->offsets[lane], access->values + 4 * lane, 4);
    } else {
        FOR_EACH_LANE (lane, access->group.lanes)
            memcpy(bytes + access->offsets[lane], access->values + size * lane, size);
    }
}

static void poison_undefined(const Warp *warp, const Instr *instr, const Access *access) {
    const unsigned size = instr->element_size;
    for (unsigned i = 0; i + 1 < instr->source_count; i++)
        taint_store(warp, instr, taint_of(warp->frame, instr->sources[1 + i], access->group.lanes),
                    access, i * size, size);
}

static void store_to_object(Warp *warp, const Instr *instr, const Access *access) {
    announce_access(warp->sim->events, access);
    if (warp->launch->counts_work)
        provenance_access(warp, instr, access);
    access->object->last_writer = work_current(warp->sim->work);
    if (access->mode.is_async)
        copies_issue(warp, access);
    if (!access->mode.is_async || warp->launch->has_checks)
        scatter(access);
    definedness_set_computed(access);
    if (warp->frame->tainted_count)
        poison_undefined(warp, instr, access);
    /* Shared memory is small enough to be part of the state that is watched for repeats. */
    if (access->object->kind != OBJECT_SHARED)
        warp->launch->progress++;
}

static void store_lane_by_lane(Warp *warp, const Instr *instr, const Sorter *sorter) {
    const unsigned size = instr->element_size;
    for (unsigned i = 0; i + 1 < instr->source_count; i++) {
        const void *values = warp_register(warp, instr->sources[1 + i]);
        const Taint taint = taint_of(warp->frame, instr->sources[1 + i], ALL_LANES);
        FOR_EACH_LANE (lane, sorter->access.group.lanes)
            local_write(warp, lane, sorter_address(sorter, lane) + i * size, size,
                        register_get(values, size == 8, lane), taint);
    }
}

const Instr *run_store(Warp *warp, const Instr *instr) {
    uint8_t buffer[WARP_SIZE * MAX_ACCESS_BYTES];
    Sorter sorter;
    sorter_begin(&sorter, warp, instr);
    Access *access = &sorter.access;
    for (GroupKind kind; (kind = sorter_next(&sorter)) != GROUP_NONE;) {
        const unsigned leader = first_lane(access->group.lanes);
        if (kind != GROUP_LOCAL && !access->values)
            access->values = line_up_values(warp, instr, buffer);
        if (kind == GROUP_OBJECT)
            store_to_object(warp, instr, access);
        else if (kind == GROUP_LOCAL && sorter_is_uniform_local(&sorter))
            local_store_lanes(warp, instr, instr->sources + 1, sorter_address(&sorter, leader));
        else if (kind == GROUP_LOCAL)
            store_lane_by_lane(warp, instr, &sorter);
        else if (sorter.stray)
            memcpy(sorter.stray, access->values + leader * access->mode.size, access->mode.size);
    }
    return after_access(warp, instr);
}
