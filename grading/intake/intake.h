/** @file intake.h
 *  From a download and a roster to a class, and from a student's files to the one to grade. The
 *  steps are in the order in which they are taken. Those that can fail return NULL, or a message
 *  for the caller to free. */
#ifndef GRADING_INTAKE_INTAKE_H
#define GRADING_INTAKE_INTAKE_H

#include "intake/store.h"

/** Reads the folder or archive at @p path into @p class, and its sources into @p store. */
char *intake_read(const char *path, Platform platform, Store *store, Class *class);

/** Makes one hand-in of each student's files for each assignment among @p labs, or for every
 *  assignment if that is empty. It may set Store::fault. */
void intake_gather_projects(Class *class, Store *store, const LabSet *labs);

/** Joins @p class to @p roster, which may be empty. Adds those who handed in nothing, gives a
 *  group's work to its members, and drops those whom @p course ignores. */
char *intake_enroll(Class *class, const Roster *roster, const CourseFile *course);

/** Stores each source again with the headers that it includes. It may set Store::fault. */
void intake_attach_headers(Class *class, Store *store);

/** Sets @p labs to those that were handed in. Fails unless everyone handed in the same. */
char *intake_guess_labs(const Class *class, const Course *kit, LabSet *labs);

/** Marks as unclear the files that may be one of @p labs under another lab's name. Fails if nobody
 *  handed in one of @p labs. */
char *intake_check_labs(Class *class, const CourseFile *course, const LabSet *labs);

/** The outcome of looking for one lab's file. With neither a file nor a doubt, there is none. */
typedef struct {
    const HandIn *file; /**< The one to grade, or NULL. */
    char *doubt;        /**< Why a person must decide, or NULL; the caller frees it. */
    char *remark;       /**< What was ignored, or NULL; the caller frees it. */
} Choice;

/** Picks @p student's file for @p lab: the best-named edited file of the latest attempt.
 *  @param wanted The instructor's pick, as a path or the start of a digest, or NULL. */
Choice intake_choose(const Student *student, int lab, const char *wanted);

#endif
