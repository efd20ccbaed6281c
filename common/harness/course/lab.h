/** @file lab.h
 *  A course's labs, as their folders and lab.ini files describe them. docs/writing-a-lab.md has
 *  the format. Every string is owned by the Course, and every path is absolute. */
#ifndef HARNESS_LAB_H
#define HARNESS_LAB_H

#include <stdbool.h>
#include <stdint.h>

#include "harness/course/signature.h"

/** The most functions, criteria, rules and tests of programs that one lab can have. */
enum { MAX_FUNCTIONS = 8, MAX_CRITERIA = 16, MAX_RULES = 32, MAX_TESTS = 100 };

/** What earns a criterion's points. */
typedef enum {
    NEEDS_RESULTS,   /**< Each group of tests that passes earns its share. */
    NEEDS_CLEAN,     /**< The same: a test passes with right results and no error. */
    NEEDS_RULES,     /**< The same, if the rules that name this criterion hold. */
    NEEDS_EFFICIENCY /**< Likewise, with the rules applied to the optimized build's costs. */
} Needs;

/** A named share of a lab's points. */
typedef struct {
    char *name;       /**< From the section's heading. */
    char *says;       /**< What it asks for, in a few words. */
    int points;       /**< What it is worth. */
    Needs needs;      /**< What earns them. */
    const char *test; /**< In an assignment: the one test that earns them, or NULL. */
    bool is_hidden;   /**< Whether that is a hidden one. */
} Criterion;

/** A limit on what the simulator counted during one test. */
typedef struct {
    char *name;      /**< From the section's heading. */
    char *limit;     /**< A comparison of counters and the test's sizes. */
    char *when;      /**< A comparison that selects the tests it applies to, or NULL for all. */
    char *says;      /**< The sentence that a student reads when it is broken. */
    char *counts;    /**< The left side of the limit in words, or NULL. */
    char *criterion; /**< The criterion that it guards, or NULL if it caps the whole mark. */
    bool efficiency; /**< Whether that criterion needs efficiency. */
} Rule;

/** Whether a lab is a generated mystery, and what it is for. */
typedef enum { MYSTERY_NONE, MYSTERY_PRACTICE, MYSTERY_GRADED, MYSTERY_EXAM } MysteryUse;

/** The spelling of each MysteryUse in lab.ini. */
extern const char *const MYSTERY_USES[];

/** The practice mystery in labs/mystery-N has this number plus N. */
enum { PRACTICE_NUMBERS = 1000 };

/** Where the kit, or a course, keeps the programs of mysteries that are graded. */
#define GRADED_POOL "grading/mysteries"

/** The highest level, whose mysteries have two faults. */
enum { TOP_LEVEL = 3 };

/** One lab. */
typedef struct {
    int number;         /**< 3 */
    char *name;         /**< "03-missing-barrier" */
    char *called;       /**< "Lab 3", or "Mystery 2" for practice. */
    char *title;        /**< "The missing barrier" */
    char *file_name;    /**< "lab3.cu" */
    char *dir;          /**< labs/NAME */
    char *source;       /**< The file that the student edits. */
    char *starter;      /**< The untouched copy of that file. */
    char *solution;     /**< solutions/NAME/labN.cu; a handout lacks it. */
    char *walk_through; /**< solutions/NAME/README.md; a handout lacks it. */
    char *hidden_tests; /**< grading/hidden/NAME/tests.c; a handout lacks it. */
    char *fixes_dir;    /**< tests/fixes/NAME; a handout lacks it. */
    char *error; /**< Why lab.ini cannot be used, or NULL. If set, trust only the fields above. */

    int after;              /**< The number of the lab that it follows; by default its own. */
    MysteryUse mystery;     /**< Whether it was generated. */
    int level;              /**< Of a mystery. */
    bool graded;            /**< False for a lab that gradebooks leave out. */
    bool run_optimized;     /**< Whether `make run` uses the optimized build. */
    bool split_warps;       /**< Whether tests give `__activemask()` only some of the lanes. */
    char *question;         /**< What a written diagnosis should answer, or NULL. */
    char *promoted;         /**< Comma-separated warnings that count as errors, or NULL. */
    char *starter_reasons;  /**< Comma-separated reasons for which the starter fails. */
    char *fault_reasons;    /**< Comma-separated reasons that leave every point unearned. */
    char *unaffected_tests; /**< The names of those that the starter passes, or NULL. */
    char *nvcc_flags;       /**< More flags for nvcc, separated by spaces, or NULL. */
    uint64_t budget;        /**< Warp instructions that one launch may run. */
    int max_points;         /**< The sum over the criteria. */
    int hidden_points;      /**< The part of that which an assignment's hidden tests earn. */

    struct Assignment *assignment;      /**< If it is a whole project; see assignment.h. */
    Signature functions[MAX_FUNCTIONS]; /**< What the tests call. */
    int function_count;                 /**< How many there are. */
    Criterion criteria[MAX_CRITERIA + MAX_TESTS]; /**< In the order of lab.ini. */
    int criterion_count;                          /**< How many there are. */
    Rule rules[MAX_RULES];                        /**< In the order of lab.ini. */
    int rule_count;                               /**< How many there are. */
} Lab;

/** The labs under one folder. */
typedef struct {
    char *root;         /**< The folder that holds labs/. */
    Lab *labs;          /**< In the order in which a student takes them. */
    int count;          /**< How many there are. */
    int practice_count; /**< How many practice mysteries follow them in #labs. */
    bool is_the_kits;   /**< Whether these are the kit's own labs. */
} Course;

/** The four folders in which a course keeps a lab. */
typedef enum { LAB_STUDENT, LAB_SOLUTION, LAB_HIDDEN, LAB_FIXES, LAB_PART_COUNT } LabPart;

/** The path from a course's root to that folder of the lab @p name, or to @p file in it if that is
 *  not NULL. The caller frees it. */
char *lab_path(LabPart part, const char *name, const char *file);

/** The lab.ini that describes @p lab, for the caller to free. One beside the hidden tests comes
 *  first, since the students' copy of an assignment's lacks those. */
char *lab_settings_path(const Lab *lab);

/** The root of the course that holds @p path, for the caller to free, or NULL. */
char *course_around(const char *path);

/** Reads every lab.ini under @p root, or the kit's own if that is NULL. A faulty one sets its
 *  Lab::error, and leaves the other labs usable. A practice mystery's own folder is a course too,
 *  with no lab but that.
 *  @return False, with a message in @p error for the caller to free, if there is no lab. */
bool course_load(const char *root, Course *course, char **error);

/** Reads the lab @p name from under @p root, and adds it to @p course in place of any practice
 *  mysteries. @return It, until the next is added. */
Lab *course_add(Course *course, const char *root, const char *name);

/** Whether @p folder holds a practice mystery. */
bool folder_is_mystery(const char *folder);

/** The lab or the practice mystery with @p number, or NULL. */
const Lab *course_find(const Course *course, int number);

/** The range of a course's lab numbers. */
typedef struct {
    int lowest;  /**< 0 if there is no lab. */
    int highest; /**< Likewise. */
} LabNumbers;

/** The range of the numbers in @p course, whose labs need not be in that order. */
LabNumbers course_numbers(const Course *course);

/** Frees all that course_load() made. */
void course_release(Course *course);

/** Whether any of the lab's points depend on the optimized build's costs. */
bool lab_has_efficiency(const Lab *lab);

/** Fills the fields of @p lab that the file at @p path sets.
 *  @return NULL, or the first thing that is wrong with the file, for the caller to free. */
char *lab_ini_read(const char *path, Lab *lab);

#endif
