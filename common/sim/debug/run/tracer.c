/** @file tracer.c
 *  Tags each register of one warp with the loads that fed it. Only a replay for `origin` does
 *  this, so an ordinary run pays nothing. */
#include "sim/debug/run/run.h"

#include <stdlib.h>
#include <string.h>

#include "sim/exec/memory/addresses.h"
#include "sim/exec/warp/warp.h"

enum { MOST_SOURCES = 1000 * 1000, LOCAL_MEMORY = UINT32_MAX };

/** A load, or else what two other sources have between them. NULL stands for no load. */
typedef struct Source {
    struct Source *parts[2];
    Load load;
    bool is_listed;
} Source;

struct Tracer {
    Debugger *debugger;
    ThreadId thread;
    Arena arena;
    Map tags; /* a Source for each lane, by call depth and register */
    size_t source_count;
    const Warp *warp; /* with the instruction that it is at */
    const Instr *instr;
};

static Source *make_source(Tracer *tracer, Source source) {
    return tracer->source_count++ < MOST_SOURCES
               ? arena_copy(&tracer->arena, &source, sizeof source)
               : NULL;
}

static Source *joined(Tracer *tracer, Source *one, Source *other) {
    if (!one || !other || one == other)
        return one ? one : other;
    return make_source(tracer, (Source){.parts = {one, other}}) ?: one;
}

static Source **tags_at(Tracer *tracer, uint32_t depth, uint32_t offset) {
    const uint32_t key[] = {depth, offset};
    void **tags = map_slot(&tracer->tags, key, sizeof key);
    if (!*tags)
        *tags = arena_alloc(&tracer->arena, sizeof(Source *[WARP_SIZE]));
    return *tags;
}

static Source *tag_of(Tracer *tracer, const Frame *frame, Operand operand, unsigned lane) {
    return operand.bank == BANK_FRAME ? tags_at(tracer, frame->depth, operand.offset)[lane] : NULL;
}

static Source *tag_of_sources(Tracer *tracer, unsigned first, unsigned end, unsigned lane) {
    Source *tag = NULL;
    for (unsigned i = first; i < end; i++)
        tag = joined(tracer, tag,
                     tag_of(tracer, tracer->warp->frame, tracer->instr->sources[i], lane));
    return tag;
}

/** @return The tag of the element @p index of what @p lane accesses, if that is local memory. */
static Source **local_tag(Tracer *tracer, unsigned lane, unsigned index) {
    const Instr *instr = tracer->instr;
    int64_t position = tracer->warp->frame->local_start + instr->displacement;
    if (instr->opcode == OP_LOAD || instr->opcode == OP_STORE) {
        const uint64_t address =
            register_get(warp_register(tracer->warp, instr->sources[0]), true, lane) +
            instr->displacement;
        if (!address_is_local(address))
            return NULL;
        position = local_address_unpack(address).position;
    }
    return &tags_at(tracer, LOCAL_MEMORY, position + index * instr->element_size)[lane];
}

static void pass_tags(Tracer *tracer, uint32_t depth, const Operand *targets, unsigned count,
                      unsigned lane) {
    const Instr *instr = tracer->instr;
    for (unsigned i = 0; i < count; i++)
        tags_at(tracer, depth, targets[i].offset)[lane] =
            i < instr->source_count
                ? tag_of(tracer, tracer->warp->frame, instr->call_operands[i], lane)
                : NULL;
}

static void follow_call(Tracer *tracer, unsigned lane) {
    const Instr *instr = tracer->instr;
    const Frame *frame = tracer->warp->frame;
    const Function *callee = instr->opcode == OP_CALL ? instr->callee : NULL;
    if (callee)
        pass_tags(tracer, frame->depth + 1, callee->parameters, callee->parameter_count, lane);
    for (unsigned i = 0; instr->opcode == OP_CALL && i < instr->result_count; i++)
        tags_at(tracer, frame->depth, instr->call_operands[instr->source_count + i].offset)[lane] =
            NULL;
    if (instr->opcode == OP_RETURN && frame->caller)
        pass_tags(tracer, frame->depth - 1, frame->call->call_operands + frame->call->source_count,
                  frame->call->result_count, lane);
}

/* A load starts with the tag of its address, since a loaded index chooses what it finds. */
static void follow_lane(Tracer *tracer, unsigned lane) {
    const Instr *instr = tracer->instr;
    const bool is_load = instr->opcode == OP_LOAD || instr->opcode == OP_LOAD_FRAME;
    const bool is_store = instr->opcode == OP_STORE || instr->opcode == OP_STORE_FRAME;
    const unsigned first_value = instr->opcode == OP_STORE;
    for (unsigned i = first_value; is_store && i < instr->source_count; i++) {
        Source **local = local_tag(tracer, lane, i - first_value);
        if (local)
            *local = tag_of_sources(tracer, i, i + 1, lane);
    }
    const unsigned used = instr->opcode == OP_ATOMIC ? 1 : instr->source_count;
    Source *tag = instr->result_count ? tag_of_sources(tracer, 0, used, lane) : NULL;
    for (unsigned i = 0; i < instr->result_count; i++) {
        Source **local = is_load ? local_tag(tracer, lane, i) : NULL;
        tags_at(tracer, tracer->warp->frame->depth, instr->results[i].offset)[lane] =
            joined(tracer, tag, local ? *local : NULL);
    }
}

static const Warp *traced_warp(const Tracer *tracer, const LaneGroup *group) {
    LaneGroup whole = *group;
    whole.lanes = ALL_LANES;
    return lanes_of_thread(tracer->debugger, &whole, tracer->thread)
               ? &((const Block *)group->block)->warps[group->warp]
               : NULL;
}

