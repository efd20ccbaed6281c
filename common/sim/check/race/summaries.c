/** @file summaries.c
 *  Keeps footprints, and records them as rows of 32 words. */
#include "sim/check/race/summaries.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING = 256, FEWEST_BYTES_WORTH_RECORDING = 4 << 20 };

typedef struct WaitingFootprint {
    Footprint footprint; /* its bitmap is a copy of the words that are in use */
    size_t first_word, word_count;
    WorkId work;
    Role role;
} Waiting;

static void record_row(Cells *cells, Access *row, uint32_t count) {
    row->group.lanes = ALL_LANES >> (WARP_SIZE - count);
    for (uint32_t lane = count; lane < WARP_SIZE; lane++)
        row->offsets[lane] = row->offsets[0];
    cells->is_row = (row->offsets[WARP_SIZE - 1] - row->offsets[0]) >> cells->shadow->word_shift ==
                    WARP_SIZE - 1;
    cells_record(cells, false, (Cell[WARP_SIZE]){0});
    page_pool_trim(&cells->history->pages, 4 * (size_t)WARP_SIZE);
}

static void record(History *history, const Waiting *waiting) {
    const Footprint *footprint = &waiting->footprint;
    const uint64_t size = footprint->mode.size, skipped = 64 * waiting->first_word;
    const Stamp stamp = {++history->order->now, waiting->work,
                         UNKNOWN_BLOCK,         footprint->site,
                         .role = waiting->role, .kind = footprint->mode.kind};
    Access row = {.object = footprint->object, .is_contiguous = true};
    Cells cells = {.history = history,
                   .shadow = history_shadow(history, row.object, size | row.object->address),
                   .access = &row,
                   .own = history_add_stamp(history, stamp),
                   .stamp = &stamp,
                   .settled_at = stamp.time};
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
    history_tidy(history, 0);
}

static void drop(Summaries *summaries, size_t index) {
    Waiting *waiting = &summaries->waiting.items[index];
    summaries->bytes -= waiting->word_count * sizeof(Bits);
    free(waiting->footprint.elements);
    memmove(waiting, waiting + 1, (--summaries->waiting.count - index) * sizeof *waiting);
}

static void drop_those_waited_for(Summaries *summaries, const History *history) {
    while (summaries->waiting.count &&
           summaries->waiting.items[0].work <= history->order->sim->work->waited_until)
        drop(summaries, 0);
}

bool summaries_record(Summaries *summaries, History *history, const Object *object) {
    drop_those_waited_for(summaries, history);
    const size_t count = summaries->waiting.count;
    for (size_t i = 0; i < summaries->waiting.count;)
        if (object && summaries->waiting.items[i].footprint.object != object) {
            i++;
        } else {
            record(history, &summaries->waiting.items[i]);
            drop(summaries, i);
        }
    return summaries->waiting.count < count;
}

void summaries_forget(Summaries *summaries, const Object *object) {
    for (size_t i = summaries->waiting.count; i-- > 0;)
        if (summaries->waiting.items[i].footprint.object == object)
            drop(summaries, i);
}

/* In the history, the later one would overwrite all of the earlier. */
static bool replaces(const Waiting *later, const Waiting *earlier) {
    const Footprint *new = &later->footprint, *old = &earlier->footprint;
    if (new->object != old->object || later->role != earlier->role ||
        new->mode.size != old->mode.size || new->start > old->start || new->end < old->end)
        return false;
    for (size_t i = 0; i < earlier->word_count; i++)
        if (old->elements[i] & ~new->elements[earlier->first_word - later->first_word + i])
            return false;
    return true;
}

static void add(Summaries *summaries, const Footprint *footprint, WorkId work) {
    const Access access = {.mode = footprint->mode, .object = footprint->object};
    Waiting added = {*footprint, footprint->start / footprint->mode.size / 64, .work = work,
                     .role = rule_role(&access, false)};
    added.word_count = (footprint->end / footprint->mode.size - 1) / 64 + 1 - added.first_word;
    const size_t bytes = added.word_count * sizeof(Bits);
    added.footprint.elements =
        memcpy(alloc_resize(NULL, bytes), footprint->elements + added.first_word, bytes);
    for (size_t i = summaries->waiting.count; i-- > 0;)
        if (replaces(&added, &summaries->waiting.items[i]))
            drop(summaries, i);
    summaries->bytes += bytes;
    LIST_PUSH(summaries->waiting, added);
}

void summaries_add(Summaries *summaries, History *history, const Summary *summary) {
    const Simulator *sim = history->order->sim;
    drop_those_waited_for(summaries, history);
    if (summaries->waiting.count > MOST_WAITING ||
        summaries->bytes > FEWEST_BYTES_WORTH_RECORDING + sim->memory->bytes_in_use / 2)
        summaries_record(summaries, history, NULL);
    FOR_EACH_FOOTPRINT (footprint, summary)
        if (footprint->object->kind != OBJECT_CONSTANT && !footprint->mode.is_speculative)
            add(summaries, footprint, work_current(sim->work));
}
