/** @file file_name.h
 *  What a file's name says about it. */
#ifndef GRADING_INTAKE_FILE_NAME_H
#define GRADING_INTAKE_FILE_NAME_H

#include <stdbool.h>

/** In place of a lab's number: it could be any lab. */
enum { ANY_LAB = -1 };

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

/** @return Whether @p path is hidden, or is an operating system's or an editor's litter. */
bool file_name_is_litter(const char *path);

/** @return Whether @p path is named as an archive. */
bool file_name_is_archive(const char *path);

/** @return Whether @p path is absolute or holds "..". */
bool file_name_climbs(const char *path);

#endif
