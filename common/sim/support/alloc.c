/** @file alloc.c
 *  Heap, sparse and arena memory. */
#include "sim/support/alloc.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/sim.h"

enum { CHUNK_BYTES = 64 * 1024, VECTOR_ALIGNMENT = 64, SMALLEST_MAPPING_BYTES = 32 * 1024 };

struct ArenaChunk {
    struct ArenaChunk *older;
    size_t size;
    max_align_t bytes[];
};

static void *or_give_up(void *memory) {
    if (memory)
        return memory;
    fflush(stdout);
    fputs("clinic: this machine has too little memory to simulate the program\n", stderr);
    _exit(SIM_EXIT_UNSUPPORTED);
}

void *alloc_zeroed(size_t size) {
    return or_give_up(calloc(1, size ? size : 1));
}

void *alloc_resize(void *memory, size_t size) {
    return or_give_up(realloc(memory, size ? size : 1));
}

void *alloc_sparse(size_t size) {
    if (size < SMALLEST_MAPPING_BYTES) {
        size = round_up(size + 1, VECTOR_ALIGNMENT);
        return memset(or_give_up(aligned_alloc(VECTOR_ALIGNMENT, size)), 0, size);
    }
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return or_give_up(memory == MAP_FAILED ? NULL : memory);
}

void populate_sparse(void *memory, size_t size) {
    const int populate_write = 23; /* MADV_POPULATE_WRITE; a kernel before 5.14 ignores the hint */
    const size_t into_page = (uintptr_t)memory % (size_t)getpagesize();
    if (size >= SMALLEST_MAPPING_BYTES)
        madvise((char *)memory - into_page, into_page + size, populate_write);
}

void discard_sparse(void *memory, size_t size) {
    madvise(memory, size, MADV_DONTNEED);
}

void *grow_sparse(void *memory, size_t size, size_t new_size) {
    memory = mremap(memory, size, new_size, MREMAP_MAYMOVE);
    return or_give_up(memory == MAP_FAILED ? NULL : memory);
}

void free_sparse(void *memory, size_t size) {
    if (size < SMALLEST_MAPPING_BYTES)
        free(memory);
    else if (memory)
        munmap(memory, size);
}

void *arena_alloc(Arena *arena, size_t size) {
    size = round_up(size, _Alignof(max_align_t));
    if (!arena->chunk || size > arena->chunk->size - arena->used) {
        size_t chunk_size = size > CHUNK_BYTES ? size : CHUNK_BYTES;
        struct ArenaChunk *chunk = alloc_zeroed(sizeof *chunk + chunk_size);
        chunk->older = arena->chunk;
        chunk->size = chunk_size;
        *arena = (Arena){.chunk = chunk};
    }
    void *memory = (char *)arena->chunk->bytes + arena->used;
    arena->used += size;
    return memory;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc(arena, size + 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_alloc(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_release(Arena *arena) {
    while (arena->chunk) {
        struct ArenaChunk *older = arena->chunk->older;
        free(arena->chunk);
        arena->chunk = older;
    }
    arena->used = 0;
}

void *list_make_room(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 8;
    return alloc_resize(items, *capacity * item_size);
}
