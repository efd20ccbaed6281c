/** @file compile.h
 *  Builds CUDA programs with nvcc, for the simulator or for a real GPU. */
#ifndef HARNESS_COMPILE_H
#define HARNESS_COMPILE_H

#include "base/process.h"

/** For gcc. A finding names the host's line too, so every caller keeps its frame. With DWARF 5,
 *  addr2line 2.40 names the wrong file for templates and inline functions. */
#define TRACEABLE_HOST_FLAGS \
    "-gdwarf-4", "-fasynchronous-unwind-tables", "-fno-optimize-sibling-calls"

/** What a program is built for. */
typedef enum {
    COMPILE_CHECKING,  /**< The simulator, from the `-G` build, which keeps every access. */
    COMPILE_OPTIMIZED, /**< The simulator, from the code that a release would run. */
    COMPILE_GPU        /**< This machine's GPU, with NVIDIA's runtime. */
} CompileTarget;

/** How to build. Every field may be zero. */
typedef struct {
    CompileTarget target;     /**< What for. */
    const char *const *flags; /**< For nvcc, NULL-terminated; `-arch` picks the device. */
    bool skips_gpu_limits;    /**< Leaves out the second compile; see compile_source(). */
    bool has_debugger;        /**< Links the simulator that has the debugger in it. */
    bool is_project; /**< Under `clinic exec`: no AddressSanitizer, and ld adds the simulator. */
    const char *directory;          /**< Where nvcc starts; relative paths are taken from here. */
    const char *const *environment; /**< As ProcessSpec::environment. */
    /** Runs each command instead of process_run(), and is then in charge of its folder. */
    ProcessResult (*runner)(void *context, const char *const *argv);
    void *runner_context; /**< Passed to #runner. */
} CompileOptions;

/** How a step ended. */
typedef enum {
    COMPILE_OK,           /**< The output exists. There may be warnings. */
    COMPILE_REJECTED,     /**< The program is at fault, or exceeded a limit. */
    COMPILE_UNSUPPORTED,  /**< It needs a call or library that is not simulated. */
    COMPILE_MACHINE_FAULT /**< No compiler, no simulator or a full disk: not the program's fault. */
} CompileStatus;

/** The outcome of a step. */
typedef struct {
    CompileStatus status; /**< How it ended. */
    char *messages;       /**< Lines for the user: nvcc's own, or one sentence of ours. Not NULL. */
    ProcessEnd end;       /**< How the last command ended. */
} CompileResult;

/** Frees a CompileResult variable when it leaves its scope. */
#define AUTO_COMPILE __attribute__((cleanup(compile_result_free)))

/** Compiles one .cu, .c or .cpp file into @p object. The kit's common/include is searched.
 *  For the simulator, host code gets AddressSanitizer, and device code is first compiled as for a
 *  real GPU. That refuses what a GPU's build refuses, and counts registers and stack frames, which
 *  go into the object's section `sim_resources`. */
CompileResult compile_source(const CompileOptions *options, const char *source, const char *object);

/** Links the NULL-terminated @p objects into @p program, with the simulator or, for a GPU, with
 *  NVIDIA's runtime. jansson and libm are linked either way. Objects built with `-rdc=true` need
 *  no device link for the simulator. */
CompileResult compile_link(const CompileOptions *options, const char *const *objects,
                           const char *program);

/** Frees what @p result holds. */
void compile_result_free(CompileResult *result);

/** @return The absolute path of nvcc: `$NVCC`, else the one that the simulator was built for, else
 *  the one in PATH; NULL if there is none. */
const char *compile_nvcc(void);

/** @return A line on why this machine cannot build for @p target, or NULL if it can. The caller
 *  frees it. */
char *compile_toolkit_problem(CompileTarget target);

/** @return That nvcc's release, such as "13.0.88", or ""; the caller frees it. */
char *compile_nvcc_version(void);

/** @return The host compiler that nvcc runs: the one that `$NVCC_CCBIN` names, or else gcc. The
 *  caller frees it. */
char *compile_host_compiler(void);

/** @return The folder of the toolkit's own nvcc, which @p nvcc is asked for, since it may be only
 *  a script that starts that one. Links are left as they are spelled. The caller frees it. */
char *compile_toolkit_bin(const char *nvcc);

/** @return The files and folders, besides the system's and the CUDA Toolkit's, that the two steps
 *  must be able to read. */
StrList compile_needed_paths(void);

#endif
