/** @file host_lines.h
 *  The source lines of the host's code, from binutils' addr2line. Without that program, or without
 *  debug information, the host simply has no lines. */
#ifndef SIM_REPORT_HOST_LINES_H
#define SIM_REPORT_HOST_LINES_H

#include "base/addr2line.h"
#include "sim/support/map.h"

/** What has been looked up, and what waits to be. A zeroed one is empty. */
typedef struct {
    Arena arena;                     /**< Holds what the members point at. */
    Map calls;                       /**< By address. */
    LIST(struct HostCall *) waiting; /**< Those that addr2line has not been asked about. */
} HostLines;

/** Notes that @p return_address may be asked for, so that one run of addr2line serves many. */
void host_lines_expect(HostLines *lines, const void *return_address);

/** The innermost frame of the call that returns to @p return_address, or NULL. */
const HostFrame *host_lines_find(HostLines *lines, const void *return_address);

#endif
