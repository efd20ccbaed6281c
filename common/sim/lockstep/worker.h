/** @file worker.h
 *  The state of a launch that runs in lockstep. A Team is what its host threads share, and a Worker
 *  is one of them. A function here that returns false has given up: it has met something that may
 *  be a finding, or that only exec/ can do. */
#ifndef SIM_LOCKSTEP_WORKER_H
#define SIM_LOCKSTEP_WORKER_H

#include <pthread.h>
#include <stdatomic.h>

#include "sim/exec/memory/shared.h"
#include "sim/lockstep/register.h"

struct Worker;
struct Op;

/** Runs one instruction for the running threads. @return the next, or NULL to give up. */
typedef struct Op *OpHandler(struct Worker *worker, struct Op *op);

/** An instruction, as one worker runs it. */
typedef struct Op {
    OpHandler *run;     /**< NULL if only exec/ can run it. */
    const Instr *instr; /**< What it was made from. */
    bool is_lasting; /**< Threads that are not running must keep what they have in its results. */
    Register *sources[1 + MAX_VECTOR]; /**< Those that it does not have are Worker::zero. */
    Register *results[MAX_VECTOR];     /**< What it writes. */
    union {
        struct Op *target; /**< For a jump or a branch. */
        Register **passed; /**< For a call, a return or OP_MATRIX: sources, then results. */
        struct Use *uses;  /**< For an access: what it has reached in this attempt. */
    };
} Op;

/** A function, as one worker runs it. */
typedef struct {
    const Function *function;              /**< What it was made from. */
    Op *ops;                               /**< One for each of its instructions. */
    Register *registers;                   /**< One for each REGISTER_BYTES of its BANK_FRAME. */
    Register **parameters;                 /**< Those that a call fills. */
    LIST(struct UniformOperand) of_launch; /**< Its operands in BANK_LAUNCH. */
    uint64_t attempt;                      /**< The Worker::attempt that those were read for. */
} Routine;

/** Threads that wait for those behind them to catch up. */
typedef struct {
    Op *op;        /**< Their next instruction. */
    ThreadSet set; /**< Who they are. */
} WaitingPath;

/** One call of a function, by the threads that made it together. */
typedef struct Call {
    Routine *routine;        /**< What was called. */
    struct Call *caller;     /**< NULL for the kernel. */
    const Op *op;            /**< The caller's instruction. */
    uint64_t context;        /**< A hash of the calls that led here. */
    uint32_t local_start;    /**< Where its locals start in each thread's stack. */
    uint32_t local_end;      /**< Where they end. */
    Op *meets_at;            /**< Where the next path waits, or else the end of the routine. */
    uint32_t waiting_count;  /**< Length of waiting. */
    WaitingPath waiting[32]; /**< Those that are furthest behind come last. */
} Call;

/** The most local memory that a thread may have. */
enum { MOST_LOCAL_BYTES = 4096 };

/** Limits on the spans and atomics that one block may hold back, and on a launch's footprints. */
enum { MOST_HELD = 1 << 20, MOST_TRACES = 1024 };

/** The bytes that are backed up at a time. */
enum { CHUNK_BYTES = 32 * 1024 };

/** Threads in a row that access evenly spaced addresses. */
typedef struct {
    uint16_t thread; /**< The first of them. */
    uint16_t count;  /**< How many. */
    uint32_t offset; /**< Where the first is, in bytes into the object. */
    int32_t step;    /**< Bytes from each to the next. */
} Span;

/** An access that is kept to be compared with others. */
typedef struct {
    Span span;      /**< Who makes it, and where. */
    uint32_t block; /**< The block's index. */
    uint16_t phase; /**< Worker::phase when it was made. */
    uint8_t size;   /**< Bytes for each thread. */
    bool is_write;  /**< Otherwise a read. */
} LoggedSpan;

/** A set of AccessKind values, one bit each. */
typedef uint8_t KindSet;

/** The sets of one kind. */
enum { READS = 1 << ACCESS_READ, WRITES_PLAINLY = 1 << ACCESS_WRITE, UPDATES = 1 << ACCESS_ATOMIC };

/** An object that the launch accesses. */
typedef struct {
    Object *object;   /**< For shared memory, only its address and size count. */
    bool logs_reads;  /**< It is also written. Otherwise its reads can race with nothing. */
    bool needs_reads; /**< It has turned out to be, so the launch must start again. */
    bool has_ldg;     /**< It is read through the read-only cache. */
    KindSet kinds;    /**< Of all accesses so far. */
    Bits *claimed[2]; /**< The bytes that finished blocks have read, and have written. */
    Bits *stored;     /**< The bytes that have been given a value, if it is read and lacks some. */
    _Atomic(const uint8_t *)
        *backups; /**< By chunk, what it held before the launch; NULL if unchanged. */
} Target;

