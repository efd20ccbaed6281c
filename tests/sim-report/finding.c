/** @file finding.c
 *  Findings from their opening to their text. Each test has a process, and so a run, of its own. */
#include "sim/report/finding.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "sim/report/render.h"
#include "sim/settings.h"
#include "support/suite.h"

static json_t *told;
static char *errors;

static void collect(const json_t *finding) {
    json_array_append_new(told, json_deep_copy(finding));
}

static void start_collecting(void) {
    told = json_array();
    sim_settings()->on_finding = collect;
}

static const char *told_text(size_t index, const char *key) {
    return json_string_value(json_object_get(json_array_get(told, index), key));
}

static Site line(Site caller, uint32_t number) {
    return site_push(caller, "lab.cu", number);
}

static bool report(FindingKind kind, Site site) {
    Finding *finding = finding_open(kind, site, 0, 0, 1);
    if (finding) {
        finding_say(finding, "something is wrong");
        finding_site(finding, site, "here");
    }
    return finding != NULL;
}

/** Runs @p program as a simulated program would run, and leaves its standard error in `errors`. */
static int exit_status_of(void (*program)(void)) {
    const char *path = test_file("errors", "");
    if (fork() == 0) {
        if (freopen(path, "w", stderr))
            program();
        _exit(0);
    }
    int status;
    wait(&status);
    errors = file_read(path, NULL);
    return WEXITSTATUS(status);
}

TEST(a_finding_reads_like_a_compilers) {
    const char *path = test_file("lab.cu", "\tint x = s[i];\n  s[j] = 1;\nstep();\n");
    ck_assert_int_eq(chdir(test_directory()), 0);
    start_collecting();
    Site caller = site_push(0, path, 3);
    Site read = site_push(caller, path, 1), write = site_push(caller, path, 2);
    Finding *finding = finding_open(FINDING_SHARED_RACE, read, write, 0, 31);
    finding_say(finding, "two threads use '%s'", "s[3]");
    finding_site(finding, read, "read by thread %d", 4);
    finding_site(finding, write, "written here");
    finding_site(finding, 0, "launched somewhere");
    finding_note(finding, "nothing orders them");
    finding_help(finding, "which comes first?");
    findings_flush();
    ck_assert_str_eq(told_text(0, "text"), "lab.cu:1: error: two threads use 's[3]' [shared-race]\n"
                                           "    1 |     int x = s[i];\n"
                                           "      |     read by thread 4\n"
                                           "lab.cu:3: note: called from here\n"
                                           "    3 | step();\n"
                                           "lab.cu:2: note: written here\n"
                                           "    2 |   s[j] = 1;\n"
                                           "note: launched somewhere\n"
                                           "note: nothing orders them\n"
                                           "note: seen 31 times; this is the first\n"
                                           "help: which comes first?\n");
    char *coloured = render_finding(json_array_get(told, 0), true);
    assert_contains(coloured, "\033[1;31merror:\033[0m");
    free(coloured);
}

TEST(a_caller_that_is_itself_one_of_the_sites_is_not_repeated) {
    start_collecting();
    Finding *finding = finding_open(FINDING_MISALIGNED, line(0, 9), 0, 0, 1);
    finding_site(finding, line(0, 9), "loaded here");
    finding_site(finding, line(line(0, 9), 2), "used here");
    findings_flush();
    assert_contains(told_text(0, "text"), "lab.cu:2: note: used here");
    assert_lacks(told_text(0, "text"), "called from");
}

TEST(a_cause_is_its_two_lines_in_either_order_however_they_were_reached) {
    start_collecting();
    ck_assert(finding_open(FINDING_GLOBAL_RACE, line(0, 1), line(0, 2), 0, 1));
    ck_assert(!finding_open(FINDING_GLOBAL_RACE, line(0, 1), line(0, 2), 0, 10));
    ck_assert(!finding_open(FINDING_GLOBAL_RACE, line(line(0, 9), 2), line(0, 1), 0, 100));
    ck_assert(finding_open(FINDING_GLOBAL_RACE, line(0, 1), line(0, 2), 7, 1));
    findings_flush();
    ck_assert(!finding_open(FINDING_GLOBAL_RACE, line(0, 1), line(0, 2), 0, 1));
    findings_flush();
    ck_assert_uint_eq(json_array_size(told), 2);
    ck_assert_int_eq(json_integer_value(json_object_get(json_array_get(told, 0), "count")), 111);
}

