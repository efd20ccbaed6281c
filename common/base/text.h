/** @file base/text.h
 *  The bytes of a text file, as editors on any system save them. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stddef.h>

/** @return @p bytes converted from @p encoding to UTF-8, for the caller to free, or NULL if they
 *  are not text in that encoding. */
char *text_convert(const char *bytes, size_t size, const char *encoding);

/** @return A file's contents with no byte-order mark and with Unix line ends, for the caller to
 *  free, or NULL if it is not text. UTF-16 is converted if its mark declares it. Any other bytes
 *  stay as they are. */
char *text_from_file(const char *bytes, size_t size);

/** @return The file at @p path as text_from_file() gives it, or NULL. Then @p why, unless it is
 *  NULL, gets the cause. */
char *text_read(const char *path, const char **why);

#endif
