/** @file memory.c
 *  Allocation that cannot return NULL. */
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

void *memory_checked(void *memory) {
    if (!memory) {
        fputs("clinic: out of memory\n", stderr);
        abort();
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