TEST(errors_come_before_warnings_and_only_they_fail_the_run) {
    start_collecting();
    report(FINDING_EARLY_EXIT, line(0, 1));
    findings_flush();
    ck_assert(!findings_have_error());
    report(FINDING_LEAK, line(0, 2));
    report(FINDING_MISALIGNED, line(0, 3));
    findings_flush();
    ck_assert(findings_have_error());
    ck_assert_str_eq(told_text(1, "kind"), "misaligned");
    ck_assert_str_eq(told_text(2, "severity"), "warning");
}

static const char *const promotions[] = {"leak", "early-exit,leak", " Early-Exit, LEAK ,"};

TEST_EACH(a_promoted_warning_is_an_error, promotions) {
    start_collecting();
    sim_settings()->promoted_kinds = promotions[_i];
    report(FINDING_LEAK, line(0, 1));
    report(FINDING_FAILED_CALL, line(0, 1));
    findings_flush();
    ck_assert_str_eq(told_text(0, "severity"), "error");
    ck_assert_str_eq(told_text(1, "severity"), "warning");
}

TEST(a_withdrawn_finding_is_neither_told_nor_mentioned) {
    start_collecting();
    report(FINDING_UNINITIALIZED_READ, line(0, 1));
    report(FINDING_UNINITIALIZED_READ, line(0, 2));
    findings_withdraw(FINDING_UNINITIALIZED_READ, line(line(0, 9), 1));
    findings_flush();
    ck_assert_uint_eq(json_array_size(told), 1);
    ck_assert(!findings_mention(FINDING_UNINITIALIZED_READ, line(0, 1)));
    ck_assert(findings_mention(FINDING_UNINITIALIZED_READ, line(0, 2)));
    ck_assert(!findings_mention(FINDING_LEAK, line(0, 2)));
}

TEST(with_checks_off_only_what_ends_the_program_is_found) {
    sim_settings()->checks = false;
    ck_assert(!report(FINDING_SHARED_RACE, line(0, 1)));
    ck_assert(report(FINDING_DEADLOCK, line(0, 1)));
}

static const char *const tamings[][2] = {
    {"a\033[2Jb", "a?[2Jb"},
    {"caf\xE9 x", "caf? x"},
    {"é∑😀", "é∑😀"},
    {"\xC2\x9B"
     "2J",
     "??2J"},
    {"\xED\xA0\x80", "???"},
    {"ab\tc", "ab  c"},
    {"123456789", "12345678..."},
    {"12345678", "12345678"},
    {"", ""},
    {"\xFF\x80\x80\x80", "????"},
};

TEST_EACH(text_cannot_steer_a_terminal_or_break_json, tamings) {
    json_t *tamed = render_tamed(tamings[_i][0], 8);
    ck_assert_str_eq(json_string_value(tamed), tamings[_i][1]);
    json_decref(tamed);
}

static void report_many(void) {
    for (uint32_t number = 1; number <= 12; number++)
        report(FINDING_OUT_OF_BOUNDS, line(0, number));
    findings_exit();
}

TEST(the_terminal_gets_the_first_few_of_a_kind_and_the_file_gets_the_rest_too) {
    sim_settings()->findings_path = test_file("findings.jsonl", "earlier\n");
    ck_assert_int_eq(exit_status_of(report_many), SIM_EXIT_ERROR_FOUND);
    assert_contains(errors, "lab.cu:8: error");
    assert_lacks(errors, "lab.cu:9: error");
    assert_contains(errors, "further [out-of-bounds] findings are not shown");
    assert_lacks(errors, "\033");
    char *lines = file_read(sim_settings()->findings_path, NULL);
    assert_contains(lines, "earlier\n{\"kind\":\"out-of-bounds\",\"severity\":\"error\"");
    assert_contains(lines, "{\"file\":\"lab.cu\",\"line\":12,");
    free(lines);
}

TEST(bad_settings_are_named_and_no_finding_is_lost) {
    sim_settings()->findings_path = test_directory();
    sim_settings()->promoted_kinds = "leaks";
    ck_assert_int_eq(exit_status_of(report_many), SIM_EXIT_ERROR_FOUND);
    assert_contains(errors, "cannot write findings to");
    assert_contains(errors, "cannot promote 'leaks'");
    assert_contains(errors, "lab.cu:8: error");
}

static void need_textures(void) {
    report(FINDING_LEAK, line(0, 1));
    report_unsupported(line(0, 4), "the instruction '%s'", "tex.2d");
}

TEST(what_is_unsupported_is_named_after_the_waiting_findings) {
    ck_assert_int_eq(exit_status_of(need_textures), SIM_EXIT_UNSUPPORTED);
    assert_contains(errors,
                    "[leak]\n      | here\n\nlab.cu:4: error: the simulator does not support "
                    "the instruction 'tex.2d'; build this program with nvcc and run it on "
                    "a GPU [unsupported]\n");
}
