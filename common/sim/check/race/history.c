/** @file history.c
 *  Makes and frees stamps and shadows. */
#include "sim/check/race/history.h"

#include <stdlib.h>

#include "sim/report/reporter.h"

enum {
    /* Open pages may take this much, and a third more than the memory that they describe. A kernel
     * that visits each word once needs a quarter more, and so pays for no compression. */
    OPEN_BYTES = 12 << 20,
    /* Such a kernel also leaves one stamp for 32 words, and none of them is garbage. */
    FEWEST_WORTH_COLLECTING = 1 << 15,
    WORDS_PER_STAMP = 14,
    MOST_STAMPS = (1 << (32 - CELL_STAMP_SHIFT)) - 1,
    NEARLY_MOST_STAMPS = MOST_STAMPS - (1 << 16)
};

_Static_assert(PAGE_WORDS % STAMP_WORDS == 0, "no stamp may lie across two pages");

void history_begin(History *history, Order *order) {
    history->order = order;
    history->stamp_count = 1;
    array_create(&history->stamps, &history->pages, PAGE_WORDS, STAMP_WORDS);
}

void history_release(History *history) {
    FOR_EACH (shadow, history->shadows)
        history_forget(history, shadow);
    for (size_t slot = 0; slot < MAX_RESIDENT_BLOCKS; slot++)
        free(history->blocks[slot].waiting.items);
    array_release(&history->stamps);
    free(history->footprints.items);
    free(history->footprints_of.items);
    free(history->shadows.items);
    free(history->pages.open.items);
}

static Stamp *stamp_numbered(History *history, size_t number) {
    return (Stamp *)array_at(&history->stamps, number * STAMP_WORDS);
}

Cell history_add_stamp(History *history, Stamp stamp) {
    if (history->stamp_count == MOST_STAMPS) {
        report_unsupported(history->order->sim->reporter, stamp.site,
                           "checking so many different accesses for races");
        history->stamp_count--;
    }
    if (history->stamp_count * STAMP_WORDS == history->stamps.count)
        array_grow(&history->stamps);
    *stamp_numbered(history, history->stamp_count) = stamp;
    return (Cell)history->stamp_count++ << CELL_STAMP_SHIFT;
}

Cell history_stamp(History *history, const Access *access, Role role) {
    const LaneGroup *group = &access->group;
    Order *order = history->order;
    BlockHistory *block = &history->blocks[group->block->slot];
    Cell *recent = &block->recent_stamps[group->warp][(2 * group->site + access->mode.kind) %
                                                      COUNT_OF(block->recent_stamps[0])];
    /* A collection may have given the number to any other stamp. */
    if (*recent >= block->first_unsettled && *recent < history_next_cell(history)) {
        const Stamp *stamp = stamp_in(history, *recent);
        if (stamp->site == group->site && stamp->role == role && stamp->kind == access->mode.kind &&
            stamp->warp == group->warp && stamp->block == group->block->index &&
            stamp->time > order->blocks[group->block->slot].warps[group->warp].changed_at &&
            (stamp->time > order->observed_at || !role_is(role, OBSERVABLE)))
            return *recent;
    }
    return *recent = history_add_stamp(
               history, (Stamp){++order->now, work_current(order->sim->work), group->block->index,
                                group->site, group->warp, role, access->mode.kind});
}

static void set_used_words(History *history, Shadow *shadow, size_t words) {
    history->used_words += words - shadow->used_words;
    history->used_bytes += (words - shadow->used_words) << shadow->word_shift;
    shadow->used_words = words;
}

static uint32_t copy_list(History *history, Log *log, uint32_t list) {
    const uint32_t copy = list ? (uint32_t)log->extras.count : 0;
    for (; list; list = log->extras.items[list].next, history->extra_count++) {
        Extra extra = log->extras.items[list];
        extra.next = extra.next ? (uint32_t)log->extras.count + 1 : 0;
        LIST_PUSH(log->extras, extra);
    }
    return copy;
}

static void split_words(History *history, Log *log, Plane plane, unsigned shift) {
    CompressedArray *coarse = &log->planes[plane], fine;
    array_create(&fine, &history->pages, coarse->count << shift, 1);
    for (size_t page = 0; page < coarse->count; page += PAGE_WORDS)
        for (size_t i = page;
             i < page + PAGE_WORDS && i < coarse->count && !array_is_untouched(coarse, i); i++) {
            const uint32_t entry = *array_at(coarse, i);
            for (size_t part = 0; entry && part < 1u << shift; part++)
                *array_at(&fine, (i << shift) + part) =
                    plane == PLANE_LIST && part ? copy_list(history, log, entry) : entry;
            page_pool_trim(&history->pages, 1 + (1 << shift));
        }
    array_replace(coarse, &fine);
}

Shadow *history_shadow(History *history, const Object *object, uint64_t alignment) {
    Shadow *shadow = LIST_AT(history->shadows, object->index);
    if (!shadow->size)
        *shadow = (Shadow){.word_shift = 2, .size = round_up(object->size, 4)};
    if (alignment % (1u << shadow->word_shift) == 0)
        return shadow;
    const unsigned word_shift = alignment % 2 ? 0 : 1;
    FOR_EACH_ROLE(role, shadow->roles)
    for (Plane plane = 0; plane < PLANE_COUNT; plane++)
        if (shadow->logs[role]->planes[plane].words)
            split_words(history, shadow->logs[role], plane, shadow->word_shift - word_shift);
    set_used_words(history, shadow, 0);
    shadow->word_shift = word_shift;
    return shadow;
}

