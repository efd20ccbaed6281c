/** @file counting.h
 *  Where counts are kept: for each kernel, and with costs for each line of it. */
#ifndef SIM_CHECK_COUNTING_H
#define SIM_CHECK_COUNTING_H

#include "sim/check/checks.h"
#include "sim/exec/events.h"

/** The most wasteful access of a line to one space. */
typedef struct {
    uint32_t waste; /**< Its needless sectors or its conflicts, plus one; 0 if there is none. */
    Access access;  /**< Its object and block are gone. */
} WorstAccess;

/** The counts of one source line in one kernel. */
typedef struct {
    SourceLine where;         /**< The line. */
    Counters counters;        /**< Its share of its kernel's. */
    WorstAccess worst_global; /**< For a picture. */
    WorstAccess worst_shared; /**< Likewise. */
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
