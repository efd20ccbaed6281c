/** @file mystery/mystery.h
 *  One mystery: a program with a planted fault, and with names, sizes and an order of functions of
 *  its own. It is a function of the pool, a secret and a serial number, so nothing has to be stored
 *  and no compiler is needed. Its memory belongs to the arena that it was made in.
 *
 *  The first line of its file holds a ticket, SERIAL-CHECK. The check is a keyed digest of the rest
 *  of the file, by which the mystery is found again even after the pool has grown. */
#ifndef HARNESS_MYSTERY_H
#define HARNESS_MYSTERY_H

#include "harness/mystery/programs.h"

/** The hexadecimal digits of a ticket's two parts. */
enum { SERIAL_DIGITS = 10, CHECK_DIGITS = 6 };

/** What the two parts of a graded mystery are worth. */
enum { FIX_POINTS = 6, LINE_POINTS = 4 };

/** What a set of mysteries has in common. */
typedef struct {
    MysteryPool pool;   /**< To draw from. */
    int level;          /**< From 1 to #TOP_LEVEL. */
    MysteryUse use;     /**< Practice, graded or an exam. */
    const char *secret; /**< "" for practice. */
    int lab_number;     /**< For all but practice. */
} MysterySeries;

/** Numbers of lines, counted from 1. */
typedef LIST(int) LineNumbers;

/** One mystery. */
typedef struct {
    Arena *arena;                  /**< Holds all of it. */
    const MysterySeries *series;   /**< What it belongs to. */
    const char *serial;            /**< Decides all that is drawn. */
    const MysteryProgram *program; /**< What it is made from. */
    const Fault *fault;            /**< What is planted. */
    size_t size_set;               /**< The column of the program's sizes. */
    Texts names;                   /**< What each of the program's names has become. */
    const char *ticket;            /**< As in the first line. */
    const char *starter;           /**< The file with the fault. */
    const char *solution;          /**< The same file without it. */
    LineNumbers lines[2]; /**< For each part of #fault: the starter's lines that name it. */
} Mystery;

/** Fills @p series with the kit's practice pool. @return NULL, or a message to free. */
char *mystery_open_practice(Arena *arena, MysterySeries *series, int level);

/** @return The serial number that @p seed, which is any text, has in @p series. */
const char *mystery_serial(Arena *arena, const MysterySeries *series, const char *seed);

/** @return The serial number of the student with @p id, in any letter case. */
const char *mystery_serial_of(Arena *arena, const MysterySeries *series, const char *id);

/** @return A number below @p count that depends on @p mystery's serial number and on @p purpose. */
size_t mystery_draw(const Mystery *mystery, const char *purpose, size_t count);

/** Draws the program, the fault and the sizes, and no more.
 *  @return Mystery::fault is NULL if the pool has nothing at the level. */
Mystery mystery_choose(Arena *arena, const MysterySeries *series, const char *serial);

/** Fills in the names, the ticket, both files and the faulty lines of what has been chosen. */
void mystery_generate(Mystery *mystery);

/** @return The first ticket in the text of a file, or NULL. */
const char *mystery_ticket_in(Arena *arena, const char *text);

/** @return The generated mystery with @p ticket, which may be NULL. Mystery::fault is NULL if
 *  @p series has none. */
Mystery mystery_find(Arena *arena, const MysterySeries *series, const char *ticket);

/** @return The practice mystery that @p lab holds, or NULL with a message to free in @p error. */
const Mystery *mystery_of_lab(Arena *arena, const Lab *lab, char **error);

/** @return @p text from faults.md or README.md, with this mystery's names and sizes in it. */
const char *mystery_words(const Mystery *mystery, const char *text);

/** @return The program's text, with the fault if @p lines is not NULL. Those two lists then get
 *  the faulty lines, counted on from @p lines_above. */
const char *mystery_source(const Mystery *mystery, LineNumbers *lines, int lines_above);

/** One file of a mystery's folder. */
typedef struct {
    const char *name; /**< Without a folder. */
    const char *text; /**< All of it. */
} MysteryFile;

/** A list of them. */
typedef LIST(MysteryFile) MysteryFiles;

/** @return All that a student gets: a lab's folder. Only the source depends on where the fault is.
 */
MysteryFiles mystery_files(const Mystery *mystery);

/** Writes those files in @p folder, which is made. @return NULL, or a message to free. */
char *mystery_write(const Mystery *mystery, const char *folder);

/** @return The hints, from the mildest on. */
Texts mystery_hints(const Mystery *mystery);

/** @return Paragraphs that say where each fault is and what it does. */
Texts mystery_explanation(const Mystery *mystery);

/** @return @p lines as in "line 7" or "lines 7-9 and 31". */
const char *line_numbers_text(Arena *arena, const LineNumbers *lines);

#endif
