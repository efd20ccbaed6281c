/** @file judge.c
 *  The order of work: build, run the suites, measure costs, and give the marks. */
#include "harness/judge/judge.h"

#include "base/path.h"
#include "harness/compile/build.h"
#include "harness/compile/cache.h"
#include "harness/compile/digest.h"
#include "harness/compile/gpu.h"
#include "harness/judge/marks.h"
#include "harness/project/project.h"
#include "harness/suite/suite.h"

#include <stdlib.h>
#include <string.h>

/** compute-sanitizer makes a program this many times slower, at worst. */
enum { SANITIZER_SLOWDOWN = 6 };

void verdict_note_fault(Verdict *verdict, const char *fault) {
    if (!fault || verdict->outcome == OUTCOME_NOT_JUDGED)
        return;
    verdict->outcome = OUTCOME_NOT_JUDGED;
    verdict->summary = arena_take(&verdict->arena, str_printable(fault));
}

static bool has_stopped(const Verdict *report) {
    FOR_EACH (problem, report->problems)
        if (problem->is_fatal)
            return true;
    return report->outcome == OUTCOME_NOT_JUDGED;
}

/** Adds what one @p pass found to @p report. */
static void merge(const Build *build, Verdict *report, const Verdict *pass, bool list_tests) {
    Arena *arena = &report->arena;
    FOR_EACH (problem, pass->problems)
        ARENA_PUSH(arena, report->problems, build_label_problem(build, *problem));
    FOR_EACH (warning, pass->warnings)
        ARENA_PUSH(arena, report->warnings, build_label_problem(build, *warning));
    for (size_t i = 0; list_tests && i < pass->tests.count; i++)
        ARENA_PUSH(arena, report->tests, pass->tests.items[i]);
    FOR_EACH (timing, pass->timings)
        ARENA_PUSH(arena, report->timings, *timing);
    verdict_note_fault(report, pass->outcome == OUTCOME_NOT_JUDGED ? pass->summary : NULL);
}

/* The tools run side by side, because most of their time goes in starting up. */
static void run_sanitizers(const Build *build, const SuiteRun *plain, Verdict *report) {
    RunningSuite passes[SANITIZER_TOOL_COUNT];
    for (int i = 0; i < SANITIZER_TOOL_COUNT; i++) {
        SuiteRun run = *plain;
        run.sanitizer = SANITIZER_TOOLS[i];
        AUTO_STRLIST StrList command =
            gpu_sanitizer_command(run.sanitizer, plain->worker.command.argv[0]);
        if (command.count == 0) {
            ARENA_PUSH(&report->arena, report->warnings,
                       *problem_new(&report->arena, PROBLEM_NO_SANITIZER, NULL,
                                    "compute-sanitizer is not installed"));
            return;
        }
        run.worker.command.argv = command.items;
        run.worker.gpu_seconds *= SANITIZER_SLOWDOWN;
        passes[i] = suite_start(&run);
    }
    for (int i = 0; i < SANITIZER_TOOL_COUNT; i++)
        merge(build, report, suite_wait(passes[i], &report->arena), false);
}

static void run_suite(const Build *build, const char *worker, unsigned suite, Verdict *report) {
    const JudgeRequest *request = build->request;
    const bool hidden = suite == SUITE_HIDDEN;
    if (has_stopped(report) ||
        (hidden && !request->lab->graded && !path_exists(request->lab->hidden_tests)))
        return;
    AUTO_FREE char *fault = NULL;
    AUTO_FREE char *library = cache_tests(request->cache_dir, request->lab, hidden, &fault);
    verdict_note_fault(report, fault);
    if (!library)
        return;
    AUTO_FREE char *own_seed = suite_seed(request, hidden);
    const char *const argv[] = {worker, NULL};
    SuiteRun run = {.lab = request->lab,
                    .request = request,
                    .library = library,
                    .seed = own_seed,
                    .hidden = hidden,
                    .optimized = build->target == COMPILE_OPTIMIZED,
                    .benchmark = suite == SUITE_BENCHMARK,
                    .worker = build_supervision(build, STAGE_TEST, argv)};
    run.worker.gpu_seconds = request->on_gpu ? GPU_SECONDS * (run.benchmark ? 3 : 1) : 0;
    merge(build, report, suite_wait(suite_start(&run), &report->arena), true);
    const bool hung = problem_of_kind(&report->problems, PROBLEM_TIME_LIMIT);
    if (request->on_gpu && !run.benchmark && !request->unchecked && !hung &&
        report->outcome != OUTCOME_NOT_JUDGED)
        run_sanitizers(build, &run, report);
}

