/** @file report.h
 *  Turns a verdict into a finding. */
#ifndef SIM_CHECK_RACE_REPORT_H
#define SIM_CHECK_RACE_REPORT_H

#include "sim/check/race/order.h"

/** One thread's access, or a copy's, or the host's. */
typedef struct {
    Stamp stamp;   /**< Who and where. */
    unsigned lane; /**< For a kernel. */
} OneAccess;

/** Two conflicting accesses. */
typedef struct {
    Verdict verdict;          /**< What is wrong with them. */
    OneAccess earlier;        /**< The one that the simulator happened to run first. */
    OneAccess later;          /**< The other. */
    const Object *object;     /**< What they touch. */
    uint64_t offset;          /**< Where. */
    uint32_t size;            /**< How much. */
    uint32_t count;           /**< How many lanes make such an access. */
    uint32_t barriers_passed; /**< By the block of the later one. */
    Site last_barrier;        /**< The last of those. */
    bool is_in_flight;        /**< The earlier is a cp.async that nothing has waited for. */
    bool may_be_early;        /**< Another thread started that copy, since the last barrier. */
} Race;

/** Makes the finding for @p race, unless it is one that NVIDIA's libraries have on purpose. */
void race_report(const Order *order, const Race *race);

#endif
