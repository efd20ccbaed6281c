/** @file alloc.c
 *  Sparse memory. */
#include "sim/support/alloc.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum { VECTOR_ALIGNMENT = 64, SMALLEST_MAPPING_BYTES = 32 * 1024 };

/* LeakSanitizer looks for pointers in a mapping only if it is told to. Huge ones hold none. */
static void *set_scanned(void *memory, size_t size, bool is_scanned) {
#ifdef __SANITIZE_ADDRESS__
    if (size <= 64 << 20)
        (is_scanned ? __lsan_register_root_region : __lsan_unregister_root_region)(memory, size);
#else
    (void)size, (void)is_scanned;
#endif
    return memory;
}

void *alloc_sparse(size_t size) {
    if (size < SMALLEST_MAPPING_BYTES) {
        size = round_up(size + 1, VECTOR_ALIGNMENT);
        return memset(memory_checked(aligned_alloc(VECTOR_ALIGNMENT, size)), 0, size);
    }
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return set_scanned(memory_checked(memory == MAP_FAILED ? NULL : memory), size, true);
}

void *arena_alloc_aligned(Arena *arena, size_t size) {
    char *room = arena_alloc(arena, size + VECTOR_ALIGNMENT);
    return room + -(uintptr_t)room % VECTOR_ALIGNMENT;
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
    memory = mremap(set_scanned(memory, size, false), size, new_size, MREMAP_MAYMOVE);
    return set_scanned(memory_checked(memory == MAP_FAILED ? NULL : memory), new_size, true);
}

void free_sparse(void *memory, size_t size) {
    if (size < SMALLEST_MAPPING_BYTES)
        free(memory);
    else if (memory)
        munmap(set_scanned(memory, size, false), size);
}
