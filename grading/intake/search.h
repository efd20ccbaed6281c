/** @file search.h
 *  Finds, among a student's files, one that their work needs by name. */
#ifndef GRADING_INTAKE_SEARCH_H
#define GRADING_INTAKE_SEARCH_H

#include "intake/store.h"

/** A search on behalf of one version of some work. */
typedef struct {
    const Store *store;     /**< Holds the texts. */
    const Student *student; /**< Whose files. */
    HandIn *source;         /**< The work. It gets a refusal if the answer is in doubt. */
    time_t replaced;        /**< When a newer version of the work came, or 0. */
    time_t newest;          /**< Of the work and all that was found for it. */
    const StrList *names;   /**< A file with one of these names is no other, renamed. Or NULL. */
} Search;

/** How surely a file is the one that is wanted. */
enum { FIT_NONE, FIT_RENAMED, FIT_NAME, FIT_PATH };

/** @return How surely the file at @p path is the one called @p wanted. */
int search_fit(const Search *search, const char *path, const char *wanted);

/** @return The file that @p name means, as seen from the file at @p near, or NULL. */
const HandIn *search_for(Search *search, const char *near, const char *name);

#endif
