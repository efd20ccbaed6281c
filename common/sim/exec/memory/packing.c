/** @file packing.c
 *  The live allocations in the order of their offsets: as a list to find gaps, and as a tree. */
#include "sim/exec/memory/placement.h"

#include <search.h>

#include "sim/exec/device.h"

enum { PAGE_BYTES = 2 << 20, MOST_GAPS_SEARCHED = 1024 };

static uint64_t end_of(const Object *object) {
    return object ? round_up(object->packed_offset + (object->size ? object->size : 1),
                             DEVICE_ALLOCATION_ALIGNMENT)
                  : 0;
}

/* The object that the first gap of this size comes after; NULL if it comes first. */
static Object *before_first_gap(const Memory *memory, uint64_t size) {
    const Object *object = memory->first_packed;
    for (int i = 0; object && i < MOST_GAPS_SEARCHED; i++, object = object->next_packed)
        if (object->packed_offset - end_of(object->previous_packed) >= (size ? size : 1))
            return object->previous_packed;
    return memory->last_packed;
}

static void link_packed(Memory *memory, Object *previous, Object *next) {
    *(previous ? &previous->next_packed : &memory->first_packed) = next;
    *(next ? &next->previous_packed : &memory->last_packed) = previous;
}

static int by_offset(const void *one, const void *other) {
    const uint64_t a = ((const Object *)one)->packed_offset;
    const uint64_t b = ((const Object *)other)->packed_offset;
    return (a > b) - (a < b);
}

void packing_add(Memory *memory, Object *object) {
    Object *previous = before_first_gap(memory, object->size);
    object->packed_offset = end_of(previous);
    link_packed(memory, object, previous ? previous->next_packed : memory->first_packed);
    link_packed(memory, previous, object);
    memory_checked(tsearch(object, &memory->packed_tree, by_offset));
    if (object->packed_offset + object->size > memory->packed_end)
        memory->packed_end = round_up(object->packed_offset + object->size, PAGE_BYTES);
}

void packing_remove(Memory *memory, const Object *object) {
    link_packed(memory, object->previous_packed, object->next_packed);
    tdelete(object, &memory->packed_tree, by_offset);
}

/* An object matches every offset from its own up to the next object's. */
static int by_range(const void *key, const void *item) {
    const uint64_t offset = *(const uint64_t *)key;
    const Object *object = item;
    if (offset < object->packed_offset)
        return -1;
    return object->next_packed && offset >= object->next_packed->packed_offset;
}

Object *packing_find(Memory *memory, uint64_t offset) {
    Object **found = tfind(&offset, &memory->packed_tree, by_range);
    return found ? *found : NULL;
}
