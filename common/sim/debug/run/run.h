/** @file run.h
 *  Running the program forwards and backwards, and deciding where it stops. */
#ifndef SIM_DEBUG_RUN_H
#define SIM_DEBUG_RUN_H

#include "sim/debug/state/expression.h"

/** Whether the program should stop for Debugger::event, given the session's goal and points.
 *  If so, @p stop says why. */
bool stop_for_event(Debugger *debugger, Stop *stop);

/** Says which places and accesses stop_for_event() must see. Call it before the program goes on. */
void stops_prepare(Debugger *debugger);

/** The first tick that this process's goal may need, apart from watched places and accesses. */
Tick first_tick_of_goal(const Debugger *debugger);

/** The last tick that the running launch can have. */
static inline Tick end_of_launch(const Debugger *debugger) {
    return debugger->clock.now | (((Tick)1 << LAUNCH_SHIFT) - 1);
}

/** The tick at which @p block of the running launch starts. */
static inline Tick start_of_block(const Debugger *debugger, uint64_t block) {
    return (debugger->clock.now >> LAUNCH_SHIFT << LAUNCH_SHIFT) +
           ((Tick)(block + 1) << BLOCK_SHIFT);
}

/** Lets launches with nothing to stop at run in lockstep, and replays skip blocks. */
void shortcuts_attach(Debugger *debugger);

/** Call this at the start of each launch, after any checkpoint. */
void shortcuts_begin_launch(Debugger *debugger);

/** Notes in the table of pages that some bytes are written at @p tick. */
void note_writes(const Debugger *debugger, uint64_t address, uint64_t size, Tick tick);

/** The pieces of global memory whose last write is remembered, and the size of that table. */
enum { PAGE_BYTES = 4096, PAGE_SLOTS = 1 << 18 };

/** No write has begun in the page of @p address since this tick. Pages can share a slot. */
static inline Tick *page_write(const Debugger *debugger, uint64_t address) {
    return &debugger->page_writes[(address / PAGE_BYTES + (address >> 32) * 1021) % PAGE_SLOTS];
}

/** The two accesses of @p finding; NULL unless it is a race within a launch. */
const RaceDetail *race_of(const Finding *finding);

/** The lanes of @p access that touch @p element. */
LaneMask lanes_touching(const Debugger *debugger, const Access *access, const Element *element);

/** Tells the user of @p stop, and makes it the present one. */
void stop_report(Debugger *debugger, const Stop *stop);

/** Serves the user before the program runs and after it has ended.
 *  It returns only in a new process, which is to run the program. */
void replay_serve_first_process(Debugger *debugger);

/** Starts the program again. */
void replay_restart(Debugger *debugger);

/** Whether a checkpoint is due. */
bool replay_wants_checkpoint(const Debugger *debugger, bool is_at_launch);

/** Forks one. The call returns again in each process that it starts. */
void replay_add_checkpoint(Debugger *debugger);

/** Notes that the active process has come to a new tick. */
void replay_advance(Debugger *debugger);

/** Finds the last stop before @p before, or the first after the present, for the session's goal.
 *  @return whether Session::found has one. */
bool replay_search(Debugger *debugger, RunMode mode, Tick before);

/** Runs a process with MODE_TRACE up to Session::found. */
void replay_trace(Debugger *debugger);

/** Makes the program go to Session::found. It does not return if that is in the past. */
void replay_travel(Debugger *debugger);

/** Ends a process that the debugger has no more use for. */
_Noreturn void replay_leave(void);

/** With MODE_TRACE: follows Debugger::event. */
void trace_event(Debugger *debugger);

/** Which loads the values in one warp's registers came from. */
typedef struct Tracer Tracer;

/** Starts to follow the warp of @p thread, whose block has not started. */
Tracer *tracer_create(Debugger *debugger, ThreadId thread);

/** Notes an access of any warp. */
void tracer_note_access(Tracer *tracer, const Access *access);

/** The loads behind what @p lanes are writing at @p offset of their access; free() the items.
 *  @p is_complete is cleared if there were too many to follow. */
Loads tracer_inputs(Tracer *tracer, LaneMask lanes, uint32_t offset, bool *is_complete);

#endif
