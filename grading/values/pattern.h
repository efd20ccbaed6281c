/** @file pattern.h
 *  Regular expressions that are compiled on first use. */
#ifndef GRADING_VALUES_PATTERN_H
#define GRADING_VALUES_PATTERN_H

#include <regex.h>
#include <stdbool.h>

/** An extended regular expression that ignores letter case. Keep it in static storage. */
typedef struct {
    const char *text; /**< The expression. */
    bool compiled;    /**< Whether #regex is ready. */
    regex_t regex;    /**< Its compiled form. */
} Pattern;

/** Where a pattern matched. */
typedef struct {
    const char *subject;   /**< The text that was searched. */
    regmatch_t groups[10]; /**< Group 0 is the whole match. */
} Match;

/** Searches @p subject. @p match may be NULL. @return Whether the pattern is found. */
bool pattern_find(Pattern *pattern, const char *subject, Match *match);

/** @return A copy of a group, or "" if it took no part, for the caller to free. */
char *match_group(const Match *match, int group);

#endif
