/** @file reference.c
 *  A complete race checker, written to be read. It is far too slow for real use; the tests check
 *  that the fast one, in common/sim/check/race, agrees with it.
 *
 *  It keeps every access to every byte. Two accesses race if they conflict and nothing orders them.
 *  To know what is ordered, each thread has a vector clock: for every other thread, the time up to
 *  which that thread's accesses come before its own. Synchronizing is joining such clocks. */
#include "races/reference.h"

#include <string.h>

#include "sim/support/map.h"

typedef uint32_t Time;

/* An entry for each thread, and after those, one for each byte that is used as a flag. */
typedef LIST(Time) Clock;

/* Those in pairs are for a scope of one block, and for any wider scope. */
typedef struct {
    Clock known;       /* what is ordered before this thread */
    Clock seen[2];     /* what an acquire fence would add to that */
    Clock released[2]; /* what it knew at its last release fence */
    Clock flags;       /* the flags through which it saw that, and has not acquired it */
    Clock shuffled;    /* whose reads it has waited for in a shuffle or a vote */
} Thread;

typedef struct {
    WorkId work; /* the launch or the copy; 0 for the host */
    uint32_t thread, block;
    Time time;
    Site site;
    AccessMode mode;
    bool follows_fence;
} Record;

typedef struct {
    uint32_t block;
    bool reaches_other_blocks;
    Clock clock;
} Release;

typedef struct {
    LIST(Record) accesses;
    WorkId work; /* the rest is about this launch */
    uint32_t entry;
    uint32_t releaser;      /* 1 + the warp of its last release operation */
    LIST(Release) releases; /* what a thread that reads this byte sees */
} Byte;

/* A missing acquire, which may yet prove to be a lock's. */
typedef struct {
    size_t race;
    Record access;
    Clock flags;
    FindingKind error;
} Suspect;

struct Reference {
    Simulator *sim;
    ReferenceRaces *races;
    Arena arena; /* lasts for one launch */
    Map bytes;
    Time now;
    WorkClock after;
    Thread *threads;
    uint32_t block_size, entry_count;
    LIST(Suspect) suspects;
};

/* ---- Clocks ---- */

static Time time_of(const Clock *clock, uint32_t entry) {
    return entry < clock->count ? clock->items[entry] : 0;
}

static void extend(Reference *self, Clock *clock, size_t count) {
    if (count > clock->capacity) {
        Time *larger = arena_alloc(&self->arena, (count + 64) * sizeof *larger);
        clock->items =
            clock->count ? memcpy(larger, clock->items, clock->count * sizeof *larger) : larger;
        clock->capacity = count + 64;
    }
    clock->count = count > clock->count ? count : clock->count;
}

static void set_time(Reference *self, Clock *clock, uint32_t entry, Time time) {
    extend(self, clock, entry + 1);
    clock->items[entry] = time;
}

static void join(Reference *self, Clock *to, const Clock *from) {
    extend(self, to, from->count);
    for (size_t i = 0; i < from->count; i++)
        to->items[i] = from->items[i] > to->items[i] ? from->items[i] : to->items[i];
}

/* ---- The rule ---- */

static bool writes(const Record *access) {
    return access->mode.kind != ACCESS_READ;
}

static bool is_strong(const Record *access) {
    return access->mode.scope != SCOPE_NONE || access->mode.is_volatile;
}

static bool is_volatile_data(AccessMode mode) {
    return mode.is_volatile && mode.use == LOAD_DATA;
}

/* Whether @p write and @p other may happen at once. */
static bool may_meet(const Record *write, const Record *other) {
    if (write->mode.scope && other->mode.use == LOAD_GUESS)
        return true; /* a wrong guess only makes atomicCAS go round again */
    if (!is_strong(write) || !is_strong(other))
        return false;
    if (write->mode.is_volatile && !write->follows_fence)
        return other->mode.use == LOAD_WAIT;
    if (write->mode.is_volatile && other->mode.is_volatile)
        return other->mode.use != LOAD_DATA; /* a flag may be read at any time, but data may not */
    return (write->mode.scope != SCOPE_BLOCK && other->mode.scope != SCOPE_BLOCK) ||
           (write->block == other->block && write->work == other->work);
}

