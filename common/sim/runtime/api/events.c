/** @file events.c
 *  The API's calls on events. An event is a copy of its stream's clock at the time of recording. */

#include "sim/check/counting.h"
#include "sim/runtime/check/checks.h"
#include "sim/runtime/queue.h"
#include "sim/support/map.h"

/* Its address is the program's handle. It is never freed, so no handle is used twice. */
typedef struct CUevent_st {
    unsigned flags;
    unsigned generation;
    bool is_recorded, is_destroyed;
    WorkId polled;
    Moment moment;
} Event;

static bool is_valid(cudaEvent_t handle) {
    uint64_t key = address_of(handle);
    const Event *event = map_get(&runtime.streams->events, &key, sizeof key);
    if (event && !event->is_destroyed && event->generation == runtime.streams->generation)
        return true;
    call_fail(cudaErrorInvalidResourceHandle, "its event %s",
              event ? "has been destroyed" : "did not come from cudaEventCreate");
    return false;
}

#define WITH_EVENT(event, work) (is_valid(event) ? (work) : cudaErrorInvalidResourceHandle)

static cudaError_t create(cudaEvent_t *handle, unsigned flags) {
    if (!handle)
        return call_fail_null();
    if (flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess))
        return call_fail(cudaErrorInvalidValue, "%#x is not a flag for an event", flags);
    if (flags & cudaEventInterprocess && !(flags & cudaEventDisableTiming))
        return call_fail(cudaErrorInvalidValue,
                         "cudaEventInterprocess needs cudaEventDisableTiming");
    Event *event = memory_zeroed(1, sizeof *event);
    *event = (Event){.flags = flags, .generation = runtime.streams->generation};
    uint64_t key = address_of(event);
    *map_slot(&runtime.streams->events, &key, sizeof key) = *handle = event;
    return cudaSuccess;
}

static cudaError_t destroy(Event *event) {
    event->is_destroyed = true;
    clock_release(&event->moment.after);
    return cudaSuccess;
}

static cudaError_t record(Event *event, cudaStream_t handle) {
    Stream *stream = stream_find(handle);
    if (!stream || !is_valid(event))
        return cudaErrorInvalidResourceHandle;
    stream_follow(runtime.streams, stream, &runtime.streams->host_clock);
    timeline_mark(&runtime.streams->timeline, &event->moment, &stream->clock);
    event->is_recorded = true;
    return cudaSuccess;
}

/* An event that was never recorded has an empty clock, so waiting for it orders nothing. */
static cudaError_t make_wait(cudaStream_t handle, Event *event) {
    Stream *stream = stream_find(handle);
    if (!stream || !is_valid(event))
        return cudaErrorInvalidResourceHandle;
    stream_follow(runtime.streams, stream, &event->moment.after);
    return cudaSuccess;
}

static cudaError_t poll_event(Event *event) {
    return queue_poll(runtime.streams, &event->moment.after, &event->polled);
}

static cudaError_t measure(float *milliseconds, Event *start, Event *end) {
    if (!milliseconds)
        return call_fail_null();
    if (!is_valid(start) || !is_valid(end))
        return cudaErrorInvalidResourceHandle;
    if (!start->is_recorded || !end->is_recorded)
        return call_fail(cudaErrorInvalidResourceHandle, "its %s event was never recorded",
                         start->is_recorded ? "second" : "first");
    if ((start->flags | end->flags) & cudaEventDisableTiming)
        return call_fail(cudaErrorInvalidResourceHandle,
                         "one of its events was created with cudaEventDisableTiming");
    cudaError_t status = poll_event(end);
    if (!status)
        status = poll_event(start);
    note_event_timing(&start->moment, &end->moment, status);
    if (status)
        return status;
    *milliseconds =
        (float)((double)timeline_measure(&runtime.streams->timeline, &start->moment, &end->moment) /
                1e6);
    runtime.sim->counts->totals.event_timings++;
    return cudaSuccess;
}

SIM_EXPORT cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return DEVICE_CALL(create(event, cudaEventDefault));
}

SIM_EXPORT cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    return DEVICE_CALL(create(event, flags));
}

SIM_EXPORT cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return DEVICE_CALL(WITH_EVENT(event, destroy(event)));
}

SIM_EXPORT cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return DEVICE_CALL(WITH_EVENT(event, queue_wait(runtime.streams, &event->moment.after)));
}

SIM_EXPORT cudaError_t cudaEventQuery(cudaEvent_t event) {
    return DEVICE_CALL(WITH_EVENT(event, poll_event(event)));
}

SIM_EXPORT cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start,
                                            cudaEvent_t end) {
    return DEVICE_CALL(measure(milliseconds, start, end));
}

#if CUDART_VERSION < 13000
SIM_EXPORT cudaError_t cudaEventElapsedTime_v2(float *milliseconds, cudaEvent_t start,
                                               cudaEvent_t end) {
    return cudaEventElapsedTime(milliseconds, start, end);
}
#endif

STREAM_ENTRY(cudaEventRecord, ptsz, (cudaEvent_t event, cudaStream_t stream), record(event, stream))

/* Each of the next two calls has one flag, which is only for a stream that captures a graph. */
static cudaError_t refuse_flags(unsigned flags) {
    return flags == 1 ? call_fail(cudaErrorIllegalState, "its stream is not capturing a graph")
                      : call_fail(cudaErrorInvalidValue, "%#x is not a flag for this call", flags);
}

STREAM_ENTRY(cudaEventRecordWithFlags, ptsz,
             (cudaEvent_t event, cudaStream_t stream, unsigned flags),
             flags ? refuse_flags(flags) : record(event, stream))

STREAM_ENTRY(cudaStreamWaitEvent, ptsz, (cudaStream_t stream, cudaEvent_t event, unsigned flags),
             flags ? refuse_flags(flags) : make_wait(stream, event))
