/** @file transfers.c
 *  Checks copies, fills and the host's own accesses against work that is in flight. */
#include "sim/check/race/order.h"
#include "sim/check/race/races.h"
#include "sim/check/race/shadow.h"

static bool is_in_flight(Cell cell, const Transfer *transfer) {
    const WorkId work = cell ? stamp_in(cell)->work : 0;
    return work && work != transfer->work && !order_follows_work(work, transfer->after);
}

static void check_plane(const Transfer *transfer, const Stamp *own, const Shadow *shadow,
                        Plane plane) {
    const Cell *cells = shadow->planes[plane];
    const uint64_t end = transfer->offset + transfer->size;
    const uint64_t from =
        transfer->offset > shadow->touched_from ? transfer->offset : shadow->touched_from;
    const uint64_t to = end < shadow->touched_to ? end : shadow->touched_to;
    Cell judged = 0;
    for (uint64_t i = from >> shadow->grain_shift; cells && i << shadow->grain_shift < to; i++) {
        if ((cells[i] ^ judged) >> CELL_STAMP_SHIFT == 0)
            continue;
        judged = cells[i];
        if (is_in_flight(judged, transfer)) {
            race_report(&(Race){.earlier = {*stamp_in(judged), judged & CELL_LANE},
                                .later = {*own, 0},
                                .object = transfer->object,
                                .offset = i << shadow->grain_shift,
                                .count = 1});
            return;
        }
    }
}

static void record(const Transfer *transfer, Stamp stamp) {
    Shadow *shadow = shadow_of(transfer->object, transfer->offset | transfer->size);
    const uint64_t end = transfer->offset + transfer->size;
    shadow_touch(shadow, transfer->offset, end);
    Cell *cells = shadow_plane(shadow, transfer->is_write ? PLANE_WRITE : PLANE_READ);
    const Cell own = stamp_add(stamp);
    for (uint64_t i = transfer->offset >> shadow->grain_shift; i < end >> shadow->grain_shift;
         i++) {
        if (!transfer->is_write && cells[i] >= work_order.settled &&
            is_in_flight(cells[i], transfer))
            shadow_plane(shadow, PLANE_READ_FAR)[i] = cells[i];
        cells[i] = own;
    }
}

void race_check_transfer(const Transfer *transfer) {
    const Stamp own = {.time = time_next(),
                       .work = transfer->work,
                       .site = transfer->site,
                       .kind = transfer->is_write ? ACCESS_WRITE : ACCESS_READ};
    const Shadow *shadow = transfer->object->shadow;
    if (shadow && !work_all_precedes(transfer->work ? transfer->work : UINT32_MAX, transfer->after))
        for (Plane plane = 0; plane < PLANE_COUNT; plane++)
            if (transfer->is_write || (plane != PLANE_READ && plane != PLANE_READ_FAR))
                check_plane(transfer, &own, shadow, plane);
    if (transfer->work && !transfer->is_release && !work_get(transfer->work)->blocks_host)
        record(transfer, own);
}
