/** @file confine.h
 *  Runs a command that holds a student's code. Three processes take part:
 *
 *      clinic-grade --launch POLICY COMMAND    outside; stands in for the command
 *        [bwrap] clinic-grade --warden ...     measures the command and stops it at a limit
 *          COMMAND                             restricted, and cut off from the two above
 *
 *  The command inherits the launcher's open files, and the launcher ends as the command did.
 *  An exit status can be forged, so the truth goes to Policy::report_path, one object a line:
 *
 *      {"stage": "run", "status": WAIT_STATUS}
 *      {"stage": "run", "status": WAIT_STATUS, "limit": "cpu|idle|memory|processes|file"}
 *      {"stage": "run", "fault": "what went wrong with the machine"} */
#ifndef GRADING_CONFINE_CONFINE_H
#define GRADING_CONFINE_CONFINE_H

#include "policy.h"

#define LAUNCH_FLAG "--launch" /**< As clinic-grade's first argument, selects launcher_main(). */
#define WARDEN_FLAG "--warden" /**< As clinic-grade's first argument, selects warden_main(). */

/** The launcher's exit status when the command could not be confined or started. */
enum { CONFINE_EXIT_FAULT = 125 };

/** @return The path of the running clinic-grade, in static storage. */
const char *confine_own_program(void);

/** The launcher. @p argv is POLICY COMMAND... */
int launcher_main(char **argv);

/** The warden. @p argv is POLICY REPORT_FD COMMAND... */
int warden_main(char **argv);

#endif
