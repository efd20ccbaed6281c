/** @file shell.h
 *  Runs the kit as a user does, from a shell. */
#ifndef TESTS_SHELL_H
#define TESTS_SHELL_H

#include "base/process.h"

/** Runs @p script with bash in test_directory(), stopping at the first command that fails. The
 *  built `clinic` is in PATH, `$KIT` is the repository, and `kit_make` runs make there on the
 *  build under test. A `make` anywhere else uses the same nvcc and libraries, and fetches none. */
ProcessResult shell_run(const char *script);

/** Runs @p script and fails the test unless its status is @p status.
 *  @return Its output and then its errors, which last until the next call. */
const char *shell_expect(int status, const char *script);

#endif
