/** @file host_heap.c
 *  glibc puts each block's size in the word before it. That word could also be the program's own
 *  data, before a pointer into the middle of an array, so it is believed only if a walk of the
 *  heap arrives there, or if it heads a mapping of its own. With another allocator neither holds,
 *  and nothing is known. */
#include "sim/runtime/check/host_heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/runtime/call.h"
#include "sim/support/alloc.h"

enum { WORD = 8, HEADER = 2 * WORD, SMALLEST_BLOCK = 32, FLAG_BITS = 7, IS_MAPPED = 2 };

__attribute__((no_sanitize("address"))) static uint64_t word_at(uint64_t address) {
    return *(const uint64_t *)pointer_to(address);
}

static uint64_t block_size(uint64_t block) {
    return word_at(block + WORD) & ~(uint64_t)FLAG_BITS;
}

static bool is_reached_by_walk(uint64_t start, uint64_t wanted) {
    uint64_t block = start;
    while (block < wanted && block_size(block) >= SMALLEST_BLOCK &&
           block_size(block) <= wanted - block)
        block += block_size(block);
    return block == wanted;
}

static bool heads_a_mapping(uint64_t block) {
    uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    return block % page == 0 && msync(pointer_to(block), page, MS_ASYNC) == 0 &&
           word_at(block) == 0 && word_at(block + WORD) % page == IS_MAPPED &&
           block_size(block) >= page;
}

/* Noted at once, while there is one thread and so only one heap to count. */
static uint64_t heap_start;

__attribute__((constructor(101))) static void note_heap_start(void) {
#if __GLIBC_PREREQ(2, 33)
    heap_start = round_up(address_of(sbrk(0)) - mallinfo2().arena, HEADER);
#else
    heap_start = round_up(address_of(sbrk(0)) - (unsigned)mallinfo().arena, HEADER);
#endif
}

uint64_t host_heap_room_if_short(uint64_t address, uint64_t needed) {
    uint64_t block = address - HEADER;
    if (address % HEADER != 0)
        return 0;
    if (block >= heap_start && address < address_of(sbrk(0))) {
        uint64_t room = block_size(block) - WORD;
        bool is_short = block_size(block) >= SMALLEST_BLOCK && room < needed;
        return is_short && is_reached_by_walk(heap_start, block) ? room : 0;
    }
    return heads_a_mapping(block) && block_size(block) - HEADER < needed
               ? block_size(block) - HEADER
               : 0;
}
