/** @file lab_reader.h
 *  What the readers of lab.ini's sections share. Each takes a key of the current section, and the
 *  caller frees the text that it returns. */
#ifndef HARNESS_LAB_READER_H
#define HARNESS_LAB_READER_H

#include "base/ini.h"
#include "harness/course/lab.h"

/** One pass over one file. */
typedef struct {
    Lab *lab;            /**< What it fills. */
    const char *heading; /**< Of the section being read. */
    Ini ini;             /**< An entry that has been read has line 0. */
    char *error;         /**< The first thing that is wrong. */
} Reader;

/** Notes what is wrong in this section, unless something is already. */
void reader_fail(Reader *reader, const char *format, ...) PRINTF_LIKE(2);

/** @return The value, or NULL. The values of a repeated key are joined. */
char *reader_optional(Reader *reader, const char *key);

/** @return The value, or "" after noting that it is missing. */
char *reader_required(Reader *reader, const char *key);

/** @return A whole number. A negative @p fallback makes the key required. */
long reader_number(Reader *reader, const char *key, long fallback);

/** @return The place of the value among the space-separated @p words; @p fallback is as above. */
int reader_choice(Reader *reader, const char *key, const char *words, int fallback);

/** Reads the keys that only [assignment] has. */
void reader_assignment(Reader *reader);

/** Reads [test @p name]. */
void reader_test(Reader *reader, const char *name);

/** @return What is wrong with an assignment's files, or NULL. It needs the Lab's paths. */
char *assignment_check_files(const Lab *lab);

#endif
