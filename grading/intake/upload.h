/** @file upload.h
 *  Takes in one file of a student's, looking inside it if it is an archive. */
#ifndef GRADING_INTAKE_UPLOAD_H
#define GRADING_INTAKE_UPLOAD_H

#include "intake/class.h"
#include "intake/walk.h"

/** Where uploads go. */
typedef struct {
    const char *sources_dir; /**< Each distinct text is saved here, under its digest. */
    UploadLimits limits;     /**< What one student's archives may hold. */
    char *fault;             /**< Set if a source could not be saved: the machine's fault. */
} Store;

/** Adds to @p student whatever in @p entry is or may be a lab's work, or why it is refused. */
void upload_take(Store *store, Student *student, const Origin *origin, const Entry *entry);

/** Saves @p text among the sources, or sets Store::fault. @return Its digest. */
Digest store_save(Store *store, const char *text);

#endif
