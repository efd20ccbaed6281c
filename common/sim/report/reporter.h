/** @file reporter.h
 *  How a checker says what it found. Findings wait until findings_flush(), so that each is reported
 *  once, with a count, and so that one which only follows from another can be dropped.
 *
 *      Finding *finding = finding_open(sim->reporter, FINDING_LEAK, site, 0, 0, 1);
 *      if (!finding)
 *          return;
 *      finding_say(finding, "'%s' is never freed", name);
 *      finding_site(finding, site, "allocated here");
 */
#ifndef SIM_REPORT_REPORTER_H
#define SIM_REPORT_REPORTER_H

#include "sim/report/site.h"
#include "sim/simulator.h"

/** The findings of one simulator, and where they go. */
typedef struct Reporter Reporter;

/** A reporter that lives in the arena of @p sim and follows its settings. */
Reporter *reporter_create(Simulator *sim);

/** Frees what @p reporter holds outside that arena. */
void reporter_release(Reporter *reporter);

/** Counts @p count occurrences of a cause. A cause is a kind, the blamed lines of two sites in
 *  either order (the second may be 0), and any number that tells causes on one line apart.
 *  Cheap when the same sites come again.
 *  @return a finding to fill in, or NULL if this cause is known already. With checks off it is
 *          NULL too, except for the kinds that end the program. */
Finding *finding_open(Reporter *reporter, FindingKind kind, Site first, Site second,
                      uint64_t discriminator, uint64_t count);

/** Like finding_open(), but the finding is held back until finding_open() gives the same cause. */
Finding *finding_open_tentative(Reporter *reporter, FindingKind kind, Site first, Site second,
                                uint64_t discriminator, uint64_t count);

/** Makes each finding of @p kind that is still held back a warning, with one more @p note. */
void findings_give_up_waiting(Reporter *reporter, FindingKind kind, const char *note);

/** Sets the headline, which must stand alone. */
void finding_say(Finding *finding, const char *format, ...) PRINTF_LIKE(2);

/** Adds a line of source. The first is the headline's, and its label goes beneath it; the label
 *  of each other one is its note. A site with no known line is shown as its label alone. */
void finding_site(Finding *finding, Site site, const char *format, ...) PRINTF_LIKE(3);

/** Adds a fact that explains the finding. */
void finding_note(Finding *finding, const char *format, ...) PRINTF_LIKE(2);

/** Sets the question or advice that leads towards the fix. */
void finding_help(Finding *finding, const char *format, ...) PRINTF_LIKE(2);

/** Moves the newest finding ahead of the others that wait, because it may be their cause. */
void finding_put_first(Finding *finding);

/** Whether a finding of @p kind, waiting or reported, has a site blamed on the line of @p site. */
bool findings_mention(const Reporter *reporter, FindingKind kind, Site site);

/** Reports the waiting findings: errors, then warnings, then anything unsupported. */
void findings_flush(Reporter *reporter);

/** Whether any error has been reported. */
bool findings_have_error(const Reporter *reporter);

/** Notes that the program needs something that is not simulated, unless another such thing came
 *  first. The format names it, as in "the instruction 'tex.2d'". The runtime then ends the program
 *  with status 87, once the current work is over. @return The first such finding. */
Finding *report_unsupported(Reporter *reporter, Site site, const char *format, ...) PRINTF_LIKE(3);

/** Whether report_unsupported() has been called. */
bool findings_have_unsupported(const Reporter *reporter);

#endif
