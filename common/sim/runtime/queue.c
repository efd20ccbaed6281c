/** @file queue.c
 *  Runs jobs at once or holds them back, and keeps the host's clock. All host threads share that
 *  clock: what one has waited for, it may have told the others. */
#include "sim/runtime/queue.h"

#include <stdlib.h>

#include "sim/check/counting.h"
#include "sim/exec/launch.h"

/* Hardware's queue is finite too: a host that runs this far ahead has to wait. */
enum { MOST_HELD_JOBS = 1024 };

typedef struct HeldJob {
    Job job;
    Clock after;
} HeldJob;

/* With checks on, jobs run in order of issue, so the executor numbers them as we do. */
static void run_job(Streams *streams, const Job *job, const Clock *after) {
    work_begin(streams->sim->work, job->work,
               streams->sim->settings.checks ? clock_view(after) : (WorkClock){0});
    uint64_t duration_ns = streams->fault || !job->run ? 0 : job->run(job);
    work_end(streams->sim->work);
    lifetime_require_support();
    timeline_place(&streams->timeline, job->work.id, after, job->engine, duration_ns);
    clock_include(&streams->finished, job->work.stream, job->work.id);
}

/* Of the jobs that may run, the newest goes first: that is the order that a program which forgot
 * to order two streams does not expect. */
static HeldJob *next_held_job(Streams *streams, const Clock *wanted) {
    for (size_t i = streams->held.count; i-- > 0;) {
        HeldJob *candidate = &streams->held.items[i];
        if (candidate->job.work.id <= clock_get(wanted, candidate->job.work.stream) &&
            clock_covers(&streams->finished, &candidate->after))
            return candidate;
    }
    return NULL;
}

static void run_held_jobs(Streams *streams, const Clock *wanted) {
    for (HeldJob *slot; (slot = next_held_job(streams, wanted));) {
        HeldJob next = *slot;
        for (streams->held.count--; slot < streams->held.items + streams->held.count; slot++)
            slot[0] = slot[1];
        run_job(streams, &next.job, &next.after);
        free(next.job.kept);
        clock_release(&next.after);
    }
}

static void hold(Streams *streams, Job *job, const Clock *after) {
    if (streams->held.count == MOST_HELD_JOBS)
        run_held_jobs(streams, &streams->issued);
    if (job->keep)
        job->keep(job);
    HeldJob waiting = {.job = *job};
    clock_join(&waiting.after, after);
    LIST_PUSH(streams->held, waiting);
}

/** @return Whether the launch may run beside work in another stream. */
static bool count_launch(Streams *streams, Stream *stream) {
    Counters *counters = &streams->sim->counts->totals;
    counters->streams_used += !stream->has_run_kernel;
    const bool may_overlap = !clock_covers(&stream->clock, &streams->issued);
    counters->overlapped_launches += may_overlap;
    stream->has_run_kernel = true;
    return may_overlap;
}

/* A clock that follows all work, which must have run, need list no stream. */
static void shorten_clock(Streams *streams, Clock *clock) {
    const WorkId newest = clock_newest(&streams->issued);
    timeline_settle(&streams->timeline, &streams->issued);
    clock_include_all(clock, newest);
    clock_include_all(&streams->issued, newest);
    clock_include_all(&streams->finished, newest);
}

static bool follows_all(const Streams *streams, const Clock *clock) {
    return streams->issued.ahead.count && clock_covers(clock, &streams->issued);
}

cudaError_t queue_submit(Streams *streams, Stream *stream, Job *job) {
    stream_follow(streams, stream, &streams->host_clock);
    if (streams->sim->settings.checks && follows_all(streams, &stream->clock)) {
        shorten_clock(streams, &stream->clock);
        stream_follow(streams, stream, &streams->host_clock);
    }
    job->work.id = ++streams->last_id;
    job->work.stream = stream->number;
    job->work.site = call_site();
    const bool may_overlap = job->work.is_launch && count_launch(streams, stream);
    Counters *totals = &streams->sim->counts->totals;
    const uint64_t stored_before = totals->global_store_bytes;
    timeline_issue(&streams->timeline, &job->work);
    if (streams->sim->settings.checks)
        run_job(streams, job, &stream->clock);
    else
        hold(streams, job, &stream->clock);
    if (may_overlap)
        totals->overlapped_store_bytes += totals->global_store_bytes - stored_before;
    stream_append(streams, stream, job->work.id);
    clock_include(&streams->issued, stream->number, job->work.id);
    return job->work.blocks_host ? queue_wait(streams, &stream->clock) : cudaSuccess;
}

cudaError_t queue_observe(Streams *streams, const Clock *clock) {
    run_held_jobs(streams, clock);
    clock_join(&streams->host_clock, clock);
    if (follows_all(streams, &streams->host_clock)) {
        shorten_clock(streams, &streams->host_clock);
        streams->sim->work->waited_until = streams->host_clock.all_until;
    }
    kernel_output_deliver(streams->sim);
    return streams->sticky_error = streams->fault;
}

cudaError_t queue_wait(Streams *streams, const Clock *clock) {
    cudaError_t status = queue_observe(streams, clock);
    timeline_wait(&streams->timeline, clock);
    streams->sim->counts->totals.host_waits++;
    return status;
}

cudaError_t queue_wait_for_stream(Streams *streams, const Stream *stream) {
    Clock all = {0};
    stream_predecessors(streams, stream, &all);
    cudaError_t status = queue_wait(streams, &all);
    clock_release(&all);
    return status;
}

cudaError_t queue_poll(Streams *streams, const Clock *clock, WorkId *polled) {
    if (clock_covers(&streams->host_clock, clock))
        return cudaSuccess;
    if (*polled == clock_newest(clock))
        return queue_wait(streams, clock);
    *polled = clock_newest(clock);
    return cudaErrorNotReady;
}
