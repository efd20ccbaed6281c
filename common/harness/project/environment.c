/** @file environment.c
 *  The variables through which make, CMake and the loader are led to the kit. */
#include "harness/project/stand_in.h"

#include "base/kit.h"
#include "base/path.h"
#include "harness/compile/compile.h"

#include <stdlib.h>
#include <string.h>

static void put_first(StrList *settings, const char *name, const char *value) {
    const char *present = getenv(name);
    const bool has_any = present && *present;
    strlist_addf(settings, "%s=%s%s%s", name, value, has_any ? ":" : "", has_any ? present : "");
}

static void add_simulator(StrList *settings, const char *simulator, const char *toolkit) {
    AUTO_FREE char *clinic = kit_build_path("bin/clinic");
    AUTO_FREE char *folder = kit_build_path("lib/exec");
    AUTO_FREE char *preload = path_join(folder, "libclinic-preload.so");
    AUTO_FREE char *libraries = str_format("%s:%s:%s/lib64", simulator, folder, toolkit);
    AUTO_FREE char *names = path_join(folder, "names");
    strlist_addf(settings, STAND_IN_PROGRAM "=%s", clinic);
    strlist_addf(settings, STAND_IN_NVCC "=%s", compile_nvcc());
    strlist_addf(settings, STAND_IN_SIMULATOR "=%s", simulator);
    /* A space would split this list, but a bare name is looked up in the next one. */
    put_first(settings, "LD_PRELOAD", strchr(preload, ' ') ? path_name(preload) : preload);
    put_first(settings, "LD_LIBRARY_PATH", libraries);
    put_first(settings, "CMAKE_LIBRARY_PATH", names);
    put_first(settings, "ASAN_OPTIONS", "verify_asan_link_order=0"); /* it wants to be first */
}

StrList stand_in_environment(const char *simulator, const char *flags) {
    AUTO_FREE char *bin = compile_toolkit_bin(compile_nvcc());
    AUTO_FREE char *toolkit = path_parent(bin);
    StrList settings = {0};
    put_first(&settings, "PATH", bin);
    /* Makefiles do not quote these. The stand-ins make up for a folder that is not there. */
    const char *home = simulator && strchr(toolkit, ' ') ? "/usr/local/cuda" : toolkit;
    strlist_addf(&settings, "CUDA_HOME=%s", home);
    strlist_addf(&settings, "CUDA_PATH=%s", home);
    strlist_addf(&settings, STAND_IN_FLAGS "=%s", flags);
    if (simulator)
        add_simulator(&settings, simulator, toolkit);
    return settings;
}

StrList stand_in_needed_paths(void) {
    StrList paths = {0};
    AUTO_FREE char *headers = kit_path("common/include");
    strlist_add(&paths, headers);
    for (const char *const *name = STRINGS("bin/clinic", "lib/exec", "lib/kit-root",
                                           "lib/nvcc-version", "lib/toolchain", "lib/cuda-include");
         *name; name++)
        strlist_addf(&paths, "%s/%s", kit_build_directory(), *name);
    return paths;
}
