/** @file summaries.c
 *  Keeps footprints, and records them as rows of 32 words. */
#include "sim/check/race/summaries.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING = 256, FEWEST_BYTES_WORTH_RECORDING = 4 << 20 };

/* The words of a footprint, 32 at a time. */
typedef struct {
    const Footprint *footprint;
    uint64_t skipped; /* the elements before its bitmap */
    uint64_t at;      /* the next byte to look at */
    Access row;
    Cells cells;
} Rows;

static void rows_begin(Rows *rows, History *history, const Footprint *footprint, uint64_t skipped) {
    Object *object = footprint->object;
    *rows =
        (Rows){footprint,
               skipped,
               footprint->start,
               {.object = object, .is_contiguous = true},
               {history, history_shadow(history, object, footprint->mode.size | object->address),
                .access = &rows->row}};
}

static bool rows_next(Rows *rows) {
    const Footprint *footprint = rows->footprint;
    const unsigned shift = rows->cells.shadow->word_shift,
                   to_element = first_lane(footprint->mode.size);
    uint32_t *offsets = rows->row.offsets, count = 0;
    while (count < WARP_SIZE && rows->at < footprint->end) {
        const uint64_t element = (rows->at >> to_element) - rows->skipped;
        const uint64_t next = bitmap_find(footprint->elements, element,
                                          (footprint->end >> to_element) - rows->skipped, true);
        rows->at = next == element ? rows->at : (next + rows->skipped) << to_element;
        offsets[count++] = (uint32_t)rows->at;
        rows->at += 1u << shift;
    }
    for (uint32_t lane = count; lane < WARP_SIZE; lane++)
        offsets[lane] = offsets[0];
    rows->row.group.lanes = count ? ALL_LANES >> (WARP_SIZE - count) : 0;
    rows->cells.is_row = (offsets[WARP_SIZE - 1] - offsets[0]) >> shift == WARP_SIZE - 1;
    page_pool_trim(&rows->cells.history->pages, 4 * (size_t)WARP_SIZE);
    return count > 0;
}

/* All earlier accesses to these words are ordered before it, so it only overwrites them. */
static void record(History *history, const WaitingFootprint *waiting) {
    const Stamp stamp = *stamp_in(history, waiting->own);
    Rows rows;
    rows_begin(&rows, history, &waiting->footprint, 64 * waiting->first_word);
    rows.cells.own = waiting->own;
    rows.cells.stamp = &stamp;
    rows.cells.settled_at = history->order->now;
    while (rows_next(&rows))
        cells_record(&rows.cells, false, (Cell[WARP_SIZE]){0});
    rows.cells.shadow->logs[waiting->role]->written_at[PLANE_LATEST] = stamp.time;
    history_tidy(history, 0);
}

static bool plane_precedes(const Cells *cells, Role role, Plane plane, WorkClock after) {
    Cell found[WARP_SIZE];
    for (LaneMask rest = cells_read(cells, role, plane, found); rest;
         rest &= ~cells_with_stamp(found, found[first_lane(rest)]))
        if (plane == PLANE_LIST ||
            !order_follows_work(cells->history->order,
                                stamp_in(cells->history, found[first_lane(rest)])->work, after))
            return false;
    return true;
}

bool summaries_follow_history(History *history, const Summary *summary, WorkClock after) {
    FOR_EACH_FOOTPRINT (footprint, summary) {
        if (footprint->object->kind == OBJECT_CONSTANT)
            continue;
        Rows rows;
        summaries_catch_up(history, footprint->object);
        rows_begin(&rows, history, footprint, 0);
        rows.cells.first_unsettled = 1 << CELL_STAMP_SHIFT;
        while (rows.cells.shadow->roles && rows_next(&rows))
            FOR_EACH_LANE (role, rows.cells.shadow->roles)
                for (Plane plane = 0; plane < PLANE_COUNT; plane++)
                    if (!plane_precedes(&rows.cells, role, plane, after))
                        return false;
    }
    return true;
}

static void drop(History *history, size_t index) {
    WaitingFootprint *waiting = &history->footprints.items[index];
    history->footprint_bytes -= waiting->word_count * sizeof(Bits);
    history->footprints_of.items[waiting->footprint.object->index]--;
    free(waiting->footprint.elements);
    memmove(waiting, waiting + 1, (--history->footprints.count - index) * sizeof *waiting);
}

static void drop_those_waited_for(History *history) {
    while (history->footprints.count &&
           history->footprints.items[0].work <= history->order->sim->work->waited_until)
        drop(history, 0);
}

void summaries_record(History *history, const Object *object) {
    drop_those_waited_for(history);
    for (size_t i = 0; i < history->footprints.count;)
        if (object && history->footprints.items[i].footprint.object != object) {
            i++;
        } else {
            record(history, &history->footprints.items[i]);
            drop(history, i);
        }
}

void summaries_forget(History *history, const Object *object) {
    for (size_t i = history->footprints.count; i-- > 0;)
        if (history->footprints.items[i].footprint.object == object)
            drop(history, i);
}

static bool covers(const WaitingFootprint *one, const WaitingFootprint *other) {
    const Footprint *whole = &one->footprint, *part = &other->footprint;
    if (whole->object != part->object || one->role != other->role ||
        whole->mode.size != part->mode.size || whole->start > part->start || whole->end < part->end)
        return false;
    for (size_t i = 0; i < other->word_count; i++)
        if (part->elements[i] & ~whole->elements[other->first_word - one->first_word + i])
            return false;
    return true;
}

/* A shadow keeps one access of a launch for each word and role, and a later launch overwrites it.
 */
static void add(History *history, const Footprint *footprint, WorkId work) {
    const AccessMode mode = footprint->mode;
    WaitingFootprint added = {
        *footprint, footprint->start / mode.size / 64, .work = work,
        .role = rule_role(&(Access){.mode = mode, .object = footprint->object}, false)};
    added.word_count = (footprint->end / mode.size - 1) / 64 + 1 - added.first_word;
    added.footprint.elements += added.first_word;
    FOR_EACH (known, history->footprints)
        if (known->work == work && covers(known, &added))
            return;
    for (size_t i = history->footprints.count; i-- > 0;)
        if (covers(&added, &history->footprints.items[i]))
            drop(history, i);

    const size_t bytes = added.word_count * sizeof(Bits);
    added.footprint.elements =
        memcpy(memory_resize(NULL, bytes, 1), added.footprint.elements, bytes);
    added.own = history_add_stamp(history, (Stamp){++history->order->now, work, UNKNOWN_BLOCK,
                                                   footprint->site, 0, added.role, mode.kind});
    history->footprint_bytes += bytes;
    ++*LIST_AT(history->footprints_of, footprint->object->index);
    LIST_PUSH(history->footprints, added);
}

void summaries_add(History *history, const Summary *summary) {
    const Simulator *sim = history->order->sim;
    drop_those_waited_for(history);
    if (history->footprints.count > MOST_WAITING ||
        history->footprint_bytes > FEWEST_BYTES_WORTH_RECORDING + sim->memory->bytes_in_use)
        summaries_record(history, NULL);
    FOR_EACH_FOOTPRINT (footprint, summary)
        if (footprint->object->kind != OBJECT_CONSTANT && !footprint->mode.is_speculative)
            add(history, footprint, work_current(sim->work));
    history_tidy(history, 0);
}
