/** @file crowd.h
 *  The readers of a word that its two cells have no room for. Barriers order whole blocks, so two
 *  readers can stand for all. A fence or a __syncwarp orders some threads and not others, and then
 *  the one that is left out may be any of them; only kernels that have those keep a crowd. */
#ifndef SIM_CHECK_RACE_CROWD_H
#define SIM_CHECK_RACE_CROWD_H

#include "sim/check/race/cells.h"

/** Forgets the last launch's readers. */
void crowd_begin_launch(const LaunchInfo *launch);

/** Whether readers are being kept. That stops when a launch has filled the room for them. */
bool crowd_is_kept(void);

/** Keeps the readers that a read is about to displace from PLANE_READ. */
void crowd_add(const Access *access, const Cells *cells);

/** Whether the access of @p lane races with the one in its cell of @p rivals. */
typedef bool RaceTest(const Access *access, const Cells *cells, const Cell *rivals, unsigned lane);

/** Takes away the kept readers of the words that a write touches.
 *  @return the lanes for which @p races says yes to one of them, whose cell is then in @p rivals.
 */
LaneMask crowd_take(const Access *access, const Cells *cells, Cell *rivals, RaceTest *races);

/** Shows @p visit their cells. */
void crowd_visit(CellVisitor *visit);

#endif
