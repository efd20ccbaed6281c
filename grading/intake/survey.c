/** @file survey.c
 *  Each top-level name votes for the platforms that it fits, so that no one student's files can
 *  decide how the class is read. */
#include "intake/survey.h"

#include "base/path.h"
#include "intake/file_name.h"
#include "intake/walk.h"
#include "values/pattern.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* A set of paths, each cut short: no layout shows below this depth. */
static bool collect(void *paths, const Entry *entry) {
    enum { DEEPEST = 4 };
    if (file_name_is_litter(entry->path) || file_name_climbs(entry->path))
        return true;
    size_t length = 0;
    for (int depth = 0; depth < DEEPEST && entry->path[length]; depth++) {
        length += strcspn(entry->path + length, "/");
        length += entry->path[length] == '/';
    }
    AUTO_FREE char *start = str_copy_n(entry->path, length);
    json_object_set_new(paths, start, json_null());
    return true;
}

/* The distinct names just inside the wrapper; a folder's ends in a slash. */
static json_t *names_inside(json_t *paths, size_t wrapper_bytes) {
    json_t *names = json_object();
    const char *path;
    json_t *unused;
    json_object_foreach(paths, path, unused) {
        if (strlen(path) <= wrapper_bytes)
            continue;
        AUTO_FREE char *name =
            str_copy_n(path + wrapper_bytes, strcspn(path + wrapper_bytes, "/") + 1);
        json_object_set_new(names, name, json_null());
    }
    return names;
}

static size_t count_votes(json_t *names, Platform platform) {
    size_t votes = 0;
    const char *name;
    json_t *unused;
    json_object_foreach(names, name, unused) {
        AUTO_ORIGIN Origin origin = {0};
        votes += platform_split(platform, name, &origin);
    }
    return votes;
}

/* Platforms' folders fit the plain layout too, so that one wins only with twice the votes. */
static Platform elect(json_t *names, Platform wanted) {
    Platform best = FROM_FOLDERS;
    size_t most = 0;
    for (Platform platform = 0; platform < FROM_FOLDERS; platform++) {
        const bool allowed = wanted == FROM_AUTOMATIC || wanted == platform;
        const size_t votes = allowed ? count_votes(names, platform) : 0;
        if (votes > most) {
            most = votes;
            best = platform;
        }
    }
    return wanted == best || 2 * most >= count_votes(names, FROM_FOLDERS) ? best : FROM_FOLDERS;
}

/* Whether these are the contents of one student's folder, and not a class. */
static bool look_like_work(json_t *names) {
    static Pattern work = {.text = "^(labs?[ _-]?[0-9]*|src|[0-9]{2}-[a-z-]+)/$"};
    const char *name;
    json_t *unused;
    json_object_foreach(names, name, unused) {
        int lab = 0;
        if (pattern_find(&work, name, NULL) ||
            (!file_name_is_archive(name) && file_name_fit(name, &lab) != NAME_UNRELATED))
            return true;
    }
    return json_object_size(names) == 0;
}

/* Steps into folders that enclose everything, until some platform's names appear. Failing that,
 * an archive's one top folder is a wrapper unless it is plainly a student's. */
static Layout find_layout(json_t *paths, Platform wanted, bool is_archive) {
    Layout plain = {.platform = wanted == FROM_AUTOMATIC ? FROM_FOLDERS : wanted};
    for (size_t wrapper_bytes = 0, depth = 0;; depth++) {
        json_auto_t *names = names_inside(paths, wrapper_bytes);
        const Platform platform = elect(names, wanted);
        if (platform != FROM_FOLDERS)
            return (Layout){platform, wrapper_bytes};
        if (depth == 1 && is_archive && !look_like_work(names))
            plain.wrapper_bytes = wrapper_bytes;
        const char *only = json_object_iter_key(json_object_iter(names));
        if (json_object_size(names) != 1 || !str_ends_with(only, "/"))
            return plain;
        wrapper_bytes += strlen(only);
    }
}

char *survey(const char *path, Layout *layout) {
    json_auto_t *paths = json_object();
    char *problem = walk_path(path, collect, paths);
    if (!problem && layout->platform != FROM_SINGLE)
        *layout = find_layout(paths, layout->platform, !path_is_directory(path));
    return problem;
}
