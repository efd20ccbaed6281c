/** @file tests/mysteries/example.h
 *  The small program of docs/writing-a-mystery.md, which is kept in data/moving-sum. */
#ifndef TESTS_MYSTERIES_EXAMPLE_H
#define TESTS_MYSTERIES_EXAMPLE_H

#include "harness/mystery/mystery.h"
#include "support/shell.h"
#include "support/suite.h"

/** Its folder, from the repository's root. */
#define EXAMPLE "tests/mysteries/data/moving-sum"

/** Lasts as long as the test. */
extern Arena example_arena;

/** A graded series at @p level, with the programs in @p folder. */
MysterySeries *example_series(const char *folder, int level);

/** The generated mystery of @p series for @p seed. */
Mystery example_mystery(const MysterySeries *series, const char *seed);

/** The number of the first line of @p text that holds @p part, which must be there. */
int example_line_of(const char *text, const char *part);

/** @p text with @p from, which must be there, replaced by @p to. */
const char *example_edit(const char *text, const char *from, const char *to);

#endif
