/** @file events.h
 *  What the executor announces. Checkers include this header and the executor includes none of
 *  theirs, so adding a checker changes nothing in exec/. */
#ifndef SIM_EXEC_EVENTS_H
#define SIM_EXEC_EVENTS_H

#include "sim/exec/lanes.h"
#include "sim/exec/launch.h"
#include "sim/support/bitmap.h"

/** The most blocks that are resident at once, and the most warps in a block. */
enum {
    MAX_RESIDENT_BLOCKS = DEVICE_MULTIPROCESSORS * MOST_BLOCKS_PER_MULTIPROCESSOR,
    MAX_WARPS = DEVICE_THREADS_PER_BLOCK / WARP_SIZE
};

/** The launch that is running. */
typedef struct LaunchInfo {
    const LaunchRequest *request; /**< Its configuration and arguments. */
    const KernelFacts *facts;     /**< Its kernel. */
    PtxModule *module;            /**< Where the kernel is. */
    uint32_t warps_per_block;     /**< The last may be partly filled. */
    bool is_users;                /**< The kernel is in the user's own files. */
} LaunchInfo;

/** A resident block. */
typedef struct {
    uint32_t index;        /**< Its place in the grid, counted with x fastest. */
    uint32_t slot;         /**< Below MAX_RESIDENT_BLOCKS; its own while it is resident. */
    Object *const *shared; /**< Its shared variables, in hardware's order. */
    uint32_t shared_count; /**< Length of shared. */
    uint64_t work;         /**< At its end: its threads' accesses and operations on loaded data. */
    uint64_t busiest_thread_work; /**< The most of those that one thread made. */
} BlockInfo;

/** Some lanes of one warp, at one place in the code. */
typedef struct {
    const BlockInfo *block; /**< The warp's block. */
    uint32_t warp;          /**< Its number in the block. */
    LaneMask lanes;         /**< The lanes concerned. */
    Site site;              /**< Where they are. */
} LaneGroup;

/** What an access does to memory. */
typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC } AccessKind;

/** Which threads an atomic access or a fence counts for. */
typedef enum { SCOPE_NONE, SCOPE_BLOCK, SCOPE_DEVICE, SCOPE_SYSTEM } Scope;

/** What a function does with the value of a load. */
typedef enum {
    LOAD_DATA, /**< Anything but the following. */
    LOAD_TEST, /**< Volatile: it decides what the thread does next, as a flag's value would. */
    LOAD_WAIT, /**< Volatile: it decides whether the loop around the load goes on. */
    LOAD_PEEK, /**< Plain: it only decides whether an atomic runs. */
    LOAD_GUESS /**< Plain: it is the value that a compare-and-swap expects. */
} LoadUse;

/** What an instruction says about its access. A fence has only a scope, and the last two. */
typedef struct {
    uint8_t kind;            /**< An AccessKind. */
    uint8_t scope;           /**< A Scope; SCOPE_NONE for a plain or volatile access. */
    uint8_t size;            /**< Bytes for each lane. */
    uint8_t use;             /**< For a load: a LoadUse. */
    uint16_t shared_name;    /**< 1 + the number of the `extern __shared__` array used; or 0. */
    bool is_volatile : 1;    /**< Through a volatile pointer. */
    bool is_speculative : 1; /**< For a load: the optimizer may have taken it out of an `if`. */
    bool is_awaited : 1;     /**< For a load: its loop can end only if another thread writes. */
    bool is_read_only : 1;   /**< For a load: it is an __ldg. */
    bool is_result_used : 1; /**< For an atomic: the thread looks at the value that it found. */
    bool acquires : 1;       /**< It is an acquire operation. */
    bool releases : 1;       /**< It is a release operation. */
    bool is_async : 1;       /**< For a store: it is a cp.async's, and stays in flight. */
    bool is_odd_phase : 1; /**< For an mbarrier, whose two parities each have their own releases. */
} AccessMode;

/** Counts the accesses of @p count threads to shared memory. */
static inline void counters_add_shared(Counters *counters, AccessMode mode, uint64_t count) {
    if (mode.kind == ACCESS_ATOMIC)
        counters->shared_atomics += count;
    else if (mode.kind == ACCESS_READ)
        counters->shared_load_bytes += count * mode.size;
    else
        counters->shared_store_bytes += count * mode.size;
}

