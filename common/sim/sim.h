/** @file sim.h
 *  The simulator as a program that embeds it sees it. An ordinary CUDA program needs none of
 *  this: it is configured through the environment. A lab's worker defines sim_embedder(), and
 *  then the environment is ignored. */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "sim/counters.h"
#include "sim/finding.h"

/** Marks a function that stays visible outside the simulator's object. */
#define SIM_EXPORT __attribute__((visibility("default")))

/** Exit statuses of a simulated program, besides its own. */
enum {
    SIM_EXIT_ERROR_FOUND = 86, /**< A finding of severity "error" was made. */
    SIM_EXIT_UNSUPPORTED = 87  /**< The program needs something that is not simulated. */
};

/** How a run is simulated. Each field names the variable that sets it for ordinary programs. */
typedef struct {
    bool checks;             /**< CLINIC_CHECKS=off clears it: behave as hardware does. */
    bool count_costs;        /**< Also count instructions, sectors and bank conflicts. */
    bool count_work;         /**< Also count who works on loaded data, and what the host fetches. */
    bool general_paths_only; /**< CLINIC_FAST_PATHS=off: for testing the fast paths. */
    bool always_lockstep;    /**< CLINIC_FAST_PATHS=always: likewise, however small a launch is. */
    uint32_t host_threads;   /**< CLINIC_THREADS: the most that run a launch; 0 counts as 1. */
    bool split_active_mask;  /**< Lanes reach `__activemask()` in two groups, as they may. */
    uint64_t seed;           /**< CLINIC_SEED: interleaves warps when checks are off. */
    uint64_t instruction_budget; /**< CLINIC_BUDGET: warp instructions one launch may run. */
    uint64_t most_prints; /**< Later calls of printf in kernels print nothing; 0 is no limit. */
    uint64_t memory_limit_bytes; /**< CLINIC_MEMORY_MB: the size of the device's memory. */
    const char *findings_path;   /**< CLINIC_FINDINGS: a file to append JSON lines to. */
    const char *profile_path;    /**< CLINIC_PROFILE: gets a Profile as JSON at exit. */
    const char *promoted_kinds;  /**< CLINIC_PROMOTE: comma-separated warnings to make errors. */
    /** When set, gets each finding in place of standard error. After "unsupported", "deadlock",
     *  "runaway" and "device-pointer", the process exits. */
    void (*on_finding)(const Finding *finding);
    void (*on_end)(void);  /**< When set, is called after the last finding of the process. */
    bool needs_debug_code; /**< Refuses device code that was not built with `-G`. */
} SimSettings;

/** Defined by an embedding program, if at all. Called once, before anything is simulated, with
 *  the defaults in @p settings. */
SIM_EXPORT void sim_embedder(SimSettings *settings) __attribute__((weak));

/** Finishes all work in flight and makes the findings that wait for the program's end, such as
 *  leaks. Ordinary programs get this at exit. */
SIM_EXPORT void sim_finish(void);

/** Makes findings call the allocation that holds @p pointer by @p name, which is copied. */
SIM_EXPORT void sim_name_allocation(const void *pointer, const char *name);

/** What has been counted since the process began. */
SIM_EXPORT Counters sim_counters(void);

#endif
