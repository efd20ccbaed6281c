/** @file hand_in.c
 *  `clinic hand-in`: lists the files of assignments that `make submit` packs. */
#include "cli/session.h"
#include "harness/course/assignment.h"

#include <stdlib.h>

static int list_files(Session *session) {
    const Course *course = &session->course;
    for (const Lab *lab = course->labs; lab < course->labs + course->count; lab++) {
        if (!lab->assignment || lab->error ||
            (session->lab ? lab != session->lab : lab_same_work(lab, lab->source, lab->starter)))
            continue;
        AUTO_SOURCES Sources sources = assignment_collect(lab, lab->source);
        FOR_EACH (path, sources.paths)
            puts(session_shown(session, *path));
    }
    return EXIT_SUCCESS;
}

LAB_COMMAND(list_files, TAKES_ALL | DEFAULTS_TO_ALL, .name = "hand-in", .arguments = "[--lab N]",
            .summary = "List the files to hand in, of each assignment that you have edited",
            .details = LAB_HELP)
