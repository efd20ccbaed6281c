/** @file file_name.c
 *  The names under which students' files arrive. */
#include "intake/file_name.h"

#include "base/path.h"
#include "values/pattern.h"
#include "values/text.h"

#include <stdlib.h>
#include <string.h>

#define LAB "lab[ _-]?0?([0-9]{1,2})"
#define COPY_MARK "( ?\\([0-9]+\\)|-[0-9]+|-[0-9a-f-]{36}|( -)? copy( [0-9]+)?)"

/* The lab that a name mentions; ANY_LAB if it mentions none, or two. */
static int lab_mentioned(const char *name) {
    static Pattern mention = {.text = LAB "([^0-9]|$)"};
    int lab = ANY_LAB;
    for (Match match; pattern_find(&mention, name, &match); name += match.groups[1].rm_eo) {
        const int number = (int)strtol(name + match.groups[1].rm_so, NULL, 10);
        if (lab != ANY_LAB && lab != number)
            return ANY_LAB;
        lab = number;
    }
    return lab;
}

NameFit file_name_fit(const char *path, int *lab) {
    static Pattern exact = {.text = "^" LAB "\\.cu$"};
    static Pattern copy = {.text = "^" LAB COPY_MARK "+\\.cu$"};
    static Pattern cuda = {.text = "\\.cu(\\.txt)? *$"};
    /* Canvas and Moodle save an answer that was typed in, or linked to, as one of these pages. */
    static Pattern maybe_work = {.text = "\\.(cpp|cc|cuda)$|^(text|link|onlinetext)\\.html$"};
    AUTO_FREE char *name = text_plain(path_name(path));
    *lab = file_name_is_header(name) ? ANY_LAB : lab_mentioned(name);
    if (pattern_find(&exact, name, NULL))
        return NAME_EXACT;
    if (pattern_find(&copy, name, NULL))
        return NAME_COPY;
    if (pattern_find(&cuda, name, NULL))
        return *lab == ANY_LAB ? NAME_UNCLEAR : NAME_MENTIONS;
    return *lab != ANY_LAB || pattern_find(&maybe_work, name, NULL) ? NAME_UNCLEAR : NAME_UNRELATED;
}

char *file_name_without_lab(const char *name) {
    static Pattern mention = {.text = "[ _.-]*" LAB "(" COPY_MARK "$|[ _.-]+|$)"};
    static Pattern long_number = {.text = "[0-9]{3}"};
    AUTO_FREE char *plain = text_plain(name);
    Match match;
    if (!pattern_find(&mention, plain, &match))
        return str_copy(plain);
    const regmatch_t found = match.groups[0], tail = match.groups[2];
    /* In "lab3-203001" the number is an id, and not a copy's. */
    const bool has_id = found.rm_so == 0 && pattern_find(&long_number, plain + tail.rm_so, NULL);
    const char *rest = has_id ? plain + tail.rm_so + 1 : plain + found.rm_eo;
    return str_format("%.*s%s%s", found.rm_so, plain, found.rm_so && *rest ? "_" : "", rest);
}

bool file_name_is_header(const char *path) {
    static Pattern header = {.text = "\\.(h|hh|hpp|hxx|cuh|inc|inl)$"};
    return pattern_find(&header, path, NULL);
}

char *file_name_before_copy(const char *path) {
    static Pattern copy_marks = {.text = COPY_MARK "*$"};
    AUTO_FREE char *stem = str_copy_n(path, path_extension(path) - path);
    Match match;
    if (pattern_find(&copy_marks, stem, &match))
        stem[match.groups[0].rm_so] = '\0';
    return str_format("%s%s", stem, path_extension(path));
}

bool file_name_is_renamed(const char *path, const char *name) {
    AUTO_FREE char *original = file_name_before_copy(path);
    AUTO_FREE char *stem = path_stem(original);
    AUTO_FREE char *wanted = path_stem(name);
    if (!str_equal(path_extension(path), path_extension(name)) && str_ends_with(path, ".txt"))
        return str_equal(stem, name); /* Notepad and some platforms add this */
    const char *end = stem + strlen(stem) - strnlen(wanted, strlen(stem));
    return strcasecmp(path_extension(path), path_extension(name)) == 0 &&
           strcasecmp(end, wanted) == 0 && (end == stem || strchr("_- ", end[-1]));
}

bool file_name_is_ignored(const char *path) {
    static Pattern ignored = {
        .text = "(^|/)(__MACOSX/|\\.[^./]|Thumbs\\.db$|desktop\\.ini$)|~$|:Zone\\.Identifier$"};
    return pattern_find(&ignored, path, NULL);
}

bool file_name_is_archive(const char *path) {
    static Pattern archive = {.text = "\\.(zip|7z|rar|tar|tgz|gz|bz2|xz)$"};
    return pattern_find(&archive, path, NULL);
}

bool file_name_leads_outside(const char *path) {
    static Pattern outside = {.text = "^/|^[a-z]:/|(^|/)\\.\\.(/|$)"};
    return pattern_find(&outside, path, NULL);
}
