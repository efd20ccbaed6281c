/** @file scenario.h
 *  Runs one scenario of a program in programs/. */
#ifndef TESTS_RUNTIME_SCENARIO_H
#define TESTS_RUNTIME_SCENARIO_H

#include <jansson.h>

#include "base/process.h"

/** What a scenario did. */
typedef struct {
    ProcessResult process; /**< Its status and its output. */
    json_t *findings;      /**< An array. */
} Outcome;

/** Frees an Outcome variable when it leaves its scope. */
#define AUTO_OUTCOME __attribute__((cleanup(outcome_free)))

/** Runs @p scenario of @p program. @p setting is "NAME=value" for its environment, or NULL. */
Outcome run_scenario(const char *program, const char *scenario, const char *setting);

/** Frees what @p outcome holds. */
void outcome_free(Outcome *outcome);

/** The string under @p key, or "". */
const char *text_of(const json_t *object, const char *key);

/** A scenario with one mistake, on a line that says FAULT. */
typedef struct {
    const char *scenario; /**< Its name. */
    const char *kind;     /**< Of its finding. */
    const char *words;    /**< Some of that finding's text. */
    int status;           /**< With which it exits. */
} Mistake;

/** Runs @p mistake of @p program, which must get its finding and no other. */
void assert_one_finding(const char *program, const Mistake *mistake);

#endif
