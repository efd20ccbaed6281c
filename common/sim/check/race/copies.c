/** @file copies.c
 *  A table with an entry for each word of a block's shared memory. */
#include "sim/check/race/copies.h"

#include <string.h>

#include "sim/check/race/report.h"
#include "sim/exec/memory/shared.h"

typedef struct Copier {
    Site site;
    uint32_t thread; /* 1 + its index in the block; 0 if no copy is in flight */
    uint32_t barriers_passed;
} Copier;

enum { WORD_BYTES = 4, TABLE_BYTES = SHARED_SLOT_BYTES / WORD_BYTES * sizeof(Copier) };

static Copier *first_word(const Copies *copies, const Access *access, unsigned lane) {
    return &copies->words[(access->object->packed_offset + access->offsets[lane]) / WORD_BYTES];
}

static unsigned word_count(const Access *access) {
    return (access->mode.size + WORD_BYTES - 1) / WORD_BYTES;
}

static const Copier *copier_met(const Copies *copies, const Access *access, unsigned lane) {
    const Copier *words = first_word(copies, access, lane);
    for (unsigned i = 0; i < word_count(access); i++)
        if (words[i].thread)
            return &words[i];
    return NULL;
}

static void report(Order *order, const Access *access, Role role, unsigned lane,
                   const Copier *copier) {
    const LaneGroup *group = &access->group;
    const BlockOrder *block = &order->blocks[group->block->slot];
    const Stamp own = {0,
                       work_current(order->sim->work),
                       group->block->index,
                       group->site,
                       group->warp,
                       role,
                       access->mode.kind};
    const Stamp copy = {
        0,          own.work,    own.block, copier->site, (copier->thread - 1) / WARP_SIZE,
        ROLE_WRITE, ACCESS_WRITE};
    const unsigned size = access->mode.size;
    const bool is_same_value = access->mode.kind == ACCESS_WRITE &&
                               memcmp(access->values + lane * size,
                                      access->object->bytes + access->offsets[lane], size) == 0;
    const bool may_be_early = copier->thread != 1 + group->warp * WARP_SIZE + lane &&
                              copier->barriers_passed == block->barriers_passed;
    race_report(order, &(Race){is_same_value ? VERDICT_SAME_VALUE : VERDICT_RACE,
                               {copy, (copier->thread - 1) % WARP_SIZE},
                               {own, lane},
                               access->object,
                               access->offsets[lane],
                               size,
                               1,
                               block->barriers_passed,
                               block->last_barrier,
                               true,
                               may_be_early});
}

static void begin_copy(Copies *copies, Order *order, const Access *store) {
    const LaneGroup *group = &store->group;
    *LIST_AT(order->is_copy_site, group->site) = true;
    if (!copies->words)
        copies->words = alloc_sparse(TABLE_BYTES);
    FOR_EACH_LANE (lane, group->lanes) {
        Copier *words = first_word(copies, store, lane);
        for (unsigned i = 0; i < word_count(store); i++) {
            copies->count += !words[i].thread;
            words[i] = (Copier){group->site, 1 + group->warp * WARP_SIZE + lane,
                                order->blocks[group->block->slot].barriers_passed};
        }
    }
}

void copies_check(Copies *copies, Order *order, const Access *access, Role role) {
    FOR_EACH_LANE (lane, copies->count ? access->group.lanes : 0) {
        const Copier *copier = copier_met(copies, access, lane);
        if (copier)
            report(order, access, role, lane, copier);
    }
    if (access->mode.is_async)
        begin_copy(copies, order, access);
}

void copies_end(Copies *copies, const Access *store) {
    FOR_EACH_LANE (lane, copies->count ? store->group.lanes : 0) {
        Copier *words = first_word(copies, store, lane);
        for (unsigned i = 0; i < word_count(store); i++) {
            copies->count -= words[i].thread != 0;
            words[i].thread = 0;
        }
    }
}

void copies_clear(Copies *copies) {
    free_sparse(copies->words, TABLE_BYTES);
    *copies = (Copies){0};
}
