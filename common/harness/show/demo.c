/** @file demo.c
 *  The program is an ordinary simulated one, so it is configured through its environment. */
#include "harness/show/demo.h"

#include "base/path.h"
#include "base/terminal.h"
#include "harness/project/project.h"
#include "harness/show/profile.h"
#include "harness/show/report.h"
#include "sim/sim.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { DEMO_CPU_SECONDS = 60 };

static CompileTarget target_of(const JudgeRequest *request) {
    if (request->on_gpu)
        return COMPILE_GPU;
    return request->lab->run_optimized ? COMPILE_OPTIMIZED : COMPILE_CHECKING;
}

static void print_relabelled(FILE *out, const Build *build, const char *text) {
    AUTO_FREE char *relabelled = build_relabel(build, text);
    report_diagnostic(out, relabelled);
}

static void print_warnings(FILE *out, const Build *build) {
    AUTO_FREE char *warnings = build_warnings(build);
    report_diagnostic(out, warnings);
}

/** @return The program that @p link_it makes, if that is not NULL. */
static char *link_or_explain(FILE *out, Build *build, char *(*link_it)(Build *)) {
    char *program = link_it ? link_it(build) : NULL;
    if (build->fault)
        fprintf(out, "%s\n`make doctor` checks this machine.\n", build->fault);
    else if (build->problem)
        print_relabelled(out, build, build->problem->text);
    return program;
}

static void print_ending(FILE *out, const Supervised *child) {
    if (child->fault) {
        fprintf(out, "%s\n", child->fault);
    } else if (child->exceeded) {
        AUTO_ARENA Arena arena = {0};
        report_diagnostic(out, supervised_limit_problem(&arena, child, "the program")->text);
    } else if (child->signal) {
        terminal_print(out, COLOR_RED, "(the program crashed: %s)\n", strsignal(child->signal));
    } else if (child->status) {
        terminal_print(out, COLOR_DIM, "(the program ended with status %d)\n", child->status);
    }
}

/** Runs @p program with the "NAME=value" of @p settings. What it prints goes to @p out; with
 *  @p quiet, only if it was cut short. @return Whether it could be run. */
static bool execute(FILE *out, const Build *build, const char *program, const StrList *settings,
                    bool quiet) {
    AUTO_STRLIST StrList command = {0};
    strlist_add(&command, "env");
    strlist_add_all(&command, strlist_argv(settings));
    strlist_addf(&command, ".%s", program + strlen(build->folder)); /* env would misread a '=' */
    Supervision spec = build_supervision(build, STAGE_TEST, strlist_argv(&command));
    spec.limits.test_cpu_seconds = DEMO_CPU_SECONDS;
    spec.gpu_seconds = build->request->on_gpu ? GPU_SECONDS : 0;
    Supervised child;
    supervised_start(&child, &spec);
    shutdown(child.channel, SHUT_WR);
    supervised_finish(&child, false);
    const bool ran = !child.fault;
    if (!quiet || !ran || child.exceeded || child.signal || child.status >= SIM_EXIT_ERROR_FOUND) {
        AUTO_FREE char *output = build_relabel(build, strbuf_text(&child.output));
        fprintf(out, "%s%s", output, !*output || str_ends_with(output, "\n") ? "" : "\n");
        print_ending(out, &child);
    }
    supervised_release(&child);
    return ran;
}

bool demo_build(FILE *out, const JudgeRequest *request) {
    AUTO_ARENA Arena arena = {0};
    const bool is_project = request->lab->assignment;
    AUTO_BUILD Build build = (is_project ? project_build : build_compile)(
        request, request->on_gpu ? COMPILE_GPU : COMPILE_CHECKING, &arena);
    free(link_or_explain(out, &build, is_project ? NULL : build_worker));
    if (!build_has_failed(&build))
        print_warnings(out, &build);
    return !build_has_failed(&build);
}

/* A project has no demonstration of its own, so its first visible test serves. */
static bool run_first_test(FILE *out, JudgeRequest request) {
    const ProgramTest *test = request.lab->assignment->tests.items;
    while (test->hidden)
        test++;
    request.only_test = test->name;
    request.unchecked = request.keeps_output = true;
    AUTO_VERDICT Verdict verdict = judge(&request);
    const Advice advice = {.file = request.label, .settings = "", .one_test = test->name};
    const bool ran = verdict.outcome != OUTCOME_NOT_JUDGED && verdict.tests.count > 0;
    if (ran)
        report_unchecked_test(out, &verdict, advice);
    else
        report_verdict(out, request.lab, &verdict, advice);
    return ran;
}

bool demo_run(FILE *out, const JudgeRequest *request) {
    if (request->lab->assignment)
        return run_first_test(out, *request);
    AUTO_ARENA Arena arena = {0};
    AUTO_BUILD Build build = build_compile(request, target_of(request), &arena);
    AUTO_FREE char *program = link_or_explain(out, &build, build_program);
    AUTO_STRLIST StrList settings = {0};
    strlist_add(&settings, "CLINIC_CHECKS=off");
    if (request->visible_seed)
        strlist_addf(&settings, "CLINIC_SEED=%s", request->visible_seed);
    if (build.target == COMPILE_OPTIMIZED) /* so that the times it prints reflect its costs */
        strlist_add(&settings, "CLINIC_PROFILE=profile.json");
    if (program)
        print_warnings(out, &build);
    return program && execute(out, &build, program, &settings, false);
}

static const Profile *count_costs(FILE *out, Build *build) {
    AUTO_FREE char *program = link_or_explain(out, build, build_program);
    AUTO_FREE char *path = path_join(build->folder, "profile.json");
    unlink(path);
    AUTO_STRLIST StrList settings = {0};
    strlist_add_all(&settings, STRINGS("CLINIC_CHECKS=off", "CLINIC_PROFILE=profile.json"));
    if (!program || !execute(out, build, program, &settings, true))
        return NULL;
    const Profile *counters = profile_load(build->arena, path);
    if (!counters)
        fputs("The program did not finish, so there is no profile. Try `make check`.\n", out);
    return counters;
}

const Profile *demo_costs(FILE *out, const JudgeRequest *request, Arena *arena) {
    AUTO_BUILD Build build = build_compile(request, COMPILE_OPTIMIZED, arena);
    return count_costs(out, &build);
}

bool demo_profile(FILE *out, const JudgeRequest *request) {
    AUTO_ARENA Arena arena = {0};
    AUTO_BUILD Build build = build_compile(request, COMPILE_OPTIMIZED, &arena);
    const Profile *counters = count_costs(out, &build);
    if (!counters)
        return false;
    AUTO_FREE char *text = profile_text(counters, build.folder);
    AUTO_FREE char *relabelled = build_relabel(&build, text);
    fputs(relabelled, out);
    return true;
}
