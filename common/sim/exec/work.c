/** @file work.c
 *  The history of work, and copies and fills. */
#include "sim/exec/work.h"

#include <string.h>

#include "sim/exec/values/definedness.h"

static const Work *current(WorkLog *log) {
    return &log->history.items[log->history.count - 1];
}

WorkId work_begin(WorkLog *log, Work work, WorkClock after) {
    work.id = (WorkId)log->history.count + 1;
    LIST_PUSH(log->history, work);
    log->clock = after;
    announce_work_begin(log->events, current(log), after);
    return work.id;
}

/* Whatever follows this work follows all that it follows, so it can stand for that. */
void work_end(WorkLog *log) {
    const Work *work = current(log);
    announce_work_end(log->events, work);
    while (log->unsettled.count &&
           work_precedes(log, log->unsettled.items[log->unsettled.count - 1], log->clock))
        log->unsettled.count--;
    if (!work->blocks_host)
        LIST_PUSH(log->unsettled, work->id);
}

size_t work_clock_place(WorkClock clock, uint32_t stream) {
    size_t low = 0, high = clock.ahead_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (clock.ahead[middle].stream < stream)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

WorkId work_clock_get(WorkClock clock, uint32_t stream) {
    const size_t place = work_clock_place(clock, stream);
    return place < clock.ahead_count && clock.ahead[place].stream == stream
               ? clock.ahead[place].latest
               : clock.all_until;
}

bool work_precedes(WorkLog *log, WorkId id, WorkClock clock) {
    return id <= work_clock_get(clock, work_get(log, id)->stream);
}

bool work_all_precedes(WorkLog *log, WorkId id, WorkClock clock) {
    for (size_t i = log->unsettled.count; i-- > 0 && log->unsettled.items[i] > clock.all_until;)
        if (log->unsettled.items[i] < id && !work_precedes(log, log->unsettled.items[i], clock))
            return false;
    return true;
}

static uint64_t offset_of(Place place) {
    return place.address - place.object->address;
}

static uint8_t *bytes_at(Place place) {
    if (place.object)
        return place.object->bytes + offset_of(place);
    return (uint8_t *)(uintptr_t)place.address; // NOLINT(performance-no-int-to-ptr)
}

static void announce(WorkLog *log, Place place, uint64_t size, Transfer transfer) {
    if (!place.object)
        return;
    transfer.work = current(log)->id;
    transfer.after = log->clock;
    transfer.site = current(log)->site;
    transfer.object = place.object;
    transfer.offset = offset_of(place);
    transfer.size = size;
    announce_transfer(log->events, &transfer);
}

void work_copy(WorkLog *log, Place to, Place from, uint64_t size) {
    if (size == 0)
        return;
    announce(
        log, from, size,
        (Transfer){.other = to, .is_to_host = !to.object || object_is_host_visible(to.object)});
    announce(log, to, size, (Transfer){.other = from, .is_write = true});
    if (to.object && to.object->byte_states && !to.object->is_all_defined)
        populate_sparse(bytes_at(to), size);
    memmove(bytes_at(to), bytes_at(from), size);
    if (to.object && from.object)
        definedness_copy(to.object, offset_of(to), from.object, offset_of(from), size);
    else if (to.object)
        definedness_set(to.object, offset_of(to), size, BYTE_FROM_HOST);
}

void work_fill(WorkLog *log, Place to, int value, uint64_t size) {
    if (size == 0)
        return;
    announce(log, to, size, (Transfer){.is_write = true, .is_fill = true, .fill_value = value});
    memset(bytes_at(to), value, size);
    if (to.object)
        definedness_set(to.object, offset_of(to), size, BYTE_FROM_HOST);
}

void work_release(WorkLog *log, Object *object) {
    if (object->size)
        announce(log, (Place){object, object->address}, object->size,
                 (Transfer){.is_write = true, .is_release = true});
}

void work_host_access(WorkLog *log, Place place, bool is_write, WorkClock after, Site site) {
    announce_transfer(log->events, &(Transfer){.after = after,
                                               .site = site,
                                               .object = place.object,
                                               .offset = offset_of(place),
                                               .size = 1,
                                               .is_write = is_write});
}
