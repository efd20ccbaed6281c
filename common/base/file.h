/** @file file.h
 *  Whole files. A function that fails leaves the cause in errno. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/** @return The bytes of @p path followed by a zero, for the caller to free, or NULL. Their number
 *  goes to @p size, which may be NULL. */
char *file_read(const char *path, size_t *size);

/** @return Line @p number of @p path, counted from 1 and without its ending, for the caller to
 *  free; NULL if there is no such line. */
char *file_read_line(const char *path, long number);

/** Replaces @p path in one step: a reader, or a kill at any moment, finds the old or the new. */
bool file_write(const char *path, const void *bytes, size_t size);

/** file_write() with these permissions, less the umask's. */
bool file_write_with_mode(const char *path, const void *bytes, size_t size, mode_t mode);

/** file_write() for a string. */
bool file_write_text(const char *path, const char *text);

/** Copies a file's bytes and permissions as file_write() would, making folders on the way. */
bool file_copy(const char *from, const char *to);

/** @return Whether both files can be read and hold the same bytes. */
bool file_same_contents(const char *a, const char *b);

#endif
