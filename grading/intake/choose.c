/** @file choose.c
 *  Which of a student's files is a lab's. Where that takes a guess, a person is asked. */
#include "intake/intake.h"

#include "values/text.h"

#include <string.h>

enum { SHOWN_DIGITS = 8 };

static bool is_candidate(const HandIn *file, int lab) {
    return file->fit > NAME_UNCLEAR && (file->lab == lab || file->lab == ANY_LAB);
}

/* An edited file beats a starter, then later beats earlier, then a better name. A refused archive
 * may hold anything, so it beats the files of its own attempt. */
static long compare(const HandIn *a, const HandIn *b) {
    if (a->is_starter != b->is_starter)
        return b->is_starter - a->is_starter;
    if (a->time != b->time)
        return a->time - b->time;
    if (a->fit != b->fit)
        return (long)a->fit - (long)b->fit;
    return (a->refusal != NULL) - (b->refusal != NULL);
}

static const HandIn *best_candidate(const Student *student, int lab) {
    const HandIn *best = NULL;
    FOR_EACH (file, student->files)
        if (is_candidate(file, lab) && (!best || compare(file, best) > 0))
            best = file;
    return best;
}

/* A file that may be this lab's under a wrong name, and may be the better version. */
static const HandIn *unclear_file(const Student *student, int lab, const HandIn *best) {
    FOR_EACH (file, student->files) {
        if (file->fit != NAME_UNCLEAR || (file->lab != lab && file->lab != ANY_LAB))
            continue;
        const bool is_edited = file->digest.hex[0] && !file->is_starter;
        if (!best ||
            (is_edited && (file->time > best->time || (best->is_starter && file->defines == lab))))
            return file;
    }
    return NULL;
}

static char *describe(const HandIn *file) {
    return str_format("%s (%.*s)", file->path, SHOWN_DIGITS, file->digest.hex);
}

/* Checks the best file against the others of its attempt that hold something else. */
static Choice compare_with_others(const Student *student, int lab, const HandIn *best) {
    Choice choice = {.file = best};
    AUTO_FREE char *chosen = describe(best);
    FOR_EACH (file, student->files) {
        if (is_candidate(file, lab) && file->is_starter && !best->is_starter && !choice.remark)
            choice.remark = str_format("graded %s, and not %s, which is the unchanged starter",
                                       chosen, file->path);
        if (!is_candidate(file, lab) || file->is_starter ||
            str_equal(file->digest.hex, best->digest.hex) ||
            (file->time != best->time && file->time != 0))
            continue;
        AUTO_FREE char *other = describe(file);
        if (file->fit == best->fit || file->time != best->time) {
            AUTO_FREE char *unused = choice.remark;
            return (Choice){.doubt =
                                str_format("%s and %s differ, and either could be the one meant",
                                           chosen, other)};
        }
        if (!choice.remark)
            choice.remark =
                str_format("graded %s, which has the better name, and not %s", chosen, other);
    }
    return choice;
}

static Choice accept(const HandIn *file) {
    if (file->refusal)
        return (Choice){.doubt = str_format("%s was refused: %s", file->path, file->refusal)};
    return (Choice){.file = file};
}

static Choice choose_wanted(const Student *student, const char *wanted) {
    const HandIn *found = NULL;
    FOR_EACH (file, student->files) {
        const bool named =
            text_same_id(file->path, wanted) ||
            (strlen(wanted) >= SHOWN_DIGITS && str_starts_with(file->digest.hex, wanted));
        if (named && (!found || file->time > found->time))
            found = file;
    }
    if (!found)
        return (Choice){
            .doubt = str_format("the course file picks %s, which was not handed in", wanted)};
    return accept(found);
}

Choice intake_choose(const Student *student, int lab, const char *wanted) {
    if (wanted)
        return choose_wanted(student, wanted);
    const HandIn *best = best_candidate(student, lab);
    const HandIn *unclear = unclear_file(student, lab, best);
    AUTO_FREE char *name = student_wanted_file(student, lab);
    if (unclear)
        return (Choice){.doubt = str_format("there is no %s%s, but %s may be meant for it",
                                            !best              ? ""
                                            : best->is_starter ? "edited "
                                                               : "newer ",
                                            name, unclear->path)};
    if (!best)
        return (Choice){0};
    return best->refusal ? accept(best) : compare_with_others(student, lab, best);
}
