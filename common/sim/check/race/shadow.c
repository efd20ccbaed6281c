/** @file shadow.c
 *  Makes, refines and frees shadows. */
#include "sim/check/race/shadow.h"

#include <stdlib.h>

static LIST(Shadow *) shadows;
static size_t cell_count;

static size_t plane_bytes(const Shadow *shadow, unsigned grain_shift) {
    return (round_up(shadow->object_size, 4) >> grain_shift) * sizeof(Cell);
}

static size_t first_cell(const Shadow *shadow) {
    return shadow->touched_from >> shadow->grain_shift;
}

static size_t touched_cells(const Shadow *shadow) {
    if (shadow->touched_to <= shadow->touched_from)
        return 0;
    return ((shadow->touched_to - 1) >> shadow->grain_shift) + 1 - first_cell(shadow);
}

static void refine(Shadow *shadow, unsigned grain_shift) {
    const unsigned finer_by = shadow->grain_shift - grain_shift;
    const size_t first = first_cell(shadow) << finer_by, count = touched_cells(shadow) << finer_by;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        Cell *coarse = shadow->planes[plane];
        if (!coarse)
            continue;
        Cell *fine = shadow->planes[plane] = alloc_sparse(plane_bytes(shadow, grain_shift));
        for (size_t i = first; i < first + count; i++)
            if (coarse[i >> finer_by])
                fine[i] = coarse[i >> finer_by];
        free_sparse(coarse, plane_bytes(shadow, shadow->grain_shift));
    }
    shadow->grain_shift = grain_shift;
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

static size_t touched_words(const Shadow *shadow) {
    return touched_cells(shadow) << shadow->grain_shift >> 2;
}

/* A cell is read before it is written, which would cost each new page two faults. */
static void prepare_for_sweep(const Shadow *shadow, uint64_t bytes) {
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
        if (shadow->planes[plane] && shadow->written_at[plane] > shadow->grown_at)
            populate_sparse(shadow->planes[plane] + (shadow->touched_to >> shadow->grain_shift),
                            (bytes >> shadow->grain_shift) * sizeof(Cell));
}

void shadow_touch(Shadow *shadow, uint64_t from, uint64_t to) {
    if (from >= shadow->touched_from && to <= shadow->touched_to)
        return;
    /* In large steps, so that a sweep through an array seldom gets this far. */
    const uint64_t step = 128 * 1024, end = round_up(shadow->object_size, 4);
    if (from >= shadow->touched_to && to <= shadow->touched_to + step &&
        shadow->touched_to + step <= end)
        prepare_for_sweep(shadow, step);
    cell_count -= touched_words(shadow);
    if (from < shadow->touched_from)
        shadow->touched_from = from - from % step;
    if (to > shadow->touched_to)
        shadow->touched_to = round_up(to, step) < end ? round_up(to, step) : end;
    cell_count += touched_words(shadow);
    shadow->grown_at = time_now;
}

Cell *shadow_plane(Shadow *shadow, Plane plane) {
    if (!shadow->planes[plane])
        shadow->planes[plane] = alloc_sparse(plane_bytes(shadow, shadow->grain_shift));
    shadow->written_at[plane] = time_now;
    return shadow->planes[plane];
}

void shadow_release(Object *object) {
    Shadow *shadow = object->shadow;
    if (!shadow)
        return;
    cell_count -= touched_words(shadow);
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
        free_sparse(shadow->planes[plane], plane_bytes(shadow, shadow->grain_shift));
    shadows.items[shadow->place] = shadows.items[--shadows.count];
    shadows.items[shadow->place]->place = shadow->place;
    free(shadow);
    object->shadow = NULL;
}

size_t shadows_cell_count(void) {
    return cell_count;
}

void shadows_visit(CellVisitor *visit) {
    for (size_t i = 0; i < shadows.count; i++) {
        const Shadow *shadow = shadows.items[i];
        for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
            if (shadow->planes[plane] && touched_cells(shadow))
                visit(shadow->planes[plane] + first_cell(shadow), touched_cells(shadow));
    }
}
