/** @file lab_version.c
 *  Making a version's source, judging it, and recording its transcripts. */
#include "harness/author/lab_version.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/terminal.h"
#include "harness/author/transcript.h"
#include "harness/debug/wrong_result.h"
#include "harness/show/demo.h"
#include "harness/show/report.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    JudgeRequest request;
    StrList commands; /* those that some transcript quotes */
} LabVersion;

/** What is expected of the starter of an assignment that does not say. */
static const char ANY_FAILURE[] = "fail";

static bool is_fix(const char *name) {
    return !str_equal(name, "starter") && !str_equal(name, "solution");
}

StrList lab_version_names(const Lab *lab) {
    StrList names = {0};
    strlist_add_all(&names, STRINGS("starter", "solution"));
    AUTO_STRLIST StrList files = directory_list(lab->fixes_dir);
    for (size_t i = 0; i < files.count; i++) {
        AUTO_FREE char *name = path_stem(files.items[i]);
        if (str_ends_with(files.items[i], ".patch"))
            strlist_add(&names, name);
    }
    return names;
}

static char *patch_of(const Lab *lab, const char *name) {
    return str_format("%s/%s.patch", lab->fixes_dir, name);
}

/** The value of a line such as "Expect: pass" above the patch's first file, or NULL. */
static char *patch_setting(const Lab *lab, const char *name, const char *key) {
    AUTO_FREE char *path = patch_of(lab, name);
    AUTO_FREE char *text = file_read(path, NULL);
    AUTO_STRLIST StrList lines = strlist_split(text ? text : "", "\n");
    for (size_t i = 0; i < lines.count && !str_starts_with(lines.items[i], "--- "); i++)
        if (strncasecmp(lines.items[i], key, strlen(key)) == 0)
            return str_trimmed(lines.items[i] + strlen(key));
    return NULL;
}

char *lab_version_expectation(const Lab *lab, const char *name) {
    if (is_fix(name))
        return patch_setting(lab, name, "Expect:");
    const char *reasons = lab->starter_reasons ? lab->starter_reasons : ANY_FAILURE;
    return str_copy(str_equal(name, "starter") ? reasons : "pass");
}

/** @return NULL, or why the patch does not apply. */
static char *apply_patch(const Lab *lab, const char *name, const char *result) {
    AUTO_FREE char *patch = patch_of(lab, name);
    AUTO_FREE char *base = patch_setting(lab, name, "Base:");
    AUTO_PROCESS ProcessResult run = process_run(&(ProcessSpec){
        .argv = STRINGS("patch", "--force", "--reject-file=-", "--output", result,
                        str_equal(base, "solution") ? lab->solution : lab->starter, patch),
        .streams = PROCESS_MERGE});
    return run.status == 0 ? NULL : str_format("the patch does not apply\n%s", run.out);
}

static bool has_visible_test(const Verdict *verdict, const char *name, bool only_failed) {
    FOR_EACH (test, verdict->tests)
        if (!test->id.hidden && str_equal(test->id.name, name) && !(only_failed && test->passed))
            return true;
    return false;
}

/* A starter may stop before its last test, so the names are looked up in the solution's run. */
static char *unaffected_mismatch(const LabVersion *version, const Verdict *verdict) {
    const Lab *lab = version->request.lab;
    const char *listed = lab->assignment ? NULL : lab->unaffected_tests;
    AUTO_STRLIST StrList names = strlist_split(listed ? listed : "", ", ");
    for (size_t i = 0; i < names.count && str_equal(version->name, "solution"); i++)
        if (!has_visible_test(verdict, names.items[i], false))
            return str_format("'unaffected' in lab.ini lists '%s', which is no test",
                              names.items[i]);
    FOR_EACH (test, verdict->tests) {
        const bool fails = has_visible_test(verdict, test->id.name, true);
        if (listed && str_equal(version->name, "starter") && !test->id.hidden &&
            fails == strlist_contains(&names, test->id.name))
            return str_format("it %s the test '%s', so 'unaffected' in lab.ini must %slist that",
                              fails ? "fails" : "passes", test->id.name, fails ? "not " : "");
    }
    return NULL;
}

static char *mismatch(const LabVersion *version, const char *expected, const Verdict *verdict) {
    if (verdict->outcome == OUTCOME_NOT_JUDGED)
        return str_format("not judged: %s", verdict->summary);
    const Problem *first = verdict->problems.count ? verdict->problems.items : NULL;
    AUTO_STRLIST StrList reasons = strlist_split(expected, ", ");
    if (reasons.count == 0)
        return str_copy("the patch has no line 'Expect: pass' or 'Expect: REASON'");
    if (str_equal(expected, "pass") && problem_find(&verdict->problems, "runaway"))
        return str_copy(
            "it needs over a tenth of the instruction budget; raise 'budget' in lab.ini");
    if (first && str_equal(expected, ANY_FAILURE))
        return verdict->points == 0 ? NULL
                                    : str_format("it earns %d points untouched; list the tests "
                                                 "that it passes under 'unaffected' in lab.ini",
                                                 verdict->points);
    if (!str_equal(reasons.items[0], first ? verdict->reason : "pass"))
        return str_format("expected %s, but got %s\n%s%s", expected,
                          first ? verdict->reason : "pass", first ? first->text : "",
                          first && first->test.input ? first->test.input : "");
    if (first && first->test.hidden)
        return str_format("only a hidden test shows %s, so `make check` would not",
                          verdict->reason);
    for (size_t i = 1; i < reasons.count; i++)
        if (!problem_find(&verdict->problems, reasons.items[i]) &&
            !problem_find(&verdict->warnings, reasons.items[i]))
            return str_format("expected %s too, but it did not occur", reasons.items[i]);
    if (str_equal(version->name, "starter") && verdict->points > 0)
        return str_format("it earns %d points untouched; see 'fault' in lab.ini", verdict->points);
    return unaffected_mismatch(version, verdict);
}

