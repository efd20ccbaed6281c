/** @file store.h
 *  Where the class's sources are kept. Each has a folder, named by its digest, that holds it and
 *  its headers and nothing else. */
#ifndef GRADING_INTAKE_STORE_H
#define GRADING_INTAKE_STORE_H

#include "harness/compile/source.h"
#include "harness/course/lab.h"
#include "intake/class.h"

/** The store. */
typedef struct {
    const char *sources_dir; /**< Holds the folders. */
    UploadLimits limits;     /**< What one student's archives may hold. */
    const Course *kit;       /**< The labs that a file may belong to. */
    StrList starters;        /**< Their starters without white space; filled in on first use. */
    char *fault;             /**< Set if a source could not be saved: the machine's fault. */
} Store;

/** Saves @p text, or sets Store::fault. @return Its digest. */
Digest store_save(Store *store, const char *text);

/** As store_save(), for a source with headers. */
Digest store_save_sources(Store *store, const Sources *sources);

/** As store_save(), for an assignment's files. Their store_path() is a folder. */
Digest store_save_project(Store *store, const Sources *sources);

/** @return Whether a file at @p path may be one that some assignment asks for. */
bool store_may_need(const Store *store, const char *path);

/** @return The path of the source with @p digest, for the caller to free. */
char *store_path(const Store *store, Digest digest);

/** Sets HandIn::defines and HandIn::is_starter from the file's @p text. */
void store_recognize(Store *store, const char *text, HandIn *file);

#endif