static bool conflict(const Record *earlier, const Record *later) {
    if (!later->work && (earlier->mode.is_volatile || earlier->mode.scope == SCOPE_SYSTEM))
        return false; /* the kernel expects the host there */
    return (writes(earlier) && !may_meet(earlier, later)) ||
           (writes(later) && !may_meet(later, earlier));
}

/* Whoever reads a flag or an atomic's result also comes after the strong writes to that word, and
 * after the volatile read in a `flag++`. */
static bool covers(const Clock *clock, const Byte *byte, const Record *access) {
    return time_of(clock, access->thread) >= access->time ||
           ((writes(access) ? is_strong(access) : is_volatile_data(access->mode)) && byte->entry &&
            time_of(clock, byte->entry) >= access->time);
}

static bool is_ordered(Reference *self, const Byte *byte, const Record *earlier,
                       const Record *later) {
    WorkLog *log = self->sim->work;
    if (earlier->work != later->work)
        return work_get(log, earlier->work)->blocks_host ||
               work_precedes(log, earlier->work, self->after);
    if (earlier->mode.is_async)
        return false; /* the copy is still in flight, even for its own thread */
    if (earlier->mode.is_read_only || later->mode.is_read_only)
        return false; /* nothing brings the cache of __ldg up to date */
    const Thread *thread = &self->threads[later->thread];
    return covers(&thread->known, byte, earlier) ||
           (!writes(earlier) && covers(&thread->shuffled, byte, earlier));
}

static void compare(Reference *self, const Byte *byte, const Record *earlier, const Record *later,
                    FindingKind error, bool is_same_value) {
    if (!conflict(earlier, later) || is_ordered(self, byte, earlier, later))
        return;
    const AccessMode one = earlier->mode, other = later->mode;
    FindingKind kind = error;
    if ((one.use == LOAD_PEEK && other.scope) || (other.use == LOAD_PEEK && one.scope)) {
        kind = FINDING_UNGUARDED_PEEK;
    } else if (earlier->work != later->work) {
        kind = FINDING_STREAM_RACE;
    } else if (one.is_read_only || other.is_read_only || (one.is_async && !is_same_value)) {
        kind = error;
    } else if (covers(&self->threads[later->thread].seen[1], byte, earlier)) {
        if (one.is_volatile && other.is_volatile)
            return; /* the Programming Guide's own way to do without an acquire */
        kind = FINDING_MISSING_ACQUIRE;
        Suspect suspect = {self->races->count, *later, .error = error};
        join(self, &suspect.flags, &self->threads[later->thread].flags);
        ARENA_PUSH(&self->arena, self->suspects, suspect);
    } else if (is_same_value && one.kind == ACCESS_WRITE && other.kind == ACCESS_WRITE) {
        if (one.is_volatile && other.is_volatile && earlier->follows_fence && later->follows_fence)
            return; /* several threads raise one flag */
        kind = FINDING_SAME_VALUE_RACE;
    }
    LIST_PUSH(*self->races, (ReferenceRace){kind, {earlier->site, later->site}, false});
}

/* ---- Accesses ---- */

static Byte *byte_at(Reference *self, const Object *object, uint32_t block, uint64_t offset) {
    const WorkId work = work_current(self->sim->work);
    const bool is_shared = object->kind == OBJECT_SHARED;
    const uint64_t key[] = {object->serial, offset, is_shared ? block : 0, is_shared ? work : 0};
    void **slot = map_slot(&self->bytes, key, sizeof key);
    Byte *byte = *slot = *slot ? *slot : arena_alloc(&self->sim->arena, sizeof *byte);
    if (byte->work != work)
        *byte = (Byte){.accesses = byte->accesses, .work = work};
    return byte;
}

