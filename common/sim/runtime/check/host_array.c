/** @file host_array.c
 *  An array ends before its heap block does, or its stack frame, or the program's variables.
 *
 *  glibc puts each block's size in the word before it. That word could also be the program's own
 *  data, before a pointer into the middle of an array, so it is believed only if a walk of the
 *  heap arrives there, or if it heads a mapping of its own. With another allocator neither holds,
 *  and nothing is known. */
#include "sim/runtime/check/host_array.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

#include "sim/runtime/call.h"
#include "sim/support/alloc.h"

enum { WORD = 8, HEADER = 2 * WORD, SMALLEST_BLOCK = 32, FLAG_BITS = 7, IS_MAPPED = 2 };

static const uint64_t unknown = UINT64_MAX;

extern char _end; /* the linker puts this after the last variable */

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

static uint64_t room_in_heap(uint64_t address, uint64_t needed) {
    uint64_t block = address - HEADER;
    if (address % HEADER != 0)
        return unknown;
    if (block < heap_start || address >= address_of(sbrk(0)))
        return heads_a_mapping(block) ? block_size(block) - HEADER : unknown;
    uint64_t room = block_size(block) - WORD;
    bool is_short = block_size(block) >= SMALLEST_BLOCK && room < needed;
    return is_short && is_reached_by_walk(heap_start, block) ? room : unknown;
}

typedef struct {
    uint64_t address, room;
} FrameSearch;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *state) {
    FrameSearch *search = state;
    if (_Unwind_GetCFA(frame) <= search->address)
        return _URC_NO_REASON;
    search->room = _Unwind_GetCFA(frame) - search->address;
    return _URC_NORMAL_STOP;
}

static uint64_t room_in_frame(uint64_t address) {
    FrameSearch search = {address, unknown};
    if (address > address_of(__builtin_frame_address(0)))
        _Unwind_Backtrace(visit_frame, &search);
    return search.room;
}

/* No array of the program's holds a variable of ours, or the end of all variables. */
static uint64_t room_among_variables(uint64_t address) {
    uint64_t ours = address_of(&heap_start), limit = address < ours ? ours : address_of(&_end);
    return address < limit ? limit - address : unknown;
}

HostRoom host_array_room(uint64_t address, uint64_t needed) {
    HostRoom room = {room_among_variables(address), "the space for the program's variables"};
    if (room.bytes >= needed)
        room = (HostRoom){room_in_heap(address, needed), "its block from malloc or new"};
    if (room.bytes >= needed)
        room = (HostRoom){room_in_frame(address), "its function's stack frame"};
    return room;
}