/** What one worker keeps about a Target. */
typedef struct {
    Target *target;       /**< Which. */
    uint8_t *bytes;       /**< Its contents: for shared memory, this worker's own. */
    bool is_shared;       /**< It is in shared memory. */
    bool is_constant;     /**< It is in constant memory. */
    bool is_all_defined;  /**< Loads need not ask whether their bytes have a value. */
    bool was_written;     /**< For shared memory: by the running block. */
    KindSet kinds;        /**< Of the accesses since the last barrier. */
    LIST(LoggedSpan) log; /**< Accesses that are still to be compared. */
    size_t since_barrier; /**< Where those since the last barrier start. */
} View;

/** A Footprint, with what puts it in the same place on any number of host threads. */
typedef struct {
    Footprint footprint; /**< What observers are told. */
    uint64_t order;      /**< The first block to reach it, and then that block's step. */
} Trace;

/** The accesses of one instruction to one object, by one worker. */
typedef struct Use {
    Op *op;           /**< The instruction. */
    struct Use *next; /**< Another of that instruction's. */
    uint64_t context; /**< Call::context there. */
    uint64_t address; /**< The object's. */
    uint64_t size;    /**< Likewise. */
    View *view;       /**< The object. */
    Trace *trace;     /**< For global memory: what all workers have done there. */
    Trace own;        /**< This worker's counts for that. The bitmap is shared. */
    Slopes slopes;    /**< Those of the last affine address of a whole block. */
    Bounds reach;     /**< What they add to its base. */
    LIST(Span) spans; /**< The spans that they make, from the lowest address; none before that. */
    bool is_tile;     /**< See Spans::is_tile. */
} Use;

/** The ways in which a thread can have been busy. */
enum { READ_GLOBAL, WROTE_GLOBAL, USED_SHARED, ACTIVITY_COUNT };

/** One thread's atomic, whose result nobody wants, and which can therefore wait. */
typedef struct {
    const Instr *instr; /**< What it does. */
    uint8_t *bytes;     /**< Where. */
    uint64_t operand;   /**< With what. */
} Update;

/** A list of those. */
typedef LIST(Update) Updates;

/** One attempt to run a launch. */
typedef struct {
    Launch *launch;         /**< What is run. */
    struct Worker *leader;  /**< The worker of the thread that made the launch. */
    uint64_t block_count;   /**< Of the grid. */
    uint32_t most_threads;  /**< How many workers there may be. */
    pthread_mutex_t lock;   /**< Guards what follows, the targets, and the simulator's sites. */
    pthread_cond_t turn;    /**< Signalled when updated_until rises, or the team stops. */
    LIST(Target *) targets; /**< Those of shared memory first. */
    LIST(Trace *) traces;   /**< In no order. */
    uint64_t updated_until; /**< The atomics of the blocks before this have been carried out. */
    LIST(struct Worker *) workers; /**< The leader, and then its helpers. */
    _Atomic uint64_t next_block;   /**< The first that no worker has taken. */
    _Atomic uint64_t blocks_done;  /**< How many have ended. */
    atomic_bool has_stopped;       /**< Some worker has given up. */
} Team;

