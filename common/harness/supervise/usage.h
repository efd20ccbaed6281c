/** @file usage.h
 *  What a process and its descendants are using, read from /proc. Resource limits cannot do this
 *  job: they apply to each process alone, and to address space, of which the simulator reserves
 *  far more than it uses. */
#ifndef HARNESS_USAGE_H
#define HARNESS_USAGE_H

#include <stdbool.h>
#include <sys/types.h>

/** One look at a tree of processes. */
typedef struct {
    int processes;      /**< How many there are. */
    double cpu_seconds; /**< Used so far, with that of the children they have waited for. */
    double memory_mb;   /**< Resident now. */
    bool busy;          /**< Whether any is running or waiting for a processor or a disk. */
} Usage;

/** Measures @p leader, its process group and their descendants, and sends each of them
 *  @p signal_number unless that is 0. */
Usage usage_of_process_tree(pid_t leader, int signal_number);

/** The megabytes that the files below @p folder take, with a block at least for each. */
double usage_of_folder_mb(const char *folder);

#endif
