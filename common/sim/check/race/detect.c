/** @file detect.c
 *  Compares each access with the history of its words, and then adds it to that history. */
#include <stdlib.h>
#include <string.h>

#include "sim/check/checkers.h"
#include "sim/check/race/copies.h"
#include "sim/check/race/report.h"
#include "sim/check/race/summaries.h"

enum { MOST_WAITING_READS = 4096 };

/* A missing acquire. It is reported when its block ends, or as an error if it proves to be a lock.
 */
typedef struct {
    Race race;
    Clock *flags;
} Suspect;

typedef struct {
    Order order;
    History history;
    RoleSet conflicting[ROLE_COUNT];
    WorkClock after; /* what the current work follows */
    Time settled_at; /* all accesses before this are ordered before it */
    LIST(Suspect) suspects[MAX_RESIDENT_BLOCKS];
    Copies copies[MAX_RESIDENT_BLOCKS];
} Detector;

static void suspect(Detector *detector, const Race *race, const LaneGroup *group) {
    FOR_EACH (known, detector->suspects[group->block->slot])
        if (known->race.earlier.stamp.site == race->earlier.stamp.site &&
            known->race.later.stamp.site == race->later.stamp.site) {
            known->race.count += race->count;
            return;
        }
    Suspect added = {*race, NULL};
    order_unacquired_flags(&detector->order, group, race->later.lane, &added.flags);
    LIST_PUSH(detector->suspects[group->block->slot], added);
}

static void report(Detector *detector, const Cells *cells, const Cell *found, LaneMask lanes,
                   Verdict verdict) {
    const Access *access = cells->access;
    const unsigned lane = first_lane(lanes);
    const BlockOrder *block =
        &detector->order.blocks[access->group.block ? access->group.block->slot : 0];
    const Race race = {.verdict = verdict,
                       .earlier = {*stamp_in(cells->history, found[lane]), found[lane] & CELL_LANE},
                       .later = {*cells->stamp, lane},
                       .object = access->object,
                       .offset = access->offsets[lane],
                       .size = access->mode.size,
                       .count = !access->group.block ? 1
                                : cells->part        ? 0
                                                     : lane_count(lanes),
                       .barriers_passed = block->barriers_passed,
                       .last_barrier = block->last_barrier};
    if (verdict == VERDICT_MISSING_ACQUIRE)
        suspect(detector, &race, &access->group);
    else
        race_report(&detector->order, &race);
}

static bool writes_same_value(const Cells *cells, const Stamp *earlier, Cell cell, unsigned lane) {
    const Access *access = cells->access;
    const unsigned size = access->mode.size, other = cell & CELL_LANE;
    if (earlier->kind != ACCESS_WRITE || access->mode.kind != ACCESS_WRITE)
        return false;
    const bool is_simultaneous = cell - other == cells->own &&
                                 has_lane(access->group.lanes, other) &&
                                 access->offsets[other] == access->offsets[lane];
    const uint8_t *theirs = is_simultaneous ? access->values + other * size
                                            : access->object->bytes + access->offsets[lane];
    return memcmp(access->values + lane * size, theirs, size) == 0;
}

static Verdict judge_lane(Order *order, const Cells *cells, const Stamp *earlier, Cell cell,
                          unsigned lane) {
    const LaneGroup *group = &cells->access->group;
    const uint8_t *byte = cells_byte(cells, lane);
    const LaneMask other = lane_bit(cell & CELL_LANE);
    if (order_lanes_before(order, earlier, byte, group, lane, BY_SHUFFLES_TOO) & other)
        return VERDICT_NONE;
    return rule_verdict(earlier, cells->stamp,
                        order_lanes_before(order, earlier, byte, group, lane, BY_RELEASE_ALONE) &
                            other,
                        writes_same_value(cells, earlier, cell, lane));
}

static bool needs_judging(Order *order, const Cells *cells, const Stamp *earlier) {
    const Stamp *own = cells->stamp;
    const LaneGroup *group = &cells->access->group;
    if (earlier->work != own->work)
        return !order_follows_work(order, earlier->work, cells->after);
    return group->block && rule_conflicts(earlier->role, own->role, earlier->block == own->block) &&
           (rule_ignores_order(earlier, own) || !order_precedes_all(order, earlier, group));
}

