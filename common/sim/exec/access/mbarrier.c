/** @file mbarrier.c
 *  An mbarrier is a word of shared memory. To the checkers, an arrival is an atomic that releases,
 *  and a test that succeeds is a load that acquires. */
#include "sim/exec/access/access.h"
#include "sim/exec/access/async.h"
#include "sim/exec/values/taint.h"

enum { COUNT_MASK = (1 << MBARRIER_EXPECTED_SHIFT) - 1 };

static uint64_t after_arrivals(uint64_t state, uint32_t count, bool drops) {
    const uint64_t expected =
        ((state >> MBARRIER_EXPECTED_SHIFT) - (drops ? count : 0)) & COUNT_MASK;
    const uint64_t pending = (state - count) & COUNT_MASK, phase = state >> MBARRIER_PHASE_SHIFT;
    return (phase + !pending) << MBARRIER_PHASE_SHIFT | expected << MBARRIER_EXPECTED_SHIFT |
           (pending ? pending : expected);
}

static void announce(Warp *warp, const Access *whole, LaneMask lanes, bool parity, bool acquires) {
    if (!lanes)
        return;
    Access access = *whole;
    access.group.lanes = lanes;
    access.is_contiguous = false;
    access.mode.is_odd_phase = parity;
    access.mode.acquires = acquires;
    FOR_EACH_LANE (lane, ~lanes)
        access.offsets[lane] = 0;
    announce_access(warp->sim->events, &access);
    if (access.mode.kind == ACCESS_READ)
        access_note_poll(warp, &access);
}

static uint64_t *word_of(const Access *access, unsigned lane) {
    return (uint64_t *)(access->object->bytes + access->offsets[lane]);
}

static LaneMask lanes_on_word_of(const Access *access, unsigned leader) {
    return access->group.lanes & register_lanes_equal(access->offsets, access->offsets[leader]);
}

static void test(Warp *warp, const Instr *instr, const Access *access) {
    const uint32_t *asked = warp_register(warp, instr->sources[1]);
    const LaneMask lanes = access->group.lanes, odd = LANES_WHERE(asked[lane] & 1);
    LaneMask ended = 0;
    for (LaneMask rest = lanes, same; rest; rest &= ~same) {
        const uint64_t *word = word_of(access, first_lane(rest));
        const uint32_t phase = *word >> MBARRIER_PHASE_SHIFT;
        same = lanes_on_word_of(access, first_lane(rest));
        ended |= same & (phase & 1 ? ~odd : odd);
        if (ended & same)
            copies_land_tied(warp, word, phase);
    }
    for (int parity = 0; parity < 2; parity++) {
        announce(warp, access, ended & (parity ? odd : ~odd), parity, true);
        announce(warp, access, lanes & ~ended & (parity ? odd : ~odd), parity, false);
    }
    FOR_EACH_LANE (lane, lanes)
        register_set(warp_register(warp, instr->results[0]), false, lane, has_lane(ended, lane));
}

static void arrive(Warp *warp, const Instr *instr, const Access *access) {
    const uint32_t *counts = warp_register(warp, instr->sources[1]);
    for (LaneMask rest = access->group.lanes, same; instr->variant == MBARRIER_TIE_COPIES && rest;
         rest &= ~same) {
        const uint64_t *word = word_of(access, first_lane(rest));
        same = lanes_on_word_of(access, first_lane(rest));
        copies_tie(warp, same, word, *word >> MBARRIER_PHASE_SHIFT);
    }
    LaneMask odd = 0;
    FOR_EACH_LANE (lane, access->group.lanes) {
        uint64_t *word = word_of(access, lane);
        odd |= (LaneMask)(*word >> MBARRIER_PHASE_SHIFT & 1) << lane;
        register_set(warp_register(warp, instr->results[0]), true, lane, *word);
        if (counts[lane])
            *word = after_arrivals(*word, counts[lane], instr->variant == MBARRIER_ARRIVE_DROP);
    }
    announce(warp, access, access->group.lanes & ~odd, false, false);
    announce(warp, access, odd, true, false);
    warp->launch->progress++;
}

const Instr *run_mbarrier(Warp *warp, const Instr *instr) {
    Sorter sorter;
    sorter_begin(&sorter, warp, instr);
    const Access *access = &sorter.access;
    for (GroupKind kind; (kind = sorter_next(&sorter)) != GROUP_NONE;) {
        if (kind != GROUP_OBJECT || access->object->kind != OBJECT_SHARED) {
            warp->launch->end = warp->launch->end ? warp->launch->end : LAUNCH_ILLEGAL_ADDRESS;
            break; /* nobody could ever pass such a barrier */
        }
        if (!access->object->is_all_defined)
            taint_announce(warp, instr, access_undefined_lanes(warp, access, 0, access->mode.size),
                           USE_BRANCH);
        (instr->variant == MBARRIER_TEST ? test : arrive)(warp, instr, access);
    }
    taint_write(warp->frame, instr->results[0], warp->active, (Taint){0});
    return after_access(warp, instr);
}
