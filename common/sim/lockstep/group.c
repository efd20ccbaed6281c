/** @file group.c
 *  Counts the threads of a set, and splits it into rows. */
#include "sim/lockstep/group.h"

VECTORIZED uint32_t set_count(const ThreadSet *set) {
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        count += __builtin_popcountll(set->bits[i]);
    return count;
}

VECTORIZED void group_make(Group *group, const BlockShape *shape, const ThreadSet *set) {
    uint32_t warps = 0, count = 0;
    for (uint32_t warp = 0; warp < shape->warps; warp++) {
        warps |= (uint32_t)(set->warps[warp] != 0) << warp;
        count += lane_count(set->warps[warp]);
    }
    group->set = *set;
    group->count = count;
    group->warps = warps;
    group->warp_count = lane_count(warps);
    group->is_whole = group->count == shape->threads;
    group->row_count = 0;
}

static void add_row(Group *group, const BlockShape *shape, uint32_t first, uint32_t count) {
    Row *row = &group->rows[group->row_count++];
    row->first = (uint16_t)first;
    row->count = (uint16_t)count;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t low = shape->indices[axis][first];
        const int32_t high = shape->indices[axis][first + count - 1];
        row->index[axis] = (uint16_t)low;
        if (row == group->rows || low < group->lowest[axis])
            group->lowest[axis] = low;
        if (row == group->rows || high > group->highest[axis])
            group->highest[axis] = high;
    }
}

void group_find_rows(Group *group, const BlockShape *shape) {
    FOR_EACH_RANGE (first, end, group->set.bits, 0, shape->threads)
        for (uint32_t at = (uint32_t)first, count; at < end; at += count) {
            const uint32_t rest_of_row = shape->extent.x - shape->indices[0][at];
            count = end - at < rest_of_row ? (uint32_t)end - at : rest_of_row;
            add_row(group, shape, at, count);
        }
}

void group_make_whole(Group *whole, BlockShape *shape, Dim3 extent) {
    shape->extent = extent;
    shape->threads = (uint32_t)dim3_volume(extent);
    shape->warps = round_up(shape->threads, WARP_SIZE) / WARP_SIZE;
    uint32_t thread = 0;
    for (int32_t z = 0; z < (int32_t)extent.z; z++)
        for (int32_t y = 0; y < (int32_t)extent.y; y++)
            for (int32_t x = 0; x < (int32_t)extent.x; x++, thread++) {
                shape->indices[0][thread] = x;
                shape->indices[1][thread] = y;
                shape->indices[2][thread] = z;
            }
    ThreadSet all = {0};
    bitmap_add(all.bits, 0, shape->threads);
    group_make(whole, shape, &all);
    group_find_rows(whole, shape);
}
