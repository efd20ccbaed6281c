/** @file roster.h
 *  The list of a class, as a platform exports it or a person types it. It lasts as long as the
 *  process. */
#ifndef GRADING_COURSE_ROSTER_H
#define GRADING_COURSE_ROSTER_H

#include "base/str.h"

/** The columns that mean something here. The ids come first, the most telling of them first. */
typedef enum {
    ROSTER_LOGIN,                    /**< A username. */
    ROSTER_NUMBER,                   /**< The institution's student number. */
    ROSTER_ID,                       /**< "ID": in Canvas's export, Canvas's own number. */
    ROSTER_EMAIL,                    /**< An address. */
    ROSTER_PARTICIPANT,              /**< The number in the "Identifier" of Moodle's worksheet. */
    ROSTER_ID_COLUMNS,               /**< How many of the columns are ids. */
    ROSTER_NAME = ROSTER_ID_COLUMNS, /**< The whole name; made from its parts if need be. */
    ROSTER_FIRST_NAME,               /**< A part of the name. */
    ROSTER_LAST_NAME,                /**< The other part. */
    ROSTER_SECTION,                  /**< Canvas's section. */
    ROSTER_SUBMITTED,                /**< When they handed in, as in Moodle's worksheet. */
    ROSTER_COLUMNS                   /**< How many columns there are. */
} RosterColumn;

/** One row. */
typedef struct {
    char *cells[ROSTER_COLUMNS]; /**< Never NULL; "" where the roster has nothing. */
    StrList name_keys;           /**< From text_add_name_keys(). */
} Person;

/** A roster; a zeroed one is empty. */
typedef struct {
    Person *people;           /**< In the file's order. */
    size_t count;             /**< How many there are. */
    bool has[ROSTER_COLUMNS]; /**< Which columns the file has. */
    StrList headings;         /**< All of its header, which may name the gradebook's columns. */
} Roster;

/** Reads a CSV file with commas, semicolons, tabs or bars, whose header may follow a title.
 *  @return NULL, or a message for the caller to free. */
char *roster_load(const char *path, Roster *roster);

/** @return The first id that @p person has, or else their name. */
const char *person_id(const Person *person);

/** @return Whether @p id is one of @p person's ids. */
bool person_has_id(const Person *person, const char *id);

#endif
