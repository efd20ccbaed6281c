/** @file order.c
 *  Keeps the clocks of threads and flags. */
#include "sim/check/race/order.h"

#include <stdlib.h>

#include "sim/exec/warp/registers.h"

/* What one block has released on a flag. Its own threads see it whatever the scope. */
typedef struct BlockRelease {
    struct BlockRelease *next;
    Clock *clock;
    uint32_t block, slot;
} BlockRelease;

typedef struct {
    Clock *to_all;
    BlockRelease *to_blocks;
    uint64_t releaser; /* 1 + the warp that made the last release operation, or 0 */
} Flag;

static uint64_t warp_key(uint32_t block, uint32_t warp) {
    return (uint64_t)block << BLOCK_LEVEL | warp << WARP_LEVEL;
}

/* A word has an entry in clocks as a thread has, for the strong writes to it. */
static uint64_t word_key(const uint8_t *byte) {
    return UINT64_C(1) << 62 | (uintptr_t)byte;
}

static bool covers_word(const Clock *clock, const uint8_t *byte, Time time) {
    return has_lane(clock_lanes(clock, word_key(byte), time), word_key(byte) % WARP_SIZE);
}

static WarpOrder *warp_of(Order *order, const LaneGroup *group) {
    return &order->blocks[group->block->slot].warps[group->warp];
}

static const Threads *threads_of(const WarpOrder *warp, unsigned lane) {
    static const Threads none = {.lanes = ALL_LANES};
    FOR_EACH (threads, warp->threads)
        if (has_lane(threads->lanes, lane))
            return threads;
    return &none;
}

static void add_threads(Order *order, const LaneGroup *group, Threads threads) {
    for (int i = 0; i < CLOCK_COUNT; i++)
        if (threads.clocks[i])
            threads.clocks[i]->references++;
    order->blocks[group->block->slot].has_clocks = true;
    LIST_PUSH(warp_of(order, group)->threads, threads);
}

static void clear_threads(Order *order, Threads *threads) {
    for (int i = 0; i < CLOCK_COUNT; i++)
        clock_clear(&order->pool, &threads->clocks[i]);
}

/* Afterwards each lane of @p group is in a Threads that has no lane from outside it. */
static WarpOrder *set_apart(Order *order, const LaneGroup *group) {
    WarpOrder *warp = warp_of(order, group);
    LaneMask rest = group->lanes;
    for (size_t i = warp->threads.count; i-- > 0;) {
        Threads inside = warp->threads.items[i];
        rest &= ~inside.lanes;
        if (inside.lanes & group->lanes && inside.lanes & ~group->lanes) {
            warp->threads.items[i].lanes &= ~group->lanes;
            inside.lanes &= group->lanes;
            add_threads(order, group, inside);
        }
    }
    if (rest)
        add_threads(order, group, (Threads){.lanes = rest});
    return warp;
}

/* Adds to @p clock all that is ordered before @p threads, but for their own latest accesses. */
static void add_known(Order *order, Clock **clock, const LaneGroup *group, const Threads *threads) {
    const BlockOrder *block = &order->blocks[group->block->slot];
    const uint64_t key = warp_key(group->block->index, group->warp);
    clock_add(&order->pool, clock, threads->clocks[KNOWN]);
    if (block->barriers_passed)
        clock_add_span(&order->pool, clock, key, BLOCK_LEVEL, block->barrier_at);
    if (block->warps[group->warp].synced_at > block->barrier_at)
        clock_add_span(&order->pool, clock, key, WARP_LEVEL, block->warps[group->warp].synced_at);
}

/* Gives the threads of @p groups the same clocks, which cover their accesses before @p time. A
 * fence thus counts for a flag that another thread of the barrier writes or reads. */
