/** @file fetches.c
 *  Moves provenance with copies, and keeps the list of allocations that are watched. */
#include "sim/runtime/check/fetches.h"

#include <string.h>

#include "sim/check/counting.h"
#include "sim/exec/values/provenance.h"
#include "sim/runtime/runtime.h"

enum { MOST_SINGLE_ACCESSES = 128, WORD_BYTES = 4 };

/* A host-visible allocation, since the device last wrote to it. */
typedef struct {
    Object *object;
    uint32_t reads, writes;
} Watch;

typedef struct Fetches {
    LIST(Watch) watches;
} Fetches;

static Watch *find_watch(uint64_t address) {
    for (size_t i = 0; i < runtime.fetches->watches.count; i++)
        if (object_contains(runtime.fetches->watches.items[i].object, address, 1))
            return &runtime.fetches->watches.items[i];
    return NULL;
}

static void start_watch(Object *object) {
    Watch *watch = find_watch(object->address);
    if (watch)
        watch->reads = watch->writes = 0;
    else
        LIST_PUSH(runtime.fetches->watches, (Watch){.object = object});
}

static void end_watch(Watch *watch) {
    *watch = runtime.fetches->watches.items[--runtime.fetches->watches.count];
}

/** Clears the bit @p cleared in a range. @return How many bytes had all the bits of @p wanted. */
VECTORIZED static uint64_t take(uint8_t *bytes, uint64_t size, uint8_t wanted, uint8_t cleared) {
    uint64_t count = 0;
    for (uint64_t i = 0; i < size; i++) {
        count += (bytes[i] & wanted) == wanted;
        bytes[i] &= ~cleared;
    }
    return count;
}

static void count_results(uint8_t *bytes, uint64_t size) {
    runtime.sim->counts->totals.result_bytes +=
        take(bytes, size, PROVENANCE_UNCOUNTED | PROVENANCE_COMPUTED, PROVENANCE_UNCOUNTED);
}

static void count_results_in_place(Object *object) {
    uint8_t *bytes = provenance_bytes(object);
    runtime.sim->counts->totals.computed_bytes_to_host +=
        take(bytes, object->size, PROVENANCE_UNCOUNTED, 0);
    count_results(bytes, object->size);
}

static uint64_t take_unread(uint8_t *bytes, uint64_t size) {
    return take(bytes, size, PROVENANCE_UNREAD, PROVENANCE_UNREAD);
}

static uint8_t *provenance_at(Place place) {
    return provenance_bytes(place.object) + (place.address - place.object->address);
}

static bool is_on_device(Place place) {
    return place.object && place.object->kind != OBJECT_PINNED &&
           place.object->kind != OBJECT_REGISTERED;
}

void fetches_note_copy(Place to, Place from, uint64_t size) {
    if (!runtime.fetches)
        return;
    if (from.object && is_on_device(to)) {
        uint8_t *bytes = memmove(provenance_at(to), provenance_at(from), size);
        for (uint64_t i = 0; i < size && !object_is_host_visible(from.object); i++)
            bytes[i] |= PROVENANCE_FRESH;
        if (object_is_host_visible(to.object))
            start_watch(to.object);
        return;
    }
    if (from.object) {
        count_results(provenance_at(from), size);
        runtime.sim->counts->totals.bytes_fetched +=
            object_is_host_visible(from.object) ? take_unread(provenance_at(from), size) : size;
    }
    if (to.object && to.object->provenance)
        memset(provenance_at(to), 0, size);
}

void fetches_note_result(Object *object, uint64_t offset, uint64_t size) {
    if (!runtime.fetches)
        return;
    memset(provenance_bytes(object) + offset, PROVENANCE_FRESH | PROVENANCE_COMPUTED, size);
    if (object_is_host_visible(object))
        start_watch(object);
}

Object *fetches_watched(size_t index) {
    const Fetches *fetches = runtime.fetches;
    return fetches && index < fetches->watches.count ? fetches->watches.items[index].object : NULL;
}

bool fetches_note_access(uint64_t address, bool is_write) {
    Watch *watch = runtime.fetches ? find_watch(address) : NULL;
    if (!watch)
        return false;
    Object *object = watch->object;
    if (watch->reads + watch->writes == 0)
        count_results_in_place(object);
    const bool is_bulk = ++*(is_write ? &watch->writes : &watch->reads) > MOST_SINGLE_ACCESSES;
    const uint64_t offset = is_bulk ? 0 : address - object->address, rest = object->size - offset;
    const uint64_t unread =
        take_unread(object->provenance + offset, is_bulk || rest < WORD_BYTES ? rest : WORD_BYTES);
    runtime.sim->counts->totals.bytes_fetched += is_write ? 0 : unread;
    if (is_bulk)
        end_watch(watch);
    return is_bulk;
}

static void on_access(void *state, const Access *access) {
    (void)state;
    if (access->mode.kind != ACCESS_READ && object_is_host_visible(access->object))
        start_watch(access->object);
}

/* Memory that is no longer registered is still the host's to read, and cannot be watched. */
static void on_object_freed(void *state, Object *object) {
    (void)state;
    Watch *watch = object_is_host_visible(object) ? find_watch(object->address) : NULL;
    if (!watch)
        return;
    if (object->kind == OBJECT_REGISTERED)
        count_results_in_place(object);
    end_watch(watch);
}

void fetches_attach(void) {
    if (runtime.sim->settings.count_work)
        events_subscribe(runtime.sim->events, (Observer){.state = RUNTIME_PART(fetches),
                                                         .on_access = on_access,
                                                         .on_object_freed = on_object_freed});
}
