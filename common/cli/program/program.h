/** @file program.h
 *  A user's own program, as `clinic cc` and `clinic run` read it from an nvcc command line. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "harness/compile/compile.h"

/** The lines of help on what program_parse() accepts. */
#define PROGRAM_OPTIONS_HELP \
    "  --optimized     Build as for a release. The default is nvcc's -G build, which\n" \
    "                  keeps every memory access and the names of variables.\n" \
    "  --no-gpu-limits Build faster, without the compile that finds what a real GPU\n" \
    "                  would refuse, such as too many registers.\n" \
    "  --gpu           Build for this machine's GPU with NVIDIA's runtime, unchecked.\n"

/** The closing lines of help of both commands. */
#define PROGRAM_FLAGS_HELP \
    "Other flags go to nvcc, in any order. FILE is .cu, .c, .cpp, .o or .a. The\n" \
    "simulated device has compute capability 7.5, or 8.0 with -arch=sm_80 or later.\n"

/** What to build. */
typedef struct {
    CompileTarget target;  /**< What for. */
    StrList inputs;        /**< Sources, objects and libraries, in their order. */
    StrList flags;         /**< For nvcc, in both steps. */
    StrList source_flags;  /**< For nvcc when it compiles. */
    StrList link_flags;    /**< For nvcc when it links. */
    const char *output;    /**< From -o, or NULL. */
    bool compile_only;     /**< -c or -dc. */
    bool device_link;      /**< -dlink. */
    bool has_debugger;     /**< For `clinic debug`. */
    bool skips_gpu_limits; /**< --no-gpu-limits. */
} Program;

/** Frees a Program variable when it leaves its scope. */
#define AUTO_PROGRAM __attribute__((cleanup(program_free)))

/** Reads the NULL-terminated @p arguments, which must outlive the zeroed @p program.
 *  @return 0, or an exit status after saying what is wrong. */
int program_parse(Program *program, const char *const *arguments);

/** @return Whether @p path is compiled, rather than only linked. */
bool program_is_source(const char *path);

/** Builds Program::output, keeping what is temporary in @p scratch. nvcc's messages go to
 *  standard error. @return 0, or the status to exit with. */
int program_build(const Program *program, const char *scratch);

/** @return A temporary folder that is removed however this process ends, or NULL after saying why
 *  there is none. */
const char *program_scratch_directory(void);

/** Frees what @p program holds. */
void program_free(Program *program);

#endif
