/** @file file_name.h
 *  What a file's name says about it. */
#ifndef GRADING_INTAKE_FILE_NAME_H
#define GRADING_INTAKE_FILE_NAME_H

#include "course/course_file.h"

/** How surely a name is a lab's file; surer is greater. */
typedef enum {
    NAME_UNRELATED, /**< `notes.txt` */
    NAME_UNCLEAR,   /**< `blur.cu`, `lab3.pdf`: may be the work, but is not taken for it. */
    NAME_MENTIONS,  /**< `my_lab3_final.cu`, `lab3.cu.txt` */
    NAME_COPY,      /**< `lab3 (1).cu`, `lab3-2.cu`: renamed by a browser or a platform. */
    NAME_EXACT      /**< `lab3.cu`, `Lab3.CU`, `lab_03.cu` */
} NameFit;

/** Judges the last part of @p path, and sets @p lab to its number or ::ANY_LAB. */
NameFit file_name_fit(const char *path, int *lab);

/** @return Whether @p path is hidden, or is an operating system's or an editor's own file. */
bool file_name_is_ignored(const char *path);

/** @return @p name without a mention such as "lab3", for the caller to free. */
char *file_name_without_lab(const char *name);

/** @return Whether @p path is named as a header. */
bool file_name_is_header(const char *path);

/** @return @p path without a copy's number, for the caller to free. */
char *file_name_before_copy(const char *path);

/** @return Whether @p path may be the file @p name with a copy's number or an owner's name. */
bool file_name_is_renamed(const char *path, const char *name);

/** @return Whether @p path is named as an archive. */
bool file_name_is_archive(const char *path);

/** @return Whether @p path is absolute or holds "..". */
bool file_name_leads_outside(const char *path);

#endif
