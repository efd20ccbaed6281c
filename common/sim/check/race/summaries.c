/** @file summaries.c
 *  Keeps footprints, and records them as rows of 32 words. */
#include "sim/check/race/summaries.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING = 256, FEWEST_BYTES_WORTH_RECORDING = 4 << 20 };

static void record_row(Cells *cells, Access *row, uint32_t count) {
    row->group.lanes = ALL_LANES >> (WARP_SIZE - count);
    for (uint32_t lane = count; lane < WARP_SIZE; lane++)
        row->offsets[lane] = row->offsets[0];
    cells->is_row = (row->offsets[WARP_SIZE - 1] - row->offsets[0]) >> cells->shadow->word_shift ==
                    WARP_SIZE - 1;
    cells_record(cells, false, (Cell[WARP_SIZE]){0});
    page_pool_trim(&cells->history->pages, 4 * (size_t)WARP_SIZE);
}

static void record(History *history, const WaitingFootprint *waiting) {
    const Footprint *footprint = &waiting->footprint;
    const uint64_t size = footprint->mode.size, skipped = 64 * waiting->first_word;
    const Stamp stamp = *stamp_in(history, waiting->own);
    Access row = {.object = footprint->object, .is_contiguous = true};
    Cells cells = {.history = history,
                   .shadow = history_shadow(history, row.object, size | row.object->address),
                   .access = &row,
                   .own = waiting->own,
                   .stamp = &stamp,
                   .settled_at = history->order->now};
    uint32_t count = 0;
    FOR_EACH_RANGE (first, end, footprint->elements, 0, 64 * waiting->word_count)
        for (uint64_t at = (skipped + first) * size; at < (skipped + end) * size;
             at += 1u << cells.shadow->word_shift) {
            row.offsets[count++] = (uint32_t)at;
            if (count == WARP_SIZE)
                record_row(&cells, &row, count);
            count %= WARP_SIZE;
        }
    if (count)
        record_row(&cells, &row, count);
    cells.shadow->logs[waiting->role]->written_at[PLANE_LATEST] = stamp.time;
    history_tidy(history, 0);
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

/* In the history, the later one would overwrite all of the earlier. */
static bool replaces(const WaitingFootprint *later, const WaitingFootprint *earlier) {
    const Footprint *new = &later->footprint, *old = &earlier->footprint;
    if (new->object != old->object || later->role != earlier->role ||
        new->mode.size != old->mode.size || new->start > old->start || new->end < old->end)
        return false;
    for (size_t i = 0; i < earlier->word_count; i++)
        if (old->elements[i] & ~new->elements[earlier->first_word - later->first_word + i])
            return false;
    return true;
}

static void add(History *history, const Footprint *footprint, WorkId work) {
    const Role role =
        rule_role(&(Access){.mode = footprint->mode, .object = footprint->object}, false);
    const size_t first_word = footprint->start / footprint->mode.size / 64;
    const size_t word_count = (footprint->end / footprint->mode.size - 1) / 64 + 1 - first_word;
    const size_t bytes = word_count * sizeof(Bits);
    WaitingFootprint added = {
        *footprint,
        first_word,
        word_count,
        work,
        role,
        history_add_stamp(history, (Stamp){++history->order->now, work, UNKNOWN_BLOCK,
                                           footprint->site, 0, role, footprint->mode.kind})};
    added.footprint.elements =
        memcpy(alloc_resize(NULL, bytes), footprint->elements + first_word, bytes);
    for (size_t i = history->footprints.count; i-- > 0;)
        if (replaces(&added, &history->footprints.items[i]))
            drop(history, i);
    history->footprint_bytes += bytes;
    ++*LIST_AT(history->footprints_of, footprint->object->index);
    LIST_PUSH(history->footprints, added);
}

void summaries_add(History *history, const Summary *summary) {
    const Simulator *sim = history->order->sim;
    drop_those_waited_for(history);
    if (history->footprints.count > MOST_WAITING ||
        history->footprint_bytes > FEWEST_BYTES_WORTH_RECORDING + sim->memory->bytes_in_use / 2)
        summaries_record(history, NULL);
    FOR_EACH_FOOTPRINT (footprint, summary)
        if (footprint->object->kind != OBJECT_CONSTANT && !footprint->mode.is_speculative)
            add(history, footprint, work_current(sim->work));
    history_tidy(history, 0);
}
