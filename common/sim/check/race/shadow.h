/** @file shadow.h
 *  The accesses that are remembered for each word of an object: the last write, two reads and two
 *  atomics. Two are enough, since a writer cannot be in the same thread, warp or block as both of
 *  two readers that are not; crowd.h keeps more where order is finer than that. Each plane is made
 *  on first use, so an input costs just one, and is folded where memory would run over. */
#ifndef SIM_CHECK_RACE_SHADOW_H
#define SIM_CHECK_RACE_SHADOW_H

#include "sim/check/race/stamp.h"

/** The planes. Each FAR one holds an earlier access, as far as possible from the latest. */
typedef enum {
    PLANE_WRITE,
    PLANE_READ,
    PLANE_READ_FAR,
    PLANE_ATOMIC,
    PLANE_ATOMIC_FAR,
    PLANE_COUNT
} Plane;

/** The shadow of one object. */
typedef struct Shadow {
    Foldable planes[PLANE_COUNT]; /**< Of cells; empty until used. */
    Time written_at[PLANE_COUNT]; /**< No cell of the plane is later than this. */
    unsigned grain_shift;   /**< A cell stands for 4 bytes, or fewer once fewer are touched. */
    uint64_t object_size;   /**< In bytes. */
    uint64_t touched_from;  /**< No cell before this byte is in use. */
    uint64_t touched_to;    /**< Nor any from this one on. */
    Time changed_at;        /**< No write or atomic is later than this. */
    bool has_block_atomics; /**< Only then can two atomics race. */
    size_t place;           /**< Its index among all shadows. */
} Shadow;

/** The shadow of @p object, fine enough for accesses whose offsets and sizes are multiples of
 *  @p alignment. */
Shadow *shadow_of(Object *object, uint64_t alignment);

/** Notes that cells are about to be written for bytes from @p from up to @p to. */
void shadow_touch(Shadow *shadow, uint64_t from, uint64_t to);

/** A plane that is about to be written, made if it has not been. */
Foldable *shadow_plane(Shadow *shadow, Plane plane);

/** Frees the shadow of @p object, if it has one. */
void shadow_release(Object *object);

/** About how many cells shadows_visit() would show. */
size_t shadows_cell_count(void);

/** Shows @p visit every cell that may be in use. */
void shadows_visit(CellVisitor *visit);

#endif
