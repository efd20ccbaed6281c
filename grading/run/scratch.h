/** @file scratch.h
 *  The folder under TMPDIR in which one run keeps sources and builds. */
#ifndef GRADING_RUN_SCRATCH_H
#define GRADING_RUN_SCRATCH_H

/** Makes the folder, and removes any that killed runs of this user left behind.
 *  @return Its absolute path, for the caller to free, or NULL with errno set. */
char *scratch_create(void);

#endif