/* Judges @p lanes, whose cells in @p found have one stamp. Returns those with a finding. */
static LaneMask judge(Detector *detector, const Cells *cells, const Stamp *earlier,
                      const Cell *found, LaneMask lanes) {
    LaneMask by_verdict[VERDICT_RACE + 1] = {0};
    if (earlier->work != cells->stamp->work || rule_ignores_order(earlier, cells->stamp))
        by_verdict[rule_verdict(earlier, cells->stamp, false, false)] = lanes;
    else
        FOR_EACH_LANE (lane, lanes)
            by_verdict[judge_lane(&detector->order, cells, earlier, found[lane], lane)] |=
                lane_bit(lane);
    for (Verdict verdict = VERDICT_RACE; verdict > VERDICT_NONE; verdict--)
        if (by_verdict[verdict])
            report(detector, cells, found, by_verdict[verdict], verdict);
    return by_verdict[VERDICT_RACE] | by_verdict[VERDICT_LDG] | by_verdict[VERDICT_PEEK];
}

/* Neighbouring lanes usually find the same stamp, so each stamp is looked at once for them all. */
static LaneMask check_cells(Detector *detector, const Cells *cells, const Cell *found,
                            LaneMask unsettled) {
    const Stamp *own = cells->stamp;
    LaneMask racing = 0;
    for (LaneMask rest = unsettled, group; rest; rest &= ~group) {
        const Stamp *earlier = stamp_in(cells->history, found[first_lane(rest)]);
        LaneMask lanes = group = rest & cells_with_stamp(found, found[first_lane(rest)]);
        if (earlier->warp == own->warp && earlier->block == own->block &&
            earlier->work == own->work && !rule_ignores_order(earlier, own))
            lanes &= ~cells_of_same_lane(found);
        if (lanes && needs_judging(&detector->order, cells, earlier))
            racing |= judge(detector, cells, earlier, found, lanes);
    }
    return racing;
}

static bool check_list(Detector *detector, const Cells *cells, const Log *log, uint32_t list,
                       unsigned lane) {
    Cell found[WARP_SIZE];
    for (const Extra *extra; list; list = extra->next) {
        extra = &log->extras.items[list];
        const Stamp *earlier = stamp_in(cells->history, extra->stamp);
        if (extra->stamp >= cells->first_unsettled &&
            needs_judging(&detector->order, cells, earlier))
            FOR_EACH_LANE (other, extra->lanes) {
                found[lane] = extra->stamp + other;
                if (judge(detector, cells, earlier, found, lane_bit(lane)))
                    return true;
            }
    }
    return false;
}

/* Returns the lanes that race. A plain write conflicts with everything, so after it has been
 * compared with the history of its word, it can stand for all of that. */
static LaneMask check_role(Detector *detector, const Cells *cells, Role role) {
    const Log *log = cells->shadow->logs[role];
    const bool erases = cells->stamp->role == ROLE_WRITE && cells->access->group.block;
    Cell found[WARP_SIZE];
    LaneMask racing =
        check_cells(detector, cells, found, cells_read(cells, role, PLANE_LATEST, found));
    if (log->written_at[PLANE_FURTHEST] <= cells->settled_at)
        return racing;
    const LaneMask paired = cells_read(cells, role, PLANE_FURTHEST, found);
    racing |= check_cells(detector, cells, found, paired);
    const LaneMask listed = cells_read(cells, role, PLANE_LIST, found);
    FOR_EACH_LANE (lane, listed & ~racing)
        racing |= check_list(detector, cells, log, found[lane], lane) ? lane_bit(lane) : 0;
    if (paired & ~racing && log->overflowed_in && log->overflowed_in == cells->stamp->work)
        simulator_note_limit(detector->order.sim,
                             "more threads have accessed the same memory than can be "
                             "remembered, so a race with one of them may be missed");
    cells_erase(cells, role, PLANE_FURTHEST, erases ? paired : 0, 0);
    cells_erase(cells, role, PLANE_LIST, erases ? listed : 0, 0);
    return racing;
}

