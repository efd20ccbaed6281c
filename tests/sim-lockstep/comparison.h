/** @file comparison.h
 *  Runs one kernel warp by warp and in lockstep, and requires the same of both. */
#ifndef TESTS_LOCKSTEP_COMPARISON_H
#define TESTS_LOCKSTEP_COMPARISON_H

#include "sim/exec/launch.h"

/** The arrays that a kernel gets. The first two hold small floats; nothing has written the last. */
enum { ARRAY_COUNT = 3 };

/** A launch of a kernel that takes those arrays and an int. */
typedef struct {
    const char *ptx;      /**< Its module. */
    const char *kernel;   /**< Its symbol. */
    Dim3 grid;            /**< Blocks. */
    Dim3 block;           /**< Threads in each. */
    uint32_t array_bytes; /**< The size of each array. */
    int argument;         /**< The int. */
    uint32_t unordered;   /**< If not 0, another stream has set this word of the second array. */
} Example;

/** What both ways agree on. */
typedef struct {
    bool has_finding;  /**< The launch itself gave one. */
    bool was_lockstep; /**< Given the chance, it ran in lockstep to its end. */
} Agreement;

/** Fails unless @p example gives the same memory, findings and counts warp by warp as in lockstep
 *  on one host thread and on several, and unless the same later accesses race with it. */
Agreement assert_both_ways_agree(const Example *example);

/** Advances the generator @p state, and returns a number below @p limit. */
static inline uint32_t draw_below(uint64_t *state, uint32_t limit) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((*state >> 32) * limit >> 32);
}

#endif