/** One warp's valid access to one object, announced before it takes place. */
typedef struct {
    LaneGroup group;             /**< Who makes it. */
    AccessMode mode;             /**< What it does. */
    Object *object;              /**< What it touches. Local memory is not announced. */
    bool is_contiguous;          /**< All 32 lanes, each just after the one before. */
    bool is_continuation;        /**< Other lanes of this instruction touched another object. */
    const uint8_t *values;       /**< For a write: mode.size bytes for each of the 32 lanes. */
    uint32_t offsets[WARP_SIZE]; /**< Bytes into the object; 0 for the lanes not in the group. */
} Access;

/** All that one place in the code did to one object in global memory, in a whole launch. */
typedef struct {
    Object *object;        /**< What it touched. */
    Site site;             /**< The place. */
    AccessMode mode;       /**< What it did. */
    uint32_t first_offset; /**< Where its first access was. */
    uint64_t count;        /**< Its accesses, counted for each thread. */
    uint64_t start;        /**< The lowest byte that it touched. */
    uint64_t end;          /**< Just past the highest. */
    Bits *elements;        /**< Which it touched: a bit for each mode.size bytes of the object. */
} Footprint;

/** A launch that has no fault, race, undefined value, NaN, wrong barrier or wrong mask, and whose
 *  threads neither poll nor load pointers. It is announced in place of its blocks and accesses. */
typedef struct {
    const Footprint *footprints; /**< In order of first access. */
    size_t footprint_count;      /**< Length of footprints. */
    uint64_t instructions;       /**< Warp instructions run. */
    Counters counters;           /**< Its threads, barriers, warp syncs and use of shared memory. */
} Summary;

/** Runs the next statement with the pointer @p footprint at each Footprint of @p summary. */
#define FOR_EACH_FOOTPRINT(footprint, summary) \
    for (const Footprint *(footprint) = (summary)->footprints; \
         (footprint) && (footprint) < (summary)->footprints + (summary)->footprint_count; \
         (footprint)++)

/** Why an access cannot take place. */
typedef enum {
    FAULT_OUT_OF_BOUNDS,
    FAULT_FREED,
    FAULT_MISALIGNED,
    FAULT_NO_OBJECT,    /**< The address came from no object: it is the host's, null or wild. */
    FAULT_READ_ONLY,    /**< A write to constant memory. */
    FAULT_LOCAL_ATOMIC, /**< An atomic on local memory. It is carried out. */
    FAULT_BAD_FREE,     /**< free() of what malloc() did not return, or has been freed. */
    FAULT_BAD_CALL,     /**< A call through a pointer that is no device function's. */
    FAULT_STACK_OVERFLOW
} FaultKind;

/** An access that cannot take place, described for the group's first lane. */
typedef struct {
    FaultKind kind;             /**< What is wrong. */
    LaneGroup group;            /**< The lanes that it is wrong for. */
    AccessMode mode;            /**< What they tried. */
    Space space;                /**< Global, shared or local. */
    uint64_t address;           /**< The address as the program has it. */
    const Object *object;       /**< The object that it came from, if any. */
    const DebugVariable *local; /**< Or the local variable that it came from, if known. */
    int64_t offset;             /**< Bytes from the start of either. */
} Fault;

/** Where an undefined value came from. */
typedef enum {
    ORIGIN_MEMORY,     /**< A load of global or shared memory that nothing wrote. */
    ORIGIN_LOCAL,      /**< The same of local memory. */
    ORIGIN_REGISTER,   /**< A variable that was never given a value. */
    ORIGIN_ABSENT_LANE /**< A shuffle from a lane that took no part. */
} OriginKind;

/** How an undefined value arose. */
typedef struct Origin {
    OriginKind kind;            /**< Says which fields apply. */
    Site site;                  /**< The load or the shuffle. */
    WorkId work;                /**< The launch. */
    uint32_t block;             /**< The block's index. */
    uint32_t thread;            /**< The thread's index in it. */
    Object object;              /**< For memory: a copy, without contents. */
    const DebugVariable *local; /**< For local memory, if known. */
    const char *name;           /**< For a register, if known. */
    int64_t offset;             /**< Bytes into the object or the local; or the absent lane. */
    uint32_t size;              /**< Bytes loaded. */
    Site computed_at; /**< Where the user's code first computed with it; 0 if only copied. */
    LaneMask members; /**< For a shuffle: the lanes that took part. */
} Origin;

/** What was done with an undefined value. */
typedef enum {

    USE_BRANCH,
    USE_ADDRESS,
    USE_STORED, /**< In memory where it cannot be followed further. */
    USE_KEPT,   /**< Its result is stored in global memory, and is followed there. */
    USE_PRINTED
} UseKind;