static Byte *byte_of(Reference *self, const Access *access, unsigned lane, unsigned index) {
    return byte_at(self, access->object, access->group.block->index, access->offsets[lane] + index);
}

/* The odd phases of an mbarrier have releases of their own, so a slow thread that sees one phase
 * end does not also acquire the arrivals of the next. */
static Byte *flag_of(Reference *self, const Access *access, unsigned lane) {
    return byte_of(self, access, lane, access->mode.is_odd_phase);
}

static uint32_t entry_of(Reference *self, Byte *byte) {
    return byte->entry = byte->entry ? byte->entry : self->entry_count++;
}

static uint32_t number_of(const Reference *self, const LaneGroup *group, unsigned lane) {
    return group->block->index * self->block_size + group->warp * WARP_SIZE + lane;
}

static Thread *thread_of(const Reference *self, const LaneGroup *group, unsigned lane) {
    return &self->threads[number_of(self, group, lane)];
}

static Record record_of(Reference *self, const Access *access, unsigned lane) {
    const LaneGroup *group = &access->group;
    Record record = {work_current(self->sim->work),
                     number_of(self, group, lane),
                     group->block->index,
                     ++self->now,
                     group->site,
                     access->mode,
                     false};
    FOR_EACH_LANE (other, group->lanes)
        record.follows_fence |= thread_of(self, group, other)->released[0].count > 0;
    return record;
}

static bool stores(const Access *access, unsigned lane, const uint8_t *value) {
    const unsigned size = access->mode.size;
    return access->mode.kind == ACCESS_WRITE && !memcmp(access->values + lane * size, value, size);
}

static void check(Reference *self, const Access *access) {
    const Object *object = access->object;
    const FindingKind error =
        object->kind == OBJECT_SHARED ? FINDING_SHARED_RACE : FINDING_GLOBAL_RACE;
    FOR_EACH_LANE (lane, access->group.lanes) {
        const Record own = record_of(self, access, lane);
        const bool is_same_value = stores(access, lane, object->bytes + access->offsets[lane]);
        for (unsigned i = 0; i < access->mode.size; i++) {
            const Byte *byte = byte_of(self, access, lane, i);
            FOR_EACH (earlier, byte->accesses)
                compare(self, byte, earlier, &own, error, is_same_value);
        }
        FOR_EACH_LANE (other, access->mode.kind == ACCESS_WRITE ? access->group.lanes : 0)
            if (other < lane && access->offsets[other] == access->offsets[lane]) {
                const Record theirs = record_of(self, access, other);
                compare(self, byte_of(self, access, lane, 0), &theirs, &own, error,
                        stores(access, lane, access->values + other * access->mode.size));
            }
    }
}

/* A strong write releases what its thread knew at its last fence, or knows now if it is a release
 * operation. Its scope and the fence's must both hold the thread that is to see it. */
static void release(Reference *self, const Access *access, unsigned lane) {
    const Thread *thread = thread_of(self, &access->group, lane);
    Byte *flag = flag_of(self, access, lane);
    for (int wide = 0; wide <= (access->mode.scope != SCOPE_BLOCK); wide++) {
        Release made = {access->group.block->index, wide, {0}};
        join(self, &made.clock, access->mode.releases ? &thread->known : &thread->released[wide]);
        if (made.clock.count)
            ARENA_PUSH(&self->arena, flag->releases, made);
        FOR_EACH (suspect, self->suspects)
            if (suspect->access.block == made.block && flag->entry &&
                time_of(&suspect->flags, flag->entry) &&
                time_of(&made.clock, suspect->access.thread) >= suspect->access.time) {
                self->races->items[suspect->race].kind = suspect->error;
                self->races->items[suspect->race].is_lock = true;
            }
    }
}

/* A strong read sees the releases on its word. Unless it is an acquire operation, they order
 * nothing until a fence follows. */
