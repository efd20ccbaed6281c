/** @file stream.c
 *  The legacy default stream waits for every blocking stream, and they wait for it. A
 *  non-blocking stream waits only for itself and for the events that it is told to. */
#include "sim/runtime/stream.h"

#include "sim/runtime/call.h"
#include "sim/support/map.h"

static _Thread_local Stream *per_thread;

Stream *stream_create(Streams *streams, unsigned flags, int priority) {
    Stream *stream = memory_zeroed(1, sizeof *stream);
    *stream =
        (Stream){++streams->last_number, streams->generation, .flags = flags, .priority = priority};
    uint64_t handle = address_of(stream);
    *map_slot(&streams->by_handle, &handle, sizeof handle) = stream;
    return stream;
}

static Stream *own_stream(Streams *streams) {
    if (!per_thread)
        per_thread = stream_create(streams, cudaStreamDefault, 0);
    return per_thread;
}

Stream *stream_find(cudaStream_t handle) {
    Streams *streams = runtime.streams;
    if (handle == cudaStreamPerThread || (!handle && call_is_per_thread()))
        return own_stream(streams);
    if (!handle || handle == cudaStreamLegacy)
        return &streams->legacy;
    uint64_t key = address_of(handle);
    Stream *stream = map_get(&streams->by_handle, &key, sizeof key);
    if (stream && !stream->is_destroyed && stream->generation == streams->generation)
        return stream;
    call_fail(cudaErrorInvalidResourceHandle, "its stream %s",
              stream ? "has been destroyed" : "did not come from cudaStreamCreate");
    return NULL;
}

void stream_destroy(Stream *stream) {
    stream->is_destroyed = true;
    clock_release(&stream->clock);
}

static bool is_blocking(const Stream *stream) {
    return !(stream->flags & cudaStreamNonBlocking);
}

void stream_predecessors(Streams *streams, const Stream *stream, Clock *clock) {
    clock_join(clock, &stream->clock);
    if (is_blocking(stream))
        clock_join(clock,
                   stream == &streams->legacy ? &streams->all_blocking : &streams->legacy.clock);
}

void stream_follow(Streams *streams, Stream *stream, const Clock *clock) {
    stream_predecessors(streams, stream, &stream->clock);
    clock_join(&stream->clock, clock);
    if (is_blocking(stream))
        clock_join(&streams->all_blocking, &stream->clock);
}

void stream_append(Streams *streams, Stream *stream, WorkId id) {
    clock_include(&stream->clock, stream->number, id);
    if (is_blocking(stream))
        clock_include(&streams->all_blocking, stream->number, id);
}
