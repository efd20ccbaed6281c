/** @file draft.h
 *  A result file that is written bit by bit, and replaces the old one only when it is whole. */
#ifndef GRADING_REPORT_DRAFT_H
#define GRADING_REPORT_DRAFT_H

#include "base/str.h"

#include <stdio.h>

/** The file so far. A failure on the way is kept for draft_close(). */
typedef struct {
    char *path;      /**< Where it will be. */
    char *temporary; /**< Where it is. */
    FILE *file;      /**< NULL if it could not be made. */
    int error;       /**< The first errno. */
} Draft;

/** Begins the file @p name in @p folder. */
Draft draft_open(const char *folder, const char *name);

/** Appends @p text. */
void draft_add(Draft *draft, const char *text);

/** Puts the file in place, unless @p error already holds a message. If this fails, it sets one. */
void draft_close(Draft *draft, char **error);

/** Writes a whole file as the three functions above would. */
void draft_write(const char *folder, const char *name, const char *text, char **error);

#endif
