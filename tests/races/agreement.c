/** @file agreement.c
 *  Shows both race checkers the same random events, without a compiler or an executor. A run is
 *  kept free of races, by the reference, until one access is let through that has some. The fast
 *  checker must stay silent until then, and must agree about that access. */
#include <stdlib.h>
#include <string.h>

#include "races/generator.h"
#include "races/reference.h"
#include "sim/check/checkers.h"
#include "support/suite.h"

enum { SLOTS = 3, WARPS = 2, BLOCKS = 4, STREAMS = 4, BYTES = 1024, FLAGS_AT = 768, STEPS = 120 };

typedef struct {
    Simulator *sim;
    Reference *reference;
    ReferenceRaces races;
    uint64_t random;
    KernelFacts facts;
    Object *global, shared[SLOTS];
    BlockInfo blocks[SLOTS];
    uint32_t blocks_started;
    unsigned steps_taken, write_rarity;
    bool has_shuffles, has_copies;
    Access copy; /* the one in flight, if its group has lanes */
    uint8_t copied[WARP_SIZE * 8];
    WorkId clocks[STREAMS][STREAMS];
} Run;

static LIST(Finding) found;

static void collect(const Finding *finding) {
    LIST_PUSH(found, *finding);
}

static unsigned pick(Run *run, unsigned limit) {
    return random_below(&run->random, limit);
}

/* Mostly the first few lanes, so that the same threads meet often. */
static LaneGroup pick_threads(Run *run) {
    static const LaneMask masks[] = {1, 1, 1, 1, 1, 2, 2, 2, 4, 4, 3, 3, 6, 7, 15, ALL_LANES};
    LaneGroup group = {.block = &run->blocks[pick(run, 2) ? 0 : pick(run, SLOTS)]};
    group.warp = pick(run, 2) ? 0 : pick(run, WARPS);
    group.lanes = masks[pick(run, COUNT_OF(masks))];
    return group;
}

static Scope pick_scope(Run *run, bool may_be_narrow) {
    return may_be_narrow && pick(run, 4) == 0 ? SCOPE_BLOCK : SCOPE_DEVICE + pick(run, 2);
}

/* Only what the kernel's facts allow, as the decoder would have set them. */
static AccessMode pick_mode(Run *run, AccessKind kind, bool is_strong) {
    const OrderingFacts facts = run->facts.ordering;
    const bool has_flags = facts.reach == REACH_GRID;
    AccessMode mode = {.kind = kind, .size = 4};
    if (kind == ACCESS_ATOMIC || (is_strong && has_flags && pick(run, 2))) {
        mode.scope = has_flags || facts.has_block_atomics ? pick_scope(run, facts.has_block_atomics)
                                                          : SCOPE_DEVICE;
        mode.is_result_used = kind == ACCESS_ATOMIC && pick(run, 3);
        mode.releases = has_flags && kind != ACCESS_READ && pick(run, 4) == 0;
        mode.acquires = has_flags && kind != ACCESS_WRITE && pick(run, 4) == 0;
    } else if (is_strong && has_flags) {
        mode.is_volatile = true;
        mode.use = kind == ACCESS_READ ? pick(run, LOAD_WAIT + 1) : LOAD_DATA;
    } else if (kind == ACCESS_READ && pick(run, 8) == 0) {
        mode.is_read_only = pick(run, 4) == 0;
        mode.use = mode.is_read_only ? LOAD_DATA : LOAD_PEEK + pick(run, 2);
    } else if (pick(run, 8) == 0) {
        mode.size = 1 << pick(run, 4);
    }
    return mode;
}

/* One conflict is the easiest to miss, so such an access is the likeliest to be let through. */
static bool lets_through(Run *run, const Access *access) {
    const size_t count = reference_count_races(run->reference, access);
    return count == 0 || (run->races.count == 0 && run->steps_taken > STEPS / 3 &&
                          pick(run, count <= access->mode.size ? 4 : 60) == 0);
}

