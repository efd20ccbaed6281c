/** @file labs.c
 *  Which labs a download is about. */
#include "intake/intake.h"

#include <stdlib.h>
#include <string.h>

static LabSet labs_of(const Student *student, bool with_starters) {
    LabSet set = {0};
    FOR_EACH (file, student->files)
        if (file->fit > NAME_UNCLEAR && file->lab != ANY_LAB &&
            (with_starters || !file->is_starter))
            lab_set_add(&set, file->lab);
    return set;
}

static char *agree_on_labs(const Class *class, const Course *kit, bool with_starters,
                           LabSet *labs) {
    const Student *first = NULL;
    FOR_EACH_STUDENT (student, class) {
        const LabSet named = labs_of(student, with_starters);
        LabSet own = {0};
        for (const Lab *lab = kit->labs; lab < kit->labs + kit->count; lab++)
            if ((lab->graded || lab->error) && lab->number < LAB_NUMBERS && named.has[lab->number])
                lab_set_add(&own, lab->number);
        if (own.count && !first) {
            first = student;
            *labs = own;
        } else if (own.count && memcmp(own.has, labs->has, sizeof own.has) != 0) {
            AUTO_FREE char *theirs = lab_set_text(labs);
            AUTO_FREE char *others = lab_set_text(&own);
            return str_format(
                "cannot tell which labs to grade: %s handed in lab %s, and %s lab %s. "
                "Name them with --labs (LABS= with make), or labs in the course file",
                first->id, theirs, student->id, others);
        }
    }
    return NULL;
}

char *intake_guess_labs(const Class *class, const Course *kit, LabSet *labs) {
    char *error = agree_on_labs(class, kit, false, labs);
    if (!error && labs->count == 0)
        error = agree_on_labs(class, kit, true, labs);
    if (!error && labs->count == 0)
        return str_copy("nobody handed in a file named like lab3.cu; name the labs with --labs to "
                        "see what was found");
    return error;
}

static void doubt_other_labs(Student *student, const LabSet *labs) {
    bool has_graded_lab = false;
    FOR_EACH (file, student->files)
        has_graded_lab |= file->lab != ANY_LAB && labs->has[file->lab];
    FOR_EACH (file, student->files) {
        const bool misnamed =
            file->defines != ANY_LAB && file->defines != file->lab && labs->has[file->defines];
        if (file->lab != ANY_LAB && (misnamed || !has_graded_lab)) {
            file->lab = ANY_LAB;
            file->fit = NAME_UNCLEAR;
        }
    }
}

/* Those who hand in their whole folder hand in every starter, so these count only if nobody has
 * edited any lab. */
static bool was_handed_in(const Class *class, const CourseFile *course, int lab) {
    bool starter = false, other_work = false;
    FOR_EACH_STUDENT (student, class) {
        const LabSet edited = labs_of(student, false);
        if (edited.has[lab] || student_override(student, course, lab).file)
            return true;
        starter |= labs_of(student, true).has[lab];
        other_work |= edited.count > 0;
    }
    return starter && !other_work;
}

static char *first_doubt(const Class *class, int lab) {
    FOR_EACH_STUDENT (student, class) {
        const Choice choice = intake_choose(student, lab, NULL);
        AUTO_FREE char *doubt = choice.doubt;
        free(choice.remark);
        if (doubt)
            return str_format(" (%s: %s)", student->id, doubt);
    }
    return str_copy("");
}

char *intake_check_labs(Class *class, const CourseFile *course, const LabSet *labs) {
    int missing = 0;
    while (missing < LAB_NUMBERS && (!labs->has[missing] || was_handed_in(class, course, missing)))
        missing++;
    FOR_EACH_STUDENT (student, class)
        doubt_other_labs(student, labs);
    if (missing == LAB_NUMBERS || class->platform == FROM_SINGLE)
        return NULL;
    AUTO_FREE char *example = first_doubt(class, missing);
    const Student *anyone = class->students;
    while (anyone < class->students + class->count - 1 && !anyone->kit)
        anyone++;
    AUTO_FREE char *name = student_wanted_file(class->count ? anyone : &(Student){0}, missing);
    return str_format("nobody handed in work on %s%s. Check the download, and the labs in the "
                      "course file or --labs",
                      name, example);
}
