/** @file reset.c
 *  `make reset`: brings a starter back, after putting the student's work somewhere safe. */
#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "cli/session.h"
#include "harness/course/assignment.h"
#include "harness/course/progress.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static char *unused_backup_name(const Course *course, const Lab *lab) {
    AUTO_FREE char *stem = path_stem(lab->file_name);
    for (int copy = 1;; copy++) {
        char *path = str_format("%s/.clinic/saved/%s-%d%s", course->root, stem, copy,
                                lab->assignment ? "" : ".cu");
        if (!path_exists(path))
            return path;
        free(path);
    }
}

static int reset_assignment(Session *session, const Lab *lab) {
    AUTO_FREE char *backup = unused_backup_name(&session->course, lab);
    AUTO_FREE char *saved = path_parent(backup);
    if (!directory_create(saved) || rename(lab->source, backup) != 0 || !assignment_start(lab)) {
        terminal_error("cannot move %s to %s: %s", lab->source, backup, strerror(errno));
        return EXIT_FAILURE;
    }
    progress_forget(&session->course, lab);
    printf("%s is the starter again.\n", session_shown(session, lab->source));
    printf("Your version is kept as %s.\n", session_shown(session, backup));
    return EXIT_SUCCESS;
}

static int reset_lab(Session *session) {
    const Lab *lab = session->lab;
    if (lab->assignment)
        return reset_assignment(session, lab);
    const char *source = session_shown(session, lab->source);
    if (file_same_contents(lab->source, lab->starter)) {
        printf("%s is already the unchanged starter.\n", source);
        return EXIT_SUCCESS;
    }
    size_t size;
    AUTO_FREE char *starter = file_read(lab->starter, &size);
    AUTO_FREE char *backup = unused_backup_name(&session->course, lab);
    const bool has_work = starter && path_exists(lab->source);
    const char *failed = !starter                                      ? lab->starter
                         : has_work && !file_copy(lab->source, backup) ? backup
                         : !file_write(lab->source, starter, size)     ? lab->source
                                                                       : NULL;
    if (failed) {
        terminal_error("%s: %s; %s is unchanged", failed, strerror(errno), source);
        return EXIT_FAILURE;
    }
    progress_forget(&session->course, lab);
    printf("%s is the starter again.\n", source);
    if (has_work)
        printf("Your version is kept as %s.\n", session_shown(session, backup));
    return EXIT_SUCCESS;
}

LAB_COMMAND(reset_lab, 0, .name = "reset", .arguments = "[--lab N]",
            .summary = "Restore the current lab's starter, and keep a copy of your work",
            .details = LAB_HELP)