static void synchronize(Order *order, const LaneGroup *groups, size_t count, Time time) {
    Threads all = {0};
    for (const LaneGroup *group = groups; group < groups + count; group++) {
        const uint64_t key = warp_key(group->block->index, group->warp);
        WarpOrder *warp = warp_of(order, group);
        clock_add_lanes(&order->pool, &all.clocks[KNOWN], key, group->lanes, time);
        if (count > 1 && time)
            add_known(order, &all.clocks[KNOWN], group, &all);
        for (size_t i = warp->threads.count; i-- > 0;) {
            Threads *threads = &warp->threads.items[i];
            const LaneMask lanes = threads->lanes & group->lanes;
            for (int clock = 0; lanes && clock < CLOCK_COUNT; clock++)
                clock_add(&order->pool, &all.clocks[clock], threads->clocks[clock]);
            for (int wide = 0; wide < 2; wide++)
                clock_add_lanes(&order->pool, &all.clocks[RELEASED + wide], key, lanes,
                                threads->fenced_at[wide]);
            if (!(threads->lanes &= ~lanes)) {
                clear_threads(order, threads);
                *threads = warp->threads.items[--warp->threads.count];
            }
        }
        warp->changed_at = order->now;
    }
    for (const LaneGroup *group = groups; group < groups + count; group++) {
        all.lanes = group->lanes;
        add_threads(order, group, all);
    }
    clear_threads(order, &all);
}

static void clear_block(Order *order, BlockOrder *block) {
    for (WarpOrder *warp = block->warps; block->has_clocks && warp < block->warps + MAX_WARPS;
         warp++)
        while (warp->threads.count)
            clear_threads(order, &warp->threads.items[--warp->threads.count]);
    block->has_clocks = false;
}

void order_end_launch(Order *order) {
    for (size_t slot = 0; order->pool.arena.chunk && slot < MAX_RESIDENT_BLOCKS; slot++)
        clear_block(order, &order->blocks[slot]);
    arena_release(&order->pool.arena);
    map_release(&order->flags);
    order->pool.spare = NULL;
    order->release_scopes = 0;
}

/* Times only rise, so those that an earlier block left in the slot are harmless. */
void order_begin_block(Order *order, const BlockInfo *info) {
    BlockOrder *block = &order->blocks[info->slot];
    clear_block(order, block);
    block->barrier_at = ++order->now;
    block->barriers_passed = block->last_barrier = 0;
}

void order_barrier(Order *order, const BarrierEvent *barrier) {
    BlockOrder *block = &order->blocks[barrier->block->slot];
    if (barrier->is_partial) {
        synchronize(order, barrier->arrivals, barrier->arrival_count, ++order->now);
        return;
    }
    block->barrier_at = ++order->now;
    block->barriers_passed++;
    block->last_barrier = barrier->arrivals[0].site;
    if (!block->has_clocks)
        return;
    LaneGroup warps[MAX_WARPS];
    for (uint32_t warp = 0; warp < MAX_WARPS; warp++)
        warps[warp] = (LaneGroup){barrier->block, warp, ALL_LANES, 0};
    synchronize(order, warps, order->sim->launch->warps_per_block, 0);
}

void order_warp_sync(Order *order, const LaneGroup *group, bool orders_memory) {
    WarpOrder *warp = warp_of(order, group);
    const Time now = warp->changed_at = ++order->now;
    if (!orders_memory) {
        for (size_t i = warp->shuffles.count; i-- > 0;)
            if (!(warp->shuffles.items[i].lanes & ~group->lanes) ||
                warp->shuffles.items[i].time < order->blocks[group->block->slot].barrier_at)
                warp->shuffles.items[i] = warp->shuffles.items[--warp->shuffles.count];
        LIST_PUSH(warp->shuffles, (Shuffle){group->lanes, now});
    } else if (group->lanes != ALL_LANES) {
        synchronize(order, group, 1, now);
    } else {
        warp->synced_at = now;
        if (warp->threads.count)
            synchronize(order, group, 1, 0);
    }
}

void order_fence(Order *order, const LaneGroup *group, AccessMode mode) {
    WarpOrder *warp = set_apart(order, group);
    const int widest = mode.scope > SCOPE_BLOCK;
    warp->changed_at = ++order->now;
    order->release_scopes |= (unsigned)mode.releases << mode.scope;
    FOR_EACH (threads, warp->threads) {
        if (!(threads->lanes & group->lanes))
            continue;
        if (mode.acquires)
            clock_add(&order->pool, &threads->clocks[KNOWN], threads->clocks[SEEN + widest]);
        if (mode.acquires && widest)
            clock_clear(&order->pool, &threads->clocks[FLAGS]);
        for (int wide = 0; mode.releases && wide <= widest; wide++) {
            clock_clear(&order->pool, &threads->clocks[RELEASED + wide]);
            add_known(order, &threads->clocks[RELEASED + wide], group, threads);
            threads->fenced_at[wide] = order->now;
        }
    }
}

