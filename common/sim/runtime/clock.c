/** @file clock.c
 *  Vector clocks. */
#include "sim/runtime/clock.h"

#include <stdlib.h>

#include "sim/support/alloc.h"

static void widen(Clock *clock, uint32_t stream_count) {
    if (stream_count <= clock->stream_count)
        return;
    clock->latest = alloc_resize(clock->latest, stream_count * sizeof *clock->latest);
    while (clock->stream_count < stream_count)
        clock->latest[clock->stream_count++] = 0;
}

void clock_include(Clock *clock, uint32_t stream, WorkId id) {
    widen(clock, stream + 1);
    if (id > clock->latest[stream])
        clock->latest[stream] = id;
}

void clock_join(Clock *clock, const Clock *other) {
    widen(clock, other->stream_count);
    for (uint32_t stream = 0; stream < other->stream_count; stream++)
        if (other->latest[stream] > clock->latest[stream])
            clock->latest[stream] = other->latest[stream];
}

bool clock_covers(const Clock *clock, const Clock *other) {
    for (uint32_t stream = 0; stream < other->stream_count; stream++)
        if (other->latest[stream] > clock_get(clock, stream))
            return false;
    return true;
}

void clock_release(Clock *clock) {
    free(clock->latest);
    *clock = (Clock){0};
}
