/** @file alloc.h
 *  Sparse memory for the simulator's bookkeeping. A simulated program has no way to handle our
 *  running out, so these functions never return NULL: they say so and end the process. */
#ifndef SIM_SUPPORT_ALLOC_H
#define SIM_SUPPORT_ALLOC_H

#include "base/memory.h"

/** Zeroed memory, aligned for vector instructions, that costs nothing until it is touched. */
void *alloc_sparse(size_t size) __attribute__((returns_nonnull));

/** Says that part of such memory is about to be written, so that its pages come all at once. */
void populate_sparse(void *memory, size_t size);

/** Gives back part of such memory, in units of 64 KiB. It then reads as zeros. */
void discard_sparse(void *memory, size_t size);

/** Extends such memory, of at least 64 KiB, with zeros. It may move. */
void *grow_sparse(void *memory, size_t size, size_t new_size) __attribute__((returns_nonnull));

/** Releases what alloc_sparse() returned for the same @p size. NULL is ignored. */
void free_sparse(void *memory, size_t size);

/** Like arena_alloc(), but aligned for vector instructions. */
void *arena_alloc_aligned(Arena *arena, size_t size) __attribute__((returns_nonnull));

/** @p value rounded up to a multiple of @p step. */
static inline size_t round_up(size_t value, size_t step) {
    return (value + step - 1) / step * step;
}

#endif
