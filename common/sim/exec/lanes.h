/** @file lanes.h
 *  The 32 lanes of a warp. */
#ifndef SIM_EXEC_LANES_H
#define SIM_EXEC_LANES_H

#include <stdbool.h>
#include <stdint.h>

/** Threads in a warp. */
enum { WARP_SIZE = 32 };

/** A set of lanes, one bit each. */
typedef uint32_t LaneMask;

/** Every lane. */
#define ALL_LANES UINT32_MAX

/** Runs the next statement with @p lane set to each member of @p mask, lowest first. */
#define FOR_EACH_LANE(lane, mask) \
    for (uint32_t lane##_rest = (mask), (lane) = 0; \
         lane##_rest && ((lane) = first_lane(lane##_rest), true); lane##_rest &= lane##_rest - 1)

/** Compiles a loop over lanes for several instruction sets; the loader picks this machine's. */
#if defined(__x86_64__) && !defined(__clang__) && __GNUC__ >= 12 && !defined(SIM_NO_CLONES) && \
    !defined(__SANITIZE_THREAD__)
#define VECTORIZED __attribute__((target_clones("default", "arch=x86-64-v3", "arch=x86-64-v4")))
#else
#define VECTORIZED
#endif

/** The set that holds only @p lane. */
static inline LaneMask lane_bit(unsigned lane) {
    return (LaneMask)1 << lane;
}

/** Whether @p lane is in @p mask. */
static inline bool has_lane(LaneMask mask, unsigned lane) {
    return mask >> lane & 1;
}

/** The lowest lane of a mask that is not empty. */
static inline unsigned first_lane(LaneMask mask) {
    return (unsigned)__builtin_ctz(mask);
}

/** The highest lane of a mask that is not empty. */
static inline unsigned last_lane(LaneMask mask) {
    return WARP_SIZE - 1 - (unsigned)__builtin_clz(mask);
}

/** The number of lanes in @p mask. */
static inline unsigned lane_count(LaneMask mask) {
    return (unsigned)__builtin_popcount(mask);
}

#endif
