/** @file store.c
 *  Saves sources, and compares them with the labs. */
#include "intake/store.h"

#include "base/file.h"
#include "base/path.h"
#include "harness/course/assignment.h"
#include "values/text.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static const char SOURCE_NAME[] = ".source"; /* no header has it: hidden files are not taken */

char *store_path(const Store *store, Digest digest) {
    return str_format("%s/%s/%s", store->sources_dir, digest.hex, SOURCE_NAME);
}

Digest store_save_sources(Store *store, const Sources *sources) {
    AUTO_STRBUF StrBuf all = {0};
    strbuf_add(&all, sources->texts.items[0]);
    for (size_t i = 1; i < sources->texts.count; i++) /* no stored text has a \r of its own */
        strbuf_addf(&all, "\r%s\r%s", sources->names.items[i], sources->texts.items[i]);
    const Digest digest = sha256_text(strbuf_text(&all));
    AUTO_FREE char *folder = path_join(store->sources_dir, digest.hex);
    if (!path_exists(folder) && !store->fault &&
        !(directory_create(folder) && sources_write(sources, folder, SOURCE_NAME)))
        store->fault = str_format("cannot write in %s: %s", store->sources_dir, strerror(errno));
    return digest;
}

Digest store_save_project(Store *store, const Sources *sources) {
    AUTO_FREE char *names = strlist_join(&sources->names, "\r");
    AUTO_FREE char *texts = strlist_join(&sources->texts, "\r");
    AUTO_FREE char *all = str_format("\r%s\r\r%s", names, texts);
    const Digest digest = sha256_text(all);
    AUTO_FREE char *folder = store_path(store, digest);
    if (!path_exists(folder) && !store->fault &&
        !(directory_create(folder) && sources_write(sources, folder, NULL)))
        store->fault = str_format("cannot write in %s: %s", store->sources_dir, strerror(errno));
    return digest;
}

bool store_may_need(const Store *store, const char *path) {
    AUTO_FREE char *original = file_name_before_copy(path_name(path));
    for (const Lab *lab = store->kit->labs; lab < store->kit->labs + store->kit->count; lab++)
        for (size_t i = 0; lab->assignment && i < lab->assignment->hand_in.count; i++) {
            const char *pattern = path_name(lab->assignment->hand_in.items[i]);
            if (fnmatch(pattern, original, FNM_CASEFOLD) == 0 ||
                file_name_is_renamed(path, pattern))
                return true;
        }
    return false;
}

Digest store_save(Store *store, const char *text) {
    return store_save_sources(store, &(Sources){.texts = {(char *[]){(char *)text}, 1}});
}

static char *without_white_space(const char *text) {
    char *bare = str_copy(text), *end = bare;
    for (; *text; text++)
        if (!strchr(" \t\n", *text))
            *end++ = *text;
    *end = '\0';
    return bare;
}

static void read_starters(Store *store) {
    for (int i = 0; i < store->kit->count; i++) {
        AUTO_FREE char *text = text_read(store->kit->labs[i].starter, NULL);
        AUTO_FREE char *bare = text ? without_white_space(text) : NULL;
        if (bare)
            strlist_add(&store->starters, bare);
    }
}

void store_recognize(Store *store, const char *text, HandIn *file) {
    if (store->starters.count == 0)
        read_starters(store);
    AUTO_FREE char *bare = without_white_space(text);
    file->is_starter = strlist_contains(&store->starters, bare);
    int found = 0;
    for (const Lab *lab = store->kit->labs; lab < store->kit->labs + store->kit->count; lab++) {
        AUTO_FREE char *call =
            lab->function_count ? str_format(" %s(", lab->functions[0].name) : NULL;
        if (call && lab->number < LAB_NUMBERS && strstr(text, call))
            file->defines = found++ ? ANY_LAB : lab->number;
    }
}
