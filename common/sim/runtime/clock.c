/** @file clock.c
 *  Vector clocks. They list only the streams that are ahead of the rest, so that a program with
 *  thousands of streams does not pay for all of them in every call. */
#include "sim/runtime/clock.h"

#include <stdlib.h>
#include <string.h>

#include "sim/support/alloc.h"

void clock_include(Clock *clock, uint32_t stream, WorkId id) {
    if (id <= clock_get(clock, stream))
        return;
    const size_t place = work_clock_place(clock_view(clock), stream);
    if (place == clock->ahead.count || clock->ahead.items[place].stream != stream) {
        LIST_PUSH(clock->ahead, (StreamTime){0});
        memmove(&clock->ahead.items[place + 1], &clock->ahead.items[place],
                (clock->ahead.count - 1 - place) * sizeof(StreamTime));
    }
    clock->ahead.items[place] = (StreamTime){stream, id};
}

void clock_include_all(Clock *clock, WorkId id) {
    if (id <= clock->all_until)
        return;
    size_t kept = 0;
    FOR_EACH (time, clock->ahead)
        if (time->latest > id)
            clock->ahead.items[kept++] = *time;
    clock->ahead.count = kept;
    clock->all_until = id;
}

void clock_join(Clock *clock, const Clock *other) {
    clock_include_all(clock, other->all_until);
    for (size_t i = 0; clock != other && i < other->ahead.count; i++)
        clock_include(clock, other->ahead.items[i].stream, other->ahead.items[i].latest);
}

bool clock_covers(const Clock *clock, const Clock *other) {
    if (other->all_until > clock->all_until ||
        (other->all_until == clock->all_until && other->ahead.count > clock->ahead.count))
        return false;
    FOR_EACH (time, other->ahead)
        if (time->latest > clock_get(clock, time->stream))
            return false;
    return true;
}

WorkId clock_newest(const Clock *clock) {
    WorkId newest = clock->all_until;
    FOR_EACH (time, clock->ahead)
        newest = time->latest > newest ? time->latest : newest;
    return newest;
}

void clock_release(Clock *clock) {
    free(clock->ahead.items);
    *clock = (Clock){0};
}
