/** @file work.h
 *  What the device is asked to do: launches and copies. They run one at a time, so each carries
 *  a vector clock that says which of the earlier ones CUDA really orders before it. */
#ifndef SIM_EXEC_WORK_H
#define SIM_EXEC_WORK_H

#include "sim/exec/device.h"
#include "sim/exec/memory/memory.h"

/** Numbers the pieces of work from 1, in the order in which they run. */
typedef uint32_t WorkId;

/** How far one stream has got. */
typedef struct {
    uint32_t stream; /**< Its number. */
    WorkId latest;   /**< The last of its work that has finished. */
} StreamTime;

/** The work that is known to have finished. */
typedef struct {
    const StreamTime *ahead; /**< The streams that have got past all_until, by their numbers. */
    size_t ahead_count;      /**< Length of ahead. */
    WorkId all_until;        /**< This work has, and all before it in every stream. */
} WorkClock;

/** Where @p stream is in WorkClock::ahead, or would be. */
size_t work_clock_place(WorkClock clock, uint32_t stream);

/** The work of @p stream has finished up to this id. */
WorkId work_clock_get(WorkClock clock, uint32_t stream);

/** One launch, copy or fill. */
typedef struct {
    WorkId id;        /**< Set by work_begin(). */
    uint32_t stream;  /**< 0 for the default stream; the others count up in order of creation. */
    const char *name; /**< The call ("cudaMemcpyAsync") or the kernel's plain name. Not copied. */
    Site site;        /**< The host's call. */
    bool is_launch;   /**< Otherwise a copy, a fill or a release. */
    bool blocks_host; /**< The call returns only when it is done, so nothing later can race it. */
    Dim3 grid;        /**< For a launch. */
    Dim3 block;       /**< For a launch. */
} Work;

/** The history of one simulator's work. */
typedef struct WorkLog {
    struct EventBus *events; /**< Hears of each piece. */
    LIST(Work) history;      /**< Work 1 is the first. */
    WorkClock clock;         /**< What the current work follows. */
    LIST(WorkId) unsettled; /**< Work that is not known to precede some later work; oldest first. */
    WorkId waited_until;    /**< The host has waited for this work, and for all before it. */
} WorkLog;

/** Starts @p work, which follows what @p after names. The clock must last until work_end(). */
WorkId work_begin(WorkLog *log, Work work, WorkClock after);

/** The work that is running, or that ran last. */
static inline WorkId work_current(const WorkLog *log) {
    return (WorkId)log->history.count;
}

/** Ends the current work. */
void work_end(WorkLog *log);

/** Earlier or current work. The pointer is valid until the next work_begin(). */
static inline const Work *work_get(const WorkLog *log, WorkId id) {
    return &log->history.items[id - 1];
}

/** Whether the work @p id is among what @p clock says has finished. */
bool work_precedes(WorkLog *log, WorkId id, WorkClock clock);

/** Whether all work before @p id is among what @p clock says has finished. */
bool work_all_precedes(WorkLog *log, WorkId id, WorkClock clock);

/** One end of a copy: a place inside a live object, or the host's ordinary memory. */
typedef struct {
    Object *object;   /**< NULL for ordinary host memory. */
    uint64_t address; /**< As the program gave it. */
} Place;

/** Copies bytes, with their definedness, as part of the current work. A 2-D copy calls this for
 *  each row. The caller has checked the bounds. */
void work_copy(WorkLog *log, Place to, Place from, uint64_t size);

/** Sets bytes to the lowest byte of @p value as part of the current work. */
void work_fill(WorkLog *log, Place to, int value, uint64_t size);

/** Announces that the current work releases @p object, as cudaFreeAsync does. */
void work_release(WorkLog *log, Object *object);

/** Announces that the host, which has waited for what @p after names, touches one byte of a
 *  host-visible object. */
void work_host_access(WorkLog *log, Place place, bool is_write, WorkClock after, Site site);

#endif
