/** @file spans.h
 *  The addresses of one instruction as a few evenly spaced spans, so that every check is made once
 *  for a span, and not for each thread. */
#ifndef SIM_LOCKSTEP_SPANS_H
#define SIM_LOCKSTEP_SPANS_H

#include "sim/lockstep/worker.h"

/** The bytes from first up to end. */
typedef struct {
    uint64_t first; /**< The lowest. */
    uint64_t end;   /**< Just past the highest. */
} Extent;

/** The least extent that holds @p span, whose threads each access @p size bytes. */
static inline Extent span_extent(const Span *span, uint32_t size) {
    const int64_t reach = (int64_t)span->step * (span->count - 1);
    return (Extent){span->offset + (reach < 0 ? reach : 0),
                    span->offset + (reach > 0 ? reach : 0) + size};
}

/** Whether @p span leaves no gaps in its extent. */
static inline bool span_is_dense(const Span *span, uint32_t size) {
    return (uint32_t)span->step + size <= 2 * size || span->count == 1;
}

/** The first range of bytes that @p span accesses: all of them if it is dense. */
static inline Extent span_first_piece(const Span *span, uint32_t size) {
    return span_is_dense(span, size) ? span_extent(span, size)
                                     : (Extent){span->offset, (uint64_t)span->offset + size};
}

/** The range after @p piece, or an empty one. */
static inline Extent span_next_piece(const Span *span, uint32_t size, Extent piece) {
    const bool is_last = span_is_dense(span, size) ||
                         piece.first == span->offset + (uint64_t)span->step * (span->count - 1);
    return is_last ? (Extent){0} : (Extent){piece.first + span->step, piece.end + span->step};
}

/** Runs the next statement with the Extent @p piece at each range of bytes of @p span. */
#define FOR_EACH_PIECE(piece, span, size) \
    for (Extent(piece) = span_first_piece(span, size); (piece).end; \
         (piece) = span_next_piece(span, size, piece))

/** One instruction's access to one object. */
typedef struct {
    const Span *items; /**< In the order of their threads. */
    uint32_t count;    /**< Length of items. */
    uint32_t base;     /**< To be added to each one's offset. */
    Extent extent;     /**< A range that holds them all. */
    bool is_tile; /**< They are all the rows of a block that is 16 wide, with steps of 0 or 4. */
} Spans;

/** Runs the next statement with @p span set to each Span of @p spans. */
#define FOR_EACH_SPAN(span, spans) \
    for (Span(span), *span##_at = (Span *)(spans)->items; \
         span##_at < (spans)->items + (spans)->count && \
         ((span) = *span##_at, (span).offset += (spans)->base, true); \
         span##_at++)

/** Finds the spans of the running threads for @p use. They are valid until the next call.
 *  @return false unless each is inside the object, and aligned. */
bool spans_find(Worker *worker, Use *use, Spans *spans);

/** Copies the value of @p size bytes that each thread finds in @p bytes to its lane. */
void spans_load(const Spans *spans, void *lanes, const uint8_t *bytes, uint32_t size);

/** The reverse. */
void spans_store(const Spans *spans, uint8_t *bytes, const void *lanes, uint32_t size);

#endif
