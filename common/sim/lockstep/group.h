/** @file group.h
 *  Sets of a block's threads. Threads are numbered with x fastest, as warps are made. */
#ifndef SIM_LOCKSTEP_GROUP_H
#define SIM_LOCKSTEP_GROUP_H

#include "sim/exec/events.h"
#include "sim/support/bitmap.h"

/** Some threads of a block. */
typedef union {
    LaneMask warps[MAX_WARPS];                /**< By warp. */
    Bits bits[DEVICE_THREADS_PER_BLOCK / 64]; /**< As a bitmap. */
} ThreadSet;

/** Adds @p other to @p set. */
static inline void set_add(ThreadSet *restrict set, const ThreadSet *restrict other) {
#pragma GCC unroll 16
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        set->bits[i] |= other->bits[i];
}

/** Whether @p set has every thread of @p other. */
static inline bool set_covers(const ThreadSet *set, const ThreadSet *other) {
    Bits missing = 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        missing |= other->bits[i] & ~set->bits[i];
    return missing == 0;
}

/** The number of threads in @p set. */
uint32_t set_count(const ThreadSet *set);

/** The threads of the blocks of one launch. */
typedef struct {
    Dim3 extent;                                  /**< As it was launched. */
    uint32_t threads;                             /**< Its volume. */
    uint32_t warps;                               /**< The last may be partly filled. */
    int32_t indices[3][DEVICE_THREADS_PER_BLOCK]; /**< Each thread's x, y and z. */
} BlockShape;

/** Threads whose x rises by one, with the same y and z. */
typedef struct {
    uint16_t first;    /**< The first of them. */
    uint16_t count;    /**< How many. */
    uint16_t index[3]; /**< The x, y and z of the first. */
} Row;

/** Threads that run together. */
typedef struct {
    ThreadSet set;                      /**< Which. */
    uint32_t count;                     /**< How many. */
    uint32_t warps;                     /**< A bit for each warp that has any. */
    uint32_t warp_count;                /**< How many those are. */
    bool is_whole;                      /**< They are all of the block. */
    uint32_t row_count;                 /**< 0 until group_find_rows(), which also sets the rest. */
    int32_t lowest[3];                  /**< The least x, y and z among them. */
    int32_t highest[3];                 /**< The greatest. */
    Row rows[DEVICE_THREADS_PER_BLOCK]; /**< In order. */
} Group;

/** Makes @p shape that of @p extent, and @p whole all of its threads. */
void group_make_whole(Group *whole, BlockShape *shape, Dim3 extent);

/** Makes @p group the threads of @p set, which is not empty. */
void group_make(Group *group, const BlockShape *shape, const ThreadSet *set);

/** Splits @p group into rows. */
void group_find_rows(Group *group, const BlockShape *shape);

/** The first thread of @p group. */
static inline uint32_t group_first(const Group *group) {
    const unsigned warp = first_lane(group->warps);
    return warp * WARP_SIZE + first_lane(group->set.warps[warp]);
}

#endif
