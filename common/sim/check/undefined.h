/** @file undefined.h
 *  Reports a value that nothing defined. */
#ifndef SIM_CHECK_UNDEFINED_H
#define SIM_CHECK_UNDEFINED_H

#include "sim/exec/events.h"

/** Reports the read at @p origin. @p use says what happens to its value at @p used_at. */
void report_undefined(const Origin *origin, Site used_at, const char *use, uint64_t count);

#endif
