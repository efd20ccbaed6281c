/** @file scheduler.h
 *  Decides which block and which warp run next.
 *
 *  With checks on, findings do not depend on the order, so the cheapest one is used: a block runs
 *  to its end, and the next starts early only if it has to wait. With checks off, all resident
 *  warps are interleaved by the seed, so that races show their symptoms. */
#ifndef SIM_EXEC_SCHEDULER_H
#define SIM_EXEC_SCHEDULER_H

#include "sim/exec/machine.h"

/** Runs every block of @p launch, or as many as run before something ends it. */
void scheduler_run(Launch *launch);

#endif
