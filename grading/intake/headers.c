/** @file headers.c
 *  Which of a student's files an `#include` means. Platforms flatten folders and rename files that
 *  are uploaded again, so the path in the `#include` is only a guide. */
#include "intake/intake.h"

#include "base/file.h"
#include "base/path.h"
#include "intake/search.h"

#include <stdlib.h>
#include <string.h>

int search_fit(const Search *search, const char *path, const char *wanted) {
    while (str_starts_with(wanted, "./") || str_starts_with(wanted, "../"))
        wanted = strchr(wanted, '/') + 1;
    AUTO_FREE char *rooted = str_format("/%s", path);
    AUTO_FREE char *ending = str_format("/%s", wanted);
    if (str_ends_with(rooted, ending))
        return FIT_PATH;
    if (strcasecmp(path_name(path), path_name(wanted)) == 0)
        return FIT_NAME;
    if (search->names && strlist_contains(search->names, path_name(path)))
        return FIT_NONE;
    return file_name_is_renamed(path, path_name(wanted)) ? FIT_RENAMED : FIT_NONE;
}

/* How many folders lie between the two files. */
static int distance(const char *a, const char *b) {
    int folders = 0;
    for (; *a && *a == *b; b++)
        a++;
    for (; *a; a++)
        folders += *a == '/';
    for (; *b; b++)
        folders += *b == '/';
    return folders;
}

static long compare(const Search *search, const HandIn *a, const HandIn *b, const char *includer,
                    const char *name) {
    const int surer = search_fit(search, a->path, name) - search_fit(search, b->path, name);
    if (surer)
        return surer;
    return a->time != b->time ? a->time - b->time
                              : distance(b->path, includer) - distance(a->path, includer);
}

const HandIn *search_for(Search *search, const char *near, const char *name) {
    const HandIn *best = NULL, *tied = NULL;
    FOR_EACH (file, search->student->files) {
        if (file == search->source || !search_fit(search, file->path, name) ||
            (search->replaced && file->time >= search->replaced))
            continue;
        const long order = best ? compare(search, file, best, near, name) : 1;
        if (order > 0)
            best = file, tied = NULL;
        else if (order == 0 && !str_equal(file->digest.hex, best->digest.hex))
            tied = file;
    }
    if (best && (tied || best->refusal) && !search->source->refusal)
        search->source->refusal =
            tied ? str_format("it includes %s, which could be %s or %s", name, best->path,
                              tied->path)
                 : str_format("it includes %s, and %s", best->path, best->refusal);
    if (!best || best->refusal)
        return NULL;
    search->newest = best->time > search->newest ? best->time : search->newest;
    return best;
}

static char *find_header(void *context, const char *includer, const char *name, char **path) {
    Search *search = context;
    const HandIn *best = search_for(search, includer, name);
    if (!best)
        return NULL;
    *path = str_copy(best->path);
    AUTO_FREE char *stored = store_path(search->store, best->digest);
    return file_read(stored, NULL);
}

static void attach(Store *store, const Student *student, HandIn *source) {
    Search search = {store, student, source, 0, source->time, NULL};
    FOR_EACH (file, student->files)
        if (file->lab == source->lab && file->fit > NAME_UNCLEAR && file->time > source->time &&
            (!search.replaced || file->time < search.replaced))
            search.replaced = file->time;
    AUTO_FREE char *stored = store_path(store, source->digest);
    AUTO_FREE char *text = file_read(stored, NULL);
    AUTO_SOURCES Sources sources =
        sources_collect(source->path, text ? text : "", find_header, &search);
    if (sources.texts.count > MOST_HEADERS && !source->refusal)
        source->refusal = str_format("it includes %d headers or more", MOST_HEADERS);
    if (sources.texts.count > 1) {
        source->digest = store_save_sources(store, &sources);
        source->time = search.newest;
    }
}

void intake_attach_headers(Class *class, Store *store) {
    FOR_EACH_STUDENT (student, class)
        FOR_EACH (file, student->files)
            if (student->files.count > 1 && file->fit > NAME_UNRELATED && !file->refusal)
                attach(store, student, file);
}
