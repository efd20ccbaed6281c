/** @file not_a_number.c
 *  not-a-number: follows a NaN from the operation that produced it to the host.
 *
 *  Following every register would slow all arithmetic down. So a thread that has produced or
 *  loaded such a NaN carries its source, and any NaN that this thread stores is marked with it.
 *  Until a first NaN is produced, nothing here runs. */
#include <stdlib.h>
#include <string.h>

#include "sim/check/checkers.h"
#include "sim/check/naming.h"
#include "sim/exec/values/definedness.h"
#include "sim/support/map.h"

/* The first NaN that one place in the code produced. */
typedef struct {
    NanEvent event;
    const char *thread;
} Source;

typedef struct {
    LaneMask lanes;
    const Source *sources[WARP_SIZE];
} Carriers;

typedef struct {
    const Object *object;
    const Source **by_word; /* NULL until a word is marked */
} Marks;

typedef struct {
    Simulator *sim;
    Map sources;                    /* by site */
    Carriers (*by_slot)[MAX_WARPS]; /* NULL until the first NaN */
    LIST(Marks) by_object;
} Nans;

/* Arithmetic gives only these, in an f32 or in the upper half of an f64. nanf("") is another. */
static bool is_computed_nan(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word == 0x7FFFFFFF || word == 0xFFF80000 || word == 0xFFC00000;
}

static size_t mark_bytes(const Object *object) {
    return (object->size + 3) / 4 * sizeof(const Source *);
}

static Marks *marks_of(Nans *nans, const Object *object) {
    return LIST_AT(nans->by_object, object->index);
}

static const Source *mark_at(Nans *nans, const Object *object, uint64_t offset) {
    const Source **by_word = marks_of(nans, object)->by_word;
    const Source *source = by_word ? by_word[offset / 4] : NULL;
    return source && is_computed_nan(object->bytes + offset) ? source : NULL;
}

static void set_mark(Nans *nans, const Object *object, uint64_t offset, const Source *source) {
    Marks *marks = marks_of(nans, object);
    if (source && !marks->by_word)
        *marks = (Marks){object, alloc_sparse(mark_bytes(object))};
    if (marks->by_word && marks->by_word[offset / 4] != source)
        marks->by_word[offset / 4] = source;
}

static Carriers *carriers_of(Nans *nans, const LaneGroup *group) {
    return &nans->by_slot[group->block->slot][group->warp];
}

/* Math functions produce NaNs inside and discard them, so such a source gives way to the next. */
static void carry(Carriers *carriers, unsigned lane, const Source *source) {
    if (!has_lane(carriers->lanes, lane) || !carriers->sources[lane]->event.is_users)
        carriers->sources[lane] = source;
    carriers->lanes |= lane_bit(lane);
}

/* INT_MAX has the same bits as a NaN. */
static bool holds_integers(Simulator *sim, const Object *object, uint32_t offset) {
    const NumberKind kind =
        debug_type_number_kind(debug_type_element(name_of_object(sim, object, offset).type));
    return kind == NUMBER_SIGNED || kind == NUMBER_UNSIGNED;
}

static void follow_word(Nans *nans, const Access *access, unsigned lane, uint32_t part) {
    Carriers *carriers = carriers_of(nans, &access->group);
    const Object *object = access->object;
    const uint32_t offset = access->offsets[lane] + part;
    const Source *held = mark_at(nans, object, offset);
    const Source *carried = has_lane(carriers->lanes, lane) ? carriers->sources[lane] : NULL;
    if (access->mode.kind == ACCESS_READ) {
        if (held)
            carry(carriers, lane, held);
        return;
    }
    /* What an atomic will leave is not known yet; mark_at() looks at the bits later. */
    const bool is_atomic = access->mode.kind == ACCESS_ATOMIC;
    if (is_atomic && (held || !carried))
        return;
    const bool is_nan =
        carried && (is_atomic || is_computed_nan(access->values + lane * access->mode.size + part));
    set_mark(nans, object, offset,
             is_nan && !holds_integers(nans->sim, object, offset) ? carried : NULL);
}

static void follow_access(void *state, const Access *access) {
    Nans *nans = state;
    LaneMask lanes = access->group.lanes;
    if (!marks_of(nans, access->object)->by_word)
        lanes &= access->mode.kind == ACCESS_READ ? 0 : carriers_of(nans, &access->group)->lanes;
    FOR_EACH_LANE (lane, lanes)
        for (uint32_t part = 0; part + 4 <= access->mode.size; part += 4)
            follow_word(nans, access, lane, part);
}

static void follow_shuffle(void *state, const LaneGroup *group, bool orders_memory) {
    Nans *nans = state;
    Carriers *carriers = carriers_of(nans, group);
    if (orders_memory || !(carriers->lanes & group->lanes))
        return;
    const Source *source = carriers->sources[first_lane(carriers->lanes & group->lanes)];
    FOR_EACH_LANE (lane, group->lanes & ~carriers->lanes)
        carry(carriers, lane, source);
}

static void begin_block(void *state, const BlockInfo *block) {
    Nans *nans = state;
    for (unsigned warp = 0; warp < MAX_WARPS; warp++)
        nans->by_slot[block->slot][warp].lanes = 0;
}