static void make_access(Run *run, LaneGroup group, AccessMode mode, bool is_shared, uint32_t offset,
                        unsigned stride) {
    uint8_t values[WARP_SIZE * 8];
    Access access = {.group = group, .mode = mode, .values = values};
    access.object = is_shared ? &run->shared[group.block->slot] : run->global;
    access.mode.is_read_only &= !is_shared;
    access.is_contiguous = group.lanes == ALL_LANES && stride == 1;
    access.group.site =
        site_push(run->sim->sites, 0, "lab.cu", 1 + mode.kind + 3 * (mode.use + 5 * pick(run, 2)));
    memset(values, (int)pick(run, 3), sizeof values);
    values[0] = pick(run, 4) ? values[0] : 9;
    FOR_EACH_LANE (lane, group.lanes)
        access.offsets[lane] = offset / mode.size * mode.size + lane * stride * mode.size;
    if (!lets_through(run, &access))
        return;
    announce_access(run->sim->events, &access);
    if (mode.is_async) {
        run->copy = access;
        run->copy.values = memcpy(run->copied, values, sizeof values);
    }
    /* The fast checker may take the lanes of one atomic to have seen each other's. */
    if (mode.is_result_used && lane_count(group.lanes) > 1 && !stride &&
        (run->facts.ordering.reach == REACH_GRID ||
         (run->facts.ordering.has_block_atomics && !is_shared)))
        announce_warp_sync(run->sim->events, &group, true);
    FOR_EACH_LANE (lane, mode.kind == ACCESS_WRITE ? group.lanes : 0)
        memcpy(access.object->bytes + access.offsets[lane], values + lane * mode.size, mode.size);
}

static void access_data(Run *run, LaneGroup group) {
    const AccessKind kind =
        pick(run, run->write_rarity) ? ACCESS_READ : ACCESS_WRITE + pick(run, 2);
    const AccessMode mode = pick_mode(run, kind, pick(run, 4) == 0);
    const bool is_shared = pick(run, 3) == 0;
    const uint32_t offset = pick(run, 12);
    make_access(run, group, mode, is_shared, offset, pick(run, 2) ? 0 : 1 + (pick(run, 4) == 0));
}

static void fence(Run *run, LaneGroup group) {
    const unsigned half = pick(run, 10);
    if (pick(run, 5))
        announce_fence(run->sim->events, &group,
                       (AccessMode){.scope = pick_scope(run, true),
                                    .acquires = half != 0,
                                    .releases = half != 1});
}

static void access_flag(Run *run, LaneGroup group, AccessKind kind, unsigned flag) {
    const AccessMode mode = pick_mode(run, pick(run, 2) ? kind : ACCESS_ATOMIC, true);
    make_access(run, group, mode, flag == 2, FLAGS_AT + 4 * flag, pick(run, 8) == 0);
}

/* A flag that one thread sets and another reads; half the time it is a lock, and is set again. */
static void hand_over(Run *run, LaneGroup from) {
    const LaneGroup to = pick_threads(run);
    const unsigned flag = pick(run, 3);
    access_data(run, from);
    fence(run, from);
    access_flag(run, from, ACCESS_WRITE, flag);
    access_flag(run, to, ACCESS_READ, flag);
    fence(run, to);
    access_data(run, to);
    if (pick(run, 2)) {
        fence(run, to);
        access_flag(run, to, ACCESS_WRITE, flag);
    }
}

static void start_or_await_copy(Run *run, LaneGroup group) {
    if (!run->copy.group.lanes) {
        make_access(run, group,
                    (AccessMode){ACCESS_WRITE, .size = 4 << pick(run, 2), .is_async = true}, true,
                    pick(run, 12), 1);
        return;
    }
    announce_async_copy(run->sim->events, &run->copy, COPY_ORDERED);
    announce_async_copy(run->sim->events, &run->copy, COPY_LANDED);
    run->copy.group.lanes = 0;
}

static void pass_barrier(Run *run, LaneGroup group, bool is_partial) {
    LaneGroup warps[WARPS];
    for (uint32_t i = 0; i < WARPS; i++)
        warps[i] = (LaneGroup){group.block, (group.warp + i) % WARPS, ALL_LANES, 0};
    announce_barrier(run->sim->events,
                     &(BarrierEvent){.block = group.block,
                                     .arrivals = warps,
                                     .arrival_count = is_partial ? 1 + pick(run, WARPS) : WARPS,
                                     .is_partial = is_partial});
}

