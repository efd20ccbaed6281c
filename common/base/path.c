/** @file path.c
 *  Taking paths apart and putting them together. */
#include "base/path.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_join(const char *directory, const char *name) {
    if (name[0] == '/' || directory[0] == '\0')
        return str_copy(name);
    return str_format("%s%s%s", directory, str_ends_with(directory, "/") ? "" : "/", name);
}

char *path_parent(const char *path) {
    AUTO_FREE char *copy = str_copy(path);
    return str_copy(dirname(copy));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_stem(const char *path) {
    return str_copy_n(path_name(path), path_extension(path) - path_name(path));
}

char *path_absolute(const char *path) {
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    AUTO_FREE char *here = getcwd(NULL, 0);
    return path_join(here ? here : "", path);
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_program(const char *path) {
    return access(path, X_OK) == 0 && !path_is_directory(path);
}

char *path_find_program(const char *name) {
    if (strchr(name, '/'))
        return is_program(name) ? str_copy(name) : NULL;
    const char *search = getenv("PATH");
    AUTO_STRLIST StrList folders = strlist_split(search ? search : "/usr/bin:/bin", ":");
    for (size_t i = 0; i < folders.count; i++) {
        char *candidate = path_join(folders.items[i], name);
        if (is_program(candidate))
            return candidate;
        free(candidate);
    }
    return NULL;
}
