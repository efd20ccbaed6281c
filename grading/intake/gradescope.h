/** @file gradescope.h
 *  Gradescope's submission_metadata.yml, which says whose each folder is. */
#ifndef GRADING_INTAKE_GRADESCOPE_H
#define GRADING_INTAKE_GRADESCOPE_H

#include "intake/class.h"

/** Gives each folder's student in @p class their id, name and time. Each member of a group
 *  becomes a student with the same files.
 *  @return NULL, or why @p yaml cannot be read, for the caller to free. */
char *gradescope_identify(Class *class, const StrBuf *yaml);

#endif
