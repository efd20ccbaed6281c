/** @file provenance.c
 *  The rules by which provenance spreads, and each thread's count of its work. */
#include "sim/exec/values/provenance.h"

#include <string.h>

#include "sim/exec/memory/addresses.h"

static const Provenance COMPUTED = {ALL_LANES, ALL_LANES};

uint8_t *provenance_bytes(Object *object) {
    if (!object->provenance)
        object->provenance = alloc_sparse(object->size);
    return object->provenance;
}

VECTORIZED static void settle_work(WarpWork *work) {
    for (int lane = 0; lane < WARP_SIZE; lane++)
        work->of_lane[lane] += work->run_lanes & lane_bits[lane] ? work->run_length : 0;
    work->run_length = 0;
}

/* The same lanes nearly always work many times in a row, which then costs one addition. */
static inline void count_work(WarpWork *work, LaneMask lanes) {
    if (lanes != work->run_lanes && work->run_length)
        settle_work(work);
    work->run_lanes = lanes;
    work->run_length++;
}

void provenance_end_block(Block *block, uint32_t warp_count) {
    BlockInfo *info = &block->info;
    info->work = info->busiest_thread_work = 0;
    for (Warp *warp = block->warps; warp < block->warps + warp_count; warp++) {
        settle_work(&warp->work);
        for (int lane = 0; lane < WARP_SIZE; lane++) {
            const uint64_t work = warp->work.of_lane[lane];
            info->work += work;
            if (work > info->busiest_thread_work)
                info->busiest_thread_work = work;
        }
        warp->work = (WarpWork){0};
    }
}

static Provenance either(Provenance one, Provenance other) {
    return (Provenance){one.loaded | other.loaded, one.computed | other.computed};
}

/* What a loaded address or condition picks is computed. */
static Provenance chosen_by(const Warp *warp, Operand operand) {
    const LaneMask lanes = provenance_of(warp->frame, operand).loaded;
    return (Provenance){lanes, lanes};
}

static void step_compute(Warp *warp, const Instr *instr) {
    Provenance value = {0};
    for (unsigned i = 0; i < instr->source_count; i++)
        value = either(value, provenance_of(warp->frame, instr->sources[i]));
    const LaneMask working = value.loaded & warp->active;
    if (working && instr->taint_rule != TAINT_COPIES && instr->taint_rule != TAINT_MERGES) {
        value.computed |= instr->taint_rule == TAINT_SELECTS
                              ? chosen_by(warp, instr->sources[2]).computed
                              : working;
        count_work(&warp->work, working);
    }
    provenance_write(warp->frame, instr->results[0], value, warp->active);
}

/* Locals keep both bits, because -G code keeps indices and arguments there too. A word that is
 * written in parts has the provenance of all of them. */
static void move_local(Warp *warp, const Instr *instr, int64_t position, LaneMask lanes) {
    const bool is_load = instr->opcode == OP_LOAD || instr->opcode == OP_LOAD_FRAME;
    const Operand *values = instr->sources + (instr->opcode == OP_STORE);
    const Provenance chosen = instr->opcode == OP_LOAD || instr->opcode == OP_STORE
                                  ? chosen_by(warp, instr->sources[0])
                                  : (Provenance){0};
    const uint32_t size = instr->element_size;
    if (position < 0 || position + instr->mode.size > warp->stack.capacity)
        return;
    for (unsigned i = 0; i * size < instr->mode.size; i++, position += size) {
        Provenance *first = &warp->stack.provenance[position / 4];
        Provenance *last = &warp->stack.provenance[(position + size - 1) / 4];
        if (is_load) {
            provenance_write(warp->frame, instr->results[i], either(chosen, either(*first, *last)),
                             lanes);
            continue;
        }
        const Provenance value = either(chosen, provenance_of(warp->frame, values[i]));
        provenance_blend(first, size < 4 ? either(value, *first) : value, lanes);
        provenance_blend(last, *first, lanes);
    }
}

