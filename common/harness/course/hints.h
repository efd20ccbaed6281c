/** @file hints.h
 *  What a lab tells a student beside its verdict: hints.md before it passes, debrief.md after. */
#ifndef HARNESS_HINTS_H
#define HARNESS_HINTS_H

#include "base/str.h"
#include "harness/course/lab.h"

/** The heading of the hints that suit any reason. */
#define HINT_STEPS "steps"

/** The hints for @p reason, or for #HINT_STEPS, in their order; none if there is no section. */
StrList hints_for(const Lab *lab, const char *reason);

/** Each heading of the lab's debrief.md, followed by its text as one line. None without the file.
 */
StrList debrief_of(const Lab *lab);

#endif
