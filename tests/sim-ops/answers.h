/** @file answers.h
 *  A real GPU's recorded answers, and the simulator's to the same trials. */
#ifndef TESTS_SIM_OPS_ANSWERS_H
#define TESTS_SIM_OPS_ANSWERS_H

#include "trial.h"

/** Reads the next recorded instruction into @p experiment. @return false after the last. */
bool next_recording(Experiment *experiment);

/** Replaces each trial's results with what @p experiment's operation or atomic computes. */
void simulate(Experiment *experiment);

#endif