/** An operation that gave NaN although none of its operands was one. */
typedef struct {
    LaneGroup group;      /**< The lanes in which it did. */
    const char *mnemonic; /**< The operation. */
    double operands[3];   /**< Those of the first lane. */
    bool is_users;        /**< Otherwise it is inside a math function. */
} NanEvent;

/** A barrier that lets its threads go. */
typedef struct {
    const BlockInfo *block;    /**< Whose it is. */
    const LaneGroup *arrivals; /**< Who waited, and where. All should be at one site. */
    uint32_t arrival_count;    /**< Length of arrivals. */
    bool is_partial;           /**< A named barrier for some of the block's warps. */
    bool is_divergent;         /**< The arrivals are at different barriers. */
    uint32_t exited_count;     /**< Threads of the block that have returned. */
    LaneGroup first_exit;      /**< The first of those. */
} BarrierEvent;

/** What is wrong with the mask of a `_sync` instruction. */
typedef enum {
    MASK_OMITS_CALLER, /**< A lane is not in its own mask. */
    MASK_DISAGREES,    /**< A named lane came with another mask. */
    MASK_BAD_WIDTH,    /**< A shuffle's width is not a power of two up to 32. */
    MASK_NEVER_MET     /**< A named lane waits somewhere else. */
} MaskProblem;

/** A wrong mask. */
typedef struct {
    MaskProblem problem; /**< What is wrong. */
    LaneGroup group;     /**< The lanes that gave it. */
    LaneMask mask;       /**< The mask. */
    LaneGroup other;     /**< The named lanes that are at odds with it, if any. */
    int32_t width;       /**< For MASK_BAD_WIDTH. */
    LaneMask other_mask; /**< For MASK_DISAGREES: theirs. */
} MaskEvent;

/** What is wrong with a tensor-core instruction. */
typedef enum {
    MATRIX_LANES_ABSENT,     /**< Not all 32 lanes run it. */
    MATRIX_ARGUMENTS_DIFFER, /**< They give it different tiles. */
    MATRIX_BAD_STRIDE,       /**< The tile's lines are not aligned. */
    MATRIX_MISALIGNED        /**< Its start is not. */
} MatrixProblem;

/** A wrong use of a tensor-core instruction. */
typedef struct {
    MatrixProblem problem; /**< What is wrong. */
    LaneGroup group;       /**< The lanes that run it. */
    const char *name;      /**< The instruction. */
    LaneGroup other;       /**< Live lanes that are elsewhere, or those that differ. */
    const Object *object;  /**< Where the tile is, if anywhere. */
    int64_t offset;        /**< Bytes into that. */
    uint32_t stride;       /**< Elements from one line of the tile to the next. */
    uint32_t multiple;     /**< What the stride or the offset must be a multiple of. */
} MatrixEvent;

/** How far the store of a cp.async has got. Its access event is its start. */
typedef enum {
    COPY_ORDERED, /**< From here on, what its thread does or releases comes after it. */
    COPY_LANDED   /**< It is known to be over. Until now any access to its bytes was a race. */
} CopyStage;

/** A launch that would never end. */
typedef struct {
    bool is_proven;           /**< Its state repeats. Otherwise its budget is spent. */
    bool is_waiting;          /**< Its threads poll memory that has stopped changing. */
    const LaneGroup *running; /**< Who is still in a loop. */
    uint32_t running_count;   /**< Length of running. */
    const LaneGroup *blocked; /**< Who waits for them at a barrier or a warp sync. */
    uint32_t blocked_count;   /**< Length of blocked. */
    const Access *last_poll;  /**< The last volatile or atomic read, or NULL. */
    uint32_t resident;        /**< Blocks that are on the device. */
    uint64_t not_started;     /**< Blocks that wait for a slot. */
    uint64_t instructions;    /**< Warp instructions run. */
} HangEvent;

/** A range of one object that a copy, a fill, a release, a library or the host touches. */
typedef struct {
    WorkId work;           /**< 0 for the host's own access. */
    WorkClock after;       /**< What it is ordered after. */
    Site site;             /**< The host's line. */
    Object *object;        /**< What it touches. */
    uint64_t offset;       /**< The first byte. */
    uint64_t size;         /**< The number of bytes. */
    bool is_write;         /**< Otherwise a read. */
    Place other;           /**< For a copy: its other end. */
    bool is_fill;          /**< A write of one byte, repeated. */
    int fill_value;        /**< That byte, as the program gave it. */
    bool is_release;       /**< A write that frees the object. */
    bool is_to_host;       /**< A read whose bytes go to the host. */
    uint32_t element_size; /**< For a library call, which computes; otherwise 0. */
} Transfer;

