/** @file project/tests.c
 *  Runs an assignment's tests, and its reference where a test has no expected output. */
#include "harness/project/project.h"

#include "base/file.h"
#include "base/path.h"
#include "harness/compile/digest.h"
#include "harness/judge/marks.h"
#include "sim/sim.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define INPUT_FILE ".clinic-input"
#define OUTPUT_FILE ".clinic-output"

enum { KEPT_OUTPUT_BYTES = 32 << 10, MOST_FINDINGS = 100 };

/** What one run left. */
typedef struct {
    Supervised child;
    Output printed, output; /* the second has no bytes if its file was not written */
    Problems errors, warnings;
    Counters counters;
    long unfinished; /* processes that began to report, and did not end */
    long unreceived; /* findings that were made, and did not arrive */
} Run;

static void read_end(Run *run, char *numbers) {
    run->unfinished--;
    run->unreceived += strtol(numbers, &numbers, 10);
#define ADD(name, meaning) run->counters.name += strtoull(numbers, &numbers, 10);
    KERNEL_COUNTERS(ADD) COST_COUNTERS(ADD) HOST_COUNTERS(ADD)
}

static void read_reports(Arena *arena, Run *run) {
    AUTO_STRLIST StrList lines = strlist_split(strbuf_text(&run->child.reports), "\n");
    FOR_EACH (line, lines) {
        Finding finding = {0};
        if (str_equal(*line, REPORT_START)) {
            run->unfinished++;
        } else if (str_starts_with(*line, REPORT_END)) {
            read_end(run, *line + strlen(REPORT_END));
        } else if (record_read(&FINDING_SCHEMA, *line, arena, &finding)) {
            run->unreceived--;
            Problems *list = finding.severity == SEVERITY_WARNING ? &run->warnings : &run->errors;
            if (list->count < MOST_FINDINGS)
                ARENA_PUSH(
                    arena, *list,
                    *problem_from_finding(arena, arena_copy(arena, &finding, sizeof finding)));
        }
    }
}

/* The pipe is under TMPDIR, since a course's own folder may be on a drive that cannot hold one. */
static int open_channel(Build *build, const char *folder, ReporterSettings *settings) {
    snprintf(settings->channel, sizeof settings->channel, "%s/reports", folder ? folder : "");
    const int channel = folder && mkfifo(settings->channel, 0600) == 0
                            ? open(settings->channel, O_RDWR | O_NONBLOCK | O_CLOEXEC)
                            : -1;
    if (channel < 0 || fchmod(channel, 0222) != 0 || chmod(folder, 0711) != 0)
        build_set_fault(build, "cannot make a named pipe under TMPDIR", strerror(errno));
    return channel;
}

static void place_inputs(Build *build, const ProgramTest *test) {
    const Lab *lab = build->request->lab;
    project_restore(build);
    FOR_EACH (name, test->files) {
        AUTO_FREE char *path = assignment_test_file(lab, test, *name);
        project_place(build, path ? path : *name, *name);
    }
    AUTO_FREE char *input = test->input ? assignment_test_file(lab, test, test->input) : NULL;
    project_place(build, input, INPUT_FILE);
    project_place(build, NULL, OUTPUT_FILE);
    if (test->output)
        project_place(build, NULL, test->output);
}

static Output read_output(Build *build, Arena *arena, const char *name) {
    size_t size = 0;
    AUTO_FREE char *bytes = project_read(build, name, &size);
    return (Output){bytes ? arena_copy(arena, bytes, size) : NULL, size};
}

/** The outputs go into @p scratch. The caller releases Run::child. */
static Run run_program(Build *build, Arena *scratch, const ProgramTest *test, const char *program) {
    const JudgeRequest *request = build->request;
    const Lab *lab = request->lab;
    ReporterSettings settings = {.budget =
                                     request->limits.budget ? request->limits.budget : lab->budget,
                                 .unchecked = request->unchecked,
                                 .optimized = build->target == COMPILE_OPTIMIZED};
    snprintf(settings.promoted, sizeof settings.promoted, "%s", lab->promoted ? lab->promoted : "");
    place_inputs(build, test);
    AUTO_FREE char *folder = directory_create_temporary("clinic");
    const int channel = open_channel(build, folder, &settings);
    AUTO_FREE char *script =
        str_format("exec <%s >" OUTPUT_FILE "\n%s %s", test->input ? INPUT_FILE : "/dev/null",
                   program, test->arguments);
    Run run = {0};
    if (!build_has_failed(build))
        project_run(build, script, &settings, channel, test->seconds, &run.child);
    close(channel);
    if (folder)
        path_remove_tree(folder);
    read_reports(build->arena, &run);
    run.printed = read_output(build, scratch, OUTPUT_FILE);
    run.output = test->output ? read_output(build, scratch, test->output) : run.printed;
    return run;
}

