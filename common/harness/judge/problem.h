/** @file problem.h
 *  One thing that is wrong with a student's file. Its memory belongs to an arena. */
#ifndef HARNESS_PROBLEM_H
#define HARNESS_PROBLEM_H

#include "base/str.h"
#include "sim/finding.h"

/** Rows are X(ENUMERATOR, "reason"). Course files and results hold these spellings. */
#define PROBLEM_KINDS(X) \
    X(PROBLEM_WRONG_RESULT, "wrong-result") \
    X(PROBLEM_MISSING_FILE, "missing-file") \
    X(PROBLEM_COMPILE_ERROR, "compile-error") \
    X(PROBLEM_SIGNATURE, "signature") \
    X(PROBLEM_UNSUPPORTED, "unsupported") \
    X(PROBLEM_CRASH, "crash") \
    X(PROBLEM_ENDED_EARLY, "ended-early") \
    X(PROBLEM_FORGED_OUTPUT, "forged-output") \
    X(PROBLEM_TIME_LIMIT, "time-limit") \
    X(PROBLEM_MEMORY_LIMIT, "memory-limit") \
    X(PROBLEM_PROCESS_LIMIT, "process-limit") \
    X(PROBLEM_OUTPUT_LIMIT, "output-limit") \
    X(PROBLEM_NO_KERNEL, "no-kernel") \
    X(PROBLEM_SANITIZER, "sanitizer") \
    X(PROBLEM_NO_SANITIZER, "no-sanitizer")

/** What sort of problem it is. */
typedef enum {
    PROBLEM_KINDS(FINDING_ENUMERATOR) PROBLEM_FINDING, /**< Its reason is the finding's kind. */
    PROBLEM_RULE,                                      /**< Its reason is "rule:NAME". */
    PROBLEM_UNKNOWN                                    /**< Only problem_kind_of() gives this. */
} ProblemKind;

/** The reasons of PROBLEM_KINDS, and then NULL. */
extern const char *const PROBLEM_REASONS[];

/** Which test, and on what input. */
typedef struct {
    const char *name;  /**< NULL in a problem of the build. */
    const char *input; /**< Such as "n = 257". */
    bool hidden;       /**< Its input is secret. */
    bool optimized;    /**< It ran the optimized build. */
} TestId;

/** The first wrong value of a result. */
typedef struct {
    const char *name;     /**< What the student's file calls the result. */
    long long index;      /**< -1 for a single number. */
    const char *got;      /**< As it is printed. */
    const char *expected; /**< Likewise. */
    long long count;      /**< In an array: how many values are wrong. */
    long long of;         /**< In an array: how many there are. */
} WrongResult;

/** The two sides of a rule that does not hold. */
typedef struct {
    const char *name;  /**< From lab.ini. */
    const char *limit; /**< Likewise. */
    double counted;    /**< The left side. */
    double bound;      /**< The right side. */
} BrokenRule;

/** One cause. Show a student only what problem_for_student() returns. */
typedef struct {
    ProblemKind kind;         /**< What sort it is. */
    const char *reason;       /**< Its name, as printed in brackets. */
    const char *message;      /**< One line. */
    const char *text;         /**< The whole diagnostic. */
    const char *public_text;  /**< One line that gives away no input. */
    SourceSites sites;        /**< Files and lines only. */
    TestId test;              /**< Where it showed. */
    bool is_fatal;            /**< Judging stopped here, and no point is earned. */
    const Finding *finding;   /**< If the simulator reported it. */
    const WrongResult *wrong; /**< If a comparison failed. */
    const BrokenRule *rule;   /**< If a rule is broken. */
    const char *output;       /**< If the program stopped early: the last that it printed. */
} Problem;

/** A list of them, for ARENA_PUSH. */
typedef LIST(Problem) Problems;

/** A new problem of a kind in PROBLEM_KINDS. @p public_text replaces the message where the
 *  input is secret; with NULL, the message itself is public. */
Problem *problem_new(Arena *arena, ProblemKind kind, const char *public_text, const char *format,
                     ...) PRINTF_LIKE(4);

/** A new problem for @p finding, which must live as long as @p arena. */
Problem *problem_from_finding(Arena *arena, const Finding *finding);

/** A new problem for @p rule, which must live as long as @p arena. */
Problem *problem_from_rule(Arena *arena, const BrokenRule *rule, const char *message);

/** Adds a line to the text of @p problem. */
void problem_add_line(Arena *arena, Problem *problem, const char *format, ...) PRINTF_LIKE(3);

/** Adds the end of what a program @p printed, if anything, to @p problem. */
void problem_add_output(Arena *arena, Problem *problem, const char *printed);

/** @return The last whole lines of @p printed, trimmed, for the caller to free. */
char *output_tail(const char *printed);

/** @p problem without anything that could give a hidden test's input away. */
Problem problem_for_student(const Problem *problem);

/** The kind of a problem with this @p reason. */
ProblemKind problem_kind_of(const char *reason);

/** The first of @p problems with @p reason, or NULL. */
const Problem *problem_find(const Problems *problems, const char *reason);

/** The first of @p problems of a @p kind in PROBLEM_KINDS, or NULL. */
const Problem *problem_of_kind(const Problems *problems, ProblemKind kind);

/** The place of @p reason in the comma-separated @p reasons, which may be NULL, or -1. */
int reason_index(const char *reasons, const char *reason);

#endif
