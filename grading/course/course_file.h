/** @file course_file.h
 *  The instructor's course file. docs/course-file.md has the format. It is read once, and lasts
 *  as long as the process. */
#ifndef GRADING_COURSE_COURSE_FILE_H
#define GRADING_COURSE_COURSE_FILE_H

#include "base/str.h"
#include "course/roster.h"
#include "harness/supervise/confine.h"
#include "values/points.h"

#include <time.h>

enum {
    COURSE_FORMAT = 1, /**< The newest version of the format. */
    LAB_NUMBERS = 100, /**< Labs are numbered below this. */
    ANY_LAB = -1,      /**< In place of a lab's number: any lab, or all. */
    NO_DAYS = -1,      /**< A number of days that was not given. */
    EXCUSED = -2       /**< In place of a mark: the lab does not count for this student. */
};

/** A set of labs, indexed by number. */
typedef struct {
    bool has[LAB_NUMBERS]; /**< Whether each is in the set. */
    int count;             /**< How many are. */
} LabSet;

/** A [labN] section. */
typedef struct {
    Points weight;           /**< What the tests are worth; NO_POINTS for the lab's own points. */
    Points diagnosis_points; /**< What the written diagnosis adds to that. */
    time_t due;              /**< Replaces LatePolicy::due. */
    char *column;            /**< Its own column in the gradebook, or NULL. */
    int mystery_level;       /**< If each student has a mystery of their own; else 0. */
    bool is_exam;            /**< Whether that comes with no hint and no explanation. */
    char *programs;          /**< The names of those that it is drawn from, or NULL for all. */
} LabTerms;

/** The [late] section. */
typedef struct {
    time_t due;             /**< The deadline, or 0. */
    Points percent_per_day; /**< Taken off for each day begun. */
    Points most_percent;    /**< The penalty stops here. */
    int grace_minutes;      /**< Lateness that is overlooked. */
    int days_if_unknown;    /**< For work marked late with no time; may be NO_DAYS. */
} LatePolicy;

/** Limits on what one student's archives may hold. */
typedef struct {
    int archive_mb;    /**< Bytes, unpacked, in all. */
    int archive_files; /**< Entries, in all. */
    int archive_depth; /**< Archives within archives. */
    int source_kb;     /**< The size of one lab's file. */
} UploadLimits;

/** A [group NAME] section that lists members. */
typedef struct {
    char *name;      /**< From its heading. */
    char *key;       /**< Its name's text_key(). */
    StrList members; /**< Their ids or names. */
    int line;        /**< Where they are listed. */
} Group;

/** What a [student ID] or [group NAME] section, or a teaching assistant, says about one lab or all.
 */
typedef struct {
    char *student;     /**< As the heading names them. */
    bool is_group;     /**< Whether that is a group's name. */
    int lab;           /**< The lab's number, or ::ANY_LAB. */
    const char *path;  /**< The file that it comes from. */
    int line;          /**< Where it begins in the file. */
    Points mark;       /**< Replaces the mark; may be NO_POINTS or EXCUSED. */
    Points adjustment; /**< Added to the mark last of all. */
    Points diagnosis;  /**< A teaching assistant's mark, or NO_POINTS. */
    time_t due;        /**< An extension, or 0. */
    int days_late;     /**< Replaces the count; may be NO_DAYS. */
    char *file;        /**< The file to grade, or NULL. */
    char *roster;      /**< Who they are on the roster, or NULL. */
    char *note;        /**< The reason, which the student sees, or NULL. */
    bool ignore;       /**< Leave them out altogether. */
} Override;

/** The whole file. */
typedef struct {
    char *path;     /**< Where it was read from, or NULL. */
    int format;     /**< Its version. */
    char *title;    /**< Heads the pages. */
    LabSet labs;    /**< To grade; none means those that anyone handed in. */
    char *seed;     /**< The secret behind the hidden tests, or NULL. */
    char *zone;     /**< The time zone, or NULL. */
    char *encoding; /**< Of text that is not UTF-8, or NULL. */
    char *marks;    /**< The path of the teaching assistants' file, or NULL. */
    char *roster_headings[ROSTER_COLUMNS]; /**< The [roster] section; NULL for the usual ones. */
    char *roster;                          /**< The roster's path, or NULL. */
    char *column;                          /**< The total's column in the gradebook, or NULL. */
    bool diagnosis;             /**< Whether students are asked for a written diagnosis. */
    LabTerms lab[LAB_NUMBERS];  /**< Indexed by number. */
    LatePolicy late;            /**< The late penalty. */
    Limits limits;              /**< On compiling and running. */
    UploadLimits upload_limits; /**< On archives. */
    char *readable;             /**< More folders for the compiler, separated by colons. */
    LIST(Group) groups;         /**< In the file's order. */
    LIST(Override) overrides;   /**< In the file's order, and then the teaching assistants'. */
    StrList keys_seen;          /**< So that a key given twice is noticed. */
} CourseFile;

/** Reads @p path, or sets the defaults if it is NULL, and sets the time zone and encoding.
 *  @return NULL, or a message that names the line, for the caller to free. */
char *course_file_load(const char *path, CourseFile *course);

/** Adds what CourseFile::marks says to the overrides.
 *  @param only_lab The lab that a column naming none is about, or ::ANY_LAB.
 *  @return NULL, or a message that names the row, for the caller to free. */
char *course_load_ta_marks(CourseFile *course, int only_lab, StrList *notices);

/** Sets one @p key of the override for the student and lab of @p about.
 *  @return NULL, or what is wrong, for the caller to free. */
char *course_set_override(CourseFile *course, Override about, const char *key, const char *value);

/** @return What follows "lab3", "Lab 3" or "lab03." at the start of @p text, or NULL. */
const char *lab_prefix(const char *text, int *number);

/** Adds lab @p number to @p set. */
void lab_set_add(LabSet *set, int number);

/** @return The lowest number in @p set, or ::ANY_LAB. */
int lab_set_first(const LabSet *set);

/** @return @p set as in "1,3", for the caller to free. */
char *lab_set_text(const LabSet *set);

/** Reads a list such as "1,3", "1-5" or "lab1 lab3". @return Whether it is one. */
bool lab_set_parse(const char *text, LabSet *set);

#endif