/* The roles of which some access may not be ordered before this one. */
static RoleSet unsettled_roles(const Cells *cells) {
    RoleSet roles = 0;
    FOR_EACH_ROLE(role, cells->shadow->roles)
    roles |= (RoleSet)(cells->shadow->logs[role]->written_at[PLANE_LATEST] > cells->settled_at)
             << role;
    return roles;
}

static void find_cells(Detector *detector, const Access *access, Cell own, Cells *cells) {
    History *history = &detector->history;
    const Object *object = access->object;
    const uint32_t slot = access->group.block->slot;
    const bool is_shared = object->kind == OBJECT_SHARED;
    const OrderingFacts *facts = &detector->order.sim->launch->facts->ordering;
    Shadow *shadow = history_shadow(history, object, access->mode.size | object->address);
    *cells = (Cells){
        .history = history,
        .shadow = shadow,
        .access = access,
        .is_row = access->is_contiguous && access->mode.size >> shadow->word_shift == 1,
        .reach = facts->has_block_atomics && !is_shared ? REACH_GRID : facts->reach,
        .own = own,
        .stamp = stamp_in(history, own),
        .after = detector->after,
        .first_unsettled =
            is_shared ? history->blocks[slot].first_unsettled : history->first_unsettled,
        .settled_at = is_shared ? detector->order.blocks[slot].barrier_at : detector->settled_at};
}

static void check_and_record(Detector *detector, Cells *cells, RoleSet roles, bool replaces) {
    const Role own = cells->stamp->role;
    const uint32_t parts = cells->access->mode.size >> cells->shadow->word_shift;
    for (; cells->part < parts; cells->part++) {
        Cell winners[WARP_SIZE];
        FOR_EACH_ROLE(role, roles)
        check_role(detector, cells, role);
        const LaneMask losers = cells_record(cells, replaces, winners);
        if (losers && role_is(own, WRITES & ~ATOMICS))
            judge(detector, cells, cells->stamp, winners, losers);
    }
    history_tidy(cells->history, parts);
}

/* Between two barriers a shared tile is usually only read, and reads matter only if a write
 * follows. So they wait, and the next barrier throws them away. */
static bool can_wait(Detector *detector, const Access *access, const BlockHistory *block) {
    const Shadow *shadow = LIST_AT(detector->history.shadows, access->object->index);
    const Time barrier_at = detector->order.blocks[access->group.block->slot].barrier_at;
    FOR_EACH_ROLE(role, shadow->roles & WRITES)
    if (shadow->logs[role]->written_at[PLANE_LATEST] > barrier_at)
        return false;
    return block->waiting.count < MOST_WAITING_READS &&
           !detector->order.sim->settings.general_paths_only;
}

static void record_waiting_reads(Detector *detector, BlockHistory *block) {
    FOR_EACH (read, block->waiting) {
        Cells cells;
        find_cells(detector, &read->access, read->own, &cells);
        cells.is_late = true;
        check_and_record(detector, &cells, 0, false);
    }
    block->waiting.count = 0;
}

static void find_locks(Detector *detector, const Access *write) {
    FOR_EACH (suspect, detector->suspects[write->group.block->slot])
        if (order_releases_on(&detector->order, write, suspect->flags, &suspect->race.later.stamp,
                              suspect->race.later.lane))
            suspect->race.verdict = VERDICT_UNFENCED_LOCK;
}

static void check_now(Detector *detector, const Access *access, Role role) {
    Order *order = &detector->order;
    Cells cells;
    find_cells(detector, access, history_stamp(&detector->history, access, role), &cells);
    const RoleSet unsettled = unsettled_roles(&cells);
    /* A thread that reads an atomic's result is ordered after the earlier atomics on that word, so
     * its own can stand for them; that is cheaper than an entry in its clock. */
    const bool replaces =
        access->mode.is_result_used && (access->object->kind == OBJECT_SHARED ||
                                        !order->sim->launch->facts->ordering.has_block_atomics);
    check_and_record(detector, &cells, unsettled & detector->conflicting[role], replaces);
    if (!role_is(role, STRONG) && !(role == ROLE_WRITE && unsettled & STRONG & WRITES))
        return;
    if (role_is(role, WRITES)) {
        order_write(order, access, role);
        find_locks(detector, access);
    }
    const RoleSet writes = (unsettled | 1u << role) & OBSERVABLE & ~((RoleSet)replaces << role);
    if (access->mode.kind == ACCESS_READ || access->mode.is_result_used)
        order_read(order, access, role, writes && role != ROLE_VOLATILE_READ);
}

