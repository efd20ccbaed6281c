/** @file project/reporter.h
 *  How the simulator in an assignment's programs talks to the judge. Each judge links a copy of the
 *  simulator that has the path of its settings built in, so no variable can switch a check off.
 *  Its messages go down a named pipe, from which nothing can be taken back. Each is a line: a
 *  finding's JSON, or one of the two below. */
#ifndef HARNESS_PROJECT_REPORTER_H
#define HARNESS_PROJECT_REPORTER_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/** A process has begun to use the simulator. */
#define REPORT_START "start"
/** It has ended. The number of its findings follows, and then each of its Counters. */
#define REPORT_END "end"

/** The contents of the file of settings, which the program cannot change. */
typedef struct {
    char channel[PATH_MAX]; /**< The named pipe, or "" during the build. */
    char promoted[512];     /**< Lab::promoted. */
    uint64_t budget;        /**< Lab::budget. */
    bool unchecked;         /**< JudgeRequest::unchecked. */
    bool optimized;         /**< Whether costs are counted, in code that was built without -G. */
} ReporterSettings;

#endif
