/** @file probe.h
 *  The instructions that the debugger adds to a function. They are about half of what it runs, so
 *  they are inline, and most pass without an event. A program without the debugger has none. */
#ifndef SIM_EXEC_PROBE_H
#define SIM_EXEC_PROBE_H

#include <string.h>

#include "sim/exec/values/taint.h"

/** The copy of a variable that lives in registers, for a warp. */
typedef struct KeptValue {
    Lanes lanes;       /**< Its values. */
    LaneMask assigned; /**< The lanes that have one. */
    bool is_wide;      /**< They have 64 bits. */
} KeptValue;

/** Copies the source of @p instr, a PROBE_VALUE, in the active lanes. */
static inline void probe_keep_value(const Warp *warp, const Instr *instr) {
    KeptValue *kept = &warp->frame->kept[instr->probe->kept];
    kept->assigned &= ~warp->active;
    if (instr->source_count == 0)
        return;
    const Operand source = instr->sources[0];
    kept->is_wide = source.is_wide;
    kept->assigned |= warp->active & ~taint_of(warp->frame, source, warp->active).lanes;
    if (warp->is_alone && !source.is_wide)
        memcpy(&kept->lanes, warp_register(warp, source), REGISTER_BYTES);
    else
        register_blend(&kept->lanes, warp_register(warp, source), source.is_wide, warp->active);
}

/** The Handler of OP_PROBE. */
__attribute__((always_inline)) static inline const Instr *run_probe(Warp *warp,
                                                                    const Instr *instr) {
    const Probe *probe = instr->probe;
    if (probe->kind == PROBE_VALUE) {
        probe_keep_value(warp, instr);
        return instr + 1;
    }
    warp->running->pc = instr;
    if (probe->is_watched || probe->kind == PROBE_ENTRY || !probe_clock_passes(probe->clock))
        announce_probe(warp->sim->events, warp, instr);
    return instr + 1;
}

#endif