static void start_block(Run *run, uint32_t slot) {
    if (run->copy.group.block == &run->blocks[slot])
        run->copy.group.lanes = 0;
    run->blocks[slot] = (BlockInfo){.index = run->blocks_started++, .slot = slot};
    announce_block_begin(run->sim->events, &run->blocks[slot]);
}

static void take_step(Run *run) {
    const LaneGroup group = pick_threads(run);
    const Reach reach = run->facts.ordering.reach;
    const unsigned choice = pick(run, 20);
    run->steps_taken++;
    if (choice < 2) {
        pass_barrier(run, group, reach >= REACH_BLOCK && choice);
    } else if (choice < 6 && reach >= REACH_WARP) {
        announce_warp_sync(run->sim->events, &group, choice != 2 || !run->has_shuffles);
    } else if (choice < 13 && reach == REACH_GRID) {
        hand_over(run, group);
    } else if (choice == 13 && run->blocks_started < BLOCKS && pick(run, 3) == 0) {
        announce_block_end(run->sim->events, group.block);
        start_block(run, group.block->slot);
    } else if (choice == 14) {
        const AccessMode mode = pick_mode(run, pick(run, 3), pick(run, 2));
        make_access(run, group, mode, false, FLAGS_AT, 0);
    } else if (choice == 15 && run->has_copies) {
        start_or_await_copy(run, group);
    } else {
        access_data(run, group);
    }
}

static void launch(Run *run, unsigned steps) {
    const LaunchRequest request = {0};
    const LaunchInfo info = {.request = &request, .facts = &run->facts, .warps_per_block = WARPS};
    run->sim->launch = &info;
    run->blocks_started = 0;
    for (uint32_t slot = 0; slot < SLOTS; slot++)
        start_block(run, slot);
    for (unsigned step = 0; step < steps; step++)
        take_step(run);
    for (uint32_t slot = 0; slot < SLOTS; slot++)
        announce_block_end(run->sim->events, &run->blocks[slot]);
    announce_launch_end(run->sim->events, &info);
    run->sim->launch = NULL;
}

/* A launch or a copy in some stream, which may first wait for the others. */
static void run_work(Run *run, unsigned steps) {
    const unsigned stream = pick(run, STREAMS);
    WorkId *clock = run->clocks[stream];
    for (unsigned other = 0; other < STREAMS; other++)
        for (unsigned i = pick(run, 2) * STREAMS; i < STREAMS; i++)
            clock[i] = run->clocks[other][i] > clock[i] ? run->clocks[other][i] : clock[i];
    const Work work = {.stream = stream,
                       .name = "work",
                       .site = site_push(run->sim->sites, 0, "lab.cu", 99),
                       .is_launch = steps > STEPS / 2 || pick(run, 3),
                       .grid = {BLOCKS, 1, 1},
                       .block = {WARPS * WARP_SIZE, 1, 1}};
    StreamTime times[STREAMS];
    for (unsigned i = 0; i < STREAMS; i++)
        times[i] = (StreamTime){i, clock[i]};
    const WorkId id = work_begin(run->sim->work, work, (WorkClock){times, STREAMS, 0});
    const Place place = {run->global, run->global->address + pick(run, 8)};
    uint8_t host[BYTES];
    if (work.is_launch)
        launch(run, steps);
    else if (pick(run, run->write_rarity))
        work_copy(run->sim->work, (Place){NULL, (uintptr_t)host}, place, 1 + pick(run, 200));
    else
        work_fill(run->sim->work, place, 7, 1 + pick(run, 200));
    work_end(run->sim->work);
    clock[stream] = id;
}

static bool is_error(FindingKind kind) {
    return kind == FINDING_SHARED_RACE || kind == FINDING_GLOBAL_RACE ||
           kind == FINDING_STREAM_RACE;
}

static bool reference_has(Run *run, const Finding *finding) {
    const long one = finding->sites.items[0].line, other = finding->sites.items[1].line;
    FOR_EACH (race, run->races) {
        const long first = site_blame(run->sim->sites, race->sites[0]).line;
        const long second = site_blame(run->sim->sites, race->sites[1]).line;
        if (race->kind == finding->kind &&
            ((first == one && second == other) || (first == other && second == one)))
            return true;
    }
    return false;
}

