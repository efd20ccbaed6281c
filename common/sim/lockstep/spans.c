/** @file spans.c
 *  Finds the spans of an access, and moves their data. */
#include "sim/lockstep/spans.h"

#include <string.h>

#include "sim/lockstep/values.h"

/* Rows that continue each other, as those of a shared tile do, make one span. */
static void follow_rows(Worker *worker, const Group *group, const Affine *address, uint32_t base) {
    const int32_t step = address->step[0];
    Span *span = worker->spans;
    uint32_t next_thread = UINT32_MAX, next_offset = 0;
    for (const Row *row = group->rows; row < group->rows + group->row_count; row++) {
        const uint32_t offset = base + row->index[0] * (uint32_t)step +
                                row->index[1] * (uint32_t)address->step[1] +
                                row->index[2] * (uint32_t)address->step[2];
        if (row->first == next_thread && offset == next_offset && step != 0)
            span[-1].count += row->count;
        else
            *span++ = (Span){row->first, row->count, offset, step};
        next_thread = row->first + row->count;
        next_offset = offset + row->count * (uint32_t)step;
    }
    worker->span_count = (uint32_t)(span - worker->spans);
}

/* The corners of the threads' box bound every address. They may be outside although no running
 * thread is, so failing here proves nothing. */
static bool find_affine(Worker *worker, const Affine *address, uint64_t base, uint32_t size,
                        uint64_t limit, Extent *extent) {
    int64_t least, most;
    affine_reach(worker, address, &least, &most);
    *extent = (Extent){base + least, base + most + size};
    if (extent->first > limit || extent->end > limit || limit > INT32_MAX ||
        (base | address->step[0] | address->step[1] | address->step[2]) & (size - 1))
        return false;
    follow_rows(worker, worker->active, address, (uint32_t)base);
    return true;
}

static bool find_in_lanes(Worker *worker, const uint64_t *addresses, uint64_t to_offset,
                          uint32_t size, uint64_t limit, Extent *extent) {
    Span *span = worker->spans;
    *extent = (Extent){limit, 0};
    FOR_EACH_RANGE (first, end, worker->active->set.bits, 0, worker->shape.threads)
        for (uint64_t at = first, next; at < end; at = next, span++) {
            const uint64_t offset = addresses[at] + to_offset;
            const int32_t step = at + 1 < end ? (int32_t)(addresses[at + 1] - addresses[at]) : 0;
            for (next = at + 1;
                 next < end && addresses[next] - addresses[next - 1] == (uint64_t)step;)
                next++;
            *span = (Span){at, next - at, offset, next - at > 1 ? step : 0};
            const Extent own = span_extent(span, size);
            if (offset > limit || own.first > limit || own.end > limit ||
                (offset | span->step) & (size - 1))
                return false;
            extent->first = own.first < extent->first ? own.first : extent->first;
            extent->end = own.end > extent->end ? own.end : extent->end;
        }
    worker->span_count = (uint32_t)(span - worker->spans);
    return true;
}

bool spans_find(Worker *worker, const Instr *instr, Register *address, const Object *object,
                Extent *extent) {
    const uint64_t to_offset = (uint64_t)instr->displacement - object->address;
    const uint32_t size = instr->mode.size;
    if (object->address & (size - 1))
        return false;
    return (address->is_affine &&
            find_affine(worker, &address->affine, (uint64_t)address->affine.base + to_offset, size,
                        object->size, extent)) ||
           find_in_lanes(worker, value_in_a_row(worker, address), to_offset, size, object->size,
                         extent);
}

/* Eight at a time, because rows are short: a loop of unknown length would cost more to start. */
enum { CHUNK = 8 };

#define LOAD(Lane, Element) \
    FOR_EACH_SPAN (span, worker) { \
        Lane *restrict to = (Lane *)lanes + span->thread; \
        const Element *restrict from = (const Element *)(bytes + span->offset); \
        const ptrdiff_t step = span->step / (ptrdiff_t)sizeof(Element), count = span->count; \
        ptrdiff_t i = 0; \
        for (; step == 1 && i + CHUNK <= count; i += CHUNK) \
            for (int lane = 0; lane < CHUNK; lane++) \
                to[i + lane] = from[i + lane]; \
        for (; step == 0 && i + CHUNK <= count; i += CHUNK) \
            for (int lane = 0; lane < CHUNK; lane++) \
                to[i + lane] = *from; \
        for (; i < count; i++) \
            to[i] = from[i * step]; \
    }

#define STORE(Lane, Element) \
    FOR_EACH_SPAN (span, worker) { \
        const Lane *restrict from = (const Lane *)lanes + span->thread; \
        Element *restrict to = (Element *)(bytes + span->offset); \
        const ptrdiff_t step = span->step / (ptrdiff_t)sizeof(Element), count = span->count; \
        ptrdiff_t i = 0; \
        for (; step == 1 && i + CHUNK <= count; i += CHUNK) \
            for (int lane = 0; lane < CHUNK; lane++) \
                to[i + lane] = (Element)from[i + lane]; \
        for (; i < count; i++) \
            to[i * step] = (Element)from[i]; \
    }

#define FOR_SIZE(MOVE) \
    if (size == 4) \
        MOVE(uint32_t, uint32_t) \
    else if (size == 8) \
        MOVE(uint64_t, uint64_t) \
    else if (size == 2) \
        MOVE(uint32_t, uint16_t) \
    else \
        MOVE(uint32_t, uint8_t)

VECTORIZED void spans_load(const Worker *restrict worker, void *restrict lanes,
                           const uint8_t *restrict bytes, uint32_t size){FOR_SIZE(LOAD)}

VECTORIZED void spans_store(const Worker *restrict worker, uint8_t *restrict bytes,
                            const void *restrict lanes, uint32_t size) {
    FOR_SIZE(STORE)
}