static char *all_printed(const Run *run) {
    return str_format("%s%s", run->printed.bytes ? run->printed.bytes : "",
                      strbuf_text(&run->child.output));
}

/** @return What is wrong with how the program ended, or NULL. */
static Problem *judge_ending(Arena *arena, const ProgramTest *test, const Run *run) {
    enum { SIGNAL_STATUS_BASE = 128 };
    const Supervised *child = &run->child;
    const int reported = child->status - SIGNAL_STATUS_BASE; /* as a shell reports a signal */
    const int signal = child->signal ? child->signal : reported <= SIGSYS ? reported : 0;
    if (child->exceeded)
        return supervised_limit_problem(arena, child, "your program");
    Problem *problem = NULL;
    if (signal > 0)
        problem = problem_new(arena, PROBLEM_CRASH, NULL, "your program crashed in host code: %s",
                              strsignal(signal));
    else if (child->status != test->status)
        problem = problem_new(arena, PROBLEM_ENDED_EARLY, "your program ended with a wrong status",
                              "your program ended with status %d, and should end with %d",
                              child->status, test->status);
    else if (run->unfinished || run->unreceived)
        problem = problem_new(arena, PROBLEM_ENDED_EARLY, NULL,
                              "your program was stopped before the simulator had reported on it");
    AUTO_FREE char *printed = all_printed(run);
    if (problem)
        problem_add_output(arena, problem, printed);
    return problem;
}

/** @return Whether @p path now holds the output of the reference. */
static bool record_reference(Build *build, const ProgramTest *test, const char *path) {
    AUTO_ARENA Arena scratch = {0};
    Run run = run_program(build, &scratch, test, test->reference ? test->reference : test->program);
    if (!build_has_failed(build))
        build->problem = judge_ending(build->arena, test, &run);
    supervised_release(&run.child);
    if (!run.output.bytes && !build_has_failed(build))
        build_set_fault(build, test->output, "it was not written");
    if (!build_has_failed(build) && !file_write(path, run.output.bytes, run.output.size))
        build_set_fault(build, path, strerror(errno));
    return !build_has_failed(build);
}

/* The reference is the instructor's code, and lives in the cache, which no student's code sees. */
static char *run_reference(const Lab *lab, const ProgramTest *test, const char *cache_dir,
                           char **fault) {
    AUTO_FREE char *work_dir = str_format("%s/reference-%d", cache_dir, lab->number);
    AUTO_FREE char *path = str_format(
        "%s/%s-%s", work_dir, project_digest(digest_runtime(DIGEST_START), lab).hex, test->name);
    if (path_exists(path))
        return str_copy(path);
    AUTO_ARENA Arena arena = {0};
    const JudgeRequest request = {
        .lab = lab, .source = lab->solution, .work_dir = work_dir, .is_reference = true};
    AUTO_BUILD Build build = project_build(&request, COMPILE_CHECKING, &arena);
    if (path_exists(path) || (!build_has_failed(&build) && record_reference(&build, test, path)))
        return str_copy(path);
    AUTO_FREE char *cause = build_relabel(&build, build.fault ? build.fault : build.problem->text);
    *fault = str_format("the reference failed in the test '%s': %s", test->name, cause);
    return NULL;
}

char *project_expected(const Lab *lab, const ProgramTest *test, const char *cache_dir,
                       char **fault) {
    AUTO_FREE char *path = test->expected
                               ? assignment_test_file(lab, test, test->expected)
                               : str_format("%s/" RECORDED_OUTPUTS "/%s", lab->dir, test->name);
    if (path && path_exists(path))
        return str_copy(path);
    if (!test->expected && (test->reference || path_is_directory(lab->solution)))
        return run_reference(lab, test, cache_dir, fault);
    *fault = str_format("the test '%s' has no expected output here, and no solution to make it; "
                        "students need a copy from `make handout`",
                        test->name);
    return NULL;
}