/** One host thread, which runs one block at a time. */
typedef struct Worker {
    Team *team;     /**< Whom it works for. */
    Call *call;     /**< The running call. */
    Group *active;  /**< The running threads: Worker::whole or Worker::part. */
    uint32_t block; /**< The running block's index. */
    bool have_all_touched[ACTIVITY_COUNT]; /**< Its busy threads are all of them, by activity. */
    uint64_t steps;                        /**< The instructions that it has run. */
    uint64_t steps_counted;                /**< Those of them that are in the tally. */
    uint64_t next_pause;                   /**< The step at which it next calls team_pause(). */
    uint64_t attempt;                      /**< Counts those that it has joined. */
    uint64_t blocks_run;                   /**< In this one. */
    Summary tally;                         /**< What they counted. */
    ThreadSet touched[ACTIVITY_COUNT];     /**< The running block's busy threads. */
    pthread_t thread;                      /**< For a helper. */

    uint64_t instructions_before_block; /**< Those in the tally when the running block began. */
    uint32_t iterations;                /**< That block's backward jumps. */
    bool loops_unevenly;                /**< Not all of its threads have made each of them. */
    bool has_lost_order; /**< So it is not known in which order exec/ would run its warps now. */

    Arena arena;              /**< Holds the routines and the buffers. */
    LIST(Routine *) routines; /**< By Function::number. */
    Buffer *spare_buffers[2]; /**< By Buffer::is_wide. */
    Register result;          /**< Where a result is made, before it is assigned. */
    Register zero;            /**< Holds 0. */
    Register block_registers[BLOCK_REGISTERS];   /**< BANK_BLOCK. */
    Register thread_registers[THREAD_REGISTERS]; /**< BANK_THREAD. */

    LIST(View *) views;       /**< Those of shared memory first. */
    size_t shared_count;      /**< How many those are. */
    LIST(Use *) uses;         /**< In this attempt. */
    size_t held;              /**< Logged spans and atomics that wait to be handed in. */
    size_t held_before_block; /**< Those of them that earlier blocks made. */
    uint16_t phase;           /**< Counts the times that warps have run __syncwarp. */
    uint32_t unsynced_warps;  /**< A bit for each that has missed one since the last barrier. */
    uint32_t updating_warps;  /**< A bit for each warp that has atomics in the next lists. */
    uint32_t buffer_warps;    /**< How many warps a buffer has room for. */
    Updates warp_updates[MAX_WARPS]; /**< The atomics since the last barrier. */
    Updates updates;                 /**< Earlier ones on global memory, in exec/'s order. */
    LIST(uint64_t) owners;           /**< A hash table from written places to threads. */
    LIST(uint8_t *) spare_chunks;    /**< For backups. Only the leader has any. */
    uint8_t *shared_bytes;           /**< The running block's shared memory. */
    Bits *shared_defined;            /**< Which bytes of that hold a value. */

    BlockShape shape;                      /**< Of the launch's blocks. */
    Group whole;                           /**< All the threads of a block. */
    Group part;                            /**< Some of them. */
    Span spans[DEVICE_THREADS_PER_BLOCK];  /**< Room for those of one access. */
    uint8_t local_sizes[MOST_LOCAL_BYTES]; /**< The size of the local that starts at each byte. */
    Register locals[MOST_LOCAL_BYTES];     /**< The value of that local. */
} Worker;

/** The running threads, with their rows. */
static inline const Group *active_rows(Worker *worker) {
    if (!worker->active->row_count)
        group_find_rows(worker->active, &worker->shape);
    return worker->active;
}

/** The copy that @p worker has of @p function, ready for the running launch. */
Routine *routine_of(Worker *worker, const Function *function);

/** What runs @p instr, or NULL. */
OpHandler *op_handler(const Instr *instr);

/** What runs an OP_COMPUTE of this kind. */
OpHandler *compute_handler(ShortcutKind kind);

OpHandler run_access_op;    /**< OP_LOAD, OP_STORE and OP_ATOMIC. */
OpHandler run_matrix_op;    /**< OP_MATRIX. */
OpHandler run_warp_sync_op; /**< OP_WARP_SYNC. */

/** Finishes the branch @p op, whose condition holds in the running threads of @p is_true. */
Op *branch_by_set(Worker *worker, Op *op, const ThreadSet *is_true);

/** Runs a load or a store, of @p values, at one local address for all running threads. */
Op *locals_access(Worker *worker, Op *op, Register *const *values, uint64_t address);

/** Runs the block @p index to its end. */
bool block_run(Worker *worker, uint64_t index);

/** @name In conflicts.c
 *  @{ */
/** Compares the accesses since the last barrier, and carries out the shared atomics among them. */
bool conflicts_end_interval(Worker *worker);
/** Compares the accesses of the worker's finished blocks with all others. Needs the lock. */
bool conflicts_claim(Worker *worker);
/** Carries out the waiting atomics on shared memory, and queues the others, warp after warp. */
void updates_pass_on(Worker *worker);
/** Carries out @p update. */
void update_apply(const Update *update, AtomicFunction *function);
/** @} */

/** @name In targets.c
 *  @{ */
/** The target for @p object, which is made if it is new. Needs the lock. */
Target *target_of(Team *team, Object *object);
/** Adds a view of @p target to @p worker. */
View *view_add(Worker *worker, Target *target);
/** Makes the use by @p op of the object that holds @p address; NULL to give up. */
Use *use_add(Worker *worker, Op *op, uint64_t address);
/** Keeps what the bytes from @p first up to @p end hold, before they are first written. */
void target_back_up(Team *team, Target *target, uint64_t first, uint64_t end);
/** Frees what an attempt has added to @p target. With @p restores, first undoes its writes. */
void target_end_attempt(Team *team, Target *target, bool restores);
/** @} */

/** @name In team.c
 *  @{ */
/** Makes @p worker, or a new one if that is NULL, ready to run blocks for @p team. */
Worker *worker_join(Worker *worker, Team *team);
/** Adds the counts of @p worker to @p summary and to the traces. */
void worker_add_counts(const Worker *worker, Summary *summary);
/** Makes @p worker forget its attempt. */
void worker_leave(Worker *worker);
/** Runs every block, and waits for the helpers that it has started. */
void team_run(Team *team);
/** Called now and then, also during a long block. @return false to give up. */
bool team_pause(Worker *worker);
/** @} */

#endif
