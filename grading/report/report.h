/** @file report.h
 *  All that the grader writes. The class's reports take one student at a time and keep a line
 *  of each at most, so memory does not grow with what the class handed in. */
#ifndef GRADING_REPORT_REPORT_H
#define GRADING_REPORT_REPORT_H

#include "marks/marks.h"

/** The version of results.json. */
enum { RESULTS_FORMAT = 1 };

/** One kind of report on a class. */
typedef struct {
    /** Returns the report's state. Grading::out is an empty folder, to be published as a whole. */
    void *(*begin)(const Grading *grading);
    /** Gets each student, in order. */
    void (*add)(void *state, const Marks *marks);
    /** Ends the files and frees the state; see draft_close() for @p error. */
    void (*end)(void *state, char **error);
} Report;

extern const Report results_report;    /**< results.json */
extern const Report junit_report;      /**< junit.xml */
extern const Report feedback_report;   /**< feedback/ID.html */
extern const Report class_page_report; /**< index.html */
extern const Report export_report;     /**< similarity/, with `--export` */
extern const Report gradebook_report;  /**< grades.csv and gradebook-PLATFORM.csv */

/** Writes every report, and prints what needs a person's attention.
 *  @param[out] complete Whether everyone was graded.
 *  @return NULL, or what could not be written, for the caller to free. */
char *report_class(const Grading *grading, bool *complete);

/** Appends @p marks' gaps to @p gaps, and what else a person should look at to @p notices. */
void report_attention(const Grading *grading, const Marks *marks, StrList *gaps, StrList *notices);

/** Appends the gaps and notices that are about no one student. */
void report_class_attention(const Grading *grading, StrList *gaps, StrList *notices);

/** Appends the reason for each point of @p mark, as plain text.
 *  @param for_instructor Whether to include what the hidden tests were given. */
void explain_mark(StrBuf *text, const LabMark *mark, bool for_instructor);

/** @return What a student may read of a verdict's @p problem, for the caller to free. */
char *explain_problem(const Problem *problem);

/** @return A command that shows @p mark's failure on public data, for the caller to free. */
char *explain_command(const LabMark *mark);

/** @return What that command will show, as a sentence that leads up to it. */
const char *explain_command_purpose(const LabMark *mark);

/** @return What happened on the GPU, in one line, for the caller to free. */
char *explain_gpu(const LabMark *mark);

/** @return What @p student is called in the names of files, for the caller to free. */
char *student_file_stem(const Student *student);

/** @return The name of @p student's page in feedback/, for the caller to free. */
char *feedback_file_name(const Student *student);

/** Prints @p marks in the form that the hosted autograder reads.
 *  @return False, with nothing printed, if there is no mark that this platform can be given. */
bool report_to_host(const Grading *grading, const Marks *marks);

/** Prints what tells the hosted autograder, if any, that grading failed, and that it was not the
 * student's fault. */
void report_fault_to_host(const Options *options);

#endif