static void on_instruction(void *state, const LaneGroup *group) {
    Tracer *tracer = state;
    if (!(tracer->warp = traced_warp(tracer, group)))
        return;
    tracer->instr = tracer->warp->running->pc;
    const Opcode opcode = tracer->instr->opcode;
    FOR_EACH_LANE (lane, group->lanes)
        if (opcode == OP_CALL || opcode == OP_RETURN || opcode == OP_MATRIX)
            follow_call(tracer, lane);
        else if (opcode != OP_WARP_SYNC)
            follow_lane(tracer, lane);
}

static uint32_t operand_of(const Warp *warp, const Path *path, unsigned index, unsigned lane) {
    return register_get(frame_register(warp, path->frame, path->pc->sources[index]), false, lane);
}

static void on_warp_sync(void *state, const LaneGroup *group, bool orders_memory) {
    Tracer *tracer = state;
    const Warp *warp = traced_warp(tracer, group);
    if (!warp || orders_memory)
        return;
    Exchange exchange = {path_of_lane(warp, first_lane(group->lanes))->pc->variant,
                         .members = group->lanes};
    const bool is_shuffle = exchange.kind <= SHUFFLE_INDEX;
    Source *brought[WARP_SIZE] = {0}, *all = NULL;
    FOR_EACH_LANE (lane, group->lanes) {
        const Path *path = path_of_lane(warp, lane);
        brought[lane] = tag_of(tracer, path->frame, path->pc->sources[1], lane);
        all = is_shuffle ? NULL : joined(tracer, all, brought[lane]);
        exchange.selectors[lane] = operand_of(warp, path, 2, lane);
        exchange.clamps[lane] = operand_of(warp, path, 3, lane);
    }
    exchange_run(&exchange);
    FOR_EACH_LANE (lane, group->lanes) {
        const Path *path = path_of_lane(warp, lane);
        for (unsigned i = 0; i < path->pc->result_count; i++)
            tags_at(tracer, path->frame->depth, path->pc->results[i].offset)[lane] =
                is_shuffle && i == 0 ? brought[exchange.from[lane] % WARP_SIZE] : all;
    }
}

Tracer *tracer_create(Debugger *debugger, ThreadId thread) {
    Tracer *tracer = ARENA_NEW(&debugger->sim->arena, Tracer, debugger, .thread = thread);
    events_subscribe(debugger->sim->events, (Observer){tracer, .on_instruction = on_instruction,
                                                       .on_warp_sync = on_warp_sync});
    return tracer;
}

static Source *source_of_load(Tracer *tracer, const Access *access, unsigned lane, unsigned index) {
    const uint32_t size = tracer->instr->element_size ?: access->mode.size;
    Load load = {tracer->debugger->clock.now, access->object, access->offsets[lane] + index * size,
                 size, .site = access->group.site};
    load.is_undefined = !(byte_state(access->object, load.offset) & BYTE_FROM_HOST);
    memcpy(&load.bits, access->object->bytes + load.offset, size < 8 ? size : 8);
    return make_source(tracer, (Source){.load = load});
}

void tracer_note_access(Tracer *tracer, const Access *access) {
    if (!tracer->warp || !traced_warp(tracer, &access->group) ||
        access->mode.kind == ACCESS_WRITE ||
        access->object == tracer->debugger->sim->program->arguments ||
        tracer->instr->opcode == OP_CALL)
        return;
    FOR_EACH_LANE (lane, access->group.lanes)
        for (unsigned i = 0; i < tracer->instr->result_count; i++) {
            const uint32_t result = tracer->instr->results[i].offset;
            Source **tag = &tags_at(tracer, tracer->warp->frame->depth, result)[lane];
            *tag = joined(tracer, *tag, source_of_load(tracer, access, lane, i));
        }
}

static int compare_loads(const void *one, const void *other) {
    const Load *a = one, *b = other;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick)
                              : (a->offset > b->offset) - (a->offset < b->offset);
}

static Source *tag_of_write(Tracer *tracer, unsigned lane, uint32_t offset) {
    const Instr *instr = tracer->warp ? tracer->instr : NULL;
    if (instr && instr->opcode == OP_ATOMIC)
        return tag_of_sources(tracer, 1, instr->source_count, lane);
    if (!instr || instr->opcode != OP_STORE)
        return NULL;
    const unsigned value = 1 + offset / instr->element_size;
    return tag_of_sources(tracer, value, value + 1, lane);
}

Loads tracer_inputs(Tracer *tracer, LaneMask lanes, uint32_t offset, bool *is_complete) {
    Loads loads = {0};
    LIST(Source *) waiting = {0};
    const Access *access = tracer->debugger->event.access;
    FOR_EACH_LANE (lane, lanes)
        LIST_PUSH(waiting, tag_of_write(tracer, lane, offset));
    if (tracer->warp && access->mode.kind == ACCESS_ATOMIC)
        LIST_PUSH(waiting, source_of_load(tracer, access, first_lane(lanes), 0));
    while (waiting.count) {
        Source *source = waiting.items[--waiting.count];
        if (!source || source->is_listed)
            continue;
        source->is_listed = true;
        if (source->load.tick)
            LIST_PUSH(loads, source->load);
        LIST_PUSH(waiting, source->parts[0]);
        LIST_PUSH(waiting, source->parts[1]);
    }
    free(waiting.items);
    if (loads.count)
        qsort(loads.items, loads.count, sizeof(Load), compare_loads);
    *is_complete = tracer->source_count <= MOST_SOURCES;
    return loads;
}
