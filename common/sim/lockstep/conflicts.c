/** @file conflicts.c
 *  Proves that a launch has no race. Only barriers and the __syncwarp of a whole warp count as
 * order here, so the rule is simple: no thread may touch a byte that another writes, unless one of
 * those comes between them. */
#include <string.h>

#include "sim/lockstep/spans.h"

enum { SPANS_COMPARED_IN_PAIRS = 8, MOST_OWNED_PLACES = 1 << 22, THREAD_BITS = 16 };

/* Whether any byte that both access belongs to the same thread in both. */
static bool agree(const LoggedSpan *one, const LoggedSpan *other) {
    const Span *a = &one->span, *b = &other->span;
    return one->size == other->size && a->step == b->step && a->step != 0 &&
           a->offset - (int64_t)a->step * a->thread == b->offset - (int64_t)b->step * b->thread;
}

static bool cannot_conflict(const LoggedSpan *one, const LoggedSpan *other) {
    const Extent a = span_extent(&one->span, one->size), b = span_extent(&other->span, other->size);
    return !(one->is_write || other->is_write) || a.end <= b.first || b.end <= a.first ||
           agree(one, other);
}

/* The usual case: the spans move up through the object, and overlap only their near neighbors. */
static bool are_plainly_apart(const LoggedSpan *log, size_t count) {
    uint64_t end_of_all = 0, end_of_older = 0;
    for (size_t i = 0; i < count; i++) {
        const Extent own = span_extent(&log[i].span, log[i].size);
        const size_t oldest = i > SPANS_COMPARED_IN_PAIRS ? i - SPANS_COMPARED_IN_PAIRS : 0;
        if (oldest) {
            const uint64_t end = span_extent(&log[oldest - 1].span, log[oldest - 1].size).end;
            end_of_older = end > end_of_older ? end : end_of_older;
        }
        if (own.first < end_of_older ||
            (log[i].is_write && !log[i].span.step && log[i].span.count > 1))
            return false;
        for (size_t j = oldest; own.first < end_of_all && j < i; j++)
            if (!cannot_conflict(&log[i], &log[j]))
                return false;
        end_of_all = own.end > end_of_all ? own.end : end_of_all;
    }
    return true;
}

/* Looks each place of @p logged up among those that are written, and adds it if it is a write. */
static bool owns_places(uint64_t *table, unsigned table_bits, const LoggedSpan *logged,
                        uint32_t grain, uint32_t united_warps) {
    const Span *span = &logged->span;
    for (uint32_t i = 0; i < span->count; i++)
        for (uint32_t part = 0; part < logged->size; part += grain) {
            const uint32_t offset = span->offset + i * (uint32_t)span->step + part;
            const uint32_t thread = span->thread + i;
            const uint32_t owner =
                has_lane(united_warps, thread / WARP_SIZE) ? thread - thread % WARP_SIZE : thread;
            const uint64_t entry = ((uint64_t)offset + 1) << THREAD_BITS | owner;
            uint64_t slot = offset * UINT64_C(0x9E3779B97F4A7C15) >> (64 - table_bits);
            while (table[slot] && (table[slot] ^ entry) >> THREAD_BITS)
                slot = (slot + 1) & ((UINT64_C(1) << table_bits) - 1);
            if (table[slot] && table[slot] != entry)
                return false;
            if (logged->is_write)
                table[slot] = entry;
        }
    return true;
}

/* Each of @p united_warps counts as one thread. */
static bool are_apart(Worker *worker, const LoggedSpan *log, size_t count, uint32_t united_warps) {
    if (are_plainly_apart(log, count))
        return true;
    uint32_t grain = UINT8_MAX;
    uint64_t written_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        grain = log[i].size < grain ? log[i].size : grain;
        written_bytes += log[i].is_write ? (uint64_t)log[i].size * log[i].span.count : 0;
    }
    if (written_bytes / grain > MOST_OWNED_PLACES)
        return false;
    const unsigned table_bits = last_lane((uint32_t)(written_bytes / grain) | 1) + 2;
    const size_t slots = (size_t)1 << table_bits;
    uint64_t *table = LIST_AT(worker->owners, slots - 1) - (slots - 1);
    memset(table, 0, slots * sizeof *table);
    for (int writes = 1; writes >= 0; writes--)
        for (size_t i = 0; i < count; i++)
            if (log[i].is_write == writes &&
                !owns_places(table, table_bits, &log[i], grain, united_warps))
                return false;
    return true;
}

