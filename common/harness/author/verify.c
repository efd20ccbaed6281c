/** @file verify.c
 *  The checks on a lab's files and on its versions: the starter, the solution and each fix. */
#include "harness/author/verify.h"

#include "base/file.h"
#include "base/path.h"
#include "base/pool.h"
#include "base/terminal.h"
#include "harness/author/lab_version.h"
#include "harness/author/transcript.h"
#include "harness/course/hints.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { HANDOUT_SECTIONS = 5, HINT_STEP_COUNT = 3, FEWEST_WRONG_FIXES = 3, FEWEST_RIGHT_FIXES = 2 };

typedef struct {
    const Lab *lab;
    const char *scratch;
    VerifyMode mode;
    const Course *course;
    StrList versions; /* the starters, solutions and fixes to judge */
    const Lab **labs; /* the lab of each */
    int failures;
} Verifier;

PRINTF_LIKE(3) static void require(Verifier *verifier, bool holds, const char *format, ...) {
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *message = str_vformat(format, arguments);
    va_end(arguments);
    terminal_print(stdout, COLOR_RED, "FAIL");
    printf(" lab %-2d %s\n", verifier->lab->number, message);
    verifier->failures++;
}

static void check_handout(Verifier *verifier, const char *path) {
    const Lab *lab = verifier->lab;
    AUTO_FREE char *handout = file_read(path, NULL);
    require(verifier, handout, "README.md, the handout, is missing");
    int sections = 0;
    for (const char *at = handout; at && (at = strstr(at, "\n## ")); at++)
        sections++;
    if (lab->graded && verifier->course->is_the_kits)
        require(verifier, sections >= HANDOUT_SECTIONS, "the handout has %d sections, not %d",
                sections, HANDOUT_SECTIONS);
    for (int i = 0; handout && i < lab->rule_count; i++) {
        AUTO_FREE char *name = str_format("`%s`", lab->rules[i].name);
        require(verifier, strstr(handout, name), "the handout does not name the rule %s", name);
    }
}

static void check_fixes(Verifier *verifier) {
    AUTO_STRLIST StrList names = lab_version_names(verifier->lab);
    int right = -1, wrong = -1; /* the solution and the starter are not fixes */
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *expected = lab_version_expectation(verifier->lab, names.items[i]);
        *(str_equal(expected, "pass") ? &right : &wrong) += 1;
    }
    if (wrong >= FEWEST_WRONG_FIXES && right >= FEWEST_RIGHT_FIXES)
        return;
    const bool is_failure = verifier->course->is_the_kits;
    terminal_print(stdout, is_failure ? COLOR_RED : COLOR_YELLOW, is_failure ? "FAIL" : "warning:");
    printf(
        " lab %-2d it has %d wrong fixes and %d right ones, and should have at least %d and %d\n",
        verifier->lab->number, wrong, right, FEWEST_WRONG_FIXES, FEWEST_RIGHT_FIXES);
    verifier->failures += is_failure;
}

static void check_parts(Verifier *verifier) {
    const Lab *lab = verifier->lab;
    require(verifier, file_same_contents(lab->source, lab->starter),
            "%s differs from .starter.cu. If the change is for everybody, copy it over that; "
            "if not, run `make reset LAB=%d`",
            lab->file_name, lab->number);
    require(verifier, path_exists(lab->walk_through), "the walk-through is missing");
    AUTO_STRLIST StrList steps = hints_for(lab, HINT_STEPS);
    require(verifier, steps.count >= HINT_STEP_COUNT,
            "hints.md has %zu hints under '## steps', not %d", steps.count, HINT_STEP_COUNT);
    AUTO_STRLIST StrList debrief = debrief_of(lab);
    require(verifier, debrief.count > 0 || !verifier->course->is_the_kits,
            "debrief.md is missing, or has no section");
    if (lab->graded)
        check_fixes(verifier);
    AUTO_FREE char *broken = lab_version_output(lab, "starter", verifier->scratch, "run");
    AUTO_FREE char *fixed = lab_version_output(lab, "solution", verifier->scratch, "run");
    require(verifier, !broken || !str_equal(broken, fixed),
            "`make run` shows no symptom: the starter prints what the solution prints");
}

