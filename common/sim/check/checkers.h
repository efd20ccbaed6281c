/** @file checkers.h
 *  The checkers of device code, one for each file. They share nothing but events, so any of them
 *  can be left out without changing what another detects. */
#ifndef SIM_CHECK_CHECKERS_H
#define SIM_CHECK_CHECKERS_H

#include "sim/check/naming.h"

/** Subscribes one checker, with a state of its own, to the events of @p sim. */
typedef void Checker(Simulator *sim);

Checker checks_attach; /**< All those below that the settings ask for. */

Checker counter_attach;      /**< Counts what rules are limits on. */
Checker cost_attach;         /**< Counts instructions, sectors and conflicts. */
Checker bounds_attach;       /**< Bad accesses, and a thread's stack-overflow. */
Checker pointer_attach;      /**< host-pointer, pointer-table. */
Checker undefined_attach;    /**< uninitialized-read. */
Checker copy_back_attach;    /**< unwritten-copy. */
Checker arrays_attach;       /**< short-grid, launch-shape, short-copy, fill-value. */
Checker shared_alias_attach; /**< shared-alias. */
Checker not_a_number_attach; /**< not-a-number. */
Checker race_attach;         /**< The four kinds of race. */
Checker barrier_attach;      /**< barrier-divergence, early-exit. */
Checker mask_attach;         /**< warp-mask. */
Checker matrix_attach;       /**< warp-mask and misaligned, for tensor cores. */
Checker hang_attach;         /**< deadlock, runaway. */

#endif
