/** @file adapter.h
 *  The Debug Adapter Protocol, by which editors drive the debugger. */
#ifndef HARNESS_DEBUG_ADAPTER_H
#define HARNESS_DEBUG_ADAPTER_H

#include "harness/debug/test_replay.h"

/** What an editor can launch. The two functions print what goes wrong, and return an exit status.
 */
typedef struct {
    /** Builds a program with the debugger from an nvcc command line, and gives its path. */
    int (*build)(const StrList *arguments, char **executable);
    /** Opens the test that the command line of `clinic debug-test` names. */
    int (*open_test)(int argc, char **argv, TestReplay *replay);
    StrList *build_arguments;   /**< What the launch request names is added to these. */
    StrList *program_arguments; /**< The request's own come after these. */
} Launcher;

/** Serves one editor on standard input and output. @return The status to exit with. */
int adapter_run(Launcher launcher);

#endif
