/** @file machine.h
 *  The state of a running launch: its blocks, their warps, and the ways that a warp's lanes have
 *  gone. Lanes that are at the same instruction of the same call form a path and run together. */
#ifndef SIM_EXEC_MACHINE_H
#define SIM_EXEC_MACHINE_H

#include <fenv.h>
#include <stdio.h>

#include "sim/exec/program.h"
#include "sim/exec/values/definedness.h"
#include "sim/exec/warp/registers.h"

/** The lanes in which a register is undefined. */
typedef struct {
    LaneMask lanes;  /**< Empty for nearly every register. */
    OriginId origin; /**< Of the latest of them. */
} Taint;

/** Where the lanes of a register, or of a word of local memory, came from. See provenance.h. */
typedef struct {
    LaneMask loaded;   /**< Those that hold loaded data, or something that depends on it. */
    LaneMask computed; /**< Those of them that a kernel has done more than move. */
} Provenance;

/** What the threads of a warp have done with loaded data. */
typedef struct {
    LaneMask steered;            /**< Those that have branched on it. */
    LaneMask run_lanes;          /**< Those that made the latest accesses and operations. */
    uint64_t run_length;         /**< How many they made in a row. */
    uint64_t of_lane[WARP_SIZE]; /**< How many each lane made before those. */
} WarpWork;

/** One call of a function, by the lanes that made it together. */
typedef struct Frame {
    Function *function;       /**< What was called. */
    struct Frame *caller;     /**< NULL for the kernel. In a spare frame, the next spare one. */
    const Instr *call;        /**< The caller's instruction. */
    Site context;             /**< The calls that led here. */
    uint32_t depth;           /**< How many they are. */
    uint32_t gpu_stack_bytes; /**< The stack that they and this call would take on a GPU. */
    uint32_t local_start;     /**< Where its locals start in each thread's stack. */
    uint32_t local_end;       /**< Where they end, with what alloca has added. */
    LaneMask lanes;           /**< Those that have not returned. */
    uint32_t tainted_count;   /**< Registers that are undefined in some lane. */
    Taint *taints;            /**< One for each REGISTER_BYTES of the registers. */
    Provenance *provenance;   /**< Likewise. */
    uint8_t *registers;       /**< Its BANK_FRAME. */
    struct KeptValue *kept;   /**< The debugger's copies of its variables, or NULL. */
} Frame;

/** Why a path is not running. */
typedef enum {
    PATH_READY,
    PATH_YIELDED, /**< It has had its turn, and waits for the others to have theirs. */
    PATH_AT_BARRIER,
    PATH_AT_WARP_SYNC
} PathState;

/** Lanes that run together. */
typedef struct {
    Frame *frame;    /**< The call that they are in. */
    const Instr *pc; /**< Their next instruction, or the one that they wait at. */
    LaneMask lanes;  /**< Never empty. */
    PathState state; /**< Whether they can run. */
} Path;

/** The local memory of a warp's threads, interleaved so that one word of all 32 is a register. */
typedef struct {
    uint32_t (*words)[WARP_SIZE]; /**< Each word of the stack, for each lane. */
    LaneMask *undefined;          /**< For each byte, the lanes in which it holds no value. */
    OriginId *origins;            /**< For each word, the origin of an undefined value stored. */
    Provenance *provenance;       /**< For each word. */
    uint32_t capacity;            /**< Bytes for each lane. */
    uint32_t used;                /**< The most that a frame of this launch has needed. */
} LocalStack;

/** The store of a cp.async, while it is in flight. See access/async.h. */
typedef struct {
    Access access;                  /**< As it was issued. */
    LaneMask lanes;                 /**< Those whose copies are still in flight. */
    uint32_t groups[WARP_SIZE];     /**< Warp::copy_groups when it was issued. */
    const void *barrier;            /**< The mbarrier that it is tied to, or NULL. */
    uint32_t phase;                 /**< The phase of that. */
    uint8_t values[16 * WARP_SIZE]; /**< What it writes. */
} PendingCopy;

