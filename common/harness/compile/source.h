/** @file source.h
 *  A lab's file together with the student's own headers. `make check` and the grader both collect
 *  them here, so they accept the same files. */
#ifndef HARNESS_SOURCE_H
#define HARNESS_SOURCE_H

#include "base/str.h"

/** Limits on one file, and on the headers of one lab. */
enum { LARGEST_SOURCE_KB = 1024, MOST_HEADERS = 64 };

/** The lab's file first, and then each header that it needs. All are meant for one folder, so the
 *  `#include` lines that lead to them have lost their folders. */
typedef struct {
    StrList paths; /**< Where each was found. */
    StrList names; /**< What each is called in that one folder. */
    StrList texts; /**< What each holds. */
} Sources;

/** Frees a Sources variable when it leaves its scope. */
#define AUTO_SOURCES __attribute__((cleanup(sources_free)))

/** Looks for the file that `#include "name"` means in the file at @p includer.
 *  @return Its text, or NULL. The caller frees that and @p path. */
typedef char *HeaderFinder(void *context, const char *includer, const char *name, char **path);

/** A HeaderFinder that needs no context. It looks on disk, never above the includer's folder. */
HeaderFinder header_find_on_disk;

/** Follows the `#include "..."` lines of @p text, which is the file at @p path. */
Sources sources_collect(const char *path, const char *text, HeaderFinder *find, void *context);

/** Appends one file. */
void sources_add(Sources *sources, const char *path, const char *name, const char *text);

/** Writes the files into @p folder; the first as @p name, if that is not NULL.
 *  @return False with errno. */
bool sources_write(const Sources *sources, const char *folder, const char *name);

/** Frees what @p sources holds. */
void sources_free(Sources *sources);

#endif
