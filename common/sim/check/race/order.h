/** @file order.h
 *  Happens-before. Order comes from streams, barriers, warp syncs, and releases that are acquired;
 *  never from the order in which the simulator happens to run things. A barrier of a whole block or
 *  warp is only a time, so a kernel that has nothing else makes no clock. */
#ifndef SIM_CHECK_RACE_ORDER_H
#define SIM_CHECK_RACE_ORDER_H

#include "sim/check/race/clock.h"
#include "sim/support/map.h"

/** The clocks of a thread. Those that come in pairs are for block scope and for wider ones. */
enum {
    KNOWN,                /**< What is ordered before it. */
    SEEN,                 /**< What an acquire fence would add to that. */
    RELEASED = SEEN + 2,  /**< What it knew at its last release fence. */
    FLAGS = RELEASED + 2, /**< The flags through which it has seen something. */
    CLOCK_COUNT
};

/** Lanes of a warp that have the same clocks. No clock needs to hold a lane's own accesses. */
typedef struct {
    LaneMask lanes;             /**< Which. */
    Clock *clocks[CLOCK_COUNT]; /**< Their clocks. */
    Time fenced_at[2];          /**< When each RELEASED clock was taken. */
} Threads;

/** A shuffle or a vote. It orders no write, but a lane that has come to it has done its reads. */
typedef struct {
    LaneMask lanes; /**< Who took part. */
    Time time;      /**< When they last did. */
} Shuffle;

/** One resident warp. */
typedef struct {
    Time changed_at;        /**< Its last sync or release; older stamps are not reused. */
    Time synced_at;         /**< Its last __syncwarp of all 32 lanes. */
    LIST(Threads) threads;  /**< A lane that is in none has empty clocks. */
    LIST(Shuffle) shuffles; /**< None has a subset of a later one's lanes. */
} WarpOrder;

/** One resident block. */
typedef struct {
    Time barrier_at;            /**< Its last barrier, or else its start. */
    uint32_t barriers_passed;   /**< How many. */
    Site last_barrier;          /**< Where the last was. */
    bool has_clocks;            /**< Some of its warps have Threads. */
    WarpOrder warps[MAX_WARPS]; /**< Its warps. */
} BlockOrder;

/** The order of one simulator's accesses. A zeroed one needs only its simulator. */
typedef struct {
    Simulator *sim;                         /**< Its owner. */
    Time now;                               /**< The latest time so far. */
    Time observed_at;                       /**< The last time that a clock was given a word. */
    ClockPool pool;                         /**< The clocks and flags of the running launch. */
    Map flags;                              /**< What has been released on each word. */
    unsigned release_scopes;                /**< A bit for each Scope that it has released at. */
    LIST(bool) is_copy_site;                /**< By Site: a cp.async is there. For wording. */
    BlockOrder blocks[MAX_RESIDENT_BLOCKS]; /**< By slot. */
} Order;

/** What counts as order. */
typedef enum {
    BY_SYNCHRONIZATION, /**< Happens-before itself, which is transitive. */
    BY_SHUFFLES_TOO,    /**< Also a shuffle or a vote after a read. */
    BY_RELEASE_ALONE    /**< Only a release that was seen and not acquired. */
} Evidence;

/** @{ */
/** Notes an event. The first two forget what the last launch or block left. */
void order_end_launch(Order *order);
void order_begin_block(Order *order, const BlockInfo *info);
void order_barrier(Order *order, const BarrierEvent *barrier);
void order_warp_sync(Order *order, const LaneGroup *group, bool orders_memory);
void order_fence(Order *order, const LaneGroup *group, AccessMode mode);
/** @} */

/** Notes a write. A strong one may release, and a store ends the releases before it. */
void order_write(Order *order, const Access *access, Role role);

/** Notes a strong read, which sees the releases on its word. With @p follows_writes, its threads
 *  are also ordered after that word's strong writes so far. */
void order_read(Order *order, const Access *access, Role role, bool follows_writes);

/** Frees what @p order holds. */
void order_release(Order *order);

/** Whether a release fence is ordered before any lane of @p group. */
bool order_follows_fence(Order *order, const LaneGroup *group);

/** Whether the work @p earlier is known to be over by @p after. */
bool order_follows_work(const Order *order, WorkId earlier, WorkClock after);

/** A quick test that all of @p earlier, in the running launch, precedes all of @p group. */
bool order_precedes_all(Order *order, const Stamp *earlier, const LaneGroup *group);

/** The lanes of @p earlier, in the running launch, whose access to @p byte precedes what @p lane of
 *  @p group does now. */
LaneMask order_lanes_before(Order *order, const Stamp *earlier, const uint8_t *byte,
                            const LaneGroup *group, unsigned lane, Evidence evidence);

/** Adds to @p flags those that @p lane of @p group has seen and not acquired. */
void order_unacquired_flags(Order *order, const LaneGroup *group, unsigned lane, Clock **flags);

/** Whether @p write has released, on one of @p flags, what @p lane of @p stamp did. */
bool order_releases_on(Order *order, const Access *write, const Clock *flags, const Stamp *stamp,
                       unsigned lane);

#endif
