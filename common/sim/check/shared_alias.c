/** @file shared_alias.c
 *  shared-alias: two `extern __shared__` names are used for the same bytes at the same time.
 *
 *  Reading bytes through another name is a conversion, and taking turns is fine. The mistake is
 *  that A is written, B overwrites it, and then both are read as if each had kept its value. */
#include <stdlib.h>
#include <string.h>

#include "sim/check/checkers.h"
#include "sim/check/naming.h"
#include "sim/exec/program.h"

/* One byte. Names are numbered as AccessMode::shared_name is. */
typedef struct {
    uint16_t writer;      /* the name that it was last written through */
    uint16_t overwritten; /* the other name whose value that replaced */
    Site written_at, stale_read_at;
    bool is_read_by_writer, is_converted;
} Byte;

typedef struct {
    Simulator *sim;
    bool is_watching;
    Byte *by_slot[MAX_RESIDENT_BLOCKS];
} Aliases;

static const char *name_of(Simulator *sim, uint16_t name) {
    const SharedVariable shared = shared_variable(sim->program, name - 1u);
    const DebugVariable *debug = debug_variable(shared.module, shared.variable->name);
    return debug ? debug->name : symbol_plain_name(&sim->arena, shared.variable->name);
}

static void report(Simulator *sim, const Byte *byte) {
    const uint64_t pair = (uint64_t)byte->writer * byte->overwritten << 32 |
                          (uint32_t)(byte->writer + byte->overwritten); /* in either order */
    Finding *finding = finding_open(sim->reporter, FINDING_SHARED_ALIAS, 0, 0, pair, 1);
    if (!finding)
        return;
    const char *lost = name_of(sim, byte->overwritten), *kept = name_of(sim, byte->writer);
    finding_say(finding, "'%s' and '%s' are the same memory, but are used as separate arrays", lost,
                kept);
    finding_site(finding, byte->written_at, "writing '%s' here overwrites '%s'", kept, lost);
    finding_site(finding, byte->stale_read_at, "'%s' is read here, and gives the value of '%s'",
                 lost, kept);
    finding_note(finding, "a block has one region of dynamic shared memory, and every "
                          "'extern __shared__' array starts at its first byte");
    finding_help(finding, "at which offset in that region should the second array start?");
}

static void note_write(Byte *byte, uint16_t name, Site site) {
    if (name != byte->writer)
        *byte = (Byte){.writer = name,
                       .overwritten = name && !byte->is_converted ? byte->writer : 0,
                       .written_at = site};
}

static void note_read(Byte *byte, uint16_t name, Site site) {
    if (name == byte->writer)
        byte->is_read_by_writer = true;
    else if (name && name == byte->overwritten)
        byte->stale_read_at = site;
    else
        byte->is_converted = true;
}

static void check_lane(Simulator *sim, const Access *access, Byte *bytes) {
    bool is_reported = false;
    for (Byte *byte = bytes; byte < bytes + access->mode.size; byte++) {
        if (access->mode.kind != ACCESS_WRITE)
            note_read(byte, access->mode.shared_name, access->group.site);
        if (byte->is_read_by_writer && byte->stale_read_at) {
            if (!is_reported)
                report(sim, byte);
            is_reported = true;
            *byte = (Byte){0};
        }
        if (access->mode.kind != ACCESS_READ)
            note_write(byte, access->mode.shared_name, access->group.site);
    }
}

static void check_access(void *state, const Access *access) {
    Aliases *aliases = state;
    const Object *object = access->object;
    if (aliases->sim->launch->facts->dynamic_names < 2 || object->kind != OBJECT_SHARED ||
        !object->variable->is_extern)
        return;
    Byte **bytes = &aliases->by_slot[access->group.block->slot];
    if (!*bytes)
        *bytes = memory_zeroed(object->size, sizeof(Byte));
    FOR_EACH_LANE (lane, access->group.lanes)
        check_lane(aliases->sim, access, *bytes + access->offsets[lane]);
}

static void forget_block(void *state, const BlockInfo *block) {
    Aliases *aliases = state;
    free(aliases->by_slot[block->slot]);
    aliases->by_slot[block->slot] = NULL;
}

static void forget_all(void *state, const LaunchInfo *launch) {
    for (uint32_t slot = 0; launch->facts->dynamic_names > 1 && slot < MAX_RESIDENT_BLOCKS; slot++)
        forget_block(state, &(BlockInfo){.slot = slot});
}

/* Few programs have two such names, and the others should not pay for each access. */
static void begin_launch(void *state, const LaunchInfo *launch) {
    Aliases *aliases = state;
    if (aliases->is_watching || launch->facts->dynamic_names < 2)
        return;
    aliases->is_watching = true;
    events_subscribe(aliases->sim->events, (Observer){.state = aliases,
                                                      .on_access = check_access,
                                                      .on_block_end = forget_block,
                                                      .on_launch_end = forget_all});
}

void shared_alias_attach(Simulator *sim) {
    Aliases *aliases = ARENA_NEW(&sim->arena, Aliases, .sim = sim);
    events_subscribe(sim->events, (Observer){.state = aliases, .on_launch_begin = begin_launch});
}
