/** @file reports.c
 *  Marks for a lab whose fault is its cost, the profile, and compute-sanitizer's reports. */
#include "harness/compile/compile_internal.h"
#include "harness/compile/gpu.h"
#include "harness/judge/marks.h"
#include "harness/judge/problem.h"
#include "harness/show/profile.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const Lab SLOW_LAB = {
    .starter_reasons = "rule:sectors",
    .fault_reasons = "rule:sectors",
    .criteria = {{.name = "right", .says = "", .points = 1, .needs = NEEDS_RESULTS},
                 {.name = "clean", .says = "", .points = 2, .needs = NEEDS_CLEAN},
                 {.name = "fast", .says = "", .points = 4, .needs = NEEDS_EFFICIENCY}},
    .criterion_count = 3,
    .rules = {{.name = "sectors", .criterion = "fast", .efficiency = true},
              {.name = "banks", .criterion = "fast", .efficiency = true}},
    .rule_count = 2};

static Arena arena;

static Problem problem_for(const char *reason) {
    const ProblemKind kind = problem_kind_of(reason);
    if (kind == PROBLEM_RULE)
        return *problem_from_rule(
            &arena, ARENA_NEW(&arena, BrokenRule, .name = reason + strlen("rule:")), "m");
    if (kind != PROBLEM_FINDING)
        return *problem_new(&arena, kind, NULL, "m");
    Finding *finding = ARENA_NEW(&arena, Finding, .message = "m");
    while (!str_equal(FINDING_NAMES[finding->kind], reason))
        finding->kind++;
    return *problem_from_finding(&arena, finding);
}

static Problems problems_for(const char *const *reasons) {
    Problems problems = {0};
    for (; *reasons; reasons++)
        ARENA_PUSH(&arena, problems, problem_for(*reasons));
    return problems;
}

static const struct {
    const char *reason;
    bool costs_measured;
    int points;
} SLOW_CASES[] = {{NULL, true, 7},
                  {"rule:sectors", true, 0},
                  {"rule:banks", true, 3},
                  {"wrong-result", false, 0}};

TEST_EACH(breaking_a_slow_starter_earns_no_more_than_leaving_it, SLOW_CASES) {
    const Problems problems = problems_for(STRINGS(SLOW_CASES[_i].reason));
    TestRun runs[] = {{.id.name = "small"},
                      {.id.name = "large", .judged_rules = SLOW_CASES[_i].costs_measured ? 3 : 0}};
    FOR_EACH (problem, problems)
        problem->test.name = "large";
    const CriterionMarks marks = marks_award(&arena, &SLOW_LAB, &(TestRuns){runs, 2, 2}, &problems);
    int points = 0;
    FOR_EACH (mark, marks)
        points += mark->points;
    ck_assert_int_eq(points, SLOW_CASES[_i].points);
}

TEST(the_labs_own_finding_comes_first_and_each_cause_once) {
    const Lab lab = {.starter_reasons = "shared-race", .fault_reasons = "shared-race"};
    const Problems problems = problems_for(
        STRINGS("rule:r", "wrong-result", "crash", "wrong-result", "misaligned", "shared-race"));
    const Problems ordered = marks_order(&arena, &lab, &problems);
    AUTO_STRBUF StrBuf reasons = {0};
    FOR_EACH (problem, ordered)
        strbuf_addf(&reasons, "%s ", problem->reason);
    ck_assert_str_eq(strbuf_text(&reasons), "shared-race misaligned crash wrong-result rule:r ");
}

TEST(a_programs_bytes_cannot_drive_the_terminal) {
    const Problem *problem = problem_new(&arena, PROBLEM_CRASH, NULL, "a\033[2J\377\u00e9\r\n");
    ck_assert_str_eq(problem->message, "a?[2J?\u00e9\n");
}

TEST(the_profile_puts_the_costliest_line_first_beside_its_source) {
    test_file("k.cu", "  cheap();\n  dear();\n");
    LineProfile lines[] = {{"k.cu", 1, .counters = {.warp_instructions = 10}},
                           {"k.cu", 2,
                            .counters = {.warp_instructions = 2,
                                         .lane_instructions = 33,
                                         .global_load_requests = 2,
                                         .global_load_sectors = 64}}};
    KernelProfile kernel = {"k", .lines = {lines, 2, 2}};
    AUTO_FREE char *text = profile_text(&(Profile){.kernels = {&kernel, 1, 1}}, test_directory());
    const char *dear =
        strstr(text, "2  16.5        2       64  32.0         -       -    2  dear();\n");
    ck_assert_msg(dear && strstr(dear, "1  cheap();"), "%s", text);
}

TEST(registers_go_to_the_kernel_and_frames_to_every_function) {
    AUTO_FREE char *table = compile_resources(
        "ptxas info    : 0 bytes gmem\n"
        "ptxas info    : Function properties for _Z4filli\n"
        "    48 bytes stack frame, 20 bytes spill stores, 20 bytes spill loads\n"
        "ptxas info    : Compiling entry function '_Z1kPi' for 'sm_75'\n"
        "ptxas info    : Function properties for _Z1kPi\n"
        "    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\n"
        "ptxas info    : Used 96 registers, used 0 barriers, 360 bytes cmem[0]\n");
    ck_assert_str_eq(table, "_Z4filli 0 48\n_Z1kPi 96 0\n");
}

#define SAYS "========= "
static const char *const SANITIZER[][3] = {
    {SAYS "COMPUTE-SANITIZER\nhello\n" SAYS "ERROR SUMMARY: 0 errors\n", "", ""},
    {SAYS "COMPUTE-SANITIZER\n" SAYS "Invalid __global__ write of size 4 bytes\n" SAYS
          "    by thread (0,0,0)\n=========\n" SAYS "ERROR SUMMARY: 1 error\n",
     "sanitizer", "4 bytes [sanitizer]\n    by thread (0,0,0)\n"},
    {SAYS "Error: Race reported between Write access\n", "sanitizer", "says: Race reported"},
    {SAYS "Error: Device not supported.\n", "no-sanitizer", "cannot run here"},
    {SAYS "Error launching target app.\n", "no-sanitizer", "cannot run here"},
};

TEST_EACH(a_sanitizers_report_is_told_from_its_own_failure, SANITIZER) {
    const Problem *problem = gpu_sanitizer_problem(&arena, "memcheck", SANITIZER[_i][0]);
    ck_assert_str_eq(problem ? problem->reason : "", SANITIZER[_i][1]);
    assert_contains(problem ? problem->text : "", SANITIZER[_i][2]);
}

TEST(the_sanitizer_is_found_in_the_toolkit_behind_a_script) {
    const char *sanitizer = test_file("toolkit/bin/compute-sanitizer", "");
    const char *script =
        test_file("bin/nvcc", "#!/bin/sh\necho \"#$ _HERE_=${0%/*/*}/toolkit/bin\" >&2\n");
    ck_assert(chmod(script, 0700) == 0 && setenv("NVCC", script, 1) == 0);
    AUTO_STRLIST StrList command = gpu_sanitizer_command("memcheck", "program");
    ck_assert_pstr_eq(strlist_argv(&command)[0], sanitizer);
}
