/** @file survey.h
 *  Tells a download's layout from the names of its entries. */
#ifndef GRADING_INTAKE_SURVEY_H
#define GRADING_INTAKE_SURVEY_H

#include "intake/platform.h"

#include <stddef.h>

/** How a download is laid out. */
typedef struct {
    Platform platform;    /**< Who made it. */
    size_t wrapper_bytes; /**< The length of the folders that enclose every entry. */
} Layout;

/** Looks through @p path. Layout::platform is changed only if it is ::FROM_AUTOMATIC.
 *  @return NULL, or why the download cannot be read, for the caller to free. */
char *survey(const char *path, Layout *layout);

#endif
