/** @file assignment.h
 *  A lab that is a whole project, with a build of its own and tests that run programs.
 *  docs/assignments.md has the format. Its Lab::source, Lab::starter, Lab::solution and
 *  Lab::hidden_tests are folders, and its Lab::file_name is the first file to hand in. */
#ifndef HARNESS_ASSIGNMENT_H
#define HARNESS_ASSIGNMENT_H

#include "harness/compile/source.h"
#include "harness/course/expression.h"
#include "harness/course/lab.h"

/** What an output is made of. */
typedef enum { OUTPUT_TEXT, OUTPUT_BYTES, OUTPUT_FLOATS } OutputFormat;

/** One run of the program. What is not given is NULL. */
typedef struct {
    const char *name;      /**< From the section's heading. */
    const char *program;   /**< A shell's command. */
    const char *arguments; /**< What follows it, or "". */
    const char *input;     /**< The file that is its standard input. */
    Texts files;           /**< More files to put in its folder. */
    const char *output;    /**< The file to compare, in place of standard output. */
    const char *expected;  /**< The file that holds the right output. */
    const char *reference; /**< Or a command that gives it; or else the solution does. */
    const char *ignore;    /**< A regular expression for the lines that are not compared. */
    OutputFormat format;   /**< How the two are compared. */
    double tolerance;      /**< For their numbers. */
    int status;            /**< The right exit status. */
    int seconds;           /**< Of CPU time, or 0 for the usual limit. */
    NamedNumbers sizes;    /**< For the rules. */
    bool hidden;           /**< Whether students never see it. */
} ProgramTest;

/** The [assignment] and [test] sections of lab.ini. */
typedef struct Assignment {
    Texts hand_in;           /**< Patterns for the student's files. The first is a plain name. */
    Texts provided;          /**< Patterns for files that stay the instructor's all the same. */
    const char *build;       /**< A shell's command. */
    ProgramTest defaults;    /**< What each test starts from. */
    LIST(ProgramTest) tests; /**< In the order of lab.ini. */
    Arena arena;             /**< Holds all of it. */
} Assignment;

/** Where a handout keeps the outputs of a reference that it does not hold. */
#define RECORDED_OUTPUTS "recorded"

/** Whether the file at @p name, from the project's root, is the student's to hand in. */
bool assignment_takes(const Assignment *assignment, const char *name);

/** @return The files below @p folder, without hidden ones and CMake's build folders. */
StrList project_files(const char *folder);

/** @return The text files to hand in from the folder @p path. If that is a file, of any lab, it
 *  is taken for Lab::file_name. */
Sources assignment_collect(const Lab *lab, const char *path);

/** @return All the text of a student's work on any @p lab, for the caller to free, or NULL.
 *  @param path A Lab::source, or another version of it. */
char *lab_work_text(const Lab *lab, const char *path);

/** Whether two versions of the work on any @p lab are the same. */
bool lab_same_work(const Lab *lab, const char *one, const char *other);

/** Copies what Lab::source lacks from Lab::starter. @return False with errno. */
bool assignment_start(const Lab *lab);

/** @return The path of the file @p name that @p test uses, for the caller to free, or NULL. */
char *assignment_test_file(const Lab *lab, const ProgramTest *test, const char *name);

/** @return The @p text of lab.ini without its hidden tests, for the caller to free. */
char *assignment_for_students(const Lab *lab, const char *text);

#endif