/** Thirty-two threads. */
typedef struct Warp {
    uint8_t *banks[BANK_COUNT]; /**< Where the running path's operands are. */
    LaneMask active;            /**< The running path's lanes. */
    bool is_alone;              /**< There is no other path, so idle lanes need not be kept. */
    bool is_interrupted;        /**< Its slice ended in the middle of the running path. */
    Frame *frame;               /**< The running path's frame. */
    const Instr *meets_at;      /**< Where another path of that frame is waiting to go on. */
    Path *running;              /**< The running path. */
    Simulator *sim;             /**< Its simulator. */
    struct Launch *launch;      /**< Its launch. */
    struct Block *block;        /**< Its block. */
    uint32_t index;             /**< Its number in the block. */
    LaneMask live;              /**< The threads that exist and have not ended. */
    uint32_t iterations_left;   /**< Loop iterations and calls until the running path yields. */
    uint32_t idle_iterations;   /**< Iterations in a row that polled and saw nothing change. */
    bool has_polled;            /**< In this iteration. */
    uint64_t progress_seen;     /**< Launch::progress at the end of the last one that polled. */
    LocalStack stack;           /**< Its local memory. */
    WarpWork work;              /**< With Launch::counts_work. */
    LIST(PendingCopy) copies;   /**< Oldest first. */
    uint32_t copy_groups[WARP_SIZE]; /**< How many groups of them each thread has committed. */
    uint32_t path_count;             /**< Length of paths. */
    Path paths[WARP_SIZE];           /**< In no order. */
} Warp;

/** The number of named barriers in a block. */
enum { BARRIER_NUMBERS = 16 };

/** A slot on the device, and the block that has it. */
typedef struct Block {
    BlockInfo info;                    /**< What checkers are told. */
    Warp *warps;                       /**< MAX_WARPS of them. */
    uint32_t live_threads;             /**< Those that have not ended. */
    uint32_t waiting_threads;          /**< Those at a barrier. */
    uint32_t arrived[BARRIER_NUMBERS]; /**< The warps that passed bar.arrive, by number. */
    LaneGroup first_exit;              /**< The first threads to end. */
    uint8_t *shared_bytes;      /**< The slot's shared memory, which keeps what it last held. */
    LIST(Object) shared;        /**< The variables in it. */
    LIST(Object *) shared_list; /**< Their addresses, for info. */
    uint32_t bank[BLOCK_REGISTERS][WARP_SIZE]; /**< BANK_BLOCK. */
    WorkId shared_made_for;   /**< The launch that the shared variables belong to. */
    bool has_partial_barrier; /**< Some barrier has named how many threads it waits for. */
} Block;

/** The threads that wait at one barrier. */
typedef struct {
    LaneGroup groups[DEVICE_THREADS_PER_BLOCK + MAX_WARPS]; /**< Who they are. */
    Path *paths[DEVICE_THREADS_PER_BLOCK];                  /**< Their paths. */
    uint32_t count;                                         /**< Length of paths. */
} Arrivals;

/** What runs blocks. It outlives a launch, as hardware does, with stale shared memory and all. */
typedef struct Runner {
    _Alignas(64) uint32_t thread_banks[MAX_WARPS][THREAD_REGISTERS][WARP_SIZE]; /**< BANK_THREAD. */
    Dim3 thread_banks_shape;          /**< The block that they were made for. */
    Block slots[MAX_RESIDENT_BLOCKS]; /**< The places that blocks run in. */
    LIST(Frame *) spare_frames;       /**< By Function::number, frames to use again. */
    Arrivals arrivals;                /**< Room for barrier_open(). */
    struct Worker *lockstep;          /**< What sim/lockstep keeps between launches, or NULL. */
    uint64_t draws;                   /**< Random numbers taken from the seed so far. */
    uint64_t clock;                   /**< What clock() last gave. */
    uint8_t unused_bytes[16];         /**< Where a stray access may land when checks are off. */
    Object *workspace;                /**< cooperative_groups keeps its grid barrier here. */
    uint64_t prints;                  /**< Calls of printf in all launches. */
    FILE *output;                     /**< What kernels print to. */
    char output_buffer[1 << 20];      /**< When it is full, it is passed on early, not lost. */
} Runner;