CompressedArray *history_plane(History *history, Shadow *shadow, Role role, Plane plane) {
    if (!shadow->logs[role])
        shadow->logs[role] = memory_zeroed(1, sizeof(Log));
    CompressedArray *array = &shadow->logs[role]->planes[plane];
    if (!array->words)
        array_create(array, &history->pages, shadow->size >> shadow->word_shift, 1);
    if (array->used_count > shadow->used_words)
        set_used_words(history, shadow, array->used_count);
    shadow->roles |= 1u << role;
    shadow->logs[role]->written_at[plane] = history->order->now;
    return array;
}

void history_drop_lists(History *history, Log *log) {
    history->extra_count -= log->extras.count;
    free(log->extras.items);
    array_release(&log->planes[PLANE_LIST]);
    log->extras.items = NULL;
    log->extras.count = log->extras.capacity = log->written_at[PLANE_LIST] = log->spare_extra = 0;
}

void history_forget(History *history, Shadow *shadow) {
    FOR_EACH_ROLE(role, shadow->roles) {
        history_drop_lists(history, shadow->logs[role]);
        array_release(&shadow->logs[role]->planes[PLANE_LATEST]);
        array_release(&shadow->logs[role]->planes[PLANE_FURTHEST]);
        free(shadow->logs[role]);
    }
    set_used_words(history, shadow, 0);
    *shadow = (Shadow){0};
}

/* Empty cells are not written, so that pages which nothing has touched stay free. */
static void visit(Cell *cells, size_t count, uint32_t *numbers, bool renumbers) {
    for (size_t i = 0; i < count; i++)
        if (!renumbers)
            numbers[cells[i] >> CELL_STAMP_SHIFT] = 1;
        else if (cells[i])
            cells[i] = numbers[cells[i] >> CELL_STAMP_SHIFT] << CELL_STAMP_SHIFT |
                       cells[i] % (1 << CELL_STAMP_SHIFT);
}

static void visit_log(Log *log, uint32_t *numbers, bool renumbers) {
    FOR_EACH (extra, log->extras)
        visit(&extra->stamp, 1, numbers, renumbers);
    for (CompressedArray *plane = log->planes; plane < log->planes + PLANE_LIST; plane++)
        for (size_t at = 0; at < plane->count; at += PAGE_WORDS)
            if (!array_is_untouched(plane, at)) {
                visit(array_at(plane, at), plane->pages ? PAGE_WORDS : plane->count, numbers,
                      renumbers);
                page_pool_trim(plane->pool, PAGE_WORDS);
            }
}

/* Marks the stamp of every cell in @p numbers, or gives every cell its new number from there. */
static void visit_all(History *history, uint32_t *numbers, bool renumbers) {
    visit(&history->first_of_work, 1, numbers, renumbers);
    visit(&history->first_unsettled, 1, numbers, renumbers);
    for (BlockHistory *block = history->blocks; block < history->blocks + MAX_RESIDENT_BLOCKS;
         block++) {
        visit(&block->first_unsettled, 1, numbers, renumbers);
        FOR_EACH (read, block->waiting)
            visit(&read->own, 1, numbers, renumbers);
    }
    FOR_EACH (waiting, history->footprints)
        visit(&waiting->own, 1, numbers, renumbers);
    FOR_EACH (shadow, history->shadows)
        FOR_EACH_ROLE(role, shadow->roles)
    visit_log(shadow->logs[role], numbers, renumbers);
}

/* Drops the stamps that no cell holds, and renumbers the rest in order. */
static void collect_stamps(History *history) {
    AUTO_FREE uint32_t *numbers = memory_zeroed(history->stamp_count + 1, sizeof *numbers);
    visit_all(history, numbers, false);
    uint32_t kept = 1;
    for (size_t number = 1; number < history->stamp_count; number++)
        if (numbers[number]) {
            numbers[number] = kept;
            *stamp_numbered(history, kept++) = *stamp_numbered(history, number);
            page_pool_trim(&history->pages, PAGE_WORDS);
        }
    numbers[history->stamp_count] = kept;
    visit_all(history, numbers, true);
    history->stamp_count = history->surviving_stamps = kept;
}

void history_tidy(History *history, size_t rows) {
    const size_t count = history->stamp_count, survivors = history->surviving_stamps;
    history->pages.budget_bytes = OPEN_BYTES + history->used_bytes + history->used_bytes / 3;
    /* A row pays for compressing what it could have added: itself in three planes, and a stamp. */
    page_pool_trim(&history->pages, rows * 4 * WARP_SIZE);
    if (count > 2 * survivors + FEWEST_WORTH_COLLECTING + history->used_words / WORDS_PER_STAMP ||
        (count > NEARLY_MOST_STAMPS && count > survivors + survivors / 8))
        collect_stamps(history);
}
