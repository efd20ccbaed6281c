/** @file job.c
 *  Hands a source to the harness, and takes care that a fault of the machine is never cached as
 *  a fault of the student. */
#include "run/job.h"

#include "base/file.h"
#include "base/path.h"
#include "harness/judge/judge.h"
#include "mystery/mysteries.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

Digest job_key(Job job) {
    AUTO_FREE char *text = str_format("%s %s %d", job.lab->judging.hex, job.source.hex, job.on_gpu);
    return sha256_text(text);
}

static char *verdict_path(const Grading *grading, Job job) {
    return str_format("%s/%s.json", grading->cache, job_key(job).hex);
}

const Verdict *job_verdict(const Grading *grading, Job job, Arena *arena) {
    AUTO_FREE char *path = verdict_path(grading, job);
    AUTO_FREE char *text = file_read(path, NULL);
    return verdict_read(arena, text);
}

int job_shard(Job job, int shards) {
    enum { DIGITS = 8 };
    const char *last_digits = job.source.hex + strlen(job.source.hex) - DIGITS;
    return 1 + (int)(strtoul(last_digits, NULL, 16) % shards);
}

char *job_fault(const Grading *grading, Job job) {
    const Digest key = job_key(job);
    FOR_EACH (fault, grading->faults)
        if (str_equal(fault->key.hex, key.hex))
            return str_format("a fault of the machine: %s", fault->cause);
    AUTO_FREE char *path = path_join(grading->cache, SHARDS_FILE);
    AUTO_FREE char *text = file_read(path, NULL);
    long shards = 0;
    if (text && str_to_long(text, &shards) && shards > 0)
        return str_format("shard %d/%ld has left no result for it", job_shard(job, (int)shards),
                          shards);
    return str_copy("no shard has left a result for it");
}

void job_forget(const Grading *grading, Job job) {
    AUTO_FREE char *path = verdict_path(grading, job);
    unlink(path);
}

/* A compile that runs out of room looks like one with an error in it, and cleans up after itself,
 * so nearly full counts as full. */
static char *check_disk(const char *path) {
    enum { LEAST_FREE_MB = 64 };
    struct statvfs disk;
    if (statvfs(path, &disk) != 0)
        return str_format("%s: %s", path, strerror(errno));
    const bool no_room = disk.f_blocks && (disk.f_bavail * disk.f_frsize) >> 20 < LEAST_FREE_MB;
    const bool no_files = disk.f_files && disk.f_favail < 100;
    return no_room || no_files ? str_format("the disk that holds %s is full", path) : NULL;
}

/* These are also how a full disk, a vanished tool or a killed process can look. */
static bool machine_could_cause(const Verdict *verdict) {
    const Problems *problems = &verdict->problems;
    return problem_of_kind(problems, PROBLEM_COMPILE_ERROR) ||
           problem_of_kind(problems, PROBLEM_CRASH) ||
           problem_of_kind(problems, PROBLEM_ENDED_EARLY);
}

static char *seconds_path(const Grading *grading, Job job) {
    return str_format("%s/%s.seconds", grading->cache, job_key(job).hex);
}

double job_seconds(const Grading *grading, Job job) {
    AUTO_FREE char *path = seconds_path(grading, job);
    AUTO_FREE char *text = file_read(path, NULL);
    return text ? strtod(text, NULL) : 0;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The time is kept apart from the verdict, which is the same in every run. */
static void save_seconds(const Grading *grading, Job job, double seconds) {
    AUTO_FREE char *path = seconds_path(grading, job);
    AUTO_FREE char *text = str_format("%.3f", seconds);
    file_write_text(path, text);
}

static char *save(const Grading *grading, Job job, const Verdict *verdict) {
    if (verdict->outcome == OUTCOME_NOT_JUDGED)
        return str_copy(verdict->summary);
    AUTO_FREE char *path = verdict_path(grading, job);
    AUTO_FREE char *text = record_write(&VERDICT_SCHEMA, verdict, false);
    if (file_write_text(path, text))
        return NULL;
    return str_format("cannot write in %s: %s", grading->cache, strerror(errno));
}

static Verdict judge_file(const Grading *grading, const JudgeRequest *request) {
    return request->lab->mystery ? mysteries_judge(grading, request) : judge(request);
}

/* When only a hidden test fails, looks for public data that fails in the same way. The build is
 * reused, so each try costs one run of the visible tests. */
static void find_public_seed(const Grading *grading, JudgeRequest request, Verdict *verdict) {
    if (verdict->problems.count == 0 || !verdict->problems.items[0].test.hidden)
        return;
    request.suites = SUITE_VISIBLE;
    for (const char *const *seed = STRINGS("1", "2", "3"); *seed && !verdict->public_seed; seed++) {
        request.visible_seed = *seed;
        AUTO_VERDICT Verdict visible = judge_file(grading, &request);
        if (problem_find(&visible.problems, verdict->reason))
            verdict->public_seed = *seed;
    }
}

/* A failure that the machine could cause counts only if the machine proves sound, and it then
 * happens again. */
static char *judge_with_care(const Grading *grading, Job job, const JudgeRequest *request) {
    char *fault = NULL;
    const double start = seconds_now();
    Verdict verdict = judge_file(grading, request);
    if (verdict.outcome == OUTCOME_FAILED && machine_could_cause(&verdict)) {
        fault = sandbox_try(request->confinement.context, grading->nvcc, request->work_dir);
        if (!fault) {
            verdict_release(&verdict);
            verdict = judge_file(grading, request);
            fault = check_disk(grading->scratch);
        }
    }
    if (!fault && !job.on_gpu && !request->lab->assignment)
        find_public_seed(grading, *request, &verdict);
    save_seconds(grading, job, seconds_now() - start);
    if (!fault)
        fault = save(grading, job, &verdict);
    verdict_release(&verdict);
    return fault;
}

char *job_perform(const Grading *grading, Job job, int slot) {
    char *fault = check_disk(grading->scratch);
    if (fault)
        return fault;
    AUTO_FREE char *source = grading_source_path(grading, job.source);
    AUTO_FREE char *work_dir = str_format("%s/job-%d", grading->scratch, slot);
    AUTO_FREE char *tests_dir = path_join(grading->private_dir, "tests");
    Sandbox sandbox = grading->sandbox;
    sandbox.slot = slot;
    sandbox.gpu = job.on_gpu;
    if (!path_remove_tree(work_dir))
        return str_format("cannot empty %s: %s", work_dir, strerror(errno));
    return judge_with_care(grading, job,
                           &(JudgeRequest){.lab = job.lab->lab,
                                           .source = source,
                                           .work_dir = work_dir,
                                           .cache_dir = tests_dir,
                                           .suites = SUITE_VISIBLE | SUITE_HIDDEN,
                                           .seed = grading->seed,
                                           .on_gpu = job.on_gpu,
                                           .limits = grading->course.limits,
                                           .confinement = {sandbox_exec, &sandbox}});
}
