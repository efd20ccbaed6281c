/** @file memory.c
 *  Creates, finds and frees objects. */
#include "sim/exec/memory/memory.h"

#include <sanitizer/asan_interface.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/exec/events.h"
#include "sim/exec/memory/addresses.h"
#include "sim/exec/memory/placement.h"
#include "sim/exec/values/definedness.h"

enum { DEFAULT_HEAP_BYTES = 8 << 20, HEAP_GRAIN_BYTES = 16 };

static bool is_really_packed(Memory *memory, const Object *object) {
    return object->kind == OBJECT_DEVICE && !memory->sim->settings.checks;
}

/* Twice the limit, so that gaps between allocations do not exhaust it first. */
static uint64_t packed_capacity(Memory *memory) {
    return round_up(2 * memory->sim->settings.memory_limit_bytes + 1, 2 << 20);
}

static uint64_t *usage_of(Memory *memory, ObjectKind kind) {
    return kind == OBJECT_HEAP ? &memory->heap_in_use : &memory->bytes_in_use;
}

static uint64_t charge_for(ObjectKind kind, uint64_t size) {
    return kind == OBJECT_HEAP ? round_up(size + 1, HEAP_GRAIN_BYTES) : size;
}

static bool fits(Memory *memory, ObjectKind kind, uint64_t size) {
    uint64_t limit =
        kind == OBJECT_HEAP ? memory->heap_limit : memory->sim->settings.memory_limit_bytes;
    return size <= UINT32_MAX && *usage_of(memory, kind) + charge_for(kind, size) <= limit;
}

#pragma weak __asan_poison_memory_region
#pragma weak __asan_unpoison_memory_region

/* AddressSanitizer knows only the allocations of malloc, so it is told where this one ends. */
static void mark_end(void (*mark)(const volatile void *, size_t), const uint8_t *bytes,
                     uint64_t size) {
    if (mark)
        mark(bytes + size, round_up(size + 1, (size_t)getpagesize()) - size);
}

