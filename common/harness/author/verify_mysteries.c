/** @file verify_mysteries.c
 *  Each version is generated as a student gets it, and compiled once for its tests and its `main`.
 */
#include "harness/author/verify_mysteries.h"

#include "base/file.h"
#include "base/path.h"
#include "base/pool.h"
#include "base/process.h"
#include "base/terminal.h"
#include "harness/compile/build.h"
#include "harness/show/demo.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Mystery mystery;
    bool is_clean;
    const char *name;
    size_t rank; /* the lowest are sampled */
} Version;

typedef struct {
    const MysteryProof *proof;
    MysterySeries series;
    Arena arena;
    LIST(Version) versions;
    int failures;
} Prover;

static char *wrong_verdict(const Version *version, const Verdict *verdict) {
    const Fault *fault = version->mystery.fault;
    const char *expected = version->is_clean ? "pass" : fault->expect;
    const Problem *first = verdict->problems.count ? verdict->problems.items : NULL;
    AUTO_STRLIST StrList reasons = strlist_split(expected, ", ");
    if (verdict->outcome == OUTCOME_NOT_JUDGED)
        return str_format("not judged: %s", verdict->summary);
    if (!str_equal(strlist_argv(&reasons)[0], first ? verdict->reason : "pass"))
        return str_format("expected %s, but got %s\n%s%s", expected,
                          first ? verdict->reason : "pass", first ? first->text : "",
                          first && first->test.input ? first->test.input : "");
    for (size_t i = 1; i < reasons.count; i++)
        if (!problem_find(&verdict->problems, reasons.items[i]) &&
            !problem_find(&verdict->warnings, reasons.items[i]))
            return str_format("expected %s too, but it did not occur", reasons.items[i]);
    if (verdict->compiler_warnings)
        return str_format("the compiler warns\n%s", verdict->compiler_warnings);
    const Problem *other = verdict->warnings.count ? verdict->warnings.items : NULL;
    FOR_EACH (problem, verdict->problems)
        other = problem->kind == PROBLEM_WRONG_RESULT ? other : problem;
    if (other && (version->is_clean || fault_is_silent(fault)))
        return str_format("expected only %s, but got %s too\n%s", expected, other->reason,
                          other->text);
    return NULL;
}

static char *wrong_output(const Version *version, const JudgeRequest *request) {
    const Mystery *mystery = &version->mystery;
    AUTO_FREE char *output = NULL;
    size_t size;
    FILE *out = memory_checked(open_memstream(&output, &size));
    const bool ran = demo_run(out, request);
    fclose(out);
    const bool has_failed = strstr(output, "(the program ") != NULL;
    if (!ran || has_failed == version->is_clean)
        return str_format("`make run` must %s, but it printed\n%s",
                          version->is_clean ? "end with status 0" : "fail", output);
    FOR_EACH (fault, mystery->program->faults) {
        const char *text = mystery_words(mystery, fault->prints);
        const bool is_printed = strstr(output, text) != NULL;
        if (version->is_clean ? is_printed : fault == mystery->fault && !is_printed)
            return str_format("`make run` must %sprint \"%s\", as '%s' says, but it printed\n%s",
                              is_printed ? "not " : "", text, fault->name, output);
    }
    return NULL;
}

static char *finding_in_main(const JudgeRequest *request) {
    AUTO_ARENA Arena arena = {0};
    AUTO_BUILD Build build = build_compile(request, COMPILE_CHECKING, &arena);
    AUTO_FREE char *program = build_program(&build);
    AUTO_FREE char *findings = path_join(build.folder, "findings.json");
    AUTO_FREE char *setting = str_format("CLINIC_FINDINGS=%s", findings);
    unlink(findings);
    AUTO_PROCESS ProcessResult run = process_run(&(ProcessSpec){
        .argv = STRINGS(program), .environment = STRINGS(setting), .streams = PROCESS_MERGE});
    AUTO_FREE char *found = file_read(findings, NULL);
    return found && *found ? str_format("its `main` causes a finding\n%s", run.out) : NULL;
}

