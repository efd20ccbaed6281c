/** @file files.c
 *  Tells the user's files from everybody else's. */
#include "sim/report/files.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/report/source.h"
#include "sim/support/map.h"

static Arena arena;
static Map files;

/* These hold even where the headers are gone, as when a program is run on another machine. */
static const char *const foreign_paths[] = {
    "/usr/include/*",              /* the system, and a distribution's toolkit */
    "/usr/lib/*",                  /* its compilers, and the rest of that toolkit */
    "/usr/local/cuda*/include/*",  /* NVIDIA's installer */
    "*/targets/*-linux/include/*", /* that and conda */
    "*/nvidia/cu*/include/*",      /* wheels */
    "*/include/c++/*",             /* a compiler that is installed elsewhere */
    "*/lib/gcc/*",
    "*/sysroot/usr/include/*",
    "*.cudafe1.*", /* nvcc's generated stubs */
    "*/include/clinic.h",
};

/** Whether @p path is beneath a toolkit's include folder, wherever that has been put. */
static bool is_beside_cuda_headers(const char *path) {
    for (const char *next = path; (next = strstr(next, "/include/")); next++) {
        int length = (int)(next - path);
        if (access(arena_format(&arena, "%.*s/include/cuda_runtime_api.h", length, path), F_OK) ==
            0)
            return true;
    }
    return false;
}

static bool is_foreign(const char *path) {
    for (size_t i = 0; i < COUNT_OF(foreign_paths); i++)
        if (fnmatch(foreign_paths[i], path, 0) == 0)
            return true;
    return is_beside_cuda_headers(path);
}

/** Resolves the folder only, so that a file which is a link keeps the name that the user knows. */
static const char *canonical_path(const char *path) {
    const char *slash = strrchr(path, '/');
    char folder[PATH_MAX];
    if (slash && slash != path && realpath(arena_copy(&arena, path, slash - path), folder))
        return arena_format(&arena, "%s%s", strcmp(folder, "/") == 0 ? "" : folder, slash);
    return arena_copy(&arena, path, strlen(path));
}

const SourceFile *source_file(const char *path) {
    SourceFile *file = map_get(&files, path, strlen(path));
    if (file)
        return file;
    const char *canonical = canonical_path(path);
    void **known = map_slot(&files, canonical, strlen(canonical));
    if (!*known) {
        SourceFile new_file = {canonical, !is_foreign(canonical)};
        *known = arena_copy(&arena, &new_file, sizeof new_file);
    }
    file = *known;
    *map_slot(&files, path, strlen(path)) = file;
    return file;
}

const char *source_shown_name(const char *path) {
    char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        return path;
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}
