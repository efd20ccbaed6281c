/** @file page.h
 *  Writing HTML and XML so that what people wrote stays text. */
#ifndef GRADING_REPORT_PAGE_H
#define GRADING_REPORT_PAGE_H

#include "marks/marks.h"

/** What marks a page as the grader's own. */
#define PAGE_SIGNATURE "<meta name='generator' content='clinic-grade'>"

/** Appends @p markup as it is, but with each `$` replaced by the next argument, a string, escaped:
 *
 *      page_add(&page, "<td title='$'>$</td>", student->name, student->id);
 */
void page_add(StrBuf *page, const char *markup, ...);

/** Appends a list of @p lines, if there are any, in a box of the class @p style. */
void page_add_box(StrBuf *page, const char *style, const char *heading, const StrList *lines);

/** Begins a page that loads nothing and runs no script. */
void page_begin(StrBuf *page, const char *title);

/** Ends it. */
void page_end(StrBuf *page);

/** @return The class that styles a mark: "full", "part", "none" or "held". */
const char *page_mark_style(MarkStatus status, Points points, Points worth);

/** A count written out for page_add(), returned by value. */
PointsText page_number(long number);

#endif
