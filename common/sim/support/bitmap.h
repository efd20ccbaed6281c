/** @file bitmap.h
 *  Sets of numbers, one bit each, that are used a range at a time. A range is never empty. */
#ifndef SIM_SUPPORT_BITMAP_H
#define SIM_SUPPORT_BITMAP_H

#include <stdbool.h>
#include <stdint.h>

/** Sixty-four bits of a bitmap. */
typedef uint64_t Bits;

/** The size of a bitmap for the numbers below @p end. */
static inline uint64_t bitmap_bytes(uint64_t end) {
    return (end / 64 + 1) * sizeof(Bits);
}

/** The bits of the word @p index that stand for the numbers from @p first up to @p end. */
static inline Bits bitmap_part(uint64_t index, uint64_t first, uint64_t end) {
    return (index == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX) &
           (index == (end - 1) / 64 ? UINT64_MAX >> -end % 64 : UINT64_MAX);
}

/** Adds the numbers from @p first up to @p end. */
static inline void bitmap_add(Bits *map, uint64_t first, uint64_t end) {
    for (uint64_t index = first / 64; index * 64 < end; index++)
        map[index] |= bitmap_part(index, first, end);
}

/** The same, for a bitmap that several threads use at once. */
static inline void bitmap_add_atomically(Bits *map, uint64_t first, uint64_t end) {
    for (uint64_t index = first / 64; index * 64 < end; index++) {
        const Bits part = bitmap_part(index, first, end);
        if (part & ~__atomic_load_n(&map[index], __ATOMIC_RELAXED))
            __atomic_fetch_or(&map[index], part, __ATOMIC_RELAXED);
    }
}

/** Whether @p map has any of the numbers from @p first up to @p end. */
static inline bool bitmap_has_any(const Bits *map, uint64_t first, uint64_t end) {
    for (uint64_t index = first / 64; index * 64 < end; index++)
        if (map[index] & bitmap_part(index, first, end))
            return true;
    return false;
}

/** Whether it has all of them. Other threads may be adding to it. */
static inline bool bitmap_has_all(const Bits *map, uint64_t first, uint64_t end) {
    for (uint64_t index = first / 64; index * 64 < end; index++)
        if (~__atomic_load_n(&map[index], __ATOMIC_RELAXED) & bitmap_part(index, first, end))
            return false;
    return true;
}

/** The first number from @p at that is in @p map, or with @p wanted false is not; at most @p end.
 */
static inline uint64_t bitmap_find(const Bits *map, uint64_t at, uint64_t end, bool wanted) {
    for (; at < end; at = (at / 64 + 1) * 64) {
        const Bits found = (wanted ? map[at / 64] : ~map[at / 64]) >> at % 64;
        if (found)
            return at + __builtin_ctzll(found) < end ? at + __builtin_ctzll(found) : end;
    }
    return end;
}

/** Runs the next statement for each longest range, from @p first up to @p end, that @p map has
 *  between @p from and @p limit. */
#define FOR_EACH_RANGE(first, end, map, from, limit) \
    for (uint64_t(end) = (from), (first); \
         ((first) = bitmap_find(map, end, limit, true)) < (limit) && \
         ((end) = bitmap_find(map, first, limit, false), true);)

#endif
