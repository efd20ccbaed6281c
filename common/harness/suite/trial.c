/** @file trial.c
 *  One test's life: from its first call to the problems that it adds to the report. */
#include "harness/suite/trial.h"

#include "harness/compile/gpu.h"
#include "harness/judge/marks.h"
#include "harness/labtest.h"
#include "harness/suite/remote.h"
#include "sim/sim.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/** A suite gives up after this many tests have run into a limit, since each takes long. */
enum { MOST_SLOW_ENDINGS = 3 };

enum { KEPT_OUTPUT_BYTES = 32 << 10 };

/** What Check is told when the report has the problem already. */
static const char RECORDED[] = "(recorded by the harness)";

static const SuiteRun *run;
static Verdict *report;
static Arena *arena; /* the report's */
static bool stopped;
static int slow_endings;

static struct {
    bool is_open;
    TestRun entry;
    NamedNumbers sizes;
    Problems problems;
    Remote worker;
    bool has_worker;
    size_t timed_copy_bytes;
} trial;

void trials_open(const SuiteRun *suite_run, Verdict *suite_report) {
    run = suite_run;
    report = suite_report;
    arena = &report->arena;
}

Arena *trial_arena(void) {
    return arena;
}

void trial_note_fault(const char *fault) {
    verdict_note_fault(report, fault);
    stopped |= fault != NULL;
}

static _Noreturn void abandon(void) {
    ck_abort_msg("%s", RECORDED);
    abort();
}

void trial_fail(const Problem *problem) {
    ARENA_PUSH(arena, trial.problems, *problem);
    abandon();
}

void trial_begin(void) {
    trial_end();
    if (stopped)
        abandon();
    /* A mystery is verified with the data that it gets in any folder. */
    const char *name = run->lab->mystery ? "mystery" : run->lab->name;
    AUTO_FREE char *seed = str_format("%zu %s %s", report->tests.count, name, run->seed);
    inputs_reset(seed);
    trial = (__typeof__(trial)){
        .is_open = true, .entry = {.id = {"", "", run->hidden, run->optimized}, .passed = true}};
}

void lab_size(const char *name, long long value) {
    FOR_EACH (size, trial.sizes)
        if (str_equal(size->name, name)) {
            size->value = (double)value;
            return;
        }
    ARENA_PUSH(arena, trial.sizes, (NamedNumber){arena_format(arena, "%s", name), (double)value});
}

bool lab_on_gpu(void) {
    return run->worker.gpu_seconds > 0;
}

void lab_time_next_call(size_t copy_bytes) {
    trial.timed_copy_bytes = run->benchmark ? copy_bytes : 0;
}

static const char *describe_input(void) {
    const char *input = "";
    FOR_EACH (size, trial.sizes)
        input = arena_format(arena, "%s%s%s = %.0f", input, *input ? ", " : "", size->name,
                             size->value);
    return input;
}

/** @return The place in lab.ini of the function that these arguments suit, or -1. */
static int find_function(const char *name, const LabArgument *arguments) {
    for (int i = 0; i < run->lab->function_count; i++) {
        const Signature *function = &run->lab->functions[i];
        int matched = 0;
        while (matched < function->count && arguments[matched].kind == function->kinds[matched])
            matched++;
        if (str_equal(function->name, name) && matched == function->count &&
            arguments[matched].kind == KIND_VOID)
            return i;
    }
    return -1;
}

static bool is_wanted(const char *name) {
    if (run->recording)
        return report->tests.count == run->recording->test;
    const char *wanted = run->request->only_test;
    AUTO_FREE char *spelled = wanted ? str_replace(wanted, "-", "_") : NULL;
    return !wanted || strcasecmp(name, spelled) == 0;
}

/* Check tells a test's name only once the test has begun. */
static void start_worker(void) {
    trial.entry.id.name = arena_format(arena, "%s", tcase_name());
    trial.entry.skipped = !is_wanted(trial.entry.id.name);
    if (trial.entry.skipped)
        abandon();
    const Lab *lab = run->lab;
    const uint64_t budget = run->worker.limits.budget;
    WorkerSetup setup = {.budget = budget ? budget : lab->budget,
                         .unchecked = run->request->unchecked,
                         .count_costs = run->optimized,
                         .split_warps = lab->split_warps};
    snprintf(setup.promoted, sizeof setup.promoted, "%s", lab->promoted ? lab->promoted : "");
    if (run->recording)
        recording_begin(run->recording, &setup, &trial.sizes);
    remote_start(&trial.worker, arena, &run->worker, setup);
    trial.has_worker = true;
}

static void note_timing(const char *function, const Reply *reply) {
    ARENA_PUSH(arena, report->timings,
               (Timing){function, describe_input(), reply->call_ms, reply->copy_ms,
                        (long long)trial.timed_copy_bytes});
    trial.timed_copy_bytes = 0;
}