static const char *describe_operation(Simulator *sim, const NanEvent *event) {
    static const struct {
        const char *prefix, *sign;
    } signs[] = {{"add.", "+"}, {"sub.", "-"}, {"mul.", "*"}, {"div.", "/"}};
    const double *in = event->operands;
    for (size_t i = 0; i < COUNT_OF(signs) && event->is_users; i++)
        if (strncmp(event->mnemonic, signs[i].prefix, strlen(signs[i].prefix)) == 0)
            return phrase(sim, "%g %s %g", in[0], signs[i].sign, in[1]);
    if (strncmp(event->mnemonic, "sqrt.", strlen("sqrt.")) == 0)
        return phrase(sim, "the square root of %g", in[0]);
    if (event->is_users && strncmp(event->mnemonic, "fma.", strlen("fma.")) == 0)
        return phrase(sim, "%g * %g + %g", in[0], in[1], in[2]);
    return "a math function";
}

static void report(Simulator *sim, const Source *source, const Object *object, Site copied_at) {
    const Site site = source->event.group.site;
    Finding *finding = finding_open(sim->reporter, FINDING_NOT_A_NUMBER, site, 0, 0, 1);
    if (!finding)
        return;
    finding_say(finding, "%s gives NaN (not a number), and that reaches the host in %s",
                describe_operation(sim, &source->event), title_of(sim, object));
    finding_site(finding, site, "first computed by %s", source->thread);
    if (copied_at)
        finding_site(finding, copied_at, "copied to the host here");
    finding_note(finding, "CUDA reports no error, and whatever is computed from a NaN is NaN too");
    finding_help(finding, "which input makes an operand here zero, negative or infinite?");
}

static void report_any(Nans *nans, const Object *object, uint64_t begin, uint64_t end, Site site) {
    if (!marks_of(nans, object)->by_word)
        return;
    for (uint64_t offset = round_up(begin, 4); offset + 4 <= end; offset += 4) {
        const Source *source = mark_at(nans, object, offset);
        if (source && byte_state(object, offset) != BYTE_POISONED) {
            report(nans->sim, source, object, site);
            return;
        }
    }
}

static void follow_transfer(void *state, const Transfer *transfer) {
    Nans *nans = state;
    const Object *object = transfer->object, *from = transfer->other.object;
    if (!transfer->work || transfer->is_release)
        return;
    if (transfer->is_to_host)
        report_any(nans, object, transfer->offset, transfer->offset + transfer->size,
                   transfer->site);
    from = from && marks_of(nans, from)->by_word && !object_is_host_visible(object) ? from : NULL;
    if (!transfer->is_write || (!from && !marks_of(nans, object)->by_word))
        return;
    for (uint64_t done = 0; done + 4 <= transfer->size; done += 4)
        set_mark(nans, object, transfer->offset + done,
                 from ? mark_at(nans, from, transfer->other.address - from->address + done) : NULL);
}

static void note_nan(void *state, const NanEvent *event) {
    Nans *nans = state;
    Simulator *sim = nans->sim;
    if (!nans->by_slot) {
        nans->by_slot = memory_zeroed(MAX_RESIDENT_BLOCKS, sizeof *nans->by_slot);
        events_subscribe(sim->events, (Observer){.state = nans,
                                                 .on_access = follow_access,
                                                 .on_warp_sync = follow_shuffle,
                                                 .on_block_begin = begin_block,
                                                 .on_transfer = follow_transfer});
    }
    void **source = map_slot(&nans->sources, &event->group.site, sizeof event->group.site);
    if (!*source)
        *source = arena_copy(&sim->arena, &(Source){*event, group_title(sim, &event->group)},
                             sizeof(Source));
    FOR_EACH_LANE (lane, event->group.lanes)
        carry(carriers_of(nans, &event->group), lane, *source);
}

static void forget_marks(Marks *marks) {
    if (marks->by_word)
        free_sparse(marks->by_word, mark_bytes(marks->object));
    *marks = (Marks){0};
}

/* A later kernel may still replace a NaN in managed memory, so that is judged last. */
static void judge_if_host_visible(Nans *nans, const Object *object) {
    if (object && object_is_host_visible(object) && object->kind != OBJECT_REGISTERED)
        report_any(nans, object, 0, object->size, 0);
}

static void judge_freed(void *state, Object *object) {
    judge_if_host_visible(state, object);
    forget_marks(marks_of(state, object));
}

static void judge_all(void *state, bool ends_well) {
    Nans *nans = state;
    (void)ends_well;
    for (size_t i = 0; i < nans->by_object.count; i++)
        judge_if_host_visible(nans, nans->by_object.items[i].object);
}

static void release(void *state) {
    Nans *nans = state;
    for (size_t i = 0; i < nans->by_object.count; i++)
        forget_marks(&nans->by_object.items[i]);
    free(nans->by_object.items);
    free(nans->by_slot);
    map_release(&nans->sources);
}

void not_a_number_attach(Simulator *sim) {
    Nans *nans = ARENA_NEW(&sim->arena, Nans, .sim = sim);
    events_subscribe(sim->events, (Observer){.state = nans,
                                             .on_nan = note_nan,
                                             .on_object_freed = judge_freed,
                                             .on_program_end = judge_all,
                                             .release = release});
}
