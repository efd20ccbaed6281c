/** @file stream.c
 *  The legacy default stream waits for every blocking stream, and they wait for it. A
 *  non-blocking stream waits only for itself and for the events that it is told to. */
#include "sim/runtime/stream.h"

#include "sim/support/map.h"

static Stream legacy;
static _Thread_local Stream *per_thread;
static uint32_t stream_count = 1;
static uint32_t first_live_number = 1; /* earlier streams ended with cudaDeviceReset */
static Map by_handle;
static Clock all_blocking; /* the join of every blocking stream's clock */

Stream *stream_create(unsigned flags, int priority) {
    Stream *stream = alloc_zeroed(sizeof *stream);
    *stream = (Stream){.number = stream_count++, .flags = flags, .priority = priority};
    uint64_t handle = address_of(stream);
    *map_slot(&by_handle, &handle, sizeof handle) = stream;
    return stream;
}

static Stream *own_stream(void) {
    if (!per_thread)
        per_thread = stream_create(cudaStreamDefault, 0);
    return per_thread;
}

Stream *stream_find(cudaStream_t handle) {
    if (handle == cudaStreamPerThread || (!handle && call_is_per_thread()))
        return own_stream();
    if (!handle || handle == cudaStreamLegacy)
        return &legacy;
    uint64_t key = address_of(handle);
    Stream *stream = map_get(&by_handle, &key, sizeof key);
    if (stream && !stream->is_destroyed && stream->number >= first_live_number)
        return stream;
    call_fail(cudaErrorInvalidResourceHandle, "its stream %s",
              stream ? "has been destroyed" : "did not come from cudaStreamCreate");
    return NULL;
}

void stream_destroy(Stream *stream) {
    stream->is_destroyed = true;
    clock_release(&stream->clock);
}

void streams_reset(void) {
    first_live_number = stream_count;
}

static bool is_blocking(const Stream *stream) {
    return !(stream->flags & cudaStreamNonBlocking);
}

void stream_predecessors(const Stream *stream, Clock *clock) {
    clock_join(clock, &stream->clock);
    if (is_blocking(stream))
        clock_join(clock, stream == &legacy ? &all_blocking : &legacy.clock);
}

void stream_follow(Stream *stream, const Clock *clock) {
    stream_predecessors(stream, &stream->clock);
    clock_join(&stream->clock, clock);
    if (is_blocking(stream))
        clock_join(&all_blocking, &stream->clock);
}

void stream_append(Stream *stream, WorkId id) {
    clock_include(&stream->clock, stream->number, id);
    if (is_blocking(stream))
        clock_include(&all_blocking, stream->number, id);
}