static void observe(Reference *self, const Access *access, unsigned lane) {
    const AccessMode mode = access->mode;
    const bool reads_flag = !is_volatile_data(mode);
    Thread *thread = thread_of(self, &access->group, lane);
    Byte *flag = flag_of(self, access, lane);
    const Time read_at = thread->known.items[number_of(self, &access->group, lane)];
    for (unsigned i = 0; reads_flag && i < mode.size; i++)
        set_time(self, &thread->known, entry_of(self, byte_of(self, access, lane, i)), read_at);
    FOR_EACH (made, flag->releases) {
        const bool is_near = made->block == access->group.block->index;
        if (!is_near && (!made->reaches_other_blocks || mode.scope == SCOPE_BLOCK))
            continue;
        for (int wide = !is_near; wide < 2; wide++)
            join(self, mode.acquires ? &thread->known : &thread->seen[wide], &made->clock);
        if (reads_flag && !mode.acquires)
            set_time(self, &thread->flags, entry_of(self, flag), 1);
    }
}

static void on_access(void *state, const Access *access) {
    Reference *self = state;
    const AccessMode mode = access->mode;
    const LaneMask lanes = access->group.lanes, strong = mode.scope || mode.is_volatile ? lanes : 0;
    if (access->object->kind == OBJECT_CONSTANT || mode.is_speculative)
        return;
    check(self, access);
    FOR_EACH_LANE (lane, lanes) {
        const Record own = record_of(self, access, lane);
        set_time(self, &self->threads[own.thread].known, own.thread, own.time);
        for (unsigned i = 0; i < mode.size; i++) {
            Byte *byte = byte_of(self, access, lane, i);
            ARENA_PUSH(&self->sim->arena, byte->accesses, own);
        }
        /* An atomic update carries releases on. A store ends them, unless they are its own. */
        Byte *flag = flag_of(self, access, lane);
        if (mode.kind == ACCESS_WRITE && flag->releaser != 1 + own.thread / WARP_SIZE)
            flag->releases.count = flag->releaser = 0;
        if (mode.releases)
            flag->releaser = 1 + own.thread / WARP_SIZE;
    }
    FOR_EACH_LANE (lane, mode.kind != ACCESS_READ ? strong : 0)
        release(self, access, lane);
    FOR_EACH_LANE (lane, mode.kind == ACCESS_READ || mode.is_result_used ? strong : 0)
        observe(self, access, lane);
}

/* A cp.async may write as late as the wait for it, so it takes that time. */
static void on_async_copy(void *state, const Access *store, CopyStage stage) {
    Reference *self = state;
    FOR_EACH_LANE (lane, store->group.lanes) {
        const Record now = record_of(self, store, lane);
        set_time(self, &self->threads[now.thread].known, now.thread, now.time);
        for (unsigned i = 0; i < store->mode.size; i++)
            FOR_EACH (copy, byte_of(self, store, lane, i)->accesses)
                if (copy->mode.is_async && copy->thread == now.thread && copy->work == now.work) {
                    copy->time = stage == COPY_ORDERED ? now.time : copy->time;
                    copy->mode.is_async = stage != COPY_LANDED;
                }
    }
}

/* A copy, a fill or the host's own access. Only streams order those. */
static void on_transfer(void *state, const Transfer *transfer) {
    Reference *self = state;
    const Record own = {.work = transfer->work,
                        .site = transfer->site,
                        .mode.kind = transfer->is_write ? ACCESS_WRITE : ACCESS_READ};
    self->after = transfer->after;
    for (uint64_t i = 0; i < transfer->size; i++) {
        Byte *byte = byte_at(self, transfer->object, 0, transfer->offset + i);
        FOR_EACH (earlier, byte->accesses)
            if (earlier->work != own.work)
                compare(self, byte, earlier, &own, FINDING_STREAM_RACE, false);
        if (own.work && !work_get(self->sim->work, own.work)->blocks_host)
            ARENA_PUSH(&self->sim->arena, byte->accesses, own);
    }
}

/* ---- Fences, barriers and warp syncs ---- */

