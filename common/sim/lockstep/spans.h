/** @file spans.h
 *  The addresses of one instruction as a few evenly spaced spans, so that every check is made once
 *  for a span, and not for each thread. The functions here use Worker::spans. */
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

/** Runs the next statement with the pointer @p span at each span of @p worker. */
#define FOR_EACH_SPAN(span, worker) \
    for (const Span *(span) = (worker)->spans, *span##_end = (span) + (worker)->span_count; \
         (span) < span##_end; (span)++)

/** Makes the spans of the running threads, which access @p object at @p address plus the
 *  displacement of @p instr. @p extent gets a range that holds them all.
 *  @return false unless each is inside the object, and aligned. */
bool spans_find(Worker *worker, const Instr *instr, Register *address, const Object *object,
                Extent *extent);

/** Copies the value of @p size bytes that each thread finds in @p bytes to its lane. */
void spans_load(const Worker *worker, void *lanes, const uint8_t *bytes, uint32_t size);

/** The reverse. */
void spans_store(const Worker *worker, uint8_t *bytes, const void *lanes, uint32_t size);

#endif
