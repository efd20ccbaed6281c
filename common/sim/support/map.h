/** @file map.h
 *  A hash table from byte strings to pointers. A zeroed Map is empty. */
#ifndef SIM_SUPPORT_MAP_H
#define SIM_SUPPORT_MAP_H

#include <stdint.h>

#include "sim/support/alloc.h"

/** The table. It keeps its own copy of each key, and does not own the values. */
typedef struct {
    struct MapEntry *entries; /**< Open addressing; the capacity is a power of two. */
    size_t count;             /**< Keys held. */
    size_t capacity;          /**< Length of entries. */
    Arena keys;               /**< The copies of the keys. */
} Map;

/** The value stored under a key, or NULL. A struct used as a key must have no padding. */
void *map_get(const Map *map, const void *key, size_t key_size);

/** Where a key's value is stored; NULL is there if the key is new. Valid until the next call. */
void **map_slot(Map *map, const void *key, size_t key_size);

/** Frees the table and leaves it empty. */
void map_release(Map *map);

/** Mixes @p size bytes into @p hash. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