static void step_local_lanes(Warp *warp, const Instr *instr) {
    const uint64_t *bases = warp_register(warp, instr->sources[0]);
    for (LaneMask rest = warp->active, same; rest; rest &= ~same) {
        const uint64_t base = bases[first_lane(rest)];
        if (!address_is_local(base + instr->displacement))
            return;
        same = register_wide_lanes_equal(bases, base) & rest;
        move_local(warp, instr, local_address_unpack(base + instr->displacement).position, same);
    }
}

static void write_results(Warp *warp, const Instr *instr, Provenance value) {
    const Operand *results = instr->opcode == OP_CALL || instr->opcode == OP_MATRIX
                                 ? instr->call_operands + instr->source_count
                                 : instr->results;
    for (unsigned i = 0; i < instr->result_count; i++)
        provenance_write(warp->frame, results[i], value, warp->active);
}

void provenance_step(Warp *warp, const Instr *instr) {
    switch ((Opcode)instr->opcode) {
    case OP_COMPUTE:
        step_compute(warp, instr);
        break;
    case OP_LOAD:
    case OP_STORE:
        step_local_lanes(warp, instr);
        break;
    case OP_LOAD_FRAME:
    case OP_STORE_FRAME:
        move_local(warp, instr, warp->frame->local_start + instr->displacement, warp->active);
        break;
    case OP_BRANCH:
        /* For the rest of the thread's life, since a branch also decides what is left alone. */
        warp->work.steered |= provenance_of(warp->frame, instr->sources[0]).loaded & warp->active;
        break;
    case OP_MATRIX:
        count_work(&warp->work, warp->active);
        write_results(warp, instr, COMPUTED);
        break;
    case OP_ATOMIC:
    case OP_BARRIER:
    case OP_WARP_SYNC:
        write_results(warp, instr, COMPUTED);
        break;
    default:
        write_results(warp, instr, (Provenance){0});
    }
}

static LaneMask lanes_finding_computed(const Access *access, uint32_t offset) {
    const uint8_t *bytes = access->object->provenance;
    LaneMask lanes = 0;
    for (int lane = 0; bytes && lane < WARP_SIZE; lane++) /* idle lanes have the offset 0 */
        lanes |= (LaneMask)(bytes[access->offsets[lane] + offset] & PROVENANCE_COMPUTED) << lane;
    return lanes;
}

static void mark_bytes(const Access *access, uint32_t offset, uint32_t size, LaneMask computed) {
    uint8_t *bytes = provenance_bytes(access->object) + offset;
    if (access->is_contiguous && size == access->mode.size && (!computed || !~computed)) {
        memset(bytes + access->offsets[0], PROVENANCE_FRESH | (computed & 1), WARP_SIZE * size);
        return;
    }
    FOR_EACH_LANE (lane, access->group.lanes)
        for (uint32_t byte = 0; byte < size; byte++)
            bytes[access->offsets[lane] + byte] = PROVENANCE_FRESH | has_lane(computed, lane);
}

void provenance_access(Warp *warp, const Instr *instr, const Access *access) {
    const LaneMask lanes = access->group.lanes;
    const uint32_t size = instr->element_size;
    const Provenance chosen = chosen_by(warp, instr->sources[0]);
    const bool is_argument = access->object->kind == OBJECT_CONSTANT && !access->object->variable;
    if (!is_argument)
        count_work(&warp->work, lanes);
    for (unsigned i = 0; i * size < access->mode.size; i++) {
        if (access->mode.kind == ACCESS_READ) {
            const Provenance found = {is_argument ? 0 : lanes,
                                      lanes_finding_computed(access, i * size)};
            provenance_write(warp->frame, instr->results[i], either(chosen, found), lanes);
        } else if (access->mode.kind == ACCESS_WRITE) {
            const Provenance value = provenance_of(warp->frame, instr->sources[1 + i]);
            mark_bytes(access, i * size, size,
                       value.computed | chosen.computed | warp->work.steered);
        } else {
            mark_bytes(access, 0, size, ALL_LANES);
        }
    }
}
