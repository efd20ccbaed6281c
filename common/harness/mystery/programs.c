/** @file mystery/programs.c
 *  Reads the folders of a pool. */
#include "harness/mystery/programs.h"

#include "base/ini.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

Texts text_lines(Arena *arena, const char *text) {
    Texts lines = {0};
    while (*text) {
        const char *end = strchrnul(text, '\n'), *last = end;
        while (last > text && strchr(" \t\r", last[-1]))
            last--;
        ARENA_PUSH(arena, lines, arena_copy(arena, text, last - text));
        text = end + (*end == '\n');
    }
    return lines;
}

bool fault_is_silent(const Fault *fault) {
    return strcasecmp(fault->expect, "wrong-result") == 0;
}

static const char *read_part(Arena *arena, const char *folder, const char *name, char **error) {
    AUTO_FREE char *path = path_join(folder, name);
    const char *why = NULL;
    const char *text = arena_take(arena, text_read(path, &why));
    if (!text && !*error)
        *error = str_format("%s: %s", path, why);
    return text;
}

static char *read_settings(Arena *arena, MysteryProgram *program) {
    AUTO_INI Ini ini = ini_read(program->settings, INI_INDENT_CONTINUES);
    for (const IniEntry *entry = ini.entries; entry < ini.entries + ini.count; entry++) {
        if (strcasecmp(entry->key, "title") == 0)
            program->title = arena_format(arena, "%s", entry->value);
        Signature signature = {0};
        if (strcasecmp(entry->key, "function") == 0 &&
            signature_parse(&(const char *){entry->value}, &signature))
            program->function = arena_format(arena, "%s", signature.name);
        signature_release(&signature);
    }
    if (ini.error)
        return str_format("lab.ini:%d: %s", ini.bad_line, ini.error);
    return program->title && program->function
               ? NULL
               : str_copy("lab.ini: [lab] needs a 'title', and a prototype as its 'function'");
}

static char *add_program(Arena *arena, MysteryPool *pool, const char *folder) {
    char *error = NULL;
    AUTO_FREE char *absolute = path_absolute(folder);
    MysteryProgram program = {.name = arena_format(arena, "%s", path_name(absolute))};
    program.source = read_part(arena, folder, "program.cu", &error);
    program.specification = read_part(arena, folder, "README.md", &error);
    program.settings = read_part(arena, folder, "lab.ini", &error);
    program.tests = read_part(arena, folder, "tests.c", &error);
    const char *faults = read_part(arena, folder, "faults.md", &error);
    if (error)
        return error;
    AUTO_FREE char *all =
        str_format("%s\f%s\f%s\f%s", program.source, program.settings, program.tests, faults);
    program.digest = sha256_text(all);
    program.faults_path = arena_take(arena, path_join(absolute, "faults.md"));
    program.lines = text_lines(arena, program.source);
    AUTO_FREE char *mistake = read_settings(arena, &program);
    if (mistake || (mistake = faults_file_read(arena, &program, faults)))
        return path_join(folder, mistake);
    ARENA_PUSH(arena, *pool, program);
    return NULL;
}

char *mystery_pool_add(Arena *arena, MysteryPool *pool, const char *folder) {
    AUTO_STRLIST StrList names = directory_list(folder);
    if (strlist_contains(&names, "program.cu") || strlist_contains(&names, "faults.md"))
        return add_program(arena, pool, folder);
    char *error = NULL;
    for (size_t i = 0; i < names.count && !error; i++) {
        AUTO_FREE char *inner = path_join(folder, names.items[i]);
        if (names.items[i][0] != '.' && path_is_directory(inner))
            error = add_program(arena, pool, inner);
    }
    return error;
}
