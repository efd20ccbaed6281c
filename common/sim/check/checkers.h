/** @file checkers.h
 *  The observers, one for each file. */
#ifndef SIM_CHECK_CHECKERS_H
#define SIM_CHECK_CHECKERS_H

#include "sim/exec/events.h"

extern const Observer naming_observer;    /**< Knows the running kernel's parameters. */
extern const Observer counter_observer;   /**< Counts what rules are limits on. */
extern const Observer cost_observer;      /**< Counts instructions, sectors and conflicts. */
extern const Observer bounds_observer;    /**< out-of-bounds, misaligned, use-after-free. */
extern const Observer pointer_observer;   /**< host-pointer, pointer-table. */
extern const Observer undefined_observer; /**< uninitialized-read. */
extern const Observer copy_back_observer; /**< unwritten-copy. */
extern const Observer order_observer;     /**< Keeps the clocks that races are judged by. */
extern const Observer race_observer;      /**< The four kinds of race. */
extern const Observer barrier_observer;   /**< barrier-divergence, early-exit. */
extern const Observer mask_observer;      /**< warp-mask. */
extern const Observer hang_observer;      /**< deadlock, runaway. */

#endif
