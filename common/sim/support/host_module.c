/** @file host_module.c
 *  The list belongs to the process, not to a simulator: it is filled before main() starts. */
#include "sim/support/host_module.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <sys/auxv.h>

static const HostModule *newest;

void sim_add_module(HostModule *module) {
    Dl_info unused;
    const struct link_map *map = NULL;
    if (!dladdr1(module->start, &unused, (void **)&map, RTLD_DL_LINKMAP))
        return;
    module->bias = map->l_addr;
    module->path = realpath(*map->l_name ? map->l_name : "/proc/self/exe", NULL);
    if (!module->path) /* A sandbox may have no /proc. NOLINTNEXTLINE(performance-no-int-to-ptr) */
        module->path = *map->l_name ? map->l_name : (const char *)getauxval(AT_EXECFN);
    module->next = newest;
    newest = module;
}

const HostModule *host_modules(void) {
    return newest;
}

const HostModule *host_module_at(uintptr_t address) {
    for (const HostModule *module = newest; module; module = module->next)
        if (address >= (uintptr_t)module->start && address < (uintptr_t)module->constants_end)
            return module;
    return NULL;
}
