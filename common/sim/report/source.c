/** @file source.c
 *  Reads source files, once each. */
#include "sim/report/source.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "sim/support/map.h"

enum { LARGEST_SOURCE_BYTES = 16 << 20 };

typedef LIST(const char *) Lines;

static Arena arena;
static Map texts;

/** A #line may name anything, so only a plain file of a sane size is opened. */
static char *read_file(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > LARGEST_SOURCE_BYTES)
        return NULL;
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *text = arena_alloc(&arena, (size_t)status.st_size + 1);
    text[fread(text, 1, (size_t)status.st_size, file)] = '\0';
    fclose(file);
    return text;
}

/** Splits as the compiler counts: at LF, CR LF or CR, after any byte order mark. */
static Lines *split_lines(char *text) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    Lines *lines = arena_alloc(&arena, sizeof *lines);
    if (text && strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    while (text && *text) {
        LIST_PUSH(*lines, text);
        char *end = text + strcspn(text, "\r\n");
        text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        *end = '\0';
    }
    return lines;
}

const char *source_text(SourceLine where) {
    if (!where.file)
        return NULL;
    void **known = map_slot(&texts, where.file, strlen(where.file));
    if (!*known)
        *known = split_lines(read_file(where.file));
    const Lines *lines = *known;
    return where.line >= 1 && where.line <= lines->count ? lines->items[where.line - 1] : NULL;
}
