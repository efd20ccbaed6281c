/** @file rounds.c
 *  Which jobs are run: first the self-check, then the class. */
#include "run/grading.h"

#include "base/file.h"
#include "base/path.h"
#include "run/queue.h"

#include <stdlib.h>

/* A second program on the card would eat into the first one's time limit. */
enum { GPU_JOBS_AT_ONCE = 1 };

static char *check_one(const Grading *grading, Job job, bool should_pass) {
    const Lab *lab = job.lab->lab;
    const char *path = should_pass ? lab->solution : lab->starter;
    const char *where = job.on_gpu ? " on the GPU" : "";
    AUTO_ARENA Arena arena = {0};
    const Verdict *verdict = job_verdict(grading, job, &arena);
    if (!verdict) {
        AUTO_FREE char *fault = job_fault(grading, job);
        return str_format("the self-check could not run %s%s: %s", path, where, fault);
    }
    const bool passed = verdict->outcome == OUTCOME_PASSED;
    const long points = verdict->points;
    const char *reasons = lab->starter_reasons ? lab->starter_reasons : verdict->reason;
    AUTO_STRLIST StrList expected = strlist_split(reasons, ", ");
    if (should_pass ? passed && (job.on_gpu || points == lab->max_points)
                    : points == 0 && (lab->mystery || strlist_contains(&expected, verdict->reason)))
        return NULL;
    job_forget(grading, job);
    if (!should_pass && lab->assignment && points > 0)
        return str_format("the self-check failed: %s earns %ld points untouched. List the tests "
                          "that it passes under `unaffected` in lab.ini",
                          path, points);
    return str_format(
        "the self-check failed: %s should %s%s%s, but it earns %ld of %d points.\n%.1500s", path,
        should_pass ? "pass" : "earn nothing, because of ", should_pass ? "" : reasons, where,
        points, lab->max_points, verdict->problems.count ? verdict->problems.items[0].text : "");
}

char *grading_check_self(Grading *grading) {
    Queue simulated = {0}, on_gpu = {0};
    const GradedLab *end = grading->labs + grading->lab_count;
    for (const GradedLab *lab = grading->labs; lab < end; lab++) {
        queue_offer(&simulated, grading, (Job){lab, lab->solution, false});
        queue_offer(&simulated, grading, (Job){lab, lab->starter, false});
        if (grading->options.on_gpu)
            queue_offer(&on_gpu, grading, (Job){lab, lab->solution, true});
    }
    queue_run(&on_gpu, grading, GPU_JOBS_AT_ONCE, "self-check on the GPU");
    queue_run(&simulated, grading, grading->options.jobs, "self-check");
    char *error = NULL;
    for (const GradedLab *lab = grading->labs; lab < end && !error; lab++) {
        error = check_one(grading, (Job){lab, lab->solution, false}, true);
        if (!error)
            error = check_one(grading, (Job){lab, lab->starter, false}, false);
        if (!error && grading->options.on_gpu)
            error = check_one(grading, (Job){lab, lab->solution, true}, true);
    }
    return error;
}

static void offer_work(Queue *queue, const Grading *grading, const Student *student, bool on_gpu) {
    const Options *options = &grading->options;
    for (const GradedLab *lab = grading->labs; lab < grading->labs + grading->lab_count; lab++) {
        const Override override = student_override(student, &grading->course, lab->lab->number);
        const Choice choice = intake_choose(student, lab->lab->number, override.file);
        free(choice.doubt);
        free(choice.remark);
        if (!choice.file)
            continue;
        const Job job = {lab, choice.file->digest, on_gpu};
        if (!options->shards || job_shard(job, options->shards) == options->shard)
            queue_offer(queue, grading, job);
    }
}

size_t grading_judge(Grading *grading, const Student *student) {
    if (grading->options.shards) { /* so that a merge can name the shard that is missing */
        AUTO_FREE char *path = path_join(grading->cache, SHARDS_FILE);
        AUTO_FREE char *count = str_format("%d", grading->options.shards);
        file_write_text(path, count);
    }
    const Student *first = student ? student : grading->class.students;
    const size_t count = student ? 1 : grading->class.count;
    Queue simulated = {0}, on_gpu = {0};
    for (size_t i = 0; i < count; i++) {
        offer_work(&simulated, grading, &first[i], false);
        if (grading->options.on_gpu)
            offer_work(&on_gpu, grading, &first[i], true);
    }
    const size_t failed = queue_run(&simulated, grading, grading->options.jobs, "grading");
    return failed + queue_run(&on_gpu, grading, GPU_JOBS_AT_ONCE, "on the GPU");
}
