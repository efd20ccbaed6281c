/** @file mystery/programs.h
 *  The correct programs that mysteries are made from, with the faults that can be planted in them.
 *  docs/writing-a-mystery.md has the format. All that is read lives in the caller's arena. */
#ifndef HARNESS_MYSTERY_PROGRAMS_H
#define HARNESS_MYSTERY_PROGRAMS_H

#include "base/sha256.h"
#include "base/str.h"
#include "harness/course/lab.h"

/** One `diff` block. */
typedef struct {
    Texts lines;  /**< Each begins with ' ', '-' or '+'. */
    size_t first; /**< The index of the program's line at which it applies. */
} Edit;

/** What can be planted: one fault, or at the top level two. */
typedef struct Fault {
    const char *name;             /**< From its heading. */
    int level;                    /**< From 1 to #TOP_LEVEL. */
    const char *kind;             /**< Its sort; NULL for a pair. */
    const char *expect;           /**< The reasons that `make check` gives. */
    const char *report;           /**< The bug report. */
    const char *prints;           /**< Text that `make run` prints only with the fault. */
    const char *why;              /**< The explanation. */
    const char *combines;         /**< The names of a pair's faults, or NULL. */
    Texts hints;                  /**< Empty for a pair. */
    LIST(Edit) edits;             /**< Empty for a pair. */
    const struct Fault *parts[2]; /**< The single faults that it is made of. */
    int part_count;               /**< 1, for itself alone, or 2. */
} Fault;

/** A name or a size that differs between mysteries. */
typedef struct {
    const char *name; /**< An identifier in the program. */
    Texts choices;    /**< What it, or its value, can become. */
} Variation;

/** A list of them. */
typedef LIST(Variation) Variations;

/** One program. */
typedef struct {
    const char *name;          /**< Its folder's. */
    const char *title;         /**< From lab.ini. */
    const char *function;      /**< The name of the one under test. */
    const char *faults_path;   /**< Where faults.md is. */
    Digest digest;             /**< Of all its files. */
    const char *source;        /**< program.cu */
    const char *specification; /**< README.md */
    const char *settings;      /**< lab.ini */
    const char *tests;         /**< tests.c */
    Texts lines;               /**< Of #source, without their endings. */
    Variations names;          /**< Each has its own name as its first choice. */
    Variations sizes;          /**< Each has #size_sets choices. */
    size_t size_sets;          /**< At least 1. */
    LIST(Fault) faults;        /**< In the order of faults.md. */
} MysteryProgram;

/** A pool of programs, in the order of their names. */
typedef LIST(MysteryProgram) MysteryPool;

/** Where the kit keeps its practice programs. */
#define PRACTICE_POOL "common/mysteries"

/** Adds the program in @p folder to @p pool; or, if it holds none itself, those in its subfolders.
 *  @return NULL, or the first thing that is wrong, for the caller to free. */
char *mystery_pool_add(Arena *arena, MysteryPool *pool, const char *folder);

/** Fills in the names, sizes and faults of @p program from the @p text of its faults.md.
 *  @return NULL, or the first thing that is wrong, for the caller to free. */
char *faults_file_read(Arena *arena, MysteryProgram *program, const char *text);

/** @return Whether @p fault causes no finding, so that only its wrong results show it. */
bool fault_is_silent(const Fault *fault);

/** @return The lines of @p text, empty ones included, without white space at their ends. */
Texts text_lines(Arena *arena, const char *text);

#endif
