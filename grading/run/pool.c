/** @file pool.c
 *  The parent only starts jobs and waits, so its memory does not grow, and no job can stop it. */
#include "run/pool.h"

#include "base/path.h"
#include "values/text.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Slots are in shared memory, so that a job can report a fault even when the disk is full. */
typedef struct {
    pid_t process;
    Job job;
    char fault[1024];
} Slot;

typedef struct {
    Grading *grading;
    const Queue *queue;
    const char *doing;
    Slot *slots;
    int width;
    size_t started, ended, failed;
    time_t start_time;
    sigset_t usual_signals;
} Pool;

void queue_offer(Queue *queue, const Grading *grading, Job job) {
    const Digest key = job_key(job);
    if (!queue->keys)
        queue->keys = json_object();
    if (json_object_get(queue->keys, key.hex))
        return;
    json_object_set_new(queue->keys, key.hex, json_null());
    json_auto_t *verdict = job_verdict(grading, job);
    if (verdict) {
        queue->cached++;
        return;
    }
    queue->jobs = memory_resize(queue->jobs, queue->count + 1, sizeof job);
    queue->jobs[queue->count++] = job;
}

/* A terminal gets one line that changes; a log gets a line for each tenth. */
static void show_progress(const Pool *pool) {
    const size_t total = pool->queue->count;
    const bool terminal = isatty(STDERR_FILENO);
    const bool new_tenth =
        pool->ended == 0 || pool->ended == total ||
        (total >= 10 && pool->ended * 10 / total > (pool->ended - 1) * 10 / total);
    if (!terminal && !new_tenth)
        return;
    AUTO_STRBUF StrBuf line = {0};
    strbuf_addf(&line, "%s: %zu of %zu files", pool->doing, pool->ended, total);
    if (pool->queue->cached)
        strbuf_addf(&line, ", besides %zu cached", pool->queue->cached);
    if (pool->ended > 0 && pool->ended < total) {
        const size_t left_s = (time(NULL) - pool->start_time) * (total - pool->ended) / pool->ended;
        strbuf_addf(&line, ", about %zu:%02zu to go", left_s / 60, left_s % 60);
    }
    fprintf(stderr, "%s%-*s%s", terminal ? "\r" : "", terminal ? 78 : 0, strbuf_text(&line),
            terminal && pool->ended < total ? "" : "\n");
}

static _Noreturn void be_job(const Pool *pool, Slot *slot) {
    sigprocmask(SIG_SETMASK, &pool->usual_signals, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setsid();   /* away from the instructor's terminal */
    umask(022); /* a separate user must read what the harness writes; the folders guard it */
    const char *fault = job_perform(pool->grading, slot->job, (int)(slot - pool->slots));
    snprintf(slot->fault, sizeof slot->fault, "%s", fault ? fault : "");
    _exit(fault ? EXIT_FAILURE : EXIT_SUCCESS);
}

static void end_job(Pool *pool, Slot *slot, bool succeeded) {
    if (!succeeded) {
        AUTO_FREE char *fault = text_printable(slot->fault);
        json_object_set_new(pool->grading->faults, job_key(slot->job).hex, json_string(fault));
        pool->failed++;
    }
    slot->process = 0;
    pool->ended++;
    show_progress(pool);
}

static void start_job(Pool *pool, Slot *slot) {
    *slot = (Slot){.job = pool->queue->jobs[pool->started++],
                   .fault = "the process that was grading it was killed"};
    const pid_t process = fork();
    if (process == 0)
        be_job(pool, slot);
    slot->process = process;
    if (process < 0) {
        snprintf(slot->fault, sizeof slot->fault, "cannot start a process: %s", strerror(errno));
        end_job(pool, slot, false);
    }
}

/* This also collects the orphans that sandboxes leave. */
static void reap(Pool *pool) {
    int status = 0;
    for (pid_t process; (process = waitpid(-1, &status, WNOHANG)) > 0;)
        for (Slot *slot = pool->slots; slot < pool->slots + pool->width; slot++)
            if (slot->process == process)
                end_job(pool, slot, status == 0);
}

static _Noreturn void abandon(Pool *pool, int signal_number) {
    for (Slot *slot = pool->slots; slot < pool->slots + pool->width; slot++)
        if (slot->process > 0 && kill(slot->process, SIGKILL) == 0)
            waitpid(slot->process, NULL, 0);
    path_remove_tree(pool->grading->scratch);
    fputs("\nstopped; the same command carries on from here\n", stderr);
    exit(128 + signal_number);
}

static void run_all(Pool *pool) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGINT);
    sigaddset(&awaited, SIGTERM);
    sigprocmask(SIG_BLOCK, &awaited, &pool->usual_signals);
    show_progress(pool);
    while (pool->ended < pool->queue->count) {
        for (Slot *slot = pool->slots; slot < pool->slots + pool->width; slot++)
            while (slot->process == 0 && pool->started < pool->queue->count)
                start_job(pool, slot);
        const int received = pool->ended < pool->started ? sigwaitinfo(&awaited, NULL) : SIGCHLD;
        if (received == SIGINT || received == SIGTERM)
            abandon(pool, received);
        reap(pool);
    }
    sigprocmask(SIG_SETMASK, &pool->usual_signals, NULL);
}

size_t queue_run(Queue *queue, Grading *grading, int width, const char *doing) {
    Pool pool = {grading, queue, doing, .width = width, .start_time = time(NULL)};
    json_decref(queue->keys);
    if (queue->count > 0) {
        const size_t size = width * sizeof(Slot);
        void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        pool.slots = memory_checked(shared == MAP_FAILED ? NULL : shared);
        prctl(PR_SET_CHILD_SUBREAPER, 1);
        fflush(NULL);
        run_all(&pool);
        munmap(shared, size);
    }
    free(queue->jobs);
    *queue = (Queue){0};
    return pool.failed;
}
