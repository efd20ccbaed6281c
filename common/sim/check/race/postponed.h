/** @file postponed.h
 *  A fast path for shared memory. Between two barriers a tile is usually only read, and reads
 *  matter only if a write follows; so they wait in a list, which the next barrier throws away. */
#ifndef SIM_CHECK_RACE_POSTPONED_H
#define SIM_CHECK_RACE_POSTPONED_H

#include "sim/check/race/stamp.h"

/** Keeps a read, whose cell is @p own, for later. @return false if there is no room. */
bool postponed_add(const Access *access, Cell own);

/** Hands the reads that @p block has waiting to @p record, oldest first, and forgets them. */
void postponed_replay(const BlockInfo *block, void (*record)(const Access *, Cell own));

/** Forgets them without that. */
void postponed_drop(const BlockInfo *block);

/** Shows @p visit their cells. */
void postponed_visit(CellVisitor *visit);

#endif
