/** @file finding_detail.h
 *  The facts that a finding's picture is drawn from. Their size does not grow with the number of
 *  threads. A member's name is its key in the JSON. */
#ifndef SIM_FINDING_DETAIL_H
#define SIM_FINDING_DETAIL_H

#include "base/memory.h"

#include <stdbool.h>

/** @cond */
/* How much of an array was written. `kernel` is NULL if none wrote to it. */
typedef struct {
    const char *title, *kernel;
    long long element_size, elements, unwritten, first_unwritten, blocks, block_threads;
    LIST(int) percent_written; /* of each equal part */
} CoverageDetail;

/* An allocation, where hardware would have put it. */
typedef struct {
    const char *title;
    long long start, size;
} PlacedObject;

/* An access that leaves `object`. `victim` is what it lands in, or NULL. */
typedef struct {
    const char *space, *element;
    bool is_write;
    long long offset, size;
    PlacedObject object;
    const PlacedObject *victim;
    LIST(PlacedObject) others;
} LayoutDetail;

typedef struct {
    const char *access, *thread, *block;
    int line;
} RacingAccess;

/* Two accesses that nothing orders. `within` is "warp", "block" or "grid". */
typedef struct {
    const char *element, *within;
    RacingAccess earlier, later;
    int barriers_passed, last_barrier_line;
} RaceDetail;

typedef struct {
    const char *kernel;
    int line;
    bool writes, reads;
} SharedUse;

/* A shared variable, launch by launch. */
typedef struct {
    const char *space, *variable, *element;
    LIST(SharedUse) launches;
} LaunchesDetail;

/* A pointer that was loaded from a table. */
typedef struct {
    const char *table, *entry, *target;
    long long index, entries;
    bool is_host;
} PointerDetail;

/* The host's access to device memory. */
typedef struct {
    const char *object;
    long long object_size, offset;
    bool is_write;
} HostAccessDetail;

/* One end of a copy. `place.object` is NULL outside CUDA's allocations. */
typedef struct {
    const char *memory;
    HostAccessDetail place;
} CopySide;

/* A copy that CUDA refuses. A fill has no `from`. */
typedef struct {
    const char *problem, *direction;
    long long row_bytes, rows;
    const CopySide *to, *from;
} CopyDetail;

/* For each warp of a block, the lanes that are at the finding's first and second site. */
typedef struct {
    long long first, second;
} WarpAtBarrier;
typedef struct {
    const char *block;
    int threads;
    LIST(WarpAtBarrier) warps;
} BarrierDetail;
/** @endcond */

/** The finding's kind says which member is in use. Any may be NULL. */
typedef union {
    const void *any;                     /**< Whether there is one. */
    const CoverageDetail *coverage;      /**< unwritten-copy; short-grid, short-copy. */
    const LayoutDetail *layout;          /**< out-of-bounds. */
    const RaceDetail *race;              /**< shared-race, global-race, same-value-race. */
    const LaunchesDetail *launches;      /**< uninitialized-read. */
    const PointerDetail *pointer;        /**< host-pointer, pointer-table. */
    const HostAccessDetail *host_access; /**< device-pointer. */
    const BarrierDetail *barrier;        /**< barrier-divergence, early-exit. */
    const CopyDetail *copy;              /**< invalid-copy. */
} FindingDetail;

#endif
