/** @file pattern.c
 *  A thin layer over POSIX regular expressions. */
#include "values/pattern.h"

#include "base/str.h"

#include <stdlib.h>

bool pattern_find(Pattern *pattern, const char *subject, Match *match) {
    if (!pattern->compiled && regcomp(&pattern->regex, pattern->text, REG_EXTENDED | REG_ICASE))
        abort(); /* every pattern is a constant */
    pattern->compiled = true;
    if (!match)
        return regexec(&pattern->regex, subject, 0, NULL, 0) == 0;
    match->subject = subject;
    return regexec(&pattern->regex, subject, COUNT_OF(match->groups), match->groups, 0) == 0;
}

char *match_group(const Match *match, int group) {
    const regmatch_t span = match->groups[group];
    return span.rm_so < 0 ? str_copy("")
                          : str_copy_n(match->subject + span.rm_so, span.rm_eo - span.rm_so);
}