LabValue lab_invoke(const char *function, const LabArgument *arguments) {
    Request request = {.function = find_function(function, arguments),
                       .timed_copy_bytes = trial.timed_copy_bytes};
    if (request.function < 0) {
        char fault[256];
        snprintf(fault, sizeof fault,
                 "the test '%s' calls '%s' in a way that fits no prototype "
                 "in lab.ini",
                 tcase_name(), function);
        trial_note_fault(fault);
        abandon();
    }
    const Signature *signature = &run->lab->functions[request.function];
    request.count = signature->count;
    for (int i = 0; i < request.count; i++)
        snprintf(request.names[i], sizeof request.names[i], "%s", signature->names[i]);
    if (!trial.has_worker)
        start_worker();
    recording_add_call(request, arguments);
    Reply reply;
    if (!remote_call(&trial.worker, request, arguments, &reply))
        abandon();
    if (trial.timed_copy_bytes)
        note_timing(function, &reply);
    return reply.value;
}

static void publish(Problems *list, Problem problem, TestRun *test) {
    problem.test = test->id;
    ARENA_PUSH(arena, *list, problem);
    test->passed &= list != &report->problems;
}

/** @return Whether the simulator ended the worker, with the last of the trial's problems. */
static bool collect_findings(void) {
    const int status = trial.worker.finished ? 0 : trial.worker.child.status;
    const bool was_ended = status == SIM_EXIT_ERROR_FOUND || status == SIM_EXIT_UNSUPPORTED;
    /* The -G build has been checked, and the optimizer may add loads that the source lacks. */
    if (run->optimized && !was_ended)
        return false;
    const size_t before = trial.problems.count;
    FOR_EACH (finding, trial.worker.findings) {
        const Problem *problem = problem_from_finding(arena, *finding);
        if ((*finding)->severity == SEVERITY_WARNING)
            publish(&report->warnings, *problem, &trial.entry);
        else
            ARENA_PUSH(arena, trial.problems, *problem);
    }
    return was_ended && trial.problems.count > before;
}

static void collect_sanitizer_report(void) {
    const Problem *problem =
        gpu_sanitizer_problem(arena, run->sanitizer, strbuf_text(&trial.worker.child.output));
    if (!problem && !trial.worker.finished)
        problem = problem_new(arena, PROBLEM_NO_SANITIZER, NULL,
                              "compute-sanitizer's %s did not finish", run->sanitizer);
    if (problem)
        publish(problem->kind == PROBLEM_SANITIZER ? &report->problems : &report->warnings,
                *problem, &trial.entry);
    stopped |= problem != NULL;
}

/* A worker that dies costs only its own test, unless going on would be useless or unsafe. */
static bool ends_the_run(const Problem *ending) {
    const bool is_slow = trial.worker.child.exceeded ||
                         (ending->finding && ending->finding->kind == FINDING_RUNAWAY);
    slow_endings += is_slow;
    return lab_on_gpu() || marks_is_own_fault(run->lab, ending) ||
           ending->kind == PROBLEM_FORGED_OUTPUT || ending->kind == PROBLEM_PROCESS_LIMIT ||
           slow_endings == MOST_SLOW_ENDINGS;
}

static void collect_ending(bool is_explained) {
    const Problem *problem = remote_problem(&trial.worker);
    if (!problem)
        return;
    if (!is_explained)
        ARENA_PUSH(arena, trial.problems, *problem);
    Problem *ending = &trial.problems.items[trial.problems.count - 1];
    ending->is_fatal = ends_the_run(ending);
    stopped |= ending->is_fatal;
}

static void collect_worker(void) {
    Remote *worker = &trial.worker;
    remote_finish(worker);
    if (run->sanitizer) { /* the pass without it has judged the results and the ending */
        trial.problems.count = 0;
        collect_sanitizer_report();
        return;
    }
    if (run->request->keeps_output && !run->hidden && !run->optimized &&
        worker->child.output.length)
        trial.entry.output =
            arena_take(arena, str_copy_n(worker->child.output.data, KEPT_OUTPUT_BYTES));
    AUTO_FREE char *fault = remote_fault(worker);
    trial_note_fault(fault);
    collect_ending(collect_findings());
    if (worker->finished && !lab_on_gpu() && !run->request->unchecked) {
        AUTO_FREE char *error = rules_apply(arena, run->lab, &trial.entry, &worker->counters,
                                            &trial.sizes, &trial.problems);
        trial_note_fault(error);
    }
}

void trial_end(void) {
    if (!trial.is_open)
        return;
    trial.entry.id.input = describe_input();
    if (trial.has_worker) {
        collect_worker();
        remote_release(&trial.worker);
    } else if (!trial.entry.skipped) {
        trial_note_fault("one of the lab's tests ended without calling the student's function");
    }
    FOR_EACH (problem, trial.problems)
        publish(&report->problems, *problem, &trial.entry);
    ARENA_PUSH(arena, report->tests, trial.entry);
    trial.is_open = false;
}

/* What was counted on the way to a wrong result says nothing about who did the work, or how. */
static void withdraw_rules(TestRun *test) {
    size_t kept = 0;
    FOR_EACH (problem, report->problems)
        if (!problem->rule || problem->test.name != test->id.name)
            report->problems.items[kept++] = *problem;
    report->problems.count = kept;
    test->judged_rules = 0;
}

void trials_note_failure(int index, const char *message) {
    if ((size_t)index >= report->tests.count || run->sanitizer)
        return;
    withdraw_rules(&report->tests.items[index]);
    if (!str_equal(message, RECORDED))
        publish(&report->problems, *wrong_result(message), &report->tests.items[index]);
}
