/** @file architecture.c
 *  Reads the names in flags such as `-gencode arch=compute_86,code=[sm_86,compute_86]`. */
#include "harness/compile/architecture.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_CAPABILITY = 75, NEWEST_CAPABILITY = 80 };

static bool matches(const char *pattern, const char *text) {
    return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}

static void add_once(StrList *list, const char *text) {
    if (!strlist_contains(list, text))
        strlist_add(list, text);
}

/* `native` and `all` stand for whatever GPU is at hand, and 8.0 runs all that 7.5 does. */
static void read_name(const char *name, Architecture *chosen, StrList *missing) {
    if (matches("@(arch|code)", name))
        return;
    if (!matches("@(sm|compute|lto)_[1-9][0-9]?([0-9])?([a-z])", name)) {
        if (matches("@(native|all|all-major)", name))
            chosen->capability = NEWEST_CAPABILITY;
        AUTO_FREE char *quoted = str_format("'%s'", name);
        add_once(missing, quoted);
        return;
    }
    const long capability = strtol(strchr(name, '_') + 1, NULL, 10);
    if (capability >= NEWEST_CAPABILITY)
        chosen->capability = NEWEST_CAPABILITY;
    AUTO_FREE char *dotted = str_format("%ld.%ld", capability / 10, capability % 10);
    if (capability != DEFAULT_CAPABILITY && capability != NEWEST_CAPABILITY)
        add_once(missing, dotted);
}

Architecture architecture_choose(const char *const *flags) {
    Architecture chosen = {.capability = DEFAULT_CAPABILITY};
    AUTO_STRLIST StrList missing = {0};
    for (; flags && *flags; flags++) {
        const char *equals = strchr(*flags, '=');
        if (!matches("-@(arch|code|gencode|-gpu-architecture|-gpu-code|-generate-code)?(=*)",
                     *flags) ||
            !(equals || flags[1])) {
            strlist_add(&chosen.other_flags, *flags);
            continue;
        }
        AUTO_STRLIST StrList names = strlist_split(equals ? equals + 1 : *++flags, "=,[]\"'\\ ");
        for (size_t i = 0; i < names.count; i++)
            read_name(names.items[i], &chosen, &missing);
    }
    AUTO_FREE char *names = strlist_join(&missing, ", ");
    if (missing.count)
        chosen.notice = str_format("compute capability %s is not simulated; %u.%u is used instead",
                                   names, chosen.capability / 10, chosen.capability % 10);
    return chosen;
}

void architecture_free(Architecture *architecture) {
    free(architecture->notice);
    strlist_free(&architecture->other_flags);
}