/* The comment is a block, or a run of line comments. */
char *written_diagnosis(const char *source) {
    static const char LABEL[] = "diagnosis", WIDE_COLON[] = "\uFF1A";
    for (const char *at = source; at && (at = strcasestr(at, LABEL)); at++) {
        const char *opener = at;
        while (opener > source && strchr(" \t\r\n*", opener[-1]))
            opener--;
        const char *colon = at + strlen(LABEL);
        const size_t colon_bytes =
            str_starts_with(colon, WIDE_COLON) ? strlen(WIDE_COLON) : *colon == ':';
        if (opener == source || opener[-1] != '/' || !colon_bytes)
            continue;
        const bool is_block = *opener == '*';
        const char *start = colon + colon_bytes, *end = is_block ? strstr(start, "*/") : NULL;
        AUTO_FREE char *body = str_copy_n(start, end ? (size_t)(end - start) : strlen(start));
        AUTO_STRLIST StrList lines = strlist_split(body, "\n");
        AUTO_STRBUF StrBuf text = {0};
        for (size_t i = 0; i < lines.count; i++) {
            const char *line = lines.items[i] + strspn(lines.items[i], " \t");
            if (!is_block && (i > 0 || *body == '\n') && !str_starts_with(line, "//"))
                break;
            strbuf_addf(&text, "%s\n", line + strspn(line, "/* \t"));
        }
        return str_trimmed(strbuf_text(&text));
    }
    return NULL;
}

/* One test may need no kernel, but a program that never launches one is no answer. */
static void require_kernels(const Build *build, Verdict *report) {
    Arena *arena = &report->arena;
    bool has_passed = false;
    FOR_EACH (test, report->tests)
        has_passed |= test->passed || test->judged_rules;
    if (build->target == COMPILE_GPU) {
        ARENA_PUSH(arena, report->warnings,
                   *problem_new(arena, PROBLEM_NO_SANITIZER, NULL,
                                "compute-sanitizer is not run on an assignment"));
    } else if (has_passed && build->launches == 0 && !build->request->only_test) {
        Problem *problem =
            problem_new(arena, PROBLEM_NO_KERNEL, NULL, "no test ran a kernel on the simulator");
        problem->is_fatal = true;
        ARENA_PUSH(arena, report->problems, *problem);
    }
}

static void build_and_test(const JudgeRequest *request, CompileTarget target, Verdict *report) {
    const bool is_project = request->lab->assignment;
    AUTO_BUILD Build build =
        (is_project ? project_build : build_compile)(request, target, &report->arena);
    AUTO_FREE char *worker = is_project ? NULL : build_worker(&build);
    verdict_note_fault(report, build.fault);
    report->diagnosis = arena_take(&report->arena, written_diagnosis(build.source));
    if (target != COMPILE_OPTIMIZED)
        report->imports = build.imports;
    if (target != COMPILE_OPTIMIZED && request->keeps_output && build.messages && *build.messages)
        report->compiler_warnings = arena_take(&report->arena, build_warnings(&build));
    if (build.problem) {
        build.problem->is_fatal = true;
        ARENA_PUSH(&report->arena, report->problems, build_label_problem(&build, *build.problem));
    }
    const unsigned suites = request->suites ? request->suites : SUITE_VISIBLE;
    for (unsigned suite = SUITE_VISIBLE; suite <= SUITE_BENCHMARK; suite *= 2)
        if (suites & suite && worker)
            run_suite(&build, worker, suite, report);
        else if (suites & suite && is_project && !has_stopped(report))
            merge(&build, report, project_test(&build, suite == SUITE_HIDDEN), true);
    if (is_project && !has_stopped(report))
        require_kernels(&build, report);
}

