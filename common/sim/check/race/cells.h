/** @file cells.h
 *  Reads and writes the 32 cells of a warp's access at once. */
#ifndef SIM_CHECK_RACE_CELLS_H
#define SIM_CHECK_RACE_CELLS_H

#include "sim/check/race/shadow.h"

/** One cell for each lane of an access. One wider than a cell is taken a part at a time. */
typedef struct {
    Shadow *shadow;          /**< Whose cells. */
    const uint32_t *offsets; /**< The access's. */
    LaneMask lanes;          /**< The access's. */
    uint32_t part;           /**< Cells from the start of each lane's bytes. */
    bool is_row;             /**< The cells are 32 in a row. */
    bool are_distinct;       /**< It is known that no two lanes share one. */
    Cell own;                /**< The access's cell for lane 0. */
    Cell settled;            /**< Cells below this are ordered before it. */
    Time settled_at;         /**< So is a whole plane that was last written before this. */
} Cells;

/** Whether @p plane may hold anything that is not settled. */
static inline bool cells_may_be_unsettled(const Cells *cells, Plane plane) {
    return cells->shadow->written_at[plane] > cells->settled_at;
}

/** Copies the cells of @p plane to @p found, unless they must all be settled.
 *  @return the lanes whose cells are not. */
LaneMask cells_read(const Cells *cells, Plane plane, Cell *found);

/** Sets the cells of @p lanes in @p plane to their @p values; the highest lane wins. */
void cells_write(const Cells *cells, Plane plane, LaneMask lanes, const Cell *values);

/** Sets every lane's cell to its own.
 *  @return the lanes that lost theirs to another lane, whose cell is then in @p winners. */
LaneMask cells_claim(const Cells *cells, Plane plane, Cell *winners);

/** The lanes whose cell in @p found has the same stamp as @p cell. */
LaneMask cells_with_stamp(const Cell *found, Cell cell);

/** The lanes whose cell in @p found names that same lane. */
LaneMask cells_of_same_lane(const Cell *found);

/** Whether two blocks of this launch are in @p plane and its FAR one already, for every lane. */
bool cells_are_crowded(const Cells *cells, Plane plane);

/** Adds the access to @p plane and the FAR one after it, keeping the two that are furthest apart.
 *  It depends only on stamps, so it may be put off. */
void cells_add_to_pair(const Cells *cells, Plane plane);

#endif
