/** @file matrix.c
 *  Runs an OP_MATRIX once the warp has met at it. Lanes that called a function at different times
 *  are in different frames, so the operands are collected from each path. */
#include "sim/exec/matrix/matrix.h"

#include <string.h>

#include "sim/exec/access/access.h"
#include "sim/exec/values/taint.h"
#include "sim/exec/warp/warp.h"

typedef struct {
    Lanes sources[MAX_MATRIX_SOURCES], results[MAX_FRAGMENT_REGISTERS];
    const Instr *instr;
    LaneGroup group;
    LaneMask undefined_sources[MAX_MATRIX_SOURCES], undefined_results[MAX_FRAGMENT_REGISTERS];
    OriginId origin; /* of some undefined operand; 0 if there is none */
} Meeting;

static void copy_lanes(void *to, const void *from, bool is_wide, LaneMask lanes) {
    if (lanes == ALL_LANES && !is_wide)
        memcpy(to, from, REGISTER_BYTES);
    else
        register_blend(to, from, is_wide, lanes);
}

static void collect(const Warp *warp, const Path *path, Meeting *meeting) {
    for (unsigned i = 0; i + 1u < path->pc->source_count; i++) {
        const Operand source = path->pc->call_operands[1 + i];
        const Taint taint = taint_of(path->frame, source, path->lanes);
        copy_lanes(&meeting->sources[i], frame_register(warp, path->frame, source), source.is_wide,
                   path->lanes);
        meeting->undefined_sources[i] |= taint.lanes;
        meeting->origin = taint.lanes && !meeting->origin ? taint.origin : meeting->origin;
    }
}

static void deliver(Warp *warp, Path *path, const Meeting *meeting) {
    for (unsigned i = 0; i < path->pc->result_count; i++) {
        const Operand result = path->pc->call_operands[path->pc->source_count + i];
        copy_lanes(frame_register(warp, path->frame, result), &meeting->results[i], result.is_wide,
                   path->lanes);
        taint_write(path->frame, result, path->lanes,
                    (Taint){meeting->undefined_results[i] & path->lanes, meeting->origin});
    }
    path_advance(warp, path, path->lanes, path->pc + 1);
}

static void check_tile(Warp *warp, const Meeting *meeting) {
    const Matrix *matrix = meeting->instr->matrix;
    MatrixEvent event = {.group = meeting->group, .name = matrix->name, .other = meeting->group};
    if (matrix_tile_is_valid(matrix, meeting->sources, &event))
        return;
    const uint64_t address = meeting->sources[0].wide[first_lane(event.group.lanes)];
    const uint64_t stride_bytes = (uint64_t)event.stride * matrix->a.bits / 8;
    event.object = object_of_address(warp->sim, warp->block, address);
    event.offset = event.object ? (int64_t)(address - event.object->address) : 0;
    announce_bad_matrix(warp->sim->events, &event);
    if (event.other.lanes ? warp->launch->has_checks
                          : (address | stride_bytes) % matrix->tile.chunk_bytes)
        warp->launch->end = LAUNCH_MISALIGNED;
}

static bool has_copies_in_flight(const Warp *warp) {
    for (uint32_t index = 0; index < warp->launch->info.warps_per_block; index++)
        if (warp->block->warps[index].copies.count)
            return true;
    return false;
}

static void compute(Warp *warp, Meeting *meeting) {
    const Matrix *matrix = meeting->instr->matrix;
    matrix_compute(matrix, meeting->sources, meeting->results);
    if (meeting->origin && matrix->kind != MATRIX_LOCATE)
        matrix_spread_undefined(matrix, meeting->undefined_sources, meeting->undefined_results);
    if (meeting->origin && matrix->kind == MATRIX_MULTIPLY)
        meeting->origin =
            taint_computed(warp, meeting->instr, (Taint){ALL_LANES, meeting->origin}).origin;
}

static void announce_absent(const Warp *warp, const Meeting *meeting) {
    MatrixEvent event = {MATRIX_LANES_ABSENT, meeting->group, meeting->instr->matrix->name,
                         .stride = 0};
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (!(path->lanes & meeting->group.lanes))
            event.other = path_group(warp, path);
    announce_bad_matrix(warp->sim->events, &event);
}

/* Which lane moves which element is the hardware's own affair, and it has all of them there. So
 * a load or a store of a tile orders its warp's accesses, as __syncwarp would. */
static void run_meeting(Warp *warp, Meeting *meeting) {
    const Matrix *matrix = meeting->instr->matrix;
    if (meeting->group.lanes != ALL_LANES)
        announce_absent(warp, meeting);
    if (matrix->kind == MATRIX_MULTIPLY)
        announce_matrix_product(warp->sim->events, matrix_multiply_adds(matrix),
                                has_copies_in_flight(warp));
    else
        announce_warp_sync(warp->sim->events, &meeting->group, true);
    if (matrix->kind == MATRIX_LOCATE)
        check_tile(warp, meeting);
    compute(warp, meeting);
}

/* Every lane must come by the same calls. @return those that have gone on. */
static LaneMask release_one_site(Warp *warp, LaneMask members) {
    Meeting meeting;
    meeting.instr = NULL;
    meeting.origin = 0;
    memset(meeting.undefined_sources, 0, sizeof meeting.undefined_sources);
    memset(meeting.undefined_results, 0, sizeof meeting.undefined_results);
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        if (!(path->lanes & members))
            continue;
        const LaneGroup group = path_group(warp, path);
        if (!meeting.instr) {
            meeting.instr = path->pc;
            meeting.group = group;
            if (path->lanes != ALL_LANES)
                memset(meeting.sources, 0, sizeof meeting.sources);
        }
        if (path->pc == meeting.instr && group.site == meeting.group.site) {
            meeting.group.lanes |= path->lanes;
            collect(warp, path, &meeting);
        }
    }
    if (!meeting.instr)
        return members;
    run_meeting(warp, &meeting);
    for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->lanes & meeting.group.lanes)
            deliver(warp, path, &meeting);
    return meeting.group.lanes;
}

void matrix_release(Warp *warp, LaneMask members) {
    while (members)
        members &= ~release_one_site(warp, members);
}
