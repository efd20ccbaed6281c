/** @file confine.h
 *  The limits on a student's code, and the hook through which a grader confines it. */
#ifndef HARNESS_CONFINE_H
#define HARNESS_CONFINE_H

#include <stdint.h>

/** Limits on one compile or one test, counted over all of its processes. 0 takes the default. */
typedef struct {
    int compile_cpu_seconds; /**< Default 60. */
    int test_cpu_seconds;    /**< Default 20. */
    int idle_seconds;        /**< Time spent asleep, which load does not add to. Default 5. */
    int memory_mb;           /**< Resident memory. Default 2048. */
    int processes;           /**< Alive at once. Default 16. */
    int file_mb;             /**< The size of any file written. Default 128. */
    int output_kb;   /**< What is kept of a test's output; a compile stops there. Default 1024. */
    uint64_t budget; /**< Warp instructions in one launch. Default: the lab's own. */
} Limits;

/** What a confined command does. */
typedef enum {
    STAGE_BUILD, /**< Compiles or links the student's file, and writes in work_dir. */
    STAGE_TEST   /**< Runs the worker, which needs to write nothing. */
} Stage;

/** A command that reads or runs a student's code. */
typedef struct {
    Stage stage;                 /**< What it does. */
    char *const *argv;           /**< For execvp(). */
    const char *work_dir;        /**< Its current folder and TMPDIR; must keep this path. */
    const char *const *readable; /**< The kit's files that it needs, besides the system and the
                                      toolchain; ends with NULL. None of them is secret. */
    bool is_project; /**< It is an assignment's build or test: any program, which may write in
                          work_dir at either stage. */
    const char *report_pipe; /**< A named pipe that it may write to and must not read, or NULL. */
} ConfinedCommand;

/** A grader's confinement. */
typedef struct {
    /** Called in a forked child instead of execvp(), or NULL for none. The child already has
     *  its folder, process group and resource limits. Descriptors 0, 1 and 2 are the harness's
     *  channels and must reach the command; all others close on exec. If this returns, the
     *  machine is at fault. A wrapper may report a signal as the status 128 + its number. */
    void (*exec)(void *context, const ConfinedCommand *command);
    void *context; /**< Passed to exec. */
} Confinement;

#endif
