/** @file host_module.h
 *  The executable and the shared libraries that were built for the simulator. The rest of the
 *  process, such as the C library or Python, is not the user's. */
#ifndef SIM_SUPPORT_HOST_MODULE_H
#define SIM_SUPPORT_HOST_MODULE_H

#include "sim/sim.h"

/** One of them, as it is loaded. */
typedef struct HostModule {
    const char *start;             /**< Its first byte. */
    const char *code_end;          /**< Its constants follow. */
    const char *constants_end;     /**< Its variables follow. */
    const char *resources;         /**< Its part of Program::resources, or NULL. */
    const char *resources_end;     /**< Where that part ends. */
    const char *path;              /**< Its file; set by sim_add_module(). */
    uintptr_t bias;                /**< What loading added to the file's addresses; likewise. */
    const struct HostModule *next; /**< The one that was loaded before it; likewise. */
} HostModule;

/** Each module calls this as it is loaded; see this_module.c. */
SIM_EXPORT void sim_add_module(HostModule *module);

/** The module that was loaded last. */
const HostModule *host_modules(void);

/** The module whose code or constants hold @p address, or NULL. */
const HostModule *host_module_at(uintptr_t address);

#endif