static char *judge_version(const LabVersion *version, const char *expected) {
    JudgeRequest request = version->request;
    const bool is_right = str_equal(expected, "pass");
    /* A wrong fix must fail in `make check`, so the hidden tests can add nothing. */
    request.suites = SUITE_VISIBLE | (is_right || !is_fix(version->name) ? SUITE_HIDDEN : 0);
    request.seed = getenv("SEED");
    if (is_right) /* so that a slower right answer is no runaway */
        request.limits.budget = request.lab->budget / 10;
    Verdict verdict = judge(&request);
    char *complaint = mismatch(version, expected, &verdict);
    verdict_release(&verdict);
    return complaint;
}

static char *note_command(void *context, const char *command, const char *name) {
    LabVersion *version = context;
    if (str_equal(name, version->name) && !strlist_contains(&version->commands, command))
        strlist_add(&version->commands, command);
    return NULL;
}

static void note_commands_in(LabVersion *version, const char *path) {
    AUTO_FREE char *page = file_read(path, NULL);
    AUTO_FREE char *unused = NULL;
    free(transcripts_fill(page ? page : "", note_command, version, &unused));
}

static bool print_check(FILE *out, const JudgeRequest *request) {
    Verdict verdict = judge(request);
    wrong_result_explain(request, &verdict, false);
    report_verdict(out, request->lab, &verdict, (Advice){.file = request->label, .settings = ""});
    const bool judged = verdict.outcome != OUTCOME_NOT_JUDGED;
    verdict_release(&verdict);
    return judged;
}

static char *record(const LabVersion *version, const char *command) {
    bool (*const print)(FILE *, const JudgeRequest *) = str_equal(command, "run")     ? demo_run
                                                        : str_equal(command, "check") ? print_check
                                                        : str_equal(command, "profile")
                                                            ? demo_profile
                                                            : NULL;
    if (!print)
        return str_format("a transcript asks for '%s', not for run, check or profile", command);
    AUTO_FREE char *text = NULL;
    size_t size;
    FILE *out = memory_checked(open_memstream(&text, &size));
    const bool printed = print(out, &version->request);
    fclose(out);
    AUTO_FREE char *path = str_format("%s/output/%s", version->request.work_dir, command);
    return printed && file_write_text(path, text)
               ? NULL
               : str_format("`make %s` failed\n%s", command, text);
}

static char *work_dir_of(const Lab *lab, const char *name, const char *scratch) {
    return str_format("%s/%s/%s", scratch, lab->name, name);
}

char *lab_version_output(const Lab *lab, const char *name, const char *scratch,
                         const char *command) {
    AUTO_FREE char *work_dir = work_dir_of(lab, name, scratch);
    AUTO_FREE char *path = str_format("%s/output/%s", work_dir, command);
    return file_read(path, NULL);
}

static void print_line(const Lab *lab, const char *name, const char *expected,
                       const char *complaint) {
    terminal_print(stdout, complaint ? COLOR_RED : COLOR_GREEN, complaint ? "FAIL" : "ok  ");
    AUTO_FREE char *indented = str_replace(complaint ? complaint : expected, "\n", "\n        ");
    printf(" lab %-2d %-32s %s\n", lab->number, name, indented);
}

static char *examine(LabVersion *version, const char *expected) {
    const Lab *lab = version->request.lab;
    if (!expected && version->commands.count == 0)
        return NULL;
    char *complaint =
        is_fix(version->name) ? apply_patch(lab, version->name, version->request.source) : NULL;
    if (!complaint && expected)
        complaint = judge_version(version, expected);
    for (size_t i = 0; i < version->commands.count && !complaint; i++)
        complaint = record(version, version->commands.items[i]);
    return complaint;
}

bool lab_version_verify(const Lab *lab, const char *name, const char *scratch,
                        bool transcripts_only) {
    AUTO_FREE char *work_dir = work_dir_of(lab, name, scratch);
    AUTO_FREE char *outputs = path_join(work_dir, "output");
    AUTO_FREE char *patched = path_join(work_dir, "patched.cu");
    AUTO_FREE char *cache_dir = path_join(scratch, "cache");
    AUTO_FREE char *label =
        lab_path(LAB_STUDENT, lab->name, lab->assignment ? "work" : lab->file_name);
    AUTO_FREE char *handout = path_join(lab->dir, "README.md");
    const char *whole_file = str_equal(name, "starter") ? lab->starter : lab->solution;
    LabVersion version = {.name = name,
                          .request = {.lab = lab,
                                      .source = is_fix(name) ? patched : whole_file,
                                      .label = label,
                                      .work_dir = work_dir,
                                      .cache_dir = cache_dir}};
    path_remove_tree(outputs);
    directory_create(outputs);
    if (!is_fix(name) && !transcripts_only &&
        !lab->assignment) /* to prove that the symptom shows */
        strlist_add(&version.commands, "run");
    note_commands_in(&version, handout);
    note_commands_in(&version, lab->walk_through);
    AUTO_FREE char *stated = lab_version_expectation(lab, name);
    const char *expected = stated ? stated : "";
    AUTO_FREE char *complaint = examine(&version, transcripts_only ? NULL : expected);
    if (complaint || !transcripts_only)
        print_line(lab, name, expected, complaint);
    strlist_free(&version.commands);
    return !complaint;
}