static const uint8_t *word_of(const Access *access, unsigned lane) {
    return access->object->bytes + access->offsets[lane];
}

/* Those of @p lanes that access the same word as the first of them. */
static LaneMask lanes_on_first_word(const Access *access, LaneMask lanes) {
    const uint32_t offset = access->offsets[first_lane(lanes)];
    return lanes & LANES_WHERE(access->offsets[lane] == offset);
}

static Flag *flag_at(Order *order, const uint8_t *word, bool creates) {
    Flag *flag = map_get(&order->flags, &word, sizeof word);
    if (!flag && creates)
        flag = *map_slot(&order->flags, &word, sizeof word) =
            arena_alloc(&order->pool.arena, sizeof *flag);
    return flag;
}

/* Takes over the entry of the block that had the slot before. */
static Clock **released_by(Order *order, Flag *flag, const BlockInfo *block) {
    BlockRelease *release = flag->to_blocks;
    while (release && release->slot != block->slot)
        release = release->next;
    if (!release)
        release = flag->to_blocks =
            ARENA_NEW(&order->pool.arena, BlockRelease, flag->to_blocks, .slot = block->slot);
    if (release->block != block->index)
        clock_clear(&order->pool, &release->clock);
    release->block = block->index;
    return &release->clock;
}

static bool reaches_other_blocks(const Access *access) {
    return access->mode.scope != SCOPE_BLOCK && access->object->kind != OBJECT_SHARED;
}

static void release_on(Order *order, Flag *flag, const Access *access, const Threads *threads,
                       LaneMask lanes) {
    const LaneGroup *group = &access->group;
    for (int wide = 0; wide <= reaches_other_blocks(access); wide++) {
        Clock *clock = NULL;
        if (access->mode.releases)
            add_known(order, &clock, group, threads);
        else
            clock_add(&order->pool, &clock, threads->clocks[RELEASED + wide]);
        clock_add_lanes(&order->pool, &clock, warp_key(group->block->index, group->warp), lanes,
                        access->mode.releases ? order->now : threads->fenced_at[wide]);
        clock_add(&order->pool, wide ? &flag->to_all : released_by(order, flag, group->block),
                  clock);
        clock_clear(&order->pool, &clock);
    }
}

void order_write(Order *order, const Access *access, Role role) {
    const LaneGroup *group = &access->group;
    const uint64_t writer = warp_key(group->block->index, group->warp) + 1;
    const bool releases =
        role != ROLE_WRITE && (access->mode.releases || order_follows_fence(order, group));
    if (!releases && !order->flags.count)
        return;
    if (access->mode.releases) {
        set_apart(order, group)->changed_at = ++order->now;
        order->release_scopes |= 1u << access->mode.scope;
    }
    for (LaneMask rest = group->lanes, lanes; rest; rest &= ~lanes) {
        lanes = lanes_on_first_word(access, rest);
        Flag *flag = flag_at(order, word_of(access, first_lane(lanes)) + access->mode.is_odd_phase,
                             releases);
        if (!flag)
            continue;
        /* A read-modify-write carries the releases on, and so does the releaser's own store. */
        if (access->mode.kind == ACCESS_WRITE && flag->releaser != writer) {
            flag->releaser = 0;
            clock_clear(&order->pool, &flag->to_all);
            for (BlockRelease *release = flag->to_blocks; release; release = release->next)
                clock_clear(&order->pool, &release->clock);
        }
        flag->releaser = access->mode.releases ? writer : flag->releaser;
        FOR_EACH (threads, warp_of(order, group)->threads)
            if (releases && threads->lanes & lanes)
                release_on(order, flag, access, threads, threads->lanes & lanes);
    }
}

