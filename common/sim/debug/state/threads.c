/** @file threads.c
 *  Finds threads among the resident blocks, walks their calls and reads their memory. */
#include "sim/debug/state/threads.h"

#include <string.h>

#include "sim/check/naming.h"
#include "sim/exec/memory/local.h"
#include "sim/exec/memory/shared.h"

ThreadId thread_in(const Debugger *debugger, const LaneGroup *group, unsigned lane) {
    return (ThreadId){work_current(debugger->sim->work), group->block->index,
                      group->warp * WARP_SIZE + lane};
}

LaneMask lanes_of_thread(const Debugger *debugger, const LaneGroup *group, ThreadId thread) {
    const bool is_its_warp = group->lanes && group->block->index == thread.block &&
                             group->warp == thread.thread / WARP_SIZE &&
                             thread.work == work_current(debugger->sim->work);
    return is_its_warp ? group->lanes & lane_bit(thread.thread % WARP_SIZE) : 0;
}

Block *resident_block(const Debugger *debugger, uint32_t index) {
    for (uint32_t i = 0; debugger->launch && i < debugger->launch->resident_count; i++)
        if (debugger->launch->resident[i]->info.index == index)
            return debugger->launch->resident[i];
    return NULL;
}

static Warp *warp_of_thread(const Debugger *debugger, ThreadId thread) {
    Block *block = resident_block(debugger, thread.block);
    if (!block || thread.work != work_current(debugger->sim->work))
        return NULL;
    return &block->warps[thread.thread / WARP_SIZE];
}

const Path *path_of_lane(const Warp *warp, unsigned lane) {
    for (uint32_t i = 0; warp && i < warp->path_count; i++)
        if (has_lane(warp->paths[i].lanes, lane))
            return &warp->paths[i];
    return NULL;
}

const Path *path_of_thread(const Debugger *debugger, ThreadId thread) {
    return path_of_lane(warp_of_thread(debugger, thread), thread.thread % WARP_SIZE);
}

static const Mark *place_of(const Instr *instr) {
    const bool is_mark = instr->opcode == OP_PROBE && instr->probe->kind != PROBE_VALUE;
    return is_mark ? (const Mark *)instr->probe : NULL;
}

/* A place comes after the values that it shows, and each block of code starts with one. */
static const Mark *place_around(const Function *function, const Instr *pc) {
    for (const Instr *ahead = pc; ahead->opcode == OP_PROBE; ahead++)
        if (place_of(ahead))
            return place_of(ahead);
    while (pc > function->code && !place_of(pc))
        pc--;
    while (!place_of(pc)) /* it has not reached its entry */
        pc++;
    return place_of(pc);
}

static View view_from(Warp *warp, unsigned lane, const Frame *frame, const Instr *pc) {
    for (; frame; pc = frame->call, frame = frame->caller)
        if (program_probes(warp->sim->program, frame->function->ptx)) {
            const Mark *place = place_around(frame->function, pc);
            return (View){warp, lane, frame, place->scope, place->line, place->statement};
        }
    return (View){.warp = warp, .lane = lane};
}

View view_of_lane(Warp *warp, unsigned lane) {
    const Path *path = path_of_lane(warp, lane);
    return view_from(warp, lane, path ? path->frame : NULL, path ? path->pc : NULL);
}

View view_of_caller(View view) {
    const SourceScope *function = view.scope->owner;
    if (!function->parent)
        return view_from(view.warp, view.lane, view.frame->caller, view.frame->call);
    return (View){view.warp,        view.lane,           view.frame,
                  function->parent, function->called_at, view.statement};
}

View view_of_thread(const Debugger *debugger, ThreadId thread, unsigned level) {
    View view = view_of_lane(warp_of_thread(debugger, thread), thread.thread % WARP_SIZE);
    for (; level > 0 && view.scope; level--)
        view = view_of_caller(view);
    return view;
}

View view_selected(const Debugger *debugger) {
    return view_of_thread(debugger, debugger->session->stop.thread, debugger->selected_frame);
}

View view_required(Debugger *debugger) {
    const View view = view_selected(debugger);
    if (!view.scope)
        fail(debugger, view.warp ? "This thread has exited, or is not in your own code."
                                 : "No kernel is running.");
    return view;
}

unsigned view_depth(View view) {
    unsigned depth = 0;
    for (; view.scope; view = view_of_caller(view))
        depth++;
    return depth;
}

const char *thread_name(const Debugger *debugger, ThreadId thread) {
    Simulator *sim = debugger->sim;
    const Work *launch = work_get(sim->work, thread.work);
    return phrase(sim, "block %s, thread %s", position_text(sim, launch->grid, thread.block),
                  position_text(sim, launch->block, thread.thread));
}

static const char *peek_local(View view, uint64_t address, size_t size, uint8_t *bytes) {
    const int64_t start = local_address_unpack(address).position;
    if (!view.frame || start < 0 || start + size > view.warp->stack.used)
        return "out of bounds";
    const LocalStack *stack = &view.warp->stack;
    for (size_t at = start; at < start + size; at++) {
        if (has_lane(stack->undefined[at], view.lane))
            return "uninitialized";
        *bytes++ = (uint8_t)(stack->words[at / 4][view.lane] >> 8 * (at % 4));
    }
    return NULL;
}

const Object *object_seen_at(const Debugger *debugger, View view, uint64_t address) {
    if (!address_is_shared(address))
        return memory_find(debugger->sim->memory, address);
    return view.warp ? shared_find(view.warp->block, address) : NULL;
}

const char *memory_peek(const Debugger *debugger, View view, uint64_t address, size_t size,
                        void *bytes) {
    if (address_is_local(address))
        return peek_local(view, address, size, bytes);
    if (debugger->is_first_process && debugger->session->now) /* it has only the initial values */
        return "gone with the program";
    const Object *object = object_seen_at(debugger, view, address);
    if (!object)
        return "not device memory";
    if (object->is_freed)
        return "freed";
    if (!object_contains(object, address, size))
        return "out of bounds";
    const uint64_t offset = address - object->address;
    for (size_t i = 0; i < size && !object->is_all_defined; i++)
        if (!(byte_state(object, offset + i) & BYTE_FROM_HOST))
            return "uninitialized";
    memcpy(bytes, object->bytes + offset, size);
    return NULL;
}