static void check_access(void *state, const Access *access) {
    Detector *detector = state;
    const AccessMode mode = access->mode;
    if (access->object->kind == OBJECT_CONSTANT || mode.is_speculative)
        return;
    const Role role = rule_role(access, mode.is_volatile &&
                                            order_follows_fence(&detector->order, &access->group));
    BlockHistory *block = &detector->history.blocks[access->group.block->slot];
    if (access->object->kind == OBJECT_SHARED) {
        Copies *copies = &detector->copies[access->group.block->slot];
        if (copies->count || mode.is_async)
            copies_check(copies, &detector->order, access, role);
        if (role == ROLE_READ && can_wait(detector, access, block)) {
            LIST_PUSH(block->waiting,
                      (WaitingRead){*access, history_stamp(&detector->history, access, role)});
            return;
        }
        record_waiting_reads(detector, block);
    } else {
        summaries_catch_up(&detector->history, access->object);
    }
    check_now(detector, access, role);
}

/* The copy may have taken until now, so it counts as one more write. */
static void follow_copy(void *state, const Access *store, CopyStage stage) {
    Detector *detector = state;
    const uint32_t slot = store->group.block->slot;
    if (stage == COPY_LANDED) {
        copies_end(&detector->copies[slot], store);
        return;
    }
    record_waiting_reads(detector, &detector->history.blocks[slot]);
    check_now(detector, store, ROLE_WRITE);
}

/* A copy, a fill or the host's access is taken as rows of 32 words. */
static void check_transfer(void *state, const Transfer *transfer) {
    Detector *detector = state;
    History *history = &detector->history;
    WorkLog *log = detector->order.sim->work;
    const bool is_recorded =
        transfer->work && !transfer->is_release && !work_get(log, transfer->work)->blocks_host;
    if (!is_recorded &&
        work_all_precedes(log, transfer->work ? transfer->work : UINT32_MAX, transfer->after))
        return;
    summaries_catch_up(history, transfer->object);
    const Stamp stamp = {.time = ++detector->order.now,
                         .work = transfer->work,
                         .site = transfer->site,
                         .role = transfer->is_write ? ROLE_WRITE : ROLE_READ,
                         .kind = transfer->is_write ? ACCESS_WRITE : ACCESS_READ};
    Access row = {.object = transfer->object, .is_contiguous = true};
    Cells cells = {.history = history,
                   .shadow = history_shadow(history, row.object,
                                            is_recorded ? transfer->offset | transfer->size : 0),
                   .access = &row,
                   .own = is_recorded ? history_add_stamp(history, stamp) : 0,
                   .stamp = &stamp,
                   .after = transfer->after,
                   .first_unsettled = transfer->work ? history->first_unsettled : 1,
                   .settled_at = transfer->work ? detector->settled_at : 0};
    RoleSet roles = unsettled_roles(&cells) & detector->conflicting[stamp.role] &
                    ~(transfer->work ? 0u : SAFE_BESIDE_HOST);
    const unsigned shift = cells.shadow->word_shift;
    const uint64_t end = round_up(transfer->offset + transfer->size, 1u << shift) >> shift;
    for (uint64_t at = transfer->offset >> shift; at < end && (roles || is_recorded);
         at += WARP_SIZE) {
        cells.is_row = end - at >= WARP_SIZE;
        row.group.lanes = cells.is_row ? ALL_LANES : lane_bit(end - at) - 1;
        const uint64_t last = at + lane_count(row.group.lanes) - 1;
        for (uint32_t lane = 0; lane < WARP_SIZE; lane++)
            row.offsets[lane] = (uint32_t)(at + lane < last ? at + lane : last) << shift;
        FOR_EACH_ROLE(role, roles) {
            const CompressedArray *plane = &cells.shadow->logs[role]->planes[PLANE_LATEST];
            if (!(array_is_untouched(plane, at) && array_is_untouched(plane, last)) &&
                check_role(detector, &cells, role))
                roles &= ~(1u << role);
        }
        if (is_recorded)
            cells_record(&cells, false, (Cell[WARP_SIZE]){0});
        page_pool_trim(&history->pages, 4 * (size_t)WARP_SIZE);
    }
    history_tidy(history, 0);
}

