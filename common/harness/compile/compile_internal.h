/** @file compile_internal.h
 *  What the compile*.c files share. The caller frees every `char *` that is returned. */
#ifndef HARNESS_COMPILE_INTERNAL_H
#define HARNESS_COMPILE_INTERNAL_H

#include "harness/compile/compile.h"

/** What an object built with -rdc=true calls at start-up, followed by its module's id. */
#define RELOCATABLE_HOOK "__cudaRegisterLinkedBinary"
/** What the link makes of every such name; see sim/support/this_module.c. */
#define RELOCATABLE_STAND_IN "__cudaRegisterRelocatable"

/** @return The folder of libraries that were unpacked instead of the system's, or NULL. */
char *compile_toolchain_libraries(void);

/** @return The symbols that the linker's @p messages call undefined, each once. */
StrList compile_undefined_symbols(const char *messages);

/** @return A sentence on the first of @p symbols that belongs to CUDA or its libraries, or NULL. */
char *compile_explain_missing_symbol(const StrList *symbols);

/** @return A sentence if the compiler's @p messages show that the program needs something that is
 *  not simulated, or NULL. */
char *compile_explain_rejection(const char *messages);

/** @return The compiler's @p messages, followed by a note on each error that has a usual fix. */
char *compile_with_advice(const char *messages);

/** @return A line "SYMBOL REGISTERS FRAME_BYTES" for each function in the @p messages of
 *  `ptxas -v`. Only a kernel has registers; the others get 0. */
char *compile_resources(const char *messages);

/** @return Those @p messages without what `-v` added. */
char *compile_without_resources(const char *messages);

/** @return Whether `-lNAME` names one of NVIDIA's libraries, which need a GPU. */
bool compile_is_gpu_library(const char *name);

#endif
