/** @file debug_test.h
 *  What `make debug` shares with the debugger in an editor. */
#ifndef CLI_LEARN_DEBUG_TEST_H
#define CLI_LEARN_DEBUG_TEST_H

#include "harness/debug/test_replay.h"

/** Opens the test that the options of `clinic debug-test` name, and says which it is.
 *  @return 0; or an exit status, after saying what is wrong. */
int debug_test_open(int argc, char **argv, TestReplay *replay);

#endif
