/** @file this_module.c
 *  Linked into each executable and shared library that uses the simulator. */
#include "sim/support/host_module.h"

#define OWN __attribute__((visibility("hidden")))

/* The linker defines these. __dso_handle is among the first of the variables. */
OWN extern const char __ehdr_start[], _etext[], __dso_handle[];
OWN __attribute__((weak)) extern const char __start_sim_resources[], __stop_sim_resources[];

__attribute__((constructor(101))) static void announce(void) {
    static HostModule module = {.start = __ehdr_start,
                                .code_end = _etext,
                                .constants_end = __dso_handle,
                                .resources = __start_sim_resources,
                                .resources_end = __stop_sim_resources};
    sim_add_module(&module);
}

void **__cudaRegisterFatBinary(const void *binary);

/* An object that is built with -rdc=true calls a function that nvlink would write. The link
 * points that name here, since the simulator joins device code by name. */
SIM_EXPORT void __cudaRegisterRelocatable(void (*register_names)(void **), const void *binary) {
    register_names(__cudaRegisterFatBinary(binary));
}
