/** @file wrong_result.h
 *  Explains a wrong result in a visible test, by replaying that test in the debugger. It is done
 *  after judging and only for display, so it changes no mark and no stored verdict. */
#ifndef HARNESS_DEBUG_WRONG_RESULT_H
#define HARNESS_DEBUG_WRONG_RESULT_H

#include "harness/judge/judge.h"
#include "sim/debug/test_notes.h"

/** How the two lines that are added to the problem's text begin. */
#define PATTERN_NOTE "note: pattern: "
/** @copydoc PATTERN_NOTE */
#define ORIGIN_NOTE "note: origin: "

/** Which elements are wrong. */
typedef struct {
    const char *text; /**< Such as "all from index 1024 on". */
    size_t period;    /**< The length of the row or the repeat that it speaks of, or 0. */
} WrongPattern;

/** A value, and where it came from. */
typedef struct OriginNode {
    const char *value;              /**< "'in[3]' = 4, read at lab.cu:12"; NULL for the root. */
    const char *writer;             /**< A sentence on who wrote it; NULL if it was not followed. */
    const char *source;             /**< The line that did, after its number; or NULL. */
    LIST(struct OriginNode) inputs; /**< The first of the loads that it was computed from. */
    int unset_line;                 /**< Where an uninitialized value in it was read, or 0. */
    size_t more_inputs;             /**< How many others there were. */
} OriginNode;

/** All that is known of a wrong result. */
typedef struct {
    const TestNotes *notes; /**< The state of each element. */
    WrongPattern pattern;   /**< Those in words. Its text is NULL if it is no array. */
    OriginNode origin;      /**< Of the first wrong one. Its writer is NULL if that is not known. */
} WrongArray;

/** Describes the elements of @p notes that are not right. There must be one. */
WrongPattern wrong_pattern(Arena *arena, const TestNotes *notes);

/** Adds the pattern and the origin to the wrong result in @p verdict, the answer to @p request.
 *  @p follows_inputs also asks who wrote the values that the first wrong one was computed from.
 *  @return What it found, in the verdict's arena; NULL if no visible test has a wrong result. */
const WrongArray *wrong_result_explain(const JudgeRequest *request, Verdict *verdict,
                                       bool follows_inputs);

#endif
