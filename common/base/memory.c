/** @file memory.c
 *  Allocation that cannot return NULL. */
#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A simulated program that does not fit ends like one that is not supported. */
enum { FIRST_CHUNK_BYTES = 2 * 1024, CHUNK_BYTES = 64 * 1024, EXIT_NO_MEMORY = 87 };

struct ArenaChunk {
    struct ArenaChunk *older;
    size_t size;
    max_align_t bytes[];
};

void *memory_checked(void *memory) {
    if (!memory) {
        fflush(stdout);
        fputs("clinic: this machine has too little memory to continue\n", stderr);
        _exit(EXIT_NO_MEMORY);
    }
    return memory;
}

void *memory_zeroed(size_t count, size_t size) {
    return memory_checked(calloc(count ? count : 1, size));
}

void *memory_resize(void *memory, size_t count, size_t size) {
    return memory_checked(reallocarray(memory, count ? count : 1, size));
}

void memory_free_variable(void *variable) {
    free(*(void **)variable);
}

void *arena_alloc(Arena *arena, size_t size) {
    size += -size % _Alignof(max_align_t);
    if (!arena->chunk || size > arena->chunk->size - arena->used) {
        /* Most arenas stay small, and clearing a large chunk would cost more than all their use. */
        size_t chunk_size = arena->chunk ? 2 * arena->chunk->size : FIRST_CHUNK_BYTES;
        chunk_size = chunk_size < CHUNK_BYTES ? chunk_size : CHUNK_BYTES;
        chunk_size = size > chunk_size ? size : chunk_size;
        struct ArenaChunk *chunk = memory_zeroed(1, sizeof *chunk + chunk_size);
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

char *arena_take(Arena *arena, char *text) {
    char *copy = text ? arena_copy(arena, text, strlen(text)) : NULL;
    free(text);
    return copy;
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
    return memory_resize(items, *capacity, item_size);
}

void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    *capacity = 2 * count + 4;
    void *larger = arena_alloc(arena, *capacity * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}

void *list_extend(void *items, size_t *count, size_t *capacity, size_t index, size_t item_size) {
    char *bytes = list_make_room(items, index, capacity, item_size);
    memset(bytes + *count * item_size, 0, (index + 1 - *count) * item_size);
    *count = index + 1;
    return bytes;
}
