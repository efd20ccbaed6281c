/** @file file_name.c
 *  The names under which students' files arrive. */
#include "intake/file_name.h"

#include "base/path.h"
#include "values/pattern.h"

#include <stdlib.h>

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
    const char *name = path_name(path);
    *lab = lab_mentioned(name);
    if (pattern_find(&exact, name, NULL))
        return NAME_EXACT;
    if (pattern_find(&copy, name, NULL))
        return NAME_COPY;
    if (pattern_find(&cuda, name, NULL))
        return *lab == ANY_LAB ? NAME_UNCLEAR : NAME_MENTIONS;
    return *lab != ANY_LAB || pattern_find(&maybe_work, name, NULL) ? NAME_UNCLEAR : NAME_UNRELATED;
}

bool file_name_is_litter(const char *path) {
    static Pattern litter = {
        .text = "(^|/)(__MACOSX/|\\.[^./]|Thumbs\\.db$|desktop\\.ini$)|~$|:Zone\\.Identifier$"};
    return pattern_find(&litter, path, NULL);
}

bool file_name_is_archive(const char *path) {
    static Pattern archive = {.text = "\\.(zip|7z|rar|tar|tgz|gz|bz2|xz)$"};
    return pattern_find(&archive, path, NULL);
}

bool file_name_climbs(const char *path) {
    static Pattern climbs = {.text = "^/|^[a-z]:/|(^|/)\\.\\.(/|$)"};
    return pattern_find(&climbs, path, NULL);
}
