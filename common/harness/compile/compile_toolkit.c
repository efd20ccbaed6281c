/** @file compile_toolkit.c
 *  Finds nvcc and what belongs to it. */
#include "base/kit.h"
#include "base/path.h"
#include "harness/compile/compile_internal.h"

#include <stdlib.h>
#include <string.h>

char *compile_toolkit_bin(const char *nvcc) {
    static const char mark[] = "#$ _HERE_=";
    AUTO_PROCESS ProcessResult steps =
        process_run(&(ProcessSpec){.argv = STRINGS(nvcc, "--dryrun", "-E", "-x", "cu", "/dev/null"),
                                   .streams = PROCESS_MERGE});
    const char *line = strstr(steps.out, mark);
    if (!line)
        return path_parent(nvcc);
    const char *folder = line + strlen(mark);
    return str_copy_n(folder, strcspn(folder, "\n"));
}

/* A link to a program of another name, such as ccache, is nvcc only when called by the link. */
static char *follow_links(const char *nvcc) {
    AUTO_FREE char *target = path_absolute(nvcc);
    if (str_equal(path_name(target), "nvcc") || !str_equal(path_name(nvcc), "nvcc"))
        return str_copy(target);
    AUTO_FREE char *bin = compile_toolkit_bin(nvcc);
    AUTO_FREE char *behind = path_join(bin, "nvcc");
    return path_absolute(behind);
}

const char *compile_nvcc(void) {
    static char *nvcc;
    if (nvcc)
        return nvcc;
    const char *chosen = getenv("NVCC");
    AUTO_FREE char *recorded = kit_build_path("lib/cuda-bin/nvcc");
    /* A user's Makefile may set NVCC to `clinic cc` itself. */
    if (!chosen || !*chosen || strstr(chosen, "clinic cc"))
        chosen = path_exists(recorded) ? recorded : "nvcc";
    AUTO_FREE char *found = path_find_program(chosen);
    nvcc = found ? follow_links(found) : NULL;
    return nvcc;
}

char *compile_nvcc_version(void) {
    if (!compile_nvcc())
        return str_copy("");
    AUTO_PROCESS ProcessResult result =
        process_run(&(ProcessSpec){.argv = STRINGS(compile_nvcc(), "--version")});
    const char *mark = strstr(result.out, ", V");
    return mark ? str_copy_n(mark + 3, strspn(mark + 3, "0123456789.")) : str_copy("");
}

char *compile_host_compiler(void) {
    const char *chosen = getenv("NVCC_CCBIN");
    if (!chosen || !*chosen)
        return str_copy("gcc");
    return path_is_directory(chosen) ? path_join(chosen, "gcc") : str_copy(chosen);
}

char *compile_toolkit_problem(CompileTarget target) {
    if (!compile_nvcc())
        return str_copy("nvcc was not found; `make` fetches it, or NVCC=PATH names one\n");
    if (target == COMPILE_GPU)
        return NULL;
    AUTO_FREE char *recorded = kit_build_path("lib/cuda-bin/nvcc");
    AUTO_FREE char *built_with = path_absolute(recorded);
    if (str_equal(built_with, compile_nvcc()))
        return NULL;
    /* The runtime's structures change from one major release to the next. */
    AUTO_FREE char *built_for = kit_build_setting("nvcc-version");
    AUTO_FREE char *version = compile_nvcc_version();
    if (strtol(built_for, NULL, 10) == strtol(version, NULL, 10))
        return NULL;
    return str_format("the simulator was built for CUDA %s, but %s is CUDA %s; rebuild it with "
                      "`make NVCC=%s`\n",
                      built_for, compile_nvcc(), *version ? version : "unknown", compile_nvcc());
}

char *compile_toolchain_libraries(void) {
    AUTO_FREE char *libraries = kit_build_path("lib/toolchain/lib");
    return path_is_directory(libraries) ? path_absolute(libraries) : NULL;
}

static void add_if_present(StrList *paths, char *owned_path) {
    AUTO_FREE char *path = owned_path;
    AUTO_FREE char *resolved = path_absolute(path);
    if (path_exists(resolved) && !strlist_contains(paths, resolved))
        strlist_add(paths, resolved);
}

StrList compile_needed_paths(void) {
    StrList paths = {0};
    add_if_present(&paths, kit_path("common/include"));
    add_if_present(&paths, kit_build_path("lib/clinic-sim.o"));
    add_if_present(&paths, kit_build_path("lib/toolchain"));
    return paths;
}
