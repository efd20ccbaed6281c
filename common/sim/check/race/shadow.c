/** @file shadow.c
 *  Makes, refines and frees shadows. */
#include "sim/check/race/shadow.h"

#include <stdlib.h>

/* Unfolded shadows and stamps may take this much, and a third more than the memory they describe.
 * A kernel that visits each word once needs a quarter more, and so pays for no folding. */
enum { UNFOLDED_BYTES = 12 << 20 };

static LIST(Shadow *) shadows;
static size_t cell_count, described_bytes;

static size_t first_cell(const Shadow *shadow) {
    return shadow->touched_from >> shadow->grain_shift;
}

static size_t touched_cells(const Shadow *shadow) {
    if (shadow->touched_to <= shadow->touched_from)
        return 0;
    return ((shadow->touched_to - 1) >> shadow->grain_shift) + 1 - first_cell(shadow);
}

/* @p sign is -1 before a change to the shadow's extent or grain, and 1 after it. */
static void account_for(const Shadow *shadow, int sign) {
    cell_count += sign * touched_cells(shadow);
    described_bytes += sign * (touched_cells(shadow) << shadow->grain_shift);
    foldables_set_budget(UNFOLDED_BYTES + described_bytes + described_bytes / 3);
}

static void refine_plane(Foldable *plane, unsigned finer_by, size_t from, size_t to) {
    Foldable fine;
    foldable_create(&fine, plane->count << finer_by, 1);
    for (size_t i = from; i < to; i++) {
        const Cell cell = foldable_is_untouched(plane, i) ? 0 : *foldable_at(plane, i);
        for (size_t part = 0; cell && part < 1u << finer_by; part++)
            *foldable_at(&fine, (i << finer_by) + part) = cell;
        foldables_trim(1 + (1 << finer_by));
    }
    foldable_replace(plane, &fine);
}

static void refine(Shadow *shadow, unsigned grain_shift) {
    const size_t from = first_cell(shadow), to = from + touched_cells(shadow);
    for (Plane plane = 0; plane < PLANE_COUNT; plane++)
        if (shadow->planes[plane].words)
            refine_plane(&shadow->planes[plane], shadow->grain_shift - grain_shift, from, to);
    account_for(shadow, -1);
    shadow->grain_shift = grain_shift;
    account_for(shadow, 1);
}

Shadow *shadow_of(Object *object, uint64_t alignment) {
    Shadow *shadow = object->shadow;
    if (!shadow) {
        shadow = object->shadow = alloc_zeroed(sizeof *shadow);
        *shadow = (Shadow){.grain_shift = 2,
                           .object_size = object->size,
                           .touched_from = object->size,
                           .place = shadows.count};
        LIST_PUSH(shadows, shadow);
    }
    if (alignment % (1u << shadow->grain_shift) != 0)
        refine(shadow, alignment % 2 ? 0 : 1);
    return shadow;
}

void shadow_touch(Shadow *shadow, uint64_t from, uint64_t to) {
    if (from >= shadow->touched_from && to <= shadow->touched_to)
        return;
    /* In large steps, so that a sweep through an array seldom gets this far. */
    const uint64_t step = 128 * 1024, end = round_up(shadow->object_size, 4);
    account_for(shadow, -1);
    if (from < shadow->touched_from)
        shadow->touched_from = from - from % step;
    if (to > shadow->touched_to)
        shadow->touched_to = round_up(to, step) < end ? round_up(to, step) : end;
    account_for(shadow, 1);
}

Foldable *shadow_plane(Shadow *shadow, Plane plane) {
    if (!shadow->planes[plane].words)
        foldable_create(&shadow->planes[plane],
                        round_up(shadow->object_size, 4) >> shadow->grain_shift, 1);
    shadow->written_at[plane] = time_now;
    return &shadow->planes[plane];
}

void shadow_release(Object *object) {
    Shadow *shadow = object->shadow;
    if (!shadow)
        return;
    account_for(shadow, -1);
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
        foldable_release(&shadow->planes[plane]);
    shadows.items[shadow->place] = shadows.items[--shadows.count];
    shadows.items[shadow->place]->place = shadow->place;
    free(shadow);
    object->shadow = NULL;
}

size_t shadows_cell_count(void) {
    return cell_count;
}

static void visit_plane(Foldable *plane, size_t from, size_t to, CellVisitor *visit) {
    for (size_t at = from; at < to; at = foldable_page_end(at, to))
        if (!foldable_is_untouched(plane, at)) {
            visit(foldable_at(plane, at), foldable_page_end(at, to) - at);
            foldables_trim(PAGE_WORDS);
        }
}

void shadows_visit(CellVisitor *visit) {
    for (size_t i = 0; i < shadows.count; i++) {
        Shadow *shadow = shadows.items[i];
        const size_t from = first_cell(shadow), to = from + touched_cells(shadow);
        for (Plane plane = 0; plane < PLANE_COUNT; plane++)
            if (shadow->planes[plane].words)
                visit_plane(&shadow->planes[plane], from, to, visit);
    }
}
