/** @file intake.h
 *  From a download and a roster to a class, and from a student's files to the one to grade. */
#ifndef GRADING_INTAKE_INTAKE_H
#define GRADING_INTAKE_INTAKE_H

#include "intake/upload.h"

/** Reads the folder or archive at @p path into @p class, and its sources into @p store.
 *  @return NULL, or why it cannot be read at all, for the caller to free. */
char *intake_read(const char *path, Platform platform, Store *store, Class *class);

/** Joins @p class to @p roster, which may be empty: adds those who handed in nothing, and drops
 *  those whom @p course ignores.
 *  @return NULL, or which section of @p course names nobody, for the caller to free. */
char *intake_enrol(Class *class, const Roster *roster, const CourseFile *course);

/** The outcome of looking for one lab's file. With neither a file nor a doubt, there is none. */
typedef struct {
    const HandIn *file; /**< The one to grade, or NULL. */
    char *doubt;        /**< Why a person must decide, or NULL; the caller frees it. */
    char *remark;       /**< What was passed over, or NULL; the caller frees it. */
} Choice;

/** Picks @p student's file for @p lab: the best-named file of the latest attempt that has one.
 *  @param wanted The instructor's pick, as a path or the start of a digest, or NULL. */
Choice intake_choose(const Student *student, int lab, const char *wanted);

#endif
