/** @file source.c
 *  Tells the user's files from everybody else's, and reads each once. */
#include "sim/report/source.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/str.h"

enum { LARGEST_SOURCE_BYTES = 16 << 20, TAB_WIDTH = 4 };

/* These hold even where the headers are gone, as when a program is run on another machine. */
static const char *const foreign_paths[] = {
    "/usr/include/*",              /* the system, and a distribution's toolkit */
    "/usr/lib/*",                  /* its compilers, and the rest of that toolkit */
    "/usr/local/cuda*/include/*",  /* NVIDIA's installer */
    "*/targets/*-linux/include/*", /* that and conda */
    "*/nvidia/cu*/include/*",      /* wheels */
    "*/lib/cuda-include/*", /* the kit's link to any of them, which a sandbox makes a folder */
    "*/include/c++/*",      /* a compiler that is installed elsewhere */
    "*/lib/gcc/*",
    "*/sysroot/usr/include/*",
    "*.cudafe1.*", /* nvcc's generated stubs */
    "*/include/clinic.h",
};

/** Whether @p path is beneath a toolkit's include folder, wherever that has been put. */
static bool is_beside_cuda_headers(const char *path) {
    for (const char *next = path; (next = strstr(next, "/include/")); next++) {
        AUTO_FREE char *header =
            str_format("%.*s/include/cuda_runtime_api.h", (int)(next - path), path);
        if (access(header, F_OK) == 0)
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
static const char *canonical_path(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    char folder[PATH_MAX];
    if (slash && slash != path && realpath(arena_copy(arena, path, slash - path), folder))
        return arena_format(arena, "%s%s", strcmp(folder, "/") == 0 ? "" : folder, slash);
    return arena_copy(arena, path, strlen(path));
}

SourceFile *source_file(Sites *sites, const char *path) {
    SourceFile *file = map_get(&sites->files, path, strlen(path));
    if (file)
        return file;
    const char *canonical = canonical_path(&sites->arena, path);
    void **known = map_slot(&sites->files, canonical, strlen(canonical));
    if (!*known)
        *known =
            ARENA_NEW(&sites->arena, SourceFile, canonical, .is_users = !is_foreign(canonical));
    file = *known;
    *map_slot(&sites->files, path, strlen(path)) = file;
    return file;
}

const char *source_shown_name(const char *path) {
    char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        return path;
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

/** A #line may name anything, so only a plain file of a sane size is opened. */
static char *read_file(Arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > LARGEST_SOURCE_BYTES)
        return NULL;
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *text = arena_alloc(arena, (size_t)status.st_size + 1);
    text[fread(text, 1, (size_t)status.st_size, file)] = '\0';
    fclose(file);
    return text;
}

/** Splits as the compiler counts: at LF, CR LF or CR, after any byte order mark. */
static Texts *split_lines(Arena *arena, char *text) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    Texts *lines = arena_alloc(arena, sizeof *lines);
    if (text && strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    while (text && *text) {
        ARENA_PUSH(arena, *lines, text);
        char *end = text + strcspn(text, "\r\n");
        text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        *end = '\0';
    }
    return lines;
}

const char *source_text(Sites *sites, SourceLine where) {
    if (!where.file)
        return NULL;
    SourceFile *file = source_file(sites, where.file);
    if (!file->lines)
        file->lines = split_lines(&sites->arena, read_file(&sites->arena, where.file));
    const Texts *lines = file->lines;
    return where.line >= 1 && where.line <= lines->count ? lines->items[where.line - 1] : NULL;
}

const char *source_escape(Arena *arena, const char *text, size_t most_characters) {
    StrBuf escaped = {0};
    for (size_t column = 0; *text && column < most_characters;) {
        const size_t length = str_printable_length(text);
        const size_t width = *text == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
        strbuf_add_bytes(&escaped,
                         length          ? text
                         : *text == '\t' ? "    "
                                         : "?",
                         length ? length : width);
        text += length ? length : 1;
        column += width;
    }
    strbuf_add(&escaped, *text ? "..." : "");
    return arena_take(arena, strbuf_take(&escaped));
}
