/** @file fetches.h
 *  Counts what the host takes from the device, by a copy or by reading managed or pinned memory.
 *
 *  The page guard shows only where a read begins, and showing every read would be too slow. So
 *  both counts err in the program's favour. `result_bytes`, which rules want high, takes in all of
 *  an allocation that the host touches. `bytes_fetched`, which they want low, takes in a word for
 *  each read, until so many have come that the host is clearly reading all of it. */
#ifndef SIM_RUNTIME_FETCHES_H
#define SIM_RUNTIME_FETCHES_H

#include "sim/exec/work.h"

/** Starts counting, if SimSettings::count_work asks for it. */
void fetches_attach(void);

/** Notes one row of a copy, or with no object in @p from, of a fill. */
void fetches_note_copy(Place to, Place from, uint64_t size);

/** Notes that a library call has computed @p size bytes at @p offset of @p object. */
void fetches_note_result(Object *object, uint64_t offset, uint64_t size);

/** The allocation number @p index of those that the host should not touch unseen, or NULL. */
Object *fetches_watched(size_t index);

/** Notes that the host touches @p address. @return Whether that has ended a watch. */
bool fetches_note_access(uint64_t address, bool is_write);

#endif
