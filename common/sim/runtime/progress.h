/** @file progress.h
 *  What a person sees of a long launch, and what Ctrl-C does during one. Only this depends on the
 *  real clock, and it changes nothing that the program does. */
#ifndef SIM_RUNTIME_PROGRESS_H
#define SIM_RUNTIME_PROGRESS_H

#include "sim/exec/events.h"

/** Starts to watch launches, unless that is done, or a lab or the debugger is in charge of the
 *  program. It takes SIGINT only if the program has left that as it was. */
void progress_attach(void);

/** If Ctrl-C was pressed during the last launch, reports the findings so far and ends the process
 *  as the signal would have. */
void progress_obey_interrupt(void);

#endif
