/** @file counting.h
 *  Where counts are kept: for each kernel, and with costs for each line of it. */
#ifndef SIM_CHECK_COUNTING_H
#define SIM_CHECK_COUNTING_H

#include "sim/check/checks.h"
#include "sim/exec/events.h"

/** The counts of one source line in one kernel. */
typedef struct {
    SourceLine where;     /**< The line. */
    Counters counters;    /**< Its share of its kernel's. */
    uint32_t worst_waste; /**< The most needless sectors or conflicts of one access, plus one. */
    Access worst;         /**< That access. Its object and block are gone. */
    bool worst_is_shared; /**< It was to shared memory. */
} LineCounts;

/** Makes the kernel of @p launch the one that is being counted. */
void counting_begin(const LaunchInfo *launch);

/** Adds what the launch counted to its kernel and to the program's totals. */
void counting_end(void);

/** The counts of the running launch. */
Counters *counters_of_kernel(void);

/** The counts of the running kernel's line that @p site is blamed on. */
LineCounts *counts_of_line(Site site);

#endif
