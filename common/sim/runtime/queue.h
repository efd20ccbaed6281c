/** @file queue.h
 *  When work runs, and what the host knows of it.
 *
 *  With checks on, work runs the moment it is issued, and the checkers learn from its clock what
 *  CUDA really orders before it. With checks off it is held back until something waits for it,
 *  so a program that does not wait sees stale data, as it can on hardware. */
#ifndef SIM_RUNTIME_QUEUE_H
#define SIM_RUNTIME_QUEUE_H

#include "sim/exec/launch.h"
#include "sim/runtime/copy.h"
#include "sim/runtime/stream.h"
#include "sim/runtime/timeline.h"

/** A launch, a copy, a fill, a release or a library call, ready to run. */
typedef struct Job {
    Work work;     /**< The queue fills in its id, stream and site. */
    Engine engine; /**< The part of the device that it occupies. */
    /** Does it. @return how long it takes in the model, in nanoseconds. Optional. */
    uint64_t (*run)(const struct Job *job);
    /** If the job is held back, moves what it has borrowed from the call into kept. Optional. */
    void (*keep)(struct Job *job);
    void *kept; /**< Freed once the job has run. */
    union {
        LaunchRequest launch;        /**< For a launch. */
        Copy copy;                   /**< For a copy or a fill. */
        Object *released;            /**< For a release. */
        struct LibraryWork *library; /**< For a call of cuBLAS or cuRAND. */
    };
} Job;

/** Puts @p job into @p stream, and waits for it if it blocks the host.
 *  @return the sticky error, if the wait met one. */
cudaError_t queue_submit(Streams *streams, Stream *stream, Job *job);

/** Makes the host wait for the work in @p clock. @return the sticky error, if there is one. */
cudaError_t queue_wait(Streams *streams, const Clock *clock);

/** The same for all that is in @p stream. */
cudaError_t queue_wait_for_stream(Streams *streams, const Stream *stream);

/** Lets the host learn that the work in @p clock has finished, without having waited. */
cudaError_t queue_observe(Streams *streams, const Clock *clock);

/** Asks whether the work in @p clock has finished. Work that the host has not waited for is busy
 *  the first time and finished the next; @p polled is where to remember the asking. */
cudaError_t queue_poll(Streams *streams, const Clock *clock, WorkId *polled);

#endif
