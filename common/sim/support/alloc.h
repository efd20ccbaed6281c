/** @file alloc.h
 *  Memory for the simulator's own bookkeeping. A simulated program has no way to handle our
 *  running out, so these functions never return NULL: they say so and end the process. */
#ifndef SIM_SUPPORT_ALLOC_H
#define SIM_SUPPORT_ALLOC_H

#include <stddef.h>

/** Zeroed memory, to be released with free(). */
void *alloc_zeroed(size_t size) __attribute__((returns_nonnull));

/** Like realloc(). */
void *alloc_resize(void *memory, size_t size) __attribute__((returns_nonnull));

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

/** Many small allocations that are released together. A zeroed Arena is empty. */
typedef struct {
    struct ArenaChunk *chunk; /**< The newest chunk; it links to the older ones. */
    size_t used;              /**< Bytes taken from the newest chunk. */
} Arena;

/** Zeroed memory that lives until arena_release(). */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));

/** A copy of @p size bytes, followed by a zero byte. */
void *arena_copy(Arena *arena, const void *bytes, size_t size) __attribute__((returns_nonnull));

/** Like sprintf(), into the arena. */
char *arena_format(Arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));

/** Frees everything in @p arena and leaves it empty. */
void arena_release(Arena *arena);

/** A growable array of @p Type. A zeroed one is empty; free() its items when done. */
#define LIST(Type) \
    struct { \
        Type *items; \
        size_t count, capacity; \
    }

/** Appends a value to a LIST. It may move the items. */
#define LIST_PUSH(list, ...) \
    ((list).items = list_make_room((list).items, (list).count, &(list).capacity, \
                                   sizeof(__typeof__(*(list).items))), \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

/** The growing step of LIST_PUSH. */
void *list_make_room(void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/** The number of elements in an array. */
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/** @p value rounded up to a multiple of @p step. */
static inline size_t round_up(size_t value, size_t step) {
    return (value + step - 1) / step * step;
}

#endif
