/** @file str.h
 *  Strings, growable text and lists of strings. The caller frees every `char *` that is returned.
 *  A zeroed StrBuf or StrList is empty and ready for use. */
#ifndef BASE_STR_H
#define BASE_STR_H

#include "base/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

/** @return What printf would print. */
char *str_format(const char *format, ...) PRINTF_LIKE(1);
/** @return What vprintf would print. */
char *str_vformat(const char *format, va_list arguments);
/** @return A copy of @p text. */
char *str_copy(const char *text);
/** @return A copy of at most @p length bytes of @p text. */
char *str_copy_n(const char *text, size_t length);
/** @return A copy of @p text without the white space at either end. */
char *str_trimmed(const char *text);
/** @return A copy of @p text with each @p from, which is not empty, replaced by @p to. */
char *str_replace(const char *text, const char *from, const char *to);
/** @return @p text as one word for a shell, in quotes if it needs them. */
char *str_shell_word(const char *text);
/** @return Whether the two are equal. NULL equals only NULL. */
bool str_equal(const char *a, const char *b);
/** @return Whether @p text begins with @p prefix. */
bool str_starts_with(const char *text, const char *prefix);
/** @return Whether @p text ends with @p suffix. */
bool str_ends_with(const char *text, const char *suffix);
/** Reads all of @p text as a decimal integer. @return Whether it is one. */
bool str_to_long(const char *text, long *value);
/** @return A number mixed from all of @p text (FNV-1a), the same in every release. */
uint64_t str_to_seed(const char *text);
/** @return The bytes of the UTF-8 @p character; 0 if it is malformed or could drive a terminal. */
size_t str_printable_length(const char *character);
/** @return A copy of @p text with '?' for each such byte. Tabs and line ends stay. */
char *str_printable(const char *text);

/** Text, or any bytes, that grow at the end. */
typedef struct {
    char *data;      /**< Followed by a zero byte; NULL until something is added. */
    size_t length;   /**< Bytes in use. */
    size_t capacity; /**< Bytes allocated. */
} StrBuf;

/** Frees a StrBuf variable when it leaves its scope. */
#define AUTO_STRBUF __attribute__((cleanup(strbuf_free)))

/** Appends @p text. */
void strbuf_add(StrBuf *buffer, const char *text);
/** Appends @p size bytes. */
void strbuf_add_bytes(StrBuf *buffer, const void *bytes, size_t size);
/** Appends what printf would print. */
void strbuf_addf(StrBuf *buffer, const char *format, ...) PRINTF_LIKE(2);
/** Appends @p text so that it stays text in an element or a quoted attribute of HTML, SVG or XML.
 *  Bytes that are not UTF-8, and characters that XML forbids, become U+FFFD. */
void strbuf_add_html(StrBuf *buffer, const char *text);
/** @return The text so far, never NULL; valid until @p buffer changes. */
const char *strbuf_text(const StrBuf *buffer);
/** Empties @p buffer. @return Its text, never NULL. */
char *strbuf_take(StrBuf *buffer);
/** Frees and empties @p buffer. */
void strbuf_free(StrBuf *buffer);

/** A list that owns its strings. */
typedef struct {
    char **items; /**< Followed by NULL, as an argv is; NULL until something is added. */
    size_t count; /**< Strings held. */
} StrList;

/** Frees a StrList variable when it leaves its scope. */
#define AUTO_STRLIST __attribute__((cleanup(strlist_free)))

/** A NULL-terminated array of the given strings, such as an argv. */
#define STRINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/** Appends a copy of @p text. */
void strlist_add(StrList *list, const char *text);
/** Appends what printf would print. */
void strlist_addf(StrList *list, const char *format, ...) PRINTF_LIKE(2);
/** Appends copies of the NULL-terminated @p texts, which may itself be NULL. */
void strlist_add_all(StrList *list, const char *const *texts);
/** @return The items as a NULL-terminated array, never NULL; valid until @p list changes. */
const char *const *strlist_argv(const StrList *list);
/** @return Whether @p list holds @p text. */
bool strlist_contains(const StrList *list, const char *text);
/** Sorts @p list by bytes, whatever the locale. */
void strlist_sort(StrList *list);
/** @return The items with @p separator between them. */
char *strlist_join(const StrList *list, const char *separator);
/** @return The non-empty pieces of @p text between any of the characters of @p separators. */
StrList strlist_split(const char *text, const char *separators);
/** Frees and empties @p list. */
void strlist_free(StrList *list);

#endif
