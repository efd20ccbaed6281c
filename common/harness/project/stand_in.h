/** @file stand_in.h
 *  How a project's own build reaches the simulator. common/exec/preload.c hands nvcc, gcc's
 *  compiler proper and the linker to `clinic`, which changes their arguments. */
#ifndef HARNESS_STAND_IN_H
#define HARNESS_STAND_IN_H

#include "base/str.h"

/** @{ */
/** The names of the tools, as patterns for fnmatch(). */
#define NVCC_NAMES "nvcc"
#define HOST_COMPILER_NAMES "cc1?(plus)"
#define LINKER_NAMES "?(*-linux-gnu-)ld?(.bfd|.gold|.lld)"
/** @} */

#define STAND_IN_PROGRAM "CLINIC_EXEC_PROGRAM"     /**< The variable that names `clinic`. */
#define STAND_IN_NVCC "CLINIC_EXEC_NVCC"           /**< The one that names the kit's nvcc. */
#define STAND_IN_SIMULATOR "CLINIC_EXEC_SIMULATOR" /**< The folder of #SIMULATOR_LIBRARY. */
#define STAND_IN_FLAGS "CLINIC_EXEC_FLAGS"         /**< Options of `clinic cc`, for every nvcc. */
#define STAND_IN_RUNNING "CLINIC_EXEC_RUNNING" /**< The names of the tool that is stood in for. */

/** The simulator as a shared library. NVIDIA's own name could be found in NVIDIA's folder. */
#define SIMULATOR_LIBRARY "libclinic-cudart.so"

/** @return The "NAME=value" settings under which a command finds the kit's toolkit and, unless
 *  @p simulator is NULL, uses the #SIMULATOR_LIBRARY in that folder. compile_nvcc() must exist.
 *  @param flags As #STAND_IN_FLAGS. */
StrList stand_in_environment(const char *simulator, const char *flags);

/** @return The kit's files that such a command must be able to read. */
StrList stand_in_needed_paths(void);

/** Runs the linker's command line @p argv with the simulator in place of NVIDIA's libraries.
 *  @return Its exit status. */
int stand_in_link(const char *const *argv);

#endif