/* Of several lanes that miss one acquire, the fast checker follows one to see if it is a lock's.
 * It also lets a read stand for those before it in a shuffle, which the reference does not. */
static const char *disagreement(Run *run) {
    bool has_error = false, has_lock = false, has_missing_acquire = false, found_error = false;
    bool has_any = false;
    FOR_EACH (race, run->races) {
        if (run->has_shuffles &&
            site_blame(run->sim->sites, race->sites[0]).line % 3 == 1 + ACCESS_READ)
            continue;
        has_any = true;
        has_error |= is_error(race->kind) && !race->is_lock;
        has_lock |= race->is_lock;
        has_missing_acquire |= race->kind == FINDING_MISSING_ACQUIRE;
    }
    FOR_EACH (finding, found) {
        if (!reference_has(run, finding))
            return finding->text;
        found_error |= is_error(finding->kind);
    }
    if (has_any && !found.count)
        return "finds nothing";
    return (has_error || (has_lock && !has_missing_acquire)) && !found_error ? "finds no error"
                                                                             : NULL;
}

/* Adds 1 to the count of what the reference found first. */
static void compare_checkers(long seed, unsigned *outcomes) {
    Run run = {.random = (uint64_t)seed * 0x9E3779B97F4A7C15u};
    Simulator *sim = run.sim =
        simulator_create(&(SimSettings){.checks = true,
                                        .memory_limit_bytes = 1 << 20,
                                        .on_finding = collect,
                                        .general_paths_only = seed % 8 == 0});
    race_attach(sim);
    run.reference = reference_attach(sim, &run.races);
    run.global = memory_allocate(sim->memory, OBJECT_DEVICE, BYTES, 0);
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        run.shared[slot] = (Object){.kind = OBJECT_SHARED,
                                    .size = BYTES,
                                    .serial = UINT32_MAX,
                                    .bytes = arena_alloc(&sim->arena, BYTES)};
        memory_adopt(sim->memory, &run.shared[slot]);
    }
    run.facts.ordering.reach = pick(&run, 2) ? REACH_GRID : pick(&run, REACH_GRID);
    run.facts.ordering.has_block_atomics = run.facts.ordering.reach && pick(&run, 3) == 0;
    run.has_shuffles = pick(&run, 3) == 0;
    run.has_copies = seed % 5 == 0;
    run.write_rarity = 2 + pick(&run, 8);
    const unsigned works = pick(&run, 4) ? 1 : 12;
    for (unsigned i = 0; i < works && !run.races.count; i++)
        run_work(&run, STEPS / works);
    found.count = 0;
    findings_flush(sim->reporter);
    const char *problem = disagreement(&run);
    if (problem)
        ck_abort_msg("with seed %ld the reference finds %s, but the fast checker:\n%s", seed,
                     run.races.count ? FINDING_NAMES[run.races.items->kind] : "nothing", problem);
    if (run.races.count)
        outcomes[run.races.items->is_lock ? FINDING_KIND_COUNT : run.races.items->kind]++;
    for (uint32_t slot = 0; slot < SLOTS; slot++)
        memory_retire(sim->memory, &run.shared[slot]);
    free(run.races.items);
    simulator_free(sim);
}

TEST_LOOP(the_fast_checker_agrees_with_the_reference_on_random_events, race_programs()) {
    enum { RUNS = 400, LOCK = FINDING_KIND_COUNT };
    static const int expected[] = {FINDING_SHARED_RACE,
                                   FINDING_GLOBAL_RACE,
                                   FINDING_STREAM_RACE,
                                   FINDING_SAME_VALUE_RACE,
                                   FINDING_MISSING_ACQUIRE,
                                   FINDING_UNGUARDED_PEEK,
                                   LOCK};
    unsigned outcomes[FINDING_KIND_COUNT + 1] = {0};
    for (long run = 0; run < RUNS; run++)
        compare_checkers((race_seed() + _i) * RUNS + run, outcomes);
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_msg(outcomes[expected[i]] > 0, "no run ended in outcome %zu", i);
}