static bool check_interval(Worker *worker, View *view) {
    Target *target = view->target;
    if (view->kinds & UPDATES)
        return view->kinds == UPDATES;
    if (!(view->kinds & WRITES_PLAINLY))
        return true;
    if (view->kinds & READS && !target->logs_reads) {
        pthread_mutex_lock(&worker->team->lock);
        target->needs_reads = true;
        pthread_mutex_unlock(&worker->team->lock);
        return false;
    }
    const LoggedSpan *log = view->log.items + view->since_barrier;
    const size_t count = view->log.count - view->since_barrier;
    if (!are_apart(worker, log, count,
                   log[0].phase == log[count - 1].phase ? 0 : ~worker->unsynced_warps))
        return false;
    for (size_t first = 0, end = 0; log[0].phase != log[count - 1].phase && first < count;
         first = end) {
        while (end < count && log[end].phase == log[first].phase)
            end++;
        if (!are_apart(worker, log + first, end - first, 0))
            return false;
    }
    return true;
}

void update_apply(const Update *update, AtomicFunction *function) {
    const uint32_t size = update->instr->element_size;
    if (size == 4)
        *(uint32_t *)update->bytes =
            (uint32_t)function(*(uint32_t *)update->bytes, update->operand, 0);
    else if (size == 8)
        *(uint64_t *)update->bytes = function(*(uint64_t *)update->bytes, update->operand, 0);
    else
        *(uint16_t *)update->bytes =
            (uint16_t)function(*(uint16_t *)update->bytes, (uint16_t)update->operand, 0);
}

void updates_pass_on(Worker *worker) {
    FOR_EACH_LANE (warp, worker->updating_warps) {
        FOR_EACH (update, worker->warp_updates[warp])
            if ((uintptr_t)update->bytes - (uintptr_t)worker->shared_bytes < SHARED_SLOT_BYTES) {
                update_apply(update, update->instr->shared_update);
                worker->held--;
            } else {
                LIST_PUSH(worker->updates, *update);
            }
        worker->warp_updates[warp].count = 0;
    }
    worker->updating_warps = 0;
}

static void settle_shared(Worker *worker, View *view) {
    const Object *object = view->target->object;
    worker->held -= view->log.count;
    view->log.count = 0;
    view->was_written |= view->kinds != READS;
    if (view->kinds & WRITES_PLAINLY && !view->is_all_defined)
        view->is_all_defined = bitmap_has_all(worker->shared_defined, object->packed_offset,
                                              object->packed_offset + object->size);
}

bool conflicts_end_interval(Worker *worker) {
    for (size_t i = 0; i < worker->views.count; i++) {
        View *view = worker->views.items[i];
        if (!view->kinds)
            continue;
        if (!check_interval(worker, view))
            return false;
        if (view->is_shared)
            settle_shared(worker, view);
        view->kinds = 0;
        view->since_barrier = view->log.count;
    }
    updates_pass_on(worker);
    worker->unsynced_warps = worker->phase = 0;
    return true;
}

/* All of a block's accesses are tested before any is added, since it may repeat its own. */
static bool claim_for_block(const Target *target, const LoggedSpan *log, const LoggedSpan *end) {
    for (const LoggedSpan *logged = log; logged < end; logged++)
        FOR_EACH_PIECE (piece, &logged->span, logged->size)
            if (bitmap_has_any(target->claimed[true], piece.first, piece.end) ||
                (logged->is_write && target->logs_reads &&
                 bitmap_has_any(target->claimed[false], piece.first, piece.end)))
                return false;
    for (const LoggedSpan *logged = log; logged < end; logged++)
        FOR_EACH_PIECE (piece, &logged->span, logged->size)
            bitmap_add(target->claimed[logged->is_write], piece.first, piece.end);
    return true;
}

bool conflicts_claim(Worker *worker) {
    for (size_t i = worker->shared_count; i < worker->views.count; i++) {
        View *view = worker->views.items[i];
        const LoggedSpan *log = view->log.items;
        for (size_t first = 0, end = 0; first < view->log.count; first = end) {
            while (end < view->log.count && log[end].block == log[first].block)
                end++;
            if (!claim_for_block(view->target, log + first, log + end))
                return false;
        }
        view->log.count = view->since_barrier = 0;
    }
    return true;
}