static char *examine(const MysteryProof *proof, const Version *version, const Lab *lab) {
    AUTO_FREE char *work_dir = path_join(lab->dir, "build");
    AUTO_FREE char *cache_dir = path_join(proof->scratch, "cache");
    const JudgeRequest request = {.lab = lab,
                                  .source = lab->source,
                                  .work_dir = work_dir,
                                  .cache_dir = cache_dir,
                                  .suites = SUITE_VISIBLE | (version->is_clean ? SUITE_HIDDEN : 0),
                                  .seed = proof->seed,
                                  .on_gpu = proof->on_gpu,
                                  .keeps_output = true,
                                  .limits.budget = version->is_clean ? lab->budget / 10 : 0};
    if (proof->on_gpu)
        return wrong_output(version, &request);
    AUTO_VERDICT Verdict verdict = judge(&request);
    char *complaint = wrong_verdict(version, &verdict);
    if (!complaint)
        complaint = wrong_output(version, &request);
    if (!complaint && (version->is_clean || fault_is_silent(version->mystery.fault)))
        complaint = finding_in_main(&request);
    return complaint;
}

static const char *prove(void *context, size_t task, int slot) {
    (void)slot;
    const Prover *prover = context;
    Version *version = &prover->versions.items[task];
    Mystery *mystery = &version->mystery;
    mystery_generate(mystery);
    if (version->is_clean)
        mystery->starter = mystery->solution;
    AUTO_FREE char *folder =
        str_format("%s/%s/%s-%zu", prover->proof->scratch, mystery->program->name, version->name,
                   mystery->size_set + 1);
    Course course = {0};
    AUTO_FREE char *complaint = mystery_write(mystery, folder);
    if (!complaint && course_load(folder, &course, &complaint))
        complaint = course.labs->error ? str_copy(course.labs->error)
                                       : examine(prover->proof, version, course.labs);
    course_release(&course);
    static char whole_report[1 << 16]; /* written at once, so that two never mix */
    setvbuf(stdout, whole_report, _IOFBF, sizeof whole_report);
    terminal_print(stdout, complaint ? COLOR_RED : COLOR_GREEN, complaint ? "FAIL" : "ok  ");
    AUTO_FREE char *indented = str_replace(complaint           ? complaint
                                           : version->is_clean ? "pass"
                                                               : mystery->fault->expect,
                                           "\n", "\n        ");
    printf(" %-16s %-28s %s\n", mystery->program->name, version->name, indented);
    if (complaint)
        printf("        the file is %s/mystery.cu\n", folder);
    return complaint ? "" : NULL;
}

static void count_failure(void *context, size_t task, const char *failure) {
    Prover *prover = context;
    if (failure && *failure)
        printf("FAIL %s: %s\n", prover->versions.items[task].name, failure);
    prover->failures += failure != NULL;
}

static void add_versions(Prover *prover, const MysteryProgram *program, const Fault *fault) {
    const MysteryProof *proof = prover->proof;
    Version version = {.is_clean = !fault, .name = fault ? fault->name : "clean"};
    bool is_wanted = !proof->names[0];
    for (const char *const *name = proof->names; *name; name++)
        is_wanted |= str_equal(*name, version.name);
    const char *seed =
        arena_format(&prover->arena, "%s %s %s", proof->seed, program->name, version.name);
    version.mystery = (Mystery){.arena = &prover->arena,
                                .series = &prover->series,
                                .serial = mystery_serial(&prover->arena, &prover->series, seed),
                                .program = program,
                                .fault = fault ? fault : program->faults.items};
    version.rank = mystery_draw(&version.mystery, "sample", 1 << 30);
    const size_t drawn = mystery_draw(&version.mystery, "sizes", program->size_sets);
    for (size_t set = 0; is_wanted && set < program->size_sets; set++) {
        version.mystery.size_set = set;
        if (set == drawn || proof->every_size || (!fault && !proof->sample))
            ARENA_PUSH(&prover->arena, prover->versions, version);
    }
}

static int by_rank(const void *a, const void *b) {
    return (int)((const Version *)a)->rank - (int)((const Version *)b)->rank;
}

int verify_mysteries(const MysteryProof *proof, size_t *count) {
    Prover prover = {.proof = proof, .series = {.use = MYSTERY_PRACTICE, .secret = ""}};
    FOR_EACH (program, proof->pool) {
        add_versions(&prover, program, NULL);
        FOR_EACH (fault, program->faults)
            add_versions(&prover, program, fault);
    }
    *count = prover.versions.count;
    if (proof->sample && proof->sample < *count) {
        qsort(prover.versions.items, *count, sizeof(Version), by_rank);
        *count = proof->sample;
    }
    const int interrupt = pool_run(&(Pool){*count, pool_cores(), prove, count_failure, &prover});
    if (interrupt)
        exit(128 + interrupt);
    arena_release(&prover.arena);
    return prover.failures;
}
