/** @file kernel.h
 *  Writes the PTX that tries one instruction. */
#ifndef TESTS_SIM_OPS_RECORDER_KERNEL_H
#define TESTS_SIM_OPS_RECORDER_KERNEL_H

#include "sim-ops/trial.h"

/** Prints what a module starts with. */
void print_module_head(void);

/** Prints a kernel called `trial<number>`, in which each thread of one-warp blocks does a Trial. */
void print_kernel(const Experiment *experiment, size_t number);

#endif