static uint8_t *map_at_address(const Object *object) {
    void *wanted = (void *)(uintptr_t)object->address; // NOLINT(performance-no-int-to-ptr)
    void *bytes = mmap(wanted, object->size + 1, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
    if (bytes == wanted)
        mark_end(__asan_poison_memory_region, bytes, object->size);
    return bytes == wanted ? bytes : NULL;
}

static uint8_t *give_contents(Memory *memory, Object *object) {
    if (is_really_packed(memory, object)) {
        if (object->packed_offset + object->size > packed_capacity(memory))
            return NULL;
        if (!memory->packed_bytes)
            memory->packed_bytes = alloc_sparse(packed_capacity(memory));
        object->address = PACKED_START + object->packed_offset;
        return memory->packed_bytes + object->packed_offset;
    }
    if (!slots_assign(memory->slots, object))
        return NULL;
    if (memory->slots->next_narrow > NARROW_COUNT)
        simulator_note_limit(memory->sim,
                             "after a million allocations, addresses are used again, so a use of "
                             "memory that was freed long ago may be missed");
    return object_is_host_visible(object) ? map_at_address(object) : alloc_sparse(object->size);
}

void memory_adopt(Memory *memory, Object *object) {
    object->index = memory->free_indices.count
                        ? memory->free_indices.items[--memory->free_indices.count]
                        : (uint32_t)memory->by_index.count;
    *LIST_AT(memory->by_index, object->index) = object;
}

void memory_retire(Memory *memory, Object *object) {
    announce_object_freed(memory->sim->events, object);
    definedness_release(object);
    memory->by_index.items[object->index] = NULL;
    ARENA_PUSH(&memory->sim->arena, memory->free_indices, object->index);
}

static Object *new_object(Memory *memory, ObjectKind kind, uint64_t size, Site site) {
    Object *object = arena_alloc(&memory->sim->arena, sizeof *object);
    *object = (Object){.kind = kind,
                       .size = size,
                       .is_all_defined = true,
                       .serial = ++memory->objects_made,
                       .created_at = site};
    memory_adopt(memory, object);
    return object;
}

Object *memory_allocate(Memory *memory, ObjectKind kind, uint64_t size, Site site) {
    if (!fits(memory, kind, size))
        return NULL;
    Object *object = new_object(memory, kind, size, site);
    if (kind == OBJECT_DEVICE)
        packing_add(memory, object);
    object->bytes = give_contents(memory, object);
    if (!object->bytes) {
        if (kind == OBJECT_DEVICE)
            packing_remove(memory, object);
        memory_retire(memory, object);
        object->is_freed = true;
        return NULL;
    }
    /* Variables start with a value, and the host's writes to what it can reach are not seen. */
    if ((kind == OBJECT_DEVICE || kind == OBJECT_HEAP) && memory->sim->settings.checks)
        definedness_track(object);
    *usage_of(memory, kind) += charge_for(kind, size);
    if (kind != OBJECT_HEAP)
        ARENA_PUSH(&memory->sim->arena, memory->live, object);
    return object;
}

Object *memory_allocate_internal(Memory *memory, ObjectKind kind, uint64_t size) {
    Object *object = new_object(memory, kind, size, 0);
    slots_assign(memory->slots, object);
    object->bytes = alloc_sparse(size);
    return object;
}

Object *memory_register(Memory *memory, void *host, uint64_t size, Site site) {
    if (size > UINT32_MAX)
        return NULL;
    Object *object = new_object(memory, OBJECT_REGISTERED, size, site);
    object->address = (uintptr_t)host;
    object->bytes = host;
    ARENA_PUSH(&memory->sim->arena, memory->registered, object);
    ARENA_PUSH(&memory->sim->arena, memory->live, object);
    return object;
}

static void remove_from(ObjectList *list, const Object *object) {
    for (size_t after = list->count; after > 0; after--)
        if (list->items[after - 1] == object) {
            memmove(&list->items[after - 1], &list->items[after],
                    (list->count - after) * sizeof(Object *));
            list->count--;
            return;
        }
}

static void drop_freed(Memory *memory) {
    size_t kept = 0;
    FOR_EACH (object, memory->live)
        if (!(*object)->is_freed)
            memory->live.items[kept++] = *object;
    memory->live.count = kept;
    memory->freed_in_live = 0;
}

void memory_free(Memory *memory, Object *object, Site site) {
    memory_retire(memory, object);
    if (object->kind == OBJECT_DEVICE)
        packing_remove(memory, object);
    if (object->kind == OBJECT_REGISTERED) {
        remove_from(&memory->registered, object);
    } else {
        *usage_of(memory, object->kind) -= charge_for(object->kind, object->size);
        if (object_is_host_visible(object)) {
            mark_end(__asan_unpoison_memory_region, object->bytes, object->size);
            munmap(object->bytes, object->size + 1);
        } else if (!is_really_packed(memory, object)) {
            free_sparse(object->bytes, object->size);
        }
    }
    object->bytes = NULL;
    object->is_freed = true;
    object->freed_at = site;
    memory->freed_in_live += object->kind != OBJECT_HEAP;
    if (2 * memory->freed_in_live > memory->live.count)
        drop_freed(memory);
}

void memory_reset_heap(Memory *memory, Site site) {
    FOR_EACH (object, memory->by_index)
        if (*object && (*object)->kind == OBJECT_HEAP)
            memory_free(memory, *object, site);
    memory->heap_limit = DEFAULT_HEAP_BYTES;
}

Object *memory_find(Memory *memory, uint64_t address) {
    Object *object = slots_find(memory->slots, address);
    if (object)
        return object;
    if (memory->packed_bytes && address - PACKED_START < memory->packed_end)
        return packing_find(memory, address - PACKED_START);
    for (size_t i = 0; i < memory->registered.count; i++)
        if (object_contains(memory->registered.items[i], address, 1))
            return memory->registered.items[i];
    return NULL;
}

Object *memory_neighbor(Memory *memory, const Object *object, int64_t offset) {
    if (object->kind != OBJECT_DEVICE)
        return NULL;
    uint64_t target = object->packed_offset + (uint64_t)offset;
    Object *found = packing_find(memory, target);
    return found && target - found->packed_offset < found->size ? found : NULL;
}

uint8_t *memory_packed_bytes(Memory *memory, uint64_t address, uint32_t size) {
    uint64_t offset = address - PACKED_START;
    return memory->packed_bytes && offset <= memory->packed_end - size
               ? memory->packed_bytes + offset
               : NULL;
}

Object *const *memory_objects(Memory *memory, size_t *count) {
    if (memory->freed_in_live)
        drop_freed(memory);
    *count = memory->live.count;
    return memory->live.items;
}

Memory *memory_create(Simulator *sim) {
    return ARENA_NEW(&sim->arena, Memory, sim, .heap_limit = DEFAULT_HEAP_BYTES,
                     .slots = alloc_sparse(sizeof(Slots)));
}

void memory_release(Memory *memory) {
    for (size_t index = memory->by_index.count; index-- > 0;)
        if (memory->by_index.items[index])
            memory_free(memory, memory->by_index.items[index], 0);
    free_sparse(memory->packed_bytes, packed_capacity(memory));
    free_sparse(memory->slots, sizeof(Slots));
    map_release(&memory->origin_numbers);
    free(memory->by_index.items);
    free(memory->shared_writers.items);
}
