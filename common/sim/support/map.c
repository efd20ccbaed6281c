/** @file map.c
 *  The hash table, with linear probing. */
#include "sim/support/map.h"

#include <stdlib.h>
#include <string.h>

struct MapEntry {
    const void *key; /* NULL marks a free entry */
    uint32_t key_size;
    uint32_t hash;
    void *value;
};

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ (hash >> 29);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 1; size > 0; size--)
        word = word << 8 | *next++;
    return mix(mix(hash, word), 0);
}

static struct MapEntry *probe(const Map *map, const void *key, size_t key_size, uint32_t hash) {
    for (size_t index = hash;; index++) {
        struct MapEntry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->key_size == key_size &&
                            memcmp(entry->key, key, key_size) == 0))
            return entry;
    }
}

static void grow(Map *map) {
    struct MapEntry *old = map->entries;
    size_t old_capacity = map->capacity;
    map->capacity = old_capacity ? 2 * old_capacity : 16;
    map->entries = memory_zeroed(map->capacity, sizeof *old);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].key)
            *probe(map, old[i].key, old[i].key_size, old[i].hash) = old[i];
    free(old);
}

void *map_get(const Map *map, const void *key, size_t key_size) {
    if (map->count == 0)
        return NULL;
    return probe(map, key, key_size, (uint32_t)hash_bytes(0, key, key_size))->value;
}

void **map_slot(Map *map, const void *key, size_t key_size) {
    if (2 * map->count >= map->capacity)
        grow(map);
    uint32_t hash = (uint32_t)hash_bytes(0, key, key_size);
    struct MapEntry *entry = probe(map, key, key_size, hash);
    if (!entry->key) {
        *entry = (struct MapEntry){arena_copy(&map->keys, key, key_size), key_size, hash, NULL};
        map->count++;
    }
    return &entry->value;
}

void map_release(Map *map) {
    free(map->entries);
    arena_release(&map->keys);
    *map = (Map){0};
}
