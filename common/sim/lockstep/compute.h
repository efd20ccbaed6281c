/** @file compute.h
 *  The ways to run an OP_COMPUTE. Each shortcut leaves the cases that it cannot do to the first. */
#ifndef SIM_LOCKSTEP_COMPUTE_H
#define SIM_LOCKSTEP_COMPUTE_H

#include "sim/lockstep/values.h"

OpHandler run_by_lanes; /**< Any operation, by its LaneFunction. */
OpHandler run_resize;   /**< SHORTCUT_RESIZE. */
OpHandler run_add;      /**< SHORTCUT_ADD. */
OpHandler run_subtract; /**< SHORTCUT_SUBTRACT. */
OpHandler run_multiply; /**< SHORTCUT_MULTIPLY. */
OpHandler run_shift;    /**< SHORTCUT_SHIFT. */
OpHandler run_compare;  /**< SHORTCUT_COMPARE. */

#endif
