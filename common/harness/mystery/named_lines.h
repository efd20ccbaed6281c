/** @file named_lines.h
 *  The second half of a graded mystery: the line that the student's file names as faulty.
 *  docs/mysteries.md has the rules. */
#ifndef HARNESS_NAMED_LINES_H
#define HARNESS_NAMED_LINES_H

#include "harness/judge/verdict.h"
#include "harness/mystery/mystery.h"

/** @return The lines, in ascending order, that the comments "Faulty line: ..." in @p source name.
 *  One that is quoted, and not numbered, is looked up in @p starter. */
LineNumbers named_lines_read(Arena *arena, const char *source, const char *starter);

/** @return What the file with the text @p source earns for naming the fault of @p mystery,
 *  which is NULL if the file has no ticket. @p is_fixed says whether it passes the tests. */
CriterionMark named_lines_mark(const Mystery *mystery, const char *source, bool is_fixed);

/** @return The percentage of the lines of code in @p starter, above its `main`, that @p source
 *  still has, whatever its layout and comments. */
int lines_kept_percent(const char *starter, const char *source);

#endif