static Problem *judge_output(Arena *arena, const ProgramTest *test, const Run *run,
                             const char *expected_path) {
    if (!run->output.bytes)
        return problem_new(arena, PROBLEM_WRONG_RESULT, "the output is missing",
                           "your program did not write %s",
                           test->output ? test->output : "its output");
    Output expected = {0};
    AUTO_FREE char *bytes = file_read(expected_path, &expected.size);
    expected.bytes = bytes ? bytes : "";
    return output_compare(arena, test, run->output, expected);
}

/* Students are shown the lines of a hidden test's findings, and a program can make findings up. */
static void keep_few_sites(const Build *build, Problems *problems) {
    enum { MOST_SITES = 3 };
    size_t left = MOST_SITES;
    FOR_EACH (problem, *problems) {
        size_t kept = 0;
        FOR_EACH (site, problem->sites)
            if (kept < left && strlist_contains(&build->names, site->file))
                problem->sites.items[kept++] = *site;
        problem->sites.count = kept;
        left -= kept;
    }
}

static void publish(Arena *arena, Problems *list, const Problems *found, TestId test) {
    FOR_EACH (problem, *found) {
        problem->test = test;
        ARENA_PUSH(arena, *list, *problem);
    }
}

/** @return The problems of @p run. Rules are judged only with right results, as in a lab. */
static Problems judge_run(Build *build, const ProgramTest *test, const Run *run,
                          const char *expected, TestRun *entry) {
    Arena *arena = build->arena;
    const JudgeRequest *request = build->request;
    const int status = run->child.status;
    /* The -G build has been checked, and the optimizer may add loads that the source lacks. */
    Problems problems =
        entry->id.optimized && status != SIM_EXIT_UNSUPPORTED ? (Problems){0} : run->errors;
    const bool is_explained =
        run->errors.count > 0 && (status == SIM_EXIT_ERROR_FOUND || status == SIM_EXIT_UNSUPPORTED);
    const Problem *wrong = is_explained ? NULL : judge_ending(arena, test, run);
    if (!wrong)
        wrong = judge_output(arena, test, run, expected);
    if (wrong)
        ARENA_PUSH(arena, problems, *wrong);
    AUTO_FREE char *error =
        wrong || request->on_gpu || request->unchecked
            ? NULL
            : rules_apply(arena, request->lab, entry, &run->counters, &test->sizes, &problems);
    if (error)
        build_set_fault(build, test->name, error);
    return problems;
}

static void run_test(Build *build, const ProgramTest *test, TestRun *entry, Verdict *report) {
    Arena *arena = build->arena;
    const JudgeRequest *request = build->request;
    AUTO_FREE char *expected =
        project_expected(request->lab, test, request->cache_dir, &build->fault);
    if (!expected)
        return;
    AUTO_ARENA Arena scratch = {0};
    Run run = run_program(build, &scratch, test, test->program);
    if (test->hidden) {
        keep_few_sites(build, &run.errors);
        keep_few_sites(build, &run.warnings);
    }
    const Problems problems = judge_run(build, test, &run, expected, entry);
    entry->passed = problems.count == 0;
    build->launches += run.counters.launches;
    publish(arena, &report->problems, &problems, entry->id);
    if (!entry->id.optimized)
        publish(arena, &report->warnings, &run.warnings, entry->id);
    AUTO_FREE char *printed = all_printed(&run);
    if (request->keeps_output && !test->hidden && !entry->id.optimized && *printed &&
        (request->only_test || run.child.output.length))
        entry->output = arena_take(
            arena,
            str_printable(arena_copy(&scratch, printed, strnlen(printed, KEPT_OUTPUT_BYTES))));
    supervised_release(&run.child);
}

const Verdict *project_test(Build *build, bool hidden) {
    Arena *arena = build->arena;
    const char *wanted = build->request->only_test;
    Verdict *report = arena_alloc(arena, sizeof *report);
    FOR_EACH (test, build->request->lab->assignment->tests) {
        if (test->hidden != hidden || build->fault)
            continue;
        const char *command =
            arena_format(arena, "`%s%s%s%s%s`", test->program, *test->arguments ? " " : "",
                         test->arguments, test->input ? " < " : "", test->input ? test->input : "");
        TestRun entry = {.id = {test->name, command, hidden, build->target == COMPILE_OPTIMIZED},
                         .passed = true,
                         .skipped = wanted && strcasecmp(wanted, test->name) != 0};
        if (!entry.skipped)
            run_test(build, test, &entry, report);
        ARENA_PUSH(arena, report->tests, entry);
    }
    if (build->fault) {
        report->outcome = OUTCOME_NOT_JUDGED;
        report->summary = arena_format(arena, "%s", build->fault);
    }
    return report;
}
