/** @file files.h
 *  The source files that sites lie in: whose each one is, and what to call it. */
#ifndef SIM_REPORT_FILES_H
#define SIM_REPORT_FILES_H

#include <stdbool.h>

/** A source file. */
typedef struct {
    const char *path; /**< The same pointer however the way to the file was spelled. */
    bool is_users;    /**< Not the toolkit's, the system's, the kit's or one that nvcc generated. */
} SourceFile;

/** The file at @p path, which need not exist. */
const SourceFile *source_file(const char *path);

#endif
