/** @file grading.h
 *  One run of the grader: all that it has read, and where it works. It lasts as long as the
 *  process. Functions that can fail return NULL, or a message for the caller to free. */
#ifndef GRADING_RUN_GRADING_H
#define GRADING_RUN_GRADING_H

#include "harness/mystery/mystery.h"
#include "intake/intake.h"
#include "marks/column.h"
#include "options.h"

/** A lab that is being graded. */
typedef struct {
    const Lab *lab;  /**< Its tests and rules. */
    LabTerms terms;  /**< From the course file, with the defaults filled in. */
    Points worth;    /**< Its weight and its diagnosis together. */
    Digest judging;  /**< Of all that a verdict depends on, besides the source. */
    Digest solution; /**< Among the sources. */
    Digest starter;  /**< Among the sources. */
} GradedLab;

/** Why a job gave no verdict. */
typedef struct {
    Digest key;  /**< The job's. */
    char *cause; /**< One line. */
} JobFault;

/** The run. */
typedef struct {
    Options options;       /**< The command line. */
    CourseFile course;     /**< The course file. */
    Course kit;            /**< Every lab of the course folder. */
    Roster roster;         /**< May be empty. */
    Class class;           /**< Who handed in what. */
    GradedLab *labs;       /**< In ascending order. */
    int lab_count;         /**< How many there are. */
    LIST(Column) columns;  /**< One for each lab, and then the total's. */
    Points worth;          /**< Of all the labs. */
    const char *seed;      /**< The course's, or a public one. */
    const char *nvcc;      /**< The compiler's path. */
    char *out;             /**< The absolute path of `--out`; NULL when one student is explained. */
    char *cache;           /**< In #out, or else #private_dir. */
    char *scratch;         /**< Under TMPDIR; removed at the end. */
    char *private_dir;     /**< In #scratch; for what students' code must not read. */
    Store store;           /**< The sources, in #scratch. */
    Sandbox sandbox;       /**< Set by grading_confine(). */
    LIST(JobFault) faults; /**< Of this run. */
    StrList notices;       /**< What the instructor should know about the class as a whole. */
    MysterySeries *mysteries[LAB_NUMBERS]; /**< By number; NULL for an ordinary lab. */
    Arena arena;                           /**< Holds those. */
} Grading;

/** Reads the course file, the roster and the submissions, and settles which labs to grade. */
char *grading_open(Grading *grading);

/** The last step of grading_open(): reads the class, and settles the labs and the columns. */
char *grading_plan(Grading *grading);

/** Finds a way to confine students' code that hides the course's secrets. */
char *grading_confine(Grading *grading);

/** Grades each lab's solution and starter, and objects unless they earn all and nothing. */
char *grading_check_self(Grading *grading);

/** Grades whatever of @p student's work, or of the class's if that is NULL, has no verdict in
 *  the cache. With `--shard`, only that shard's part. @return How many jobs gave no verdict. */
size_t grading_judge(Grading *grading, const Student *student);

/** @return The path of the source with @p digest, for the caller to free. */
char *grading_source_path(const Grading *grading, Digest digest);

#endif