static char *recorded_output(void *context, const char *command, const char *version) {
    const Verifier *verifier = context;
    return lab_version_output(verifier->lab, version, verifier->scratch, command);
}

static void report_stale(Verifier *verifier, const char *name, const char *page,
                         const char *filled) {
    size_t start = 0;
    int line = 1;
    for (size_t i = 0; page[i] && page[i] == filled[i]; i++)
        if (page[i] == '\n')
            start = i + 1, line++;
    require(verifier, false,
            "%s:%d: the transcript is out of date; `make transcripts LAB=%d` rewrites it\n"
            "        the page: %.*s\n        the truth: %.*s",
            name, line, verifier->lab->number, (int)strcspn(page + start, "\n"), page + start,
            (int)strcspn(filled + start, "\n"), filled + start);
}

static void check_transcripts(Verifier *verifier, const char *path) {
    const char *name = path + strlen(verifier->course->root) + 1;
    AUTO_FREE char *saved = file_read(path, NULL);
    AUTO_FREE char *page = str_replace(saved ? saved : "", "\r\n", "\n");
    AUTO_FREE char *bad_marker = NULL;
    AUTO_FREE char *filled = transcripts_fill(page, recorded_output, verifier, &bad_marker);
    require(verifier, !bad_marker, "%s: no output, or no fenced block, for %s", name, bad_marker);
    if (str_equal(page, filled))
        return;
    if (verifier->mode == VERIFY_ALL)
        report_stale(verifier, name, page, filled);
    else if (file_write_text(path, filled))
        printf("rewrote %s\n", name);
    else
        require(verifier, false, "cannot write %s: %s", name, strerror(errno));
}

static const char *judge_version(void *context, size_t task, int slot) {
    (void)slot;
    const Verifier *verifier = context;
    static char whole_report[1 << 16]; /* written at once, so that two never mix */
    setvbuf(stdout, whole_report, _IOFBF, sizeof whole_report);
    const bool good = lab_version_verify(verifier->labs[task], verifier->versions.items[task],
                                         verifier->scratch, verifier->mode != VERIFY_ALL);
    return good ? NULL : ""; /* the child has printed the cause */
}

static void count_failure(void *context, size_t task, const char *failure) {
    Verifier *verifier = context;
    verifier->lab = verifier->labs[task];
    if (failure && *failure)
        require(verifier, false, "%s: %s", verifier->versions.items[task], failure);
    else
        verifier->failures += failure != NULL;
}

static void judge_versions(Verifier *verifier, const Lab *labs, int count) {
    StrList *versions = &verifier->versions;
    for (const Lab *lab = labs; lab < labs + count; lab++) {
        AUTO_STRLIST StrList names = lab->error ? (StrList){0} : lab_version_names(lab);
        for (size_t i = 0; i < names.count; i++) {
            verifier->labs =
                memory_resize(verifier->labs, versions->count + 1, sizeof(const Lab *));
            verifier->labs[versions->count] = lab;
            strlist_add(versions, names.items[i]);
        }
    }
    const int interrupt =
        pool_run(&(Pool){versions->count, pool_cores(), judge_version, count_failure, verifier});
    if (interrupt)
        exit(128 + interrupt);
    strlist_free(versions);
    free(verifier->labs);
}

int verify_labs(const Course *course, const Lab *only, const char *scratch, VerifyMode mode) {
    const Lab *labs = only ? only : course->labs;
    const int count = only ? 1 : course->count;
    Verifier verifier = {.course = course, .scratch = scratch, .mode = mode};
    judge_versions(&verifier, labs, count);
    for (verifier.lab = labs; verifier.lab < labs + count; verifier.lab++) {
        require(&verifier, !verifier.lab->error, "%s", verifier.lab->error);
        if (verifier.lab->error)
            continue;
        AUTO_FREE char *handout = path_join(verifier.lab->dir, "README.md");
        if (mode == VERIFY_ALL && !verifier.lab->assignment) {
            check_handout(&verifier, handout);
            check_parts(&verifier);
        }
        check_transcripts(&verifier, handout);
        check_transcripts(&verifier, verifier.lab->walk_through);
    }
    return verifier.failures;
}
