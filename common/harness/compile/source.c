/** @file source.c
 *  Finds `#include "..."` lines as text. One that the preprocessor would skip does no harm. */
#include "harness/compile/source.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *header_find_on_disk(void *context, const char *includer, const char *name, char **path) {
    (void)context;
    AUTO_FREE char *folder = path_parent(includer);
    AUTO_FREE char *joined = path_join(folder, name);
    *path = path_absolute(joined);
    struct stat status;
    /* The grader reads these outside the sandbox. */
    if (name[0] == '/' || strstr(name, "..") || stat(*path, &status) != 0 ||
        !S_ISREG(status.st_mode) || status.st_size > LARGEST_SOURCE_KB << 10)
        return NULL;
    return text_read(*path, NULL);
}

void sources_add(Sources *sources, const char *path, const char *name, const char *text) {
    strlist_add(&sources->paths, path);
    strlist_add(&sources->names, name);
    strlist_add(&sources->texts, text);
}

/* Returns what the header is called among the sources, or NULL if it is not the student's. */
static const char *add_header(Sources *sources, size_t includer, const char *written,
                              HeaderFinder *find, void *context) {
    AUTO_FREE char *name = str_replace(written, "\\", "/");
    AUTO_FREE char *path = NULL;
    if (str_equal(path_name(name), "clinic.h")) /* the kit's copy is the one that counts */
        return NULL;
    AUTO_FREE char *text = find(context, sources->paths.items[includer], name, &path);
    for (size_t i = 1; text && i < sources->paths.count; i++)
        if (str_equal(sources->paths.items[i], path))
            return sources->names.items[i];
    if (!text || sources->paths.count > MOST_HEADERS || str_equal(sources->paths.items[0], path))
        return NULL;
    const bool taken = strlist_contains(&sources->names, path_name(name));
    AUTO_FREE char *numbered = str_format("%zu-%s", sources->names.count, path_name(name));
    sources_add(sources, path, taken ? numbered : path_name(name), text);
    return sources->names.items[sources->names.count - 1];
}

static void follow_includes(Sources *sources, size_t index, HeaderFinder *find, void *context) {
    AUTO_FREE char *text = sources->texts.items[index];
    StrBuf rewritten = {0};
    for (char *rest = text; rest;) {
        const char *line = strsep(&rest, "\n"), *name = NULL;
        char written[256];
        int start = 0, end = 0;
        if (sscanf(line, " # include \"%n%255[^\"]%n", &start, written, &end) == 1)
            name = add_header(sources, index, written, find, context);
        if (name)
            strbuf_addf(&rewritten, "%.*s%s", start, line, name);
        strbuf_addf(&rewritten, "%s%s", name ? line + end : line, rest ? "\n" : "");
    }
    sources->texts.items[index] = strbuf_take(&rewritten);
}

Sources sources_collect(const char *path, const char *text, HeaderFinder *find, void *context) {
    Sources sources = {0};
    sources_add(&sources, path, "", text);
    for (size_t i = 0; i < sources.texts.count; i++)
        follow_includes(&sources, i, find, context);
    return sources;
}

static bool leaves_string_open(const char *line) {
    bool is_open = false;
    for (; *line && (is_open || !str_starts_with(line, "//")); line++) {
        is_open ^= *line == '"';
        line += *line == '\\' && line[1];
    }
    return is_open;
}

/* In GBK, Big5 and Shift JIS, a character's second byte can be a backslash. The compiler would
 * then swallow the line after a comment, or the quotation mark after a string. Such a byte is
 * escaped, unless the line makes sense only with a real backslash, as it may in Latin-1. */
static void add_protected_line(StrBuf *text, const char *line) {
    AUTO_STRBUF StrBuf escaped = {0};
    for (const char *at = line; *at;) {
        const size_t length = (unsigned char)*at >= 0x80 && at[1] ? 2 : 1;
        const bool hides_backslash = length == 2 && at[1] == '\\' && at[2] != 'n' && at[2] != 't';
        strbuf_add_bytes(&escaped, at, hides_backslash ? 1 : length);
        strbuf_add(&escaped, hides_backslash ? "\\134" : "");
        at += length;
    }
    const bool is_worse = leaves_string_open(strbuf_text(&escaped)) && !leaves_string_open(line);
    strbuf_add(text, is_worse ? line : strbuf_text(&escaped));
}

static char *protected_text(const char *text) {
    char *unicode = text_convert(text, strlen(text), "UTF-8");
    if (unicode)
        return unicode;
    AUTO_FREE char *copy = str_copy(text);
    StrBuf protected = {0};
    for (char *rest = copy; rest;) {
        add_protected_line(&protected, strsep(&rest, "\n"));
        strbuf_add(&protected, rest ? "\n" : "");
    }
    return strbuf_take(&protected);
}

bool sources_write(const Sources *sources, const char *folder, const char *name) {
    for (size_t i = sources->texts.count; i-- > 0;) {
        AUTO_FREE char *path = path_join(folder, i == 0 && name ? name : sources->names.items[i]);
        AUTO_FREE char *parent = path_parent(path);
        AUTO_FREE char *text = protected_text(sources->texts.items[i]);
        if (!directory_create(parent) || !file_write_text(path, text))
            return false;
    }
    return true;
}

void sources_free(Sources *sources) {
    strlist_free(&sources->paths);
    strlist_free(&sources->names);
    strlist_free(&sources->texts);
}
