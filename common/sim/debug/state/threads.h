/** @file threads.h
 *  Where each thread of the running launch is, and what it can see from there. */
#ifndef SIM_DEBUG_THREADS_H
#define SIM_DEBUG_THREADS_H

#include "sim/debug/debugger.h"
#include "sim/exec/warp/probe.h"

/** One thread in one call of one of the user's functions: a row of a backtrace. */
typedef struct {
    Warp *warp;               /**< NULL if there is no thread. */
    unsigned lane;            /**< Which of the warp's. */
    const Frame *frame;       /**< NULL if it is in none of the user's functions. */
    const SourceScope *scope; /**< The innermost, or NULL likewise. */
    SourceLine line;          /**< Where it is. */
    uint32_t statement;       /**< The same, as Mark::statement. */
} View;

/** Whether two lines of source are the same one. */
static inline bool same_line(SourceLine one, SourceLine other) {
    return one.line == other.line && one.file == other.file;
}

/** The thread of @p lane in @p group. */
ThreadId thread_in(const Debugger *debugger, const LaneGroup *group, unsigned lane);

/** The lanes of @p group that are @p thread: one or none. */
LaneMask lanes_of_thread(const Debugger *debugger, const LaneGroup *group, ThreadId thread);

/** The block with this index, if it is on the device; or else NULL. */
Block *resident_block(const Debugger *debugger, uint32_t index);

/** The path that @p lane is on; NULL if its thread has exited. */
const Path *path_of_lane(const Warp *warp, unsigned lane);

/** The path of @p thread; NULL if it has exited or not started. */
const Path *path_of_thread(const Debugger *debugger, ThreadId thread);

/** The innermost call of the user's that a lane is in. */
View view_of_lane(Warp *warp, unsigned lane);

/** The call that is @p level callers out from the innermost of @p thread. */
View view_of_thread(const Debugger *debugger, ThreadId thread, unsigned level);

/** The call that @p view was called from. */
View view_of_caller(View view);

/** The frame that the user has selected, in the thread that has the focus. */
View view_selected(const Debugger *debugger);

/** The same, but fails if there is none. */
View view_required(Debugger *debugger);

/** The number of calls from @p view outwards. */
unsigned view_depth(View view);

/** "block (1,0,0), thread (5,0,0)". */
const char *thread_name(const Debugger *debugger, ThreadId thread);

/** The object in global memory, or in the shared memory of @p view, that @p address came from. */
const Object *object_seen_at(const Debugger *debugger, View view, uint64_t address);

/** Reads memory as @p view sees it. @return NULL, or why there is no value, as "uninitialized". */
const char *memory_peek(const Debugger *debugger, View view, uint64_t address, size_t size,
                        void *bytes);

#endif