static void on_fence(void *state, const LaneGroup *group, AccessMode mode) {
    Reference *self = state;
    const int widest = mode.scope != SCOPE_BLOCK;
    FOR_EACH_LANE (lane, group->lanes) {
        Thread *thread = thread_of(self, group, lane);
        set_time(self, &thread->known, number_of(self, group, lane), ++self->now);
        if (mode.acquires)
            join(self, &thread->known, &thread->seen[widest]);
        if (mode.acquires && widest)
            thread->flags = (Clock){0};
        for (int wide = 0; mode.releases && wide <= widest; wide++)
            join(self, &thread->released[wide], &thread->known);
    }
}

static void join_threads(Reference *self, Thread *to, const Thread *from) {
    join(self, &to->known, &from->known);
    join(self, &to->flags, &from->flags);
    for (int wide = 0; wide < 2; wide++) {
        join(self, &to->seen[wide], &from->seen[wide]);
        join(self, &to->released[wide], &from->released[wide]);
    }
}

/* The threads share all that they know, so one can also use another's fence or flag. */
static void synchronize(Reference *self, const LaneGroup *groups, size_t count) {
    Thread *first = thread_of(self, groups, first_lane(groups->lanes));
    for (size_t i = 0; i < count; i++)
        FOR_EACH_LANE (lane, groups[i].lanes)
            join_threads(self, first, thread_of(self, &groups[i], lane));
    for (size_t i = 0; i < count; i++)
        FOR_EACH_LANE (lane, groups[i].lanes)
            join_threads(self, thread_of(self, &groups[i], lane), first);
}

static void on_barrier(void *state, const BarrierEvent *barrier) {
    Reference *self = state;
    LaneGroup warps[MAX_WARPS];
    for (uint32_t warp = 0; warp < MAX_WARPS; warp++)
        warps[warp] = (LaneGroup){barrier->block, warp, ALL_LANES, 0};
    if (barrier->is_partial)
        synchronize(self, barrier->arrivals, barrier->arrival_count);
    else
        synchronize(self, warps, self->block_size / WARP_SIZE);
}

static void on_warp_sync(void *state, const LaneGroup *group, bool orders_memory) {
    Reference *self = state;
    if (orders_memory)
        synchronize(self, group, 1);
    FOR_EACH_LANE (lane, orders_memory ? 0 : group->lanes)
        FOR_EACH_LANE (other, group->lanes)
            set_time(self, &thread_of(self, group, lane)->shuffled, number_of(self, group, other),
                     self->now);
}

/* ---- Launches ---- */

static void on_work_begin(void *state, const Work *work, WorkClock after) {
    Reference *self = state;
    arena_release(&self->arena);
    self->after = after;
    self->block_size = (dim3_volume(work->block) + WARP_SIZE - 1) / WARP_SIZE * WARP_SIZE;
    self->entry_count = dim3_volume(work->grid) * self->block_size;
    self->threads = arena_alloc(&self->arena, self->entry_count * sizeof *self->threads);
    self->suspects.count = self->suspects.capacity = 0;
}

static void on_release(void *state) {
    Reference *self = state;
    map_release(&self->bytes);
    arena_release(&self->arena);
}

Reference *reference_attach(Simulator *sim, ReferenceRaces *races) {
    Reference *self = ARENA_NEW(&sim->arena, Reference, .sim = sim, .races = races);
    events_subscribe(sim->events, (Observer){.state = self,
                                             .release = on_release,
                                             .on_work_begin = on_work_begin,
                                             .on_transfer = on_transfer,
                                             .on_access = on_access,
                                             .on_async_copy = on_async_copy,
                                             .on_fence = on_fence,
                                             .on_barrier = on_barrier,
                                             .on_warp_sync = on_warp_sync});
    return self;
}

size_t reference_count_races(Reference *reference, const Access *access) {
    const size_t races = reference->races->count, suspects = reference->suspects.count;
    check(reference, access);
    const size_t added = reference->races->count - races;
    reference->races->count = races;
    reference->suspects.count = suspects;
    return added;
}