/** What has been seen of one launch; it starts zeroed. */
typedef struct {
    uint64_t progress;        /**< Launch::progress when it last changed. */
    uint64_t progressed_at;   /**< The effort spent by then. */
    uint64_t instructions;    /**< The instructions run by then. */
    uint64_t polls;           /**< The polls made by then. */
    uint64_t blocks_finished; /**< So far. */
    uint64_t finished_at;     /**< The effort spent when the last of them ended. */
    uint64_t idle_rounds;     /**< Rounds since the last progress. */
    uint64_t kept_state;      /**< The hash of the state after one of those. */
    uint64_t sampled_at;      /**< The effort spent when the loops' counters were last looked at. */
    bool nears_a_bound;       /**< One of them had then come nearer to its bound. */
    Map loop_gaps;            /**< How far each was from its bound. */
} HangWatch;

/** A launch. */
typedef struct Launch {
    Simulator *sim;              /**< Its simulator. */
    LaunchInfo info;             /**< What checkers are told. */
    uint8_t *bank;               /**< BANK_LAUNCH. */
    fenv_t host_environment;     /**< The host's floating-point modes, to put back. */
    HangWatch watch;             /**< Whether it makes progress. */
    bool has_checks;             /**< Otherwise it behaves as hardware does. */
    bool has_fast_paths;         /**< Otherwise only the general code runs. */
    bool splits_active_mask;     /**< SimSettings::split_active_mask. */
    bool counts_work;            /**< Provenance is followed. */
    bool announces_instructions; /**< Somebody listens to each one. */
    uint32_t slice;              /**< Instructions until the warp is switched; or 0. */
    LaunchEnd end;               /**< Anything but LAUNCH_COMPLETED stops it. */
    uint64_t instructions;       /**< Warp instructions run. */
    uint64_t accesses;           /**< Those of them that touched global or shared memory. */
    uint64_t progress;           /**< Counts changes that could end somebody's wait. */
    uint64_t polls;              /**< Counts volatile and atomic reads. */
    Access last_poll;            /**< The latest of those. */
    uint32_t last_answer;        /**< What its first lane found. */
    uint64_t unchanged_polls;    /**< How often a word has been asked again with the same answer. */
    uint64_t blocks_started;     /**< They start in ascending order. */
    uint32_t slot_count;         /**< How many blocks may be resident. */
    uint32_t resident_count;     /**< How many are. */
    Block *resident[MAX_RESIDENT_BLOCKS]; /**< Those, oldest first. */
} Launch;

/** Looks at @p launch after a round, and ends it with an announcement if it hangs.
 *  @p all_had_turns says that every path that could run did. */
void hang_check(Launch *launch, bool all_had_turns);

/** Announces that @p blocks_done blocks have ended. @return false if that has stopped the launch.
 */
bool launch_report_progress(Launch *launch, uint64_t blocks_done);

/** Ends the blocks of @p launch that are still resident. */
void scheduler_clear(Launch *launch);

/** The lanes of @p operand for the running path. */
static inline void *warp_register(const Warp *warp, Operand operand) {
    return warp->banks[operand.bank] + operand.offset;
}

/** The lanes of @p operand for a path in @p frame, which need not be running. */
static inline void *frame_register(const Warp *warp, const Frame *frame, Operand operand) {
    return (operand.bank == BANK_FRAME ? frame->registers : warp->banks[operand.bank]) +
           operand.offset;
}

/** Whether @p instr may write all 32 lanes straight into its results. */
static inline bool writes_in_place(const Warp *warp, const Instr *instr) {
    return instr->write_mode <= (warp->is_alone ? WRITE_MASKED : WRITE_FREELY);
}

/** Who is at @p instr of @p frame. */
static inline LaneGroup group_at(const Warp *warp, const Frame *frame, const Instr *instr,
                                 LaneMask lanes) {
    Site site =
        frame->context ? site_join(warp->sim->sites, frame->context, instr->site) : instr->site;
    return (LaneGroup){&warp->block->info, warp->index, lanes, site};
}

/** Who is in @p path. */
static inline LaneGroup path_group(const Warp *warp, const Path *path) {
    return group_at(warp, path->frame, path->pc, path->lanes);
}

/** Runs one instruction for the running path.
 *  @return the next one; or NULL if the paths have changed, and say what is next. */
typedef const Instr *Handler(Warp *warp, const Instr *instr);

#endif