struct Instr;
struct Warp;

/** Every event. Rows are X(name, (parameters), (their names)).
 *
 *  Two ask a question. `review` comes before a `summary`, and with an empty one before the work for
 *  it is done: an observer that needs more sets the flag, and the launch is then run warp by warp.
 *  An observer of `progress` may set its flag to end the launch. */
#define EVENTS(X) \
    X(work_begin, (const Work *work, WorkClock after), (work, after)) \
    X(work_end, (const Work *work), (work)) \
    X(transfer, (const Transfer *transfer), (transfer)) \
    X(object_freed, (Object * object), (object)) \
    X(launch_begin, (const LaunchInfo *launch), (launch)) \
    X(launch_end, (const LaunchInfo *launch), (launch)) \
    X(block_begin, (const BlockInfo *block), (block)) \
    X(block_end, (const BlockInfo *block), (block)) \
    X(instruction, (const LaneGroup *group), (group)) \
    X(probe, (struct Warp * warp, const struct Instr *instr), (warp, instr)) \
    X(access, (const Access *access), (access)) \
    X(review, (const Summary *summary, bool *needs_details), (summary, needs_details)) \
    X(summary, (const Summary *summary), (summary)) \
    X(progress, (uint64_t blocks_done, bool *stops), (blocks_done, stops)) \
    X(fault, (const Fault *fault), (fault)) \
    X(undefined_use, (const LaneGroup *group, UseKind use, const Origin *origin), \
      (group, use, origin)) \
    X(barrier, (const BarrierEvent *barrier), (barrier)) \
    X(warp_sync, (const LaneGroup *group, bool orders_memory), (group, orders_memory)) \
    X(fence, (const LaneGroup *group, AccessMode mode), (group, mode)) \
    X(bad_mask, (const MaskEvent *event), (event)) \
    X(bad_matrix, (const MatrixEvent *event), (event)) \
    X(matrix_product, (uint32_t multiply_adds, bool beside_copy), (multiply_adds, beside_copy)) \
    X(async_copy, (const Access *store, CopyStage stage), (store, stage)) \
    X(nan, (const NanEvent *event), (event)) \
    X(print, (const LaneGroup *group), (group)) \
    X(heap_full, (const LaneGroup *group), (group)) \
    X(program_end, (bool ends_well), (ends_well)) \
    X(hang, (const HangEvent *hang), (hang))

/** @cond */
// NOLINTBEGIN(bugprone-macro-parentheses): the parameters bring their own.
#define UNWRAP(...) __VA_ARGS__
#define OBSERVER_FIELD(name, parameters, arguments) \
    void (*on_##name)(void *state, UNWRAP parameters);
#define LISTENERS(name, parameters, arguments) \
    LIST(struct { \
        void *state; \
        OBSERVER_FIELD(name, parameters, arguments) \
    }) \
    name;
#define ANNOUNCER(name, parameters, arguments) \
    static inline void announce_##name(const EventBus *bus, UNWRAP parameters) { \
        for (size_t i = 0; i < bus->name.count; i++) \
            bus->name.items[i].on_##name(bus->name.items[i].state, UNWRAP arguments); \
    }
// NOLINTEND(bugprone-macro-parentheses)
/** @endcond */

/** One checker's subscriptions. A NULL callback means "not interested". */
typedef struct {
    void *state;                  /**< The checker's own; every callback gets it first. */
    void (*release)(void *state); /**< Frees it when the simulator is freed. */
    bool accepts_summaries;       /**< Although it listens to accesses, it can do without. */
    EVENTS(OBSERVER_FIELD)
} Observer;

/** The observers of one simulator, listed by event so that each costs only what listens to it. */
typedef struct EventBus {
    Arena *arena;             /**< Holds the lists. */
    LIST(Observer) observers; /**< In the order in which they hear of an event. */
    bool needs_details;       /**< Some observer cannot do with a Summary. */
    EVENTS(LISTENERS)
} EventBus;

/** Adds @p observer after the others. */
void events_subscribe(EventBus *bus, Observer observer);

/** Lets every observer free its state. */
void events_release(EventBus *bus);

/** @cond */
EVENTS(ANNOUNCER)
/** @endcond */

#endif
