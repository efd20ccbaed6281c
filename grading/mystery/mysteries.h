/** @file mystery/mysteries.h
 *  Labs in which each student has a mystery of their own. The course file defines them, and
 *  nothing is stored: a file's ticket and the course's seed give its mystery again. So its verdict
 *  depends on the file alone, as in any lab. Functions that can fail return NULL, or a message for
 *  the caller to free. */
#ifndef GRADING_MYSTERY_MYSTERIES_H
#define GRADING_MYSTERY_MYSTERIES_H

#include "harness/judge/judge.h"
#include "run/grading.h"

/** Adds to Grading::kit a lab for each `mystery_level` of the course file. Its starter and solution
 *  are those of one sample, which the self-check grades. */
char *mysteries_open(Grading *grading);

/** @return The folder that lab @p number has in a student's tree, in @p arena. */
const char *mysteries_folder(Arena *arena, int number);

/** @return The mystery, generated, that is handed out to the student with @p id. */
Mystery mysteries_deal(Arena *arena, const MysterySeries *series, const char *id);

/** Looks at each file that is handed in for such a lab: whose mystery it answers, and whether that
 *  can still be made. One that has lost its ticket is stored again with it. */
void mysteries_match_files(Grading *grading);

/** Judges the source of @p request by the tests of its own mystery, and marks the named line. */
Verdict mysteries_judge(const Grading *grading, const JudgeRequest *request);

/** @return The mystery that @p file answers; Mystery::fault is NULL if that is not known. */
Mystery mysteries_of_file(Arena *arena, const Grading *grading, const GradedLab *lab,
                          const HandIn *file);

/** @return Text that changes with any program of @p series, which may be NULL. The caller frees it.
 */
char *mysteries_fingerprint(const MysterySeries *series);

/** `--mysteries`: writes each student's archive, and the answer sheets. */
char *mysteries_hand_out(Grading *grading);

#endif
