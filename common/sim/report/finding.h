/** @file finding.h
 *  How a checker says what it found. Findings wait until findings_flush(), so that each is told
 *  once, with a count, and so that one which only follows from another can be withdrawn.
 *
 *      Finding *finding = finding_open(FINDING_LEAK, site, 0, 0, 1);
 *      if (!finding)
 *          return;
 *      finding_say(finding, "'%s' is never freed", name);
 *      finding_site(finding, site, "allocated here");
 */
#ifndef SIM_REPORT_FINDING_H
#define SIM_REPORT_FINDING_H

#include <jansson.h>

#include "sim/report/site.h"

/** Rows are X(ENUMERATOR, "name", whether it is an error unless promoted). */
#define FINDING_KINDS(X) \
    X(FINDING_OUT_OF_BOUNDS, "out-of-bounds", true) \
    X(FINDING_MISALIGNED, "misaligned", true) \
    X(FINDING_USE_AFTER_FREE, "use-after-free", true) \
    X(FINDING_UNINITIALIZED_READ, "uninitialized-read", true) \
    X(FINDING_SHARED_RACE, "shared-race", true) \
    X(FINDING_GLOBAL_RACE, "global-race", true) \
    X(FINDING_STREAM_RACE, "stream-race", true) \
    X(FINDING_BARRIER_DIVERGENCE, "barrier-divergence", true) \
    X(FINDING_WARP_MASK, "warp-mask", true) \
    X(FINDING_HOST_POINTER, "host-pointer", true) \
    X(FINDING_DEVICE_POINTER, "device-pointer", true) \
    X(FINDING_INVALID_LAUNCH, "invalid-launch", true) \
    X(FINDING_INVALID_COPY, "invalid-copy", true) \
    X(FINDING_DEADLOCK, "deadlock", true) \
    X(FINDING_RUNAWAY, "runaway", true) \
    X(FINDING_EARLY_EXIT, "early-exit", false) \
    X(FINDING_SAME_VALUE_RACE, "same-value-race", false) \
    X(FINDING_POINTER_TABLE, "pointer-table", false) \
    X(FINDING_UNWRITTEN_COPY, "unwritten-copy", false) \
    X(FINDING_FAILED_CALL, "failed-call", false) \
    X(FINDING_LEAK, "leak", false)

/** @cond */
#define FINDING_ENUMERATOR(name, spelling, is_error) name,
#define PRINTF_LIKE(n) __attribute__((format(printf, n, (n) + 1)))
/** @endcond */

/** What is wrong. */
typedef enum { FINDING_KINDS(FINDING_ENUMERATOR) FINDING_KIND_COUNT } FindingKind;

/** A finding that is being written. */
typedef struct Finding Finding;

/** Counts @p count occurrences of a cause. A cause is a kind, the blamed lines of two sites in
 *  either order (the second may be 0), and any number that tells causes on one line apart.
 *  Cheap when the same sites come again.
 *  @return a finding to fill in, or NULL if this cause is known already. With checks off it is
 *          NULL too, except for the kinds that end the program. */
Finding *finding_open(FindingKind kind, Site first, Site second, uint64_t discriminator,
                      uint64_t count);

/** Sets the headline, which must stand alone. */
void finding_say(Finding *finding, const char *format, ...) PRINTF_LIKE(2);

/** Adds a line of source. The first is the headline's, and its label goes beneath it; the label
 *  of each other one is its note. A site with no known line is told by its label alone. */
void finding_site(Finding *finding, Site site, const char *format, ...) PRINTF_LIKE(3);

/** Adds a fact that explains the finding. */
void finding_note(Finding *finding, const char *format, ...) PRINTF_LIKE(2);

/** Sets the question or advice that leads towards the cure. */
void finding_help(Finding *finding, const char *format, ...) PRINTF_LIKE(2);

/** Sets the facts that a picture is drawn from, and takes over the reference. */
void finding_detail(Finding *finding, json_t *detail);

/** Moves the newest finding ahead of the others that wait, because it may be their cause. */
void finding_put_first(Finding *finding);

/** Drops the waiting findings of @p kind whose first site is blamed on the same line as @p site:
 *  they are only the effect of another finding. */
void findings_withdraw(FindingKind kind, Site site);

/** Whether a finding of @p kind, waiting or told, has a site blamed on the line of @p site. */
bool findings_mention(FindingKind kind, Site site);

/** Tells the waiting findings, errors first. */
void findings_flush(void);

/** Whether any error has been told. */
bool findings_have_error(void);

/** Tells the waiting findings, flushes the program's output and exits with status 86. */
_Noreturn void findings_exit(void);

/** Says that the program needs something that is not simulated, suggests a GPU, and exits with
 *  status 87. The format names the thing, as in "the instruction 'tex.2d'". */
_Noreturn void report_unsupported(Site site, const char *format, ...) PRINTF_LIKE(2);

#endif
