/** @file source.h
 *  The text of the user's source files, for quoting. No verdict depends on it. */
#ifndef SIM_REPORT_SOURCE_H
#define SIM_REPORT_SOURCE_H

#include "sim/report/site.h"

/** The text of a line without its ending, or NULL if the file cannot be read. */
const char *source_text(SourceLine where);

/** What to call a file in a message: its path from the working directory, if it is beneath it. */
const char *source_shown_name(const char *path);

/** The variable that the allocating call at @p site stores its pointer in: "d_field" for
 *  `cudaMalloc((void **)&d_field, n)`, "rows[i]" for `cudaMalloc(&rows[i], n)`. Where a helper
 *  allocates and returns the pointer, it is the name in the helper's caller. NULL if unclear. */
const char *source_allocated_name(Site site);

#endif
