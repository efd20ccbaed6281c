/** @file lockstep.h
 *  The fast way to run a launch: all threads of a block together, and blocks on several host
 *  threads. A launch without races gives the same results in any order, so this way only has to
 *  prove that there is nothing to report. If it cannot, it puts memory back as it was, and exec/
 *  runs the launch warp by warp. It never makes a finding itself. */
#ifndef SIM_LOCKSTEP_LOCKSTEP_H
#define SIM_LOCKSTEP_LOCKSTEP_H

#include "sim/exec/machine.h"

/** Tries to run all of a @p launch that has just begun. Observers then hear of one Summary, in
 *  place of its blocks and accesses.
 *  @return false if nothing has changed, and the launch is still to be run. */
bool lockstep_run(Launch *launch);

/** For an observer of `progress` in lockstep_run(), on one host thread: whether one of the blocks
 *  that are done has stored to @p address. If the launch is kept, no other block does. */
bool lockstep_has_stored(const Launch *launch, uint64_t address);

/** Frees what lockstep_run() keeps from one launch to the next. NULL is ignored. */
void lockstep_release(struct Worker *worker);

#endif