static void conclude(const Lab *lab, Verdict *verdict, bool gives_points) {
    Arena *arena = &verdict->arena;
    verdict->warnings = marks_order(arena, lab, &verdict->warnings);
    if (verdict->outcome == OUTCOME_NOT_JUDGED) {
        verdict->problems = (Problems){0};
        return;
    }
    if (gives_points)
        verdict->criteria = marks_award(arena, lab, &verdict->tests, &verdict->problems);
    verdict->problems = marks_order(arena, lab, &verdict->problems);
    FOR_EACH (test, verdict->tests)
        test->judged_rules = 0;
    FOR_EACH (criterion, verdict->criteria)
        verdict->points += criterion->points;
    if (verdict->problems.count > 0) {
        verdict->outcome = OUTCOME_FAILED;
        verdict->reason = verdict->problems.items[0].reason;
        verdict->summary = marks_describe(arena, &verdict->problems.items[0]);
    }
}

/** A view of @p lab as a student's copy has it. */
static Lab without_hidden_points(const Lab *lab) {
    Lab seen = *lab;
    seen.max_points -= lab->hidden_points;
    seen.criterion_count = 0;
    for (int i = 0; i < lab->criterion_count; i++)
        if (!lab->criteria[i].is_hidden)
            seen.criteria[seen.criterion_count++] = lab->criteria[i];
    return seen;
}

Verdict judge(const JudgeRequest *request) {
    const Lab seen =
        request->suites & SUITE_HIDDEN ? *request->lab : without_hidden_points(request->lab);
    const Lab *lab = &seen;
    const bool gives_points = !request->on_gpu && !request->only_test;
    Verdict verdict = {.format = VERDICT_FORMAT,
                       .lab = lab->number,
                       .on = request->on_gpu ? ON_GPU : ON_SIMULATOR,
                       .max_points = gives_points ? lab->max_points : 0,
                       .reason = "",
                       .summary = request->on_gpu ? "right results on the GPU" : "passed"};
    AUTO_FREE char *gpu = request->on_gpu ? gpu_name() : NULL;
    if (request->on_gpu && !gpu)
        verdict_note_fault(&verdict, "this machine has no NVIDIA GPU");
    else
        build_and_test(request, request->on_gpu ? COMPILE_GPU : COMPILE_CHECKING, &verdict);
    if (!request->on_gpu && !request->unchecked && lab_has_efficiency(lab) &&
        !has_stopped(&verdict) &&
        marks_are_possible(&verdict.arena, lab, &verdict.tests, &verdict.problems))
        build_and_test(request, COMPILE_OPTIMIZED, &verdict);
    conclude(lab, &verdict, gives_points);
    return verdict;
}

char *judge_fingerprint(const Lab *lab) {
    static Digest tools;
    if (!tools.hex[0])
        tools = digest_file(digest_runtime(digest_compiler()), "/proc/self/exe");
    if (lab->assignment)
        return str_copy(project_digest(tools, lab).hex);
    AUTO_FREE char *settings = path_join(lab->dir, "lab.ini");
    const Digest visible = digest_sources_beside(digest_file(tools, settings), lab->source);
    return str_copy(digest_sources_beside(visible, lab->hidden_tests).hex);
}

void verdict_release(Verdict *verdict) {
    arena_release(&verdict->arena);
    *verdict = (Verdict){0};
}
