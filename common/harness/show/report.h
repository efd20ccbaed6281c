/** @file report.h
 *  A verdict as a student reads it: one screen, with the first thing to fix at the top. */
#ifndef HARNESS_REPORT_H
#define HARNESS_REPORT_H

#include "harness/judge/judge.h"

#include <stdio.h>

/** What the advice at the end of a report refers to. */
typedef struct {
    const char *file;     /**< The file to edit. */
    const char *settings; /**< What follows `make check` to repeat this one, such as " LAB=2". */
    const Lab *next;      /**< The lab to go on to after a pass, or NULL. */
    bool watching;        /**< Whether saving the file is enough to check it again. */
    const char *one_test; /**< The only test that was run, or NULL. */
    const char *folder;   /**< For a mystery outside any course: its folder, as a shell word. */
} Advice;

/** Prints the report of `make check`. */
void report_verdict(FILE *out, const Lab *lab, const Verdict *verdict, Advice advice);

/** Prints what is left to say when a mystery is fixed: the explanation of a practice one, or what
 *  a graded one's file names as the faulty line. */
void report_mystery(FILE *out, const Lab *lab);

/** Explains a practice mystery, and writes its solution.cu. @return Whether it could. */
bool report_mystery_solution(FILE *out, const Lab *lab);

/** Prints the report of `make run TEST=name`. */
void report_unchecked_test(FILE *out, const Verdict *verdict, Advice advice);

/** Prints @p verdict as one row of a table of labs. */
void report_row(FILE *out, const Lab *lab, const Verdict *verdict);

/** Prints the diagnostic @p text, cut to fit a screen. */
void report_diagnostic(FILE *out, const char *text);

/** Prints @p text broken into lines of a terminal's width, each indented by @p indent. */
void report_paragraph(FILE *out, int indent, const char *text);

/** Whether broken rules are worth showing. The counts of a run with a fault in it say little. */
bool report_mentions_rules(const Verdict *verdict);

#endif