void order_read(Order *order, const Access *access, Role role, bool follows_writes) {
    const unsigned level = first_lane(access->mode.size);
    LaneGroup readers = access->group;
    for (LaneMask rest = order->flags.count || follows_writes ? readers.lanes : 0; rest;
         rest &= ~readers.lanes) {
        readers.lanes = lanes_on_first_word(access, rest);
        const uint8_t *word = word_of(access, first_lane(rest));
        Flag *flag = flag_at(order, word + access->mode.is_odd_phase, false);
        Clock *near = flag ? *released_by(order, flag, readers.block) : NULL;
        Clock *far = flag && reaches_other_blocks(access) ? flag->to_all : NULL;
        if (!near && !far && !follows_writes)
            continue;
        WarpOrder *warp = set_apart(order, &readers);
        order->observed_at = follows_writes ? ++order->now : order->observed_at;
        FOR_EACH (threads, warp->threads) {
            Clock **clocks = threads->clocks;
            if (!(threads->lanes & readers.lanes))
                continue;
            clock_add(&order->pool, &clocks[access->mode.acquires ? KNOWN : SEEN], near);
            clock_add(&order->pool, &clocks[access->mode.acquires ? KNOWN : SEEN + 1], near);
            clock_add(&order->pool, &clocks[access->mode.acquires ? KNOWN : SEEN + 1], far);
            if (follows_writes)
                clock_add_span(&order->pool, &clocks[KNOWN], word_key(word), level, order->now);
            if ((near || far) && !access->mode.acquires && role != ROLE_VOLATILE_READ)
                clock_add_span(&order->pool, &clocks[FLAGS], word_key(word), 0, 1);
        }
    }
}

void order_release(Order *order) {
    free(order->is_copy_site.items);
    order_end_launch(order);
    for (BlockOrder *block = order->blocks; block < order->blocks + MAX_RESIDENT_BLOCKS; block++)
        for (WarpOrder *warp = block->warps; warp < block->warps + MAX_WARPS; warp++) {
            free(warp->threads.items);
            free(warp->shuffles.items);
        }
}

bool order_follows_fence(Order *order, const LaneGroup *group) {
    FOR_EACH (threads, warp_of(order, group)->threads)
        if (threads->lanes & group->lanes && (threads->fenced_at[0] || threads->clocks[RELEASED]))
            return true;
    return false;
}

bool order_follows_work(const Order *order, WorkId earlier, WorkClock after) {
    WorkLog *log = order->sim->work;
    return work_get(log, earlier)->blocks_host || work_precedes(log, earlier, after);
}

bool order_precedes_all(Order *order, const Stamp *earlier, const LaneGroup *group) {
    const WarpOrder *warp = warp_of(order, group);
    if (earlier->block == group->block->index &&
        (earlier->time < order->blocks[group->block->slot].barrier_at ||
         (earlier->warp == group->warp && earlier->time < warp->synced_at)))
        return true;
    const Threads *threads = threads_of(warp, first_lane(group->lanes));
    return !(group->lanes & ~threads->lanes) &&
           clock_lanes(threads->clocks[KNOWN], warp_key(earlier->block, earlier->warp),
                       earlier->time) == ALL_LANES;
}

LaneMask order_lanes_before(Order *order, const Stamp *earlier, const uint8_t *byte,
                            const LaneGroup *group, unsigned lane, Evidence evidence) {
    const WarpOrder *warp = warp_of(order, group);
    const Clock *clock =
        threads_of(warp, lane)->clocks[evidence == BY_RELEASE_ALONE ? SEEN + 1 : KNOWN];
    if (role_is(earlier->role, OBSERVABLE) && covers_word(clock, byte, earlier->time))
        return ALL_LANES;
    LaneMask lanes = clock_lanes(clock, warp_key(earlier->block, earlier->warp), earlier->time);
    if (earlier->block != group->block->index || earlier->warp != group->warp)
        return lanes;
    FOR_EACH (shuffle, warp->shuffles)
        if (evidence == BY_SHUFFLES_TOO && earlier->kind == ACCESS_READ &&
            earlier->time < shuffle->time && has_lane(shuffle->lanes, lane))
            lanes |= shuffle->lanes;
    return lanes | lane_bit(lane);
}

void order_unacquired_flags(Order *order, const LaneGroup *group, unsigned lane, Clock **flags) {
    clock_add(&order->pool, flags, threads_of(warp_of(order, group), lane)->clocks[FLAGS]);
}

bool order_releases_on(Order *order, const Access *write, const Clock *flags, const Stamp *stamp,
                       unsigned lane) {
    FOR_EACH_LANE (writer, write->group.lanes) {
        const uint8_t *word = word_of(write, writer);
        Flag *flag = covers_word(flags, word, 0) ? flag_at(order, word, false) : NULL;
        if (flag && has_lane(clock_lanes(*released_by(order, flag, write->group.block),
                                         warp_key(stamp->block, stamp->warp), stamp->time),
                             lane))
            return true;
    }
    return false;
}
