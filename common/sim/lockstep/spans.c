/** @file spans.c
 *  Finds the spans of an access, and moves their data. */
#include "sim/lockstep/spans.h"

#include <string.h>

#include "sim/lockstep/values.h"

/* Rows are short, and a vector loop of unknown length would cost more to start than it saves. */
enum { CHUNK = 16 };

/* Rows that continue each other, as those of a shared tile do, make one span. */
static uint32_t follow_rows(Span *spans, const Group *group, Slopes slopes, uint32_t base) {
    const int32_t step = slopes[0];
    Span *span = spans;
    uint32_t next_thread = UINT32_MAX, next_offset = 0;
    for (const Row *row = group->rows; row < group->rows + group->row_count; row++) {
        const uint32_t offset = base + row->index[0] * (uint32_t)step +
                                row->index[1] * (uint32_t)slopes[1] +
                                row->index[2] * (uint32_t)slopes[2];
        if (row->first == next_thread && offset == next_offset && step != 0)
            span[-1].count += row->count;
        else
            *span++ = (Span){row->first, row->count, offset, step};
        next_thread = row->first + row->count;
        next_offset = offset + row->count * (uint32_t)step;
    }
    return (uint32_t)(span - spans);
}

/* From one iteration or block to the next, an address usually changes only in its base. */
static void remember_spans(Worker *worker, Use *use, Slopes slopes) {
    use->slopes = slopes;
    use->reach = slopes_reach(worker, slopes);
    (void)LIST_AT(use->spans, worker->whole.row_count - 1);
    use->spans.count =
        follow_rows(use->spans.items, &worker->whole, slopes, (uint32_t)-use->reach.least);
    use->is_tile = worker->shape.extent.x == CHUNK && use->spans.count == worker->whole.row_count &&
                   (slopes[0] == 0 || slopes[0] == sizeof(uint32_t));
}

/* The corners of the threads' box bound every address. They may be outside although no running
 * thread is, so failing here proves nothing. */
static bool find_affine(Worker *worker, Use *use, Slopes slopes, uint64_t base, Spans *spans) {
    const uint32_t size = use->op->instr->mode.size;
    const bool is_whole = worker->active->is_whole;
    if (is_whole && !(use->spans.count && slopes_equal(slopes, use->slopes)))
        remember_spans(worker, use, slopes);
    const Bounds reach = is_whole ? use->reach : slopes_reach(worker, slopes);
    const Extent extent = {base + reach.least, base + reach.most + size};
    if (extent.first > use->size || extent.end > use->size || use->size > INT32_MAX ||
        (base | slopes[0] | slopes[1] | slopes[2]) & (size - 1))
        return false;
    if (is_whole)
        *spans = (Spans){use->spans.items, use->spans.count, extent.first, extent, use->is_tile};
    else
        *spans = (Spans){worker->spans, follow_rows(worker->spans, worker->active, slopes, base), 0,
                         extent, false};
    return true;
}

static bool find_in_lanes(Worker *worker, const uint64_t *addresses, uint64_t to_offset,
                          uint32_t size, uint64_t limit, Spans *spans) {
    Span *span = worker->spans;
    Extent *extent = &spans->extent;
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
    *spans = (Spans){worker->spans, (uint32_t)(span - worker->spans), 0, *extent, false};
    return true;
}

bool spans_find(Worker *worker, Use *use, Spans *spans) {
    const Instr *instr = use->op->instr;
    Register *address = use->op->sources[0];
    const uint64_t to_offset = (uint64_t)instr->displacement - use->address;
    return (is_affine(address) && find_affine(worker, use, address->affine.slopes,
                                              (uint64_t)address->affine.base + to_offset, spans)) ||
           find_in_lanes(worker, value_in_a_row(worker, address), to_offset, instr->mode.size,
                         use->size, spans);
}

/* Sets `to[i * to_step] = from[i * from_step]` for each thread i of a span. */
#define MOVE(to, to_step, from, from_step, count) \
    do { \
        ptrdiff_t i = 0; \
        if ((to_step) == 1 && (from_step) == 1) \
            for (; i + CHUNK <= (count); i += CHUNK) \
                _Pragma("GCC unroll 16") for (int lane = 0; lane < CHUNK; lane++)(to)[i + lane] = \
                    (from)[i + lane]; \
        else if ((to_step) == 1 && (from_step) == 0) \
            for (; i + CHUNK <= (count); i += CHUNK) \
                _Pragma("GCC unroll 16") for (int lane = 0; lane < CHUNK; lane++)(to)[i + lane] = \
                    *(from); \
        for (; i < (count); i++) \
            (to)[i * (to_step)] = (from)[i * (from_step)]; \
    } while (0)

/* The rows of a tile, each a copy or one value repeated, and 16 threads wide. */
VECTORIZED static void load_tile(const Span *restrict span, const Span *end,
                                 uint32_t lanes[restrict], const uint8_t *restrict bytes) {
    if (span->step)
        for (; span < end; span++, lanes += CHUNK)
            for (int lane = 0; lane < CHUNK; lane++)
                lanes[lane] = ((const uint32_t *)(bytes + span->offset))[lane];
    else
        for (; span < end; span++, lanes += CHUNK)
            for (int lane = 0; lane < CHUNK; lane++)
                lanes[lane] = *(const uint32_t *)(bytes + span->offset);
}

#define DEFINE_MOVES(size, Lane, Element) \
    VECTORIZED static void load_##size(const Span *restrict span, const Span *end, \
                                       Lane lanes[restrict], const uint8_t *restrict bytes) { \
        for (; span < end; span++) \
            MOVE(lanes + span->thread, 1, (const Element *)(bytes + span->offset), \
                 span->step >> __builtin_ctz(size), span->count); \
    } \
    VECTORIZED static void store_##size(const Span *restrict span, const Span *end, \
                                        uint8_t *restrict bytes, const Lane lanes[restrict]) { \
        for (; span < end; span++) \
            MOVE((Element *)(bytes + span->offset), span->step >> __builtin_ctz(size), \
                 lanes + span->thread, 1, span->count); \
    }

DEFINE_MOVES(1, uint32_t, uint8_t)
DEFINE_MOVES(2, uint32_t, uint16_t)
DEFINE_MOVES(4, uint32_t, uint32_t)
DEFINE_MOVES(8, uint64_t, uint64_t)

void spans_load(const Spans *spans, void *lanes, const uint8_t *bytes, uint32_t size) {
    const Span *first = spans->items, *end = first + spans->count;
    if (size == 4 && spans->is_tile)
        load_tile(first, end, lanes, bytes + spans->base);
    else if (size == 8)
        load_8(first, end, lanes, bytes + spans->base);
    else
        (size == 4 ? load_4 : size == 2 ? load_2 : load_1)(first, end, lanes, bytes + spans->base);
}

void spans_store(const Spans *spans, uint8_t *bytes, const void *lanes, uint32_t size) {
    const Span *first = spans->items, *end = first + spans->count;
    if (size == 8)
        store_8(first, end, bytes + spans->base, lanes);
    else
        (size == 4   ? store_4
         : size == 2 ? store_2
                     : store_1)(first, end, bytes + spans->base, lanes);
}
