/** @file assignment.c
 *  Which of a project's files are whose. */
#include "harness/course/assignment.h"

#include "base/file.h"
#include "base/path.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool matches_any(const Texts *patterns, const char *name) {
    FOR_EACH (pattern, *patterns)
        if (fnmatch(*pattern, name, FNM_PATHNAME | FNM_PERIOD) == 0)
            return true;
    return false;
}

bool assignment_takes(const Assignment *assignment, const char *name) {
    return matches_any(&assignment->hand_in, name) && !matches_any(&assignment->provided, name);
}

static bool is_in_cmake_build(const StrList *files, const char *name) {
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
        AUTO_FREE char *cache = str_format("%.*s/CMakeCache.txt", (int)(slash - name), name);
        if (strlist_contains(files, cache))
            return true;
    }
    return false;
}

StrList project_files(const char *folder) {
    AUTO_STRLIST StrList all = directory_list_files(folder);
    StrList files = {0};
    FOR_EACH (name, all) {
        AUTO_FREE char *path = path_join(folder, *name);
        if (**name != '.' && !strstr(*name, "/.") && !is_in_cmake_build(&all, *name) &&
            path_exists(path) && !path_is_directory(path))
            strlist_add(&files, *name);
    }
    return files;
}

static void add_text_file(Sources *sources, const char *path, const char *name) {
    AUTO_FREE char *found = NULL;
    AUTO_FREE char *text = header_find_on_disk(NULL, path, path_name(path), &found);
    if (text)
        sources_add(sources, path, name, text);
}

Sources assignment_collect(const Lab *lab, const char *path) {
    Sources sources = {0};
    if (!path_is_directory(path))
        add_text_file(&sources, path, lab->file_name);
    AUTO_STRLIST StrList names = project_files(path);
    FOR_EACH (name, names) {
        AUTO_FREE char *file = path_join(path, *name);
        if (assignment_takes(lab->assignment, *name))
            add_text_file(&sources, file, *name);
    }
    return sources;
}

char *lab_work_text(const Lab *lab, const char *path) {
    if (!lab->assignment)
        return file_read(path, NULL);
    AUTO_SOURCES Sources sources = assignment_collect(lab, path);
    return path_exists(path) ? strlist_join(&sources.texts, "\n") : NULL;
}

bool lab_same_work(const Lab *lab, const char *one, const char *other) {
    if (!lab->assignment)
        return file_same_contents(one, other);
    AUTO_FREE char *first = lab_work_text(lab, one);
    AUTO_FREE char *second = lab_work_text(lab, other);
    return first && str_equal(first, second);
}

bool assignment_start(const Lab *lab) {
    AUTO_STRLIST StrList names = project_files(lab->starter);
    FOR_EACH (name, names) {
        AUTO_FREE char *from = path_join(lab->starter, *name);
        AUTO_FREE char *to = path_join(lab->source, *name);
        if (!path_exists(to) && !file_copy(from, to))
            return false;
    }
    return true;
}

char *assignment_test_file(const Lab *lab, const ProgramTest *test, const char *name) {
    const char *const *folders = STRINGS(lab->hidden_tests, lab->dir, lab->starter);
    for (folders += !test->hidden; *folders; folders++) {
        AUTO_FREE char *path = path_join(*folders, name);
        if (path_exists(path) && !path_is_directory(path))
            return str_copy(path);
    }
    return NULL;
}

static bool heads_hidden_test(const Lab *lab, const char *line) {
    AUTO_FREE char *inside = str_copy_n(line + 1, strcspn(line + 1, "]"));
    AUTO_FREE char *heading = str_trimmed(inside);
    if (strncasecmp(heading, "test", strlen("test")) != 0)
        return false;
    AUTO_FREE char *name = str_trimmed(heading + strlen("test"));
    FOR_EACH (test, lab->assignment->tests)
        if (!test->hidden && strcasecmp(test->name, name) == 0)
            return false;
    return true;
}

/* A comment goes with the section on either side of it, since it may be about either. */
char *assignment_for_students(const Lab *lab, const char *text) {
    AUTO_FREE char *spaced = str_replace(text, "\u00a0", " ");
    AUTO_FREE char *lines = str_replace(spaced, "\u3000", " ");
    StrBuf kept = {0};
    AUTO_STRBUF StrBuf comments = {0};
    bool is_hidden = false;
    for (char *rest = lines; rest && *rest;) {
        const char *whole = strsep(&rest, "\n"), *line = whole + strspn(whole, " \t");
        if (strchr("#;", *line)) {
            strbuf_addf(&comments, "%s\n", whole);
            continue;
        }
        const bool was_hidden = is_hidden;
        if (fnmatch("\\[*([ \t])@(assignment|test|rule|criterion)*", line,
                    FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            is_hidden = heads_hidden_test(lab, line);
        if (!is_hidden)
            strbuf_addf(&kept, "%s%s\n", was_hidden ? "\n" : strbuf_text(&comments), whole);
        strbuf_free(&comments);
    }
    if (lab->hidden_points > 0)
        strbuf_addf(&kept, "\n; Hidden tests are worth %d more points.\n", lab->hidden_points);
    return strbuf_take(&kept);
}
