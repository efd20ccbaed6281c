/** @file program.h
 *  A user's own program, as `clinic cc` and `clinic run` read it from an nvcc command line. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "harness/compile/compile.h"
#include "harness/judge/problem.h"

/** The lines of help on how to build for the simulator. */
#define PROGRAM_BUILD_HELP \
    "  --optimized     Build as for a release. The default is nvcc's -G build, which\n" \
    "                  keeps every memory access and the names of variables.\n" \
    "  --no-gpu-limits Build faster, without the compile that finds what a real GPU\n" \
    "                  would refuse, such as too many registers.\n"

/** The lines of help on what program_parse() accepts. */
#define PROGRAM_OPTIONS_HELP \
    PROGRAM_BUILD_HELP \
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
    bool is_project;       /**< Set it before parsing a command line that was meant for nvcc. */
    bool makes_no_code;    /**< In a project: it asks for something else, such as -E or -ptx. */
    bool is_unclear;       /**< In a project: its inputs or its output cannot be told. */
    bool runs;             /**< In a project: -run. */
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

/** Runs @p executable with our own streams. @p arguments may be NULL. @return Its exit status. */
int program_execute(const char *executable, const char *const *arguments);

/** Has programs write what @p variable asks for beside @p executable, unless the user has named a
 *  file. @return That file's absolute path, for the caller to free. */
char *program_output_path(const char *variable, const char *executable);

/** The findings in @p path after the first @p skipped bytes, which earlier runs appended. */
Problems program_findings(Arena *arena, const char *path, size_t skipped);

/** Does the work of the tool in @p argv under `clinic exec`. @return Its exit status. */
int program_stand_in(const char *const *argv);

/** Frees what @p program holds. */
void program_free(Program *program);

#endif
