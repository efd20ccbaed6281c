/** @file settings.h
 *  The settings of this run, for the simulator's own use. */
#ifndef SIM_SETTINGS_H
#define SIM_SETTINGS_H

#include "sim/sim.h"

/** The settings, read on first use from sim_embedder() or else from the environment. An
 *  instruction budget of 0 means no limit on a launch whose blocks keep finishing. */
SimSettings *sim_settings(void);

#endif