static void begin_work(void *state, const Work *work, WorkClock after) {
    Detector *detector = state;
    History *history = &detector->history;
    const bool follows_all = work_all_precedes(detector->order.sim->work, work->id, after);
    detector->after = after;
    detector->settled_at = follows_all ? ++detector->order.now : 0;
    history->first_of_work = history_next_cell(history);
    history->first_unsettled = follows_all ? history->first_of_work : 1 << CELL_STAMP_SHIFT;
}

static void review(void *state, const Summary *summary, bool *needs_details) {
    Detector *detector = state;
    const bool follows_all_work = detector->settled_at != 0;
    if (!follows_all_work &&
        !summaries_follow_history(&detector->history, summary, detector->after))
        *needs_details = true;
}

static void keep_summary(void *state, const Summary *summary) {
    summaries_add(&((Detector *)state)->history, summary);
}

static void end_launch(void *state, const LaunchInfo *launch) {
    (void)launch;
    order_end_launch(&((Detector *)state)->order);
}

static void settle_block(History *history, const BlockInfo *block) {
    history->blocks[block->slot].first_unsettled = history_next_cell(history);
    history->blocks[block->slot].waiting.count = 0;
    history_tidy(history, 0);
}

static void begin_block(void *state, const BlockInfo *block) {
    Detector *detector = state;
    order_begin_block(&detector->order, block);
    settle_block(&detector->history, block);
}

static void end_block(void *state, const BlockInfo *block) {
    Detector *detector = state;
    FOR_EACH (suspect, detector->suspects[block->slot]) {
        race_report(&detector->order, &suspect->race);
        clock_clear(&detector->order.pool, &suspect->flags);
    }
    detector->suspects[block->slot].count = 0;
    if (detector->copies[block->slot].count)
        copies_clear(&detector->copies[block->slot]);
}

static void pass_barrier(void *state, const BarrierEvent *barrier) {
    Detector *detector = state;
    order_barrier(&detector->order, barrier);
    if (!barrier->is_partial)
        settle_block(&detector->history, barrier->block);
}

static void sync_warp(void *state, const LaneGroup *group, bool orders_memory) {
    order_warp_sync(&((Detector *)state)->order, group, orders_memory);
}

static void pass_fence(void *state, const LaneGroup *group, AccessMode mode) {
    order_fence(&((Detector *)state)->order, group, mode);
}

static void forget_object(void *state, Object *object) {
    History *history = &((Detector *)state)->history;
    summaries_forget(history, object);
    history_forget(history, LIST_AT(history->shadows, object->index));
}

static void release(void *state) {
    Detector *detector = state;
    history_release(&detector->history);
    order_release(&detector->order);
    for (size_t slot = 0; slot < MAX_RESIDENT_BLOCKS; slot++) {
        free(detector->suspects[slot].items);
        copies_clear(&detector->copies[slot]);
    }
    free_sparse(detector, sizeof *detector);
}

void race_attach(Simulator *sim) {
    Detector *detector = alloc_sparse(sizeof *detector);
    detector->order.sim = sim;
    history_begin(&detector->history, &detector->order);
    for (Role one = 0; one < ROLE_COUNT; one++)
        for (Role other = 0; other < ROLE_COUNT; other++)
            detector->conflicting[one] |= (RoleSet)rule_conflicts(one, other, false) << other;
    events_subscribe(sim->events, (Observer){.state = detector,
                                             .release = release,
                                             .on_work_begin = begin_work,
                                             .on_transfer = check_transfer,
                                             .on_object_freed = forget_object,
                                             .on_launch_end = end_launch,
                                             .on_block_begin = begin_block,
                                             .on_block_end = end_block,
                                             .on_access = check_access,
                                             .accepts_summaries = true,
                                             .on_review = review,
                                             .on_summary = keep_summary,
                                             .on_async_copy = follow_copy,
                                             .on_barrier = pass_barrier,
                                             .on_warp_sync = sync_warp,
                                             .on_fence = pass_fence});
}
