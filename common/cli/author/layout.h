/** @file layout.h
 *  Copies chosen parts of the kit and of a course into a folder. Every handout, installed kit,
 *  source archive and autograder is made this way, so layout.c alone decides what leaves a tree. */
#ifndef CLI_LAYOUT_H
#define CLI_LAYOUT_H

#include "base/str.h"
#include "harness/course/lab.h"

/** What can be copied; they combine with `|`. The first four are each chosen lab's folders. */
enum {
    COPY_LABS = 1 << LAB_STUDENT,       /**< Without the file that a student edits. */
    COPY_SOLUTIONS = 1 << LAB_SOLUTION, /**< With the walk-throughs. */
    COPY_HIDDEN = 1 << LAB_HIDDEN,      /**< The hidden tests. */
    COPY_FIXES = 1 << LAB_FIXES,        /**< The wrong and right fixes. */
    COPY_WORK = 1 << 4,                 /**< Each starter as labN.cu, where there is none yet. */
    COPY_CLINIC = 1 << 5,               /**< The sources of `clinic` and the simulator. */
    COPY_MANUAL = 1 << 6,  /**< The manual, the practice mysteries, and editor settings. */
    COPY_GRADER = 1 << 7,  /**< The sources of `clinic-grade`, and its scripts. */
    COPY_EXAMPLE = 1 << 8, /**< The example class. */
    COPY_TESTS = 1 << 9    /**< The kit's own tests. */
};

/** What to copy, and where to. */
typedef struct {
    const char *destination; /**< Made if it is missing. */
    unsigned parts;          /**< COPY_LABS and the rest. */
    Course course;           /**< Where the labs come from. */
    StrList labs;            /**< The names of those to copy. */
    StrList pages;           /**< Filled with the Markdown files that were copied. */
    int kept;                /**< Set to the number of labN.cu that were there already. */
} Layout;

/** Makes the copy. What is closed to other users stays closed.
 *  @return False after printing an error. */
bool layout_copy(Layout *layout);

/** @return The files that the Markdown in @p text links to, as they are written there. */
StrList links_in(const char *text);

/** Rewrites the page at @p path for a copy that lacks some files. A link to one becomes its text,
 *  and a table's row is dropped if it begins with such a link, since it is about an absent lab. */
bool links_remove_dead(const char *path);

#endif
