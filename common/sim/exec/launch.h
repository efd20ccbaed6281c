/** @file launch.h
 *  Loads device code and runs kernels: all that the runtime needs of the executor. */
#ifndef SIM_EXEC_LAUNCH_H
#define SIM_EXEC_LAUNCH_H

#include "sim/exec/work.h"

/** The device code of one object file. */
typedef struct Module Module;

/** A kernel or a device function. */
typedef struct Function Function;

/** Adds PTX, which must stay where it is, to the program. It is read when it is first needed.
 *  Modules find each other's visible symbols by name. */
Module *module_add(struct Program *program, const char *ptx, size_t size);

/** The kernel with this symbol, or NULL. */
Function *module_kernel(Module *module, const char *symbol);

/** The __device__, __constant__ or __managed__ variable with this symbol, or NULL. */
Object *module_variable(Module *module, const char *symbol);

/** Gives every variable its initial value again, as cudaDeviceReset does. */
void modules_reset_variables(struct Program *program);

/** What code does with one axis of the launch. */
typedef struct {
    Site thread_index_at; /**< Where the user's code first reads threadIdx along it; or 0. */
    Site block_index_at;  /**< Likewise for blockIdx. */
    bool reads_grid_size; /**< Any code reads gridDim along it. */
} AxisUse;

/** The largest group of which code can order some threads and not others. */
typedef enum { REACH_NONE, REACH_WARP, REACH_BLOCK, REACH_GRID } Reach;

/** How code orders its threads, other than by barriers of whole blocks. */
typedef struct {
    Reach reach;            /**< Of its warp syncs, named barriers, fences and flags. */
    bool has_block_atomics; /**< Some of its atomics have block scope. */
} OrderingFacts;

/** Notes in @p facts that the code orders threads as far as @p reach. */
static inline void ordering_extend(OrderingFacts *facts, Reach reach) {
    facts->reach = reach > facts->reach ? reach : facts->reach;
}

/** What the runtime can ask about a kernel. */
typedef struct {
    const char *name;         /**< Its plain name. */
    uint32_t shared_bytes;    /**< Static shared memory, with that of the functions it calls. */
    uint32_t local_bytes;     /**< Local memory of its own frame. */
    uint32_t registers;       /**< For each thread, in an optimized build; 0 if not known. */
    uint32_t max_threads;     /**< Per block, as its registers and __launch_bounds__ allow. */
    uint32_t dynamic_names;   /**< The `extern __shared__` arrays that it can reach. */
    AxisUse axes[3];          /**< Of all the code that it can reach. */
    bool uses_heap;           /**< It can reach malloc or free. */
    bool uses_printf;         /**< It can reach printf or assert. */
    bool can_signal;          /**< It can reach an atomic or a volatile store. */
    OrderingFacts ordering;   /**< Of all the code that it can reach. */
    uint32_t parameter_count; /**< Length of parameters. */
    const PtxVariable *const *parameters; /**< Their sizes say how much of each argument to keep. */
} KernelFacts;

/** The facts of @p kernel. */
const KernelFacts *kernel_facts(Function *kernel);

/** A launch whose configuration the runtime has found valid. */
typedef struct {
    Function *kernel;              /**< What to run. */
    Dim3 grid;                     /**< Blocks. */
    Dim3 block;                    /**< Threads in each. */
    uint32_t dynamic_shared_bytes; /**< For `extern __shared__`. */
    void *const *arguments;        /**< A pointer to the value of each parameter. */
    bool is_cooperative;           /**< Gets the workspace that a grid sync needs. */
} LaunchRequest;

/** How a launch ended. CUDA's errors here are sticky. */
typedef enum {
    LAUNCH_COMPLETED,
    LAUNCH_ILLEGAL_ADDRESS, /**< cudaErrorIllegalAddress; also an overflow of the stack. */
    LAUNCH_MISALIGNED,      /**< cudaErrorMisalignedAddress. */
    LAUNCH_ASSERTED,        /**< cudaErrorAssert; the message is printed already. */
    LAUNCH_TRAPPED,         /**< cudaErrorLaunchFailure. */
    LAUNCH_HUNG,            /**< It would never end; the program must exit with the finding. */
    LAUNCH_INTERRUPTED,     /**< An observer of its progress has stopped it. */
    LAUNCH_UNSUPPORTED      /**< Program::unsupported says why; the program must exit. */
} LaunchEnd;

/** What a launch did. */
typedef struct {
    LaunchEnd end;         /**< How it ended. */
    uint64_t instructions; /**< Warp instructions run: the same in every run. */
} LaunchResult;

/** Starts a kernel as the current work. @p request must last until launch_end(). */
struct Launch *launch_begin(Simulator *sim, const LaunchRequest *request);

/** Gives every resident block a turn. @return false, having run nothing, if the launch is over. */
bool launch_step(struct Launch *launch);

/** Ends @p launch, whether or not it is over, and frees it. */
LaunchResult launch_end(struct Launch *launch);

/** Runs a launch from start to end: in lockstep if it can, and otherwise by those three. */
LaunchResult launch_run(Simulator *sim, const LaunchRequest *request);

/** Passes what kernels have printed on to standard output. As with a GPU, that happens when the
 *  host waits for the device, so it comes after whatever the host has printed since the launch. */
void kernel_output_deliver(Simulator *sim);

/** The part of @p sim that runs blocks. */
struct Runner *runner_create(Simulator *sim);

/** Frees @p runner, which must be idle. */
void runner_release(struct Runner *runner);

#endif
