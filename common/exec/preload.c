/** @file preload.c
 *  Loaded into every process under `clinic exec`. When one starts nvcc, gcc's compiler proper or
 *  the linker, by any path, `clinic exec --stand-in` starts in its place. NVCC_APPEND_FLAGS would
 *  not do: it cannot take a `-gencode` away, and does not reach a link by g++. */
#include "harness/project/stand_in.h"

#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEXT(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

enum { ADDED_WORDS = 4 };

static bool is_named(const char *path, const char *pattern) {
    const char *slash = strrchr(path, '/');
    return fnmatch(pattern, slash ? slash + 1 : path, FNM_EXTMATCH) == 0;
}

/** @return `clinic`, if it stands in for @p path. A stand-in itself gets the real tool. */
static char *stand_in_for(const char *path) {
    const char *running = getenv(STAND_IN_RUNNING);
    return is_named(path, "@(" NVCC_NAMES "|" HOST_COMPILER_NAMES "|" LINKER_NAMES ")") &&
                   !(running && is_named(path, running))
               ? getenv(STAND_IN_PROGRAM)
               : NULL;
}

static size_t count_words(char *const *argv) {
    size_t count = 0;
    while (argv[count])
        count++;
    return count;
}

static char *const *redirect(const char **path, char *const *argv, char **room) {
    char *clinic = stand_in_for(*path);
    if (!clinic || !argv[0])
        return argv;
    char *const start[] = {clinic, "exec", "--stand-in", "--", (char *)*path};
    memcpy(room, start, sizeof start);
    memcpy(room + ADDED_WORDS + 1, argv + 1, count_words(argv) * sizeof *argv);
    *path = clinic;
    return room;
}

/* These may run between vfork() and exec, so the new arguments are kept on the stack. */
#define REDIRECT(function, parameters, ...) \
    int function parameters { \
        char *room[count_words(argv) + ADDED_WORDS + 1]; \
        argv = redirect(&path, argv, room); \
        return NEXT(function)(__VA_ARGS__); \
    }
#define SPAWN_PARAMETERS \
    (pid_t * child, const char *path, const posix_spawn_file_actions_t *actions, \
     const posix_spawnattr_t *attributes, char *const argv[], char *const environment[])

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
REDIRECT(execv, (const char *path, char *const argv[]), path, argv)
REDIRECT(execvp, (const char *path, char *const argv[]), path, argv)
REDIRECT(execve, (const char *path, char *const argv[], char *const environment[]), path, argv,
         environment)
REDIRECT(posix_spawn, SPAWN_PARAMETERS, child, path, actions, attributes, argv, environment)
REDIRECT(posix_spawnp, SPAWN_PARAMETERS, child, path, actions, attributes, argv, environment)

/* make looks for a program before it starts it. A Makefile may say /usr/local/cuda/bin/nvcc on a
 * laptop that has only the kit's own nvcc. */
static const char *existing(const char *path) {
    const char *nvcc = getenv(STAND_IN_NVCC);
    const bool is_make = is_named(program_invocation_name, "?(g)make");
    return is_make && nvcc && fnmatch("/*/bin/nvcc", path, 0) == 0 ? nvcc : path;
}

int eaccess(const char *path, int mode) {
    return NEXT(eaccess)(existing(path), mode);
}

int stat(const char *path, struct stat *status) {
    return NEXT(stat)(existing(path), status);
}

/* What stat() was called before glibc 2.33, for which Debian 12's make is built. */
int __xstat(int version, const char *path, struct stat *status) {
    (void)version;
    return stat(path, status);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
