/** @file sheet.h
 *  The spreadsheets of marks: grades.csv, and what each platform's gradebook imports. */
#ifndef GRADING_REPORT_SHEET_H
#define GRADING_REPORT_SHEET_H

#include "marks/marks.h"

/** The form of one file. Columns for the marks stand between its keys and its last column. */
typedef struct {
    const char *file_name; /**< In the results' folder. */
    const char *keys;      /**< The header's first cells, which say whose a row is. */
    /** Appends those cells for a student. Returns false if they lack what the platform needs. */
    bool (*add_keys)(StrList *row, const Student *student, Platform from);
    /** Returns the heading of a column that the roster does not have; NULL keeps the title. */
    char *(*heading)(const char *title, Points worth);
    const char *excused;      /**< What stands for an excused mark. */
    const char *last_heading; /**< Of a last column that the platform wants, or NULL. */
    const char *last_cell;    /**< What that column holds. */
    bool every_lab;           /**< A column for each lab and the total, whatever the course says. */
    bool only_total;          /**< One column, whatever the course says. */
    bool states_maximums;     /**< A new column's maximum goes in a row below the header. */
    bool quotes_all;          /**< Every cell is quoted. */
} SheetForm;

/** Every form, followed by one with no file name. */
extern const SheetForm sheet_forms[];

#endif
