/** @file stream.h
 *  Streams, and CUDA's rules for what is ordered before the next work in each. */
#ifndef SIM_RUNTIME_STREAM_H
#define SIM_RUNTIME_STREAM_H

#include "sim/runtime/call.h"
#include "sim/runtime/clock.h"

/** A stream. Its address is the program's handle; it is never freed. */
typedef struct CUstream_st {
    uint32_t number;     /**< 0 for the legacy default stream. */
    unsigned flags;      /**< As it was created with. */
    int priority;        /**< Only for the program to read back. */
    bool is_destroyed;   /**< Its handle is no longer valid, though its work goes on. */
    bool has_run_kernel; /**< It is counted in streams_used. */
    WorkId polled;       /**< What it was busy with when it was last queried. */
    Clock clock;         /**< What has finished once all that is in it has. */
} Stream;

/** A new stream. */
Stream *stream_create(unsigned flags, int priority);

/** The stream that @p handle means in the current call.
 *  @return NULL, having given the call its reason to fail, if it means none. */
Stream *stream_find(cudaStream_t handle);

/** The status of @p work if @p handle means a stream; otherwise CUDA's error for that. */
#define WITH_STREAM(handle, work) (stream_find(handle) ? (work) : cudaErrorInvalidResourceHandle)

/** Ends the use of @p stream. */
void stream_destroy(Stream *stream);

/** Destroys every stream that the program created. */
void streams_reset(void);

/** Adds to @p clock all that the next work in @p stream would have to wait for. */
void stream_predecessors(const Stream *stream, Clock *clock);

/** Makes the later work in @p stream wait for its predecessors, and also for @p clock. */
void stream_follow(Stream *stream, const Clock *clock);

/** Makes the work @p id the last in @p stream. */
void stream_append(Stream *stream, WorkId id);

#endif
