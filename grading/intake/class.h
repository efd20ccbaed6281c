/** @file class.h
 *  Who handed in what. This is only an index: sources stay on disk under their digests. It lasts
 *  as long as the process. */
#ifndef GRADING_INTAKE_CLASS_H
#define GRADING_INTAKE_CLASS_H

#include "base/sha256.h"
#include "course/course_file.h"
#include "harness/course/lab.h"
#include "intake/file_name.h"
#include "intake/platform.h"

/** A file that is, or may be, some lab's work; or a header. */
typedef struct {
    char *path;      /**< As the student would know it: "work.zip/lab3.cu". */
    int lab;         /**< The lab that its name mentions, or ::ANY_LAB. */
    NameFit fit;     /**< How surely. */
    int defines;     /**< The lab whose function it holds, or ::ANY_LAB. */
    bool is_starter; /**< Whether it differs from a starter only in white space. */
    char *refusal;   /**< Why it could not be read, or NULL. */
    Digest digest;   /**< Names its text and its headers among the sources; empty without text. */
    time_t time;     /**< When it was handed in, or 0. */
    bool late;       /**< Whether the platform marked it late. */
    char *other_mystery; /**< The evidence if it answers another student's mystery, or NULL. */
} HandIn;

/** One student. Until intake_enroll() ends, it can also be a team's entry in the download. */
typedef struct {
    char *id;             /**< Names them in grades.csv. */
    char *platform_id;    /**< Names them in the download; NULL if they are not in it. */
    StrList aliases;      /**< The ids of their other entries in the download. */
    char *name;           /**< May be "". */
    char *email;          /**< From Gradescope, or NULL. */
    const char *label;    /**< A folder's name that holds more than their id, or NULL. */
    char *reply_prefix;   /**< How the platform wants their feedback file named, or NULL. */
    const Person *listed; /**< Their row of the roster, or NULL. */
    const char *group;    /**< Their group's name, or NULL. */
    char *sent_as;        /**< A name in Canvas's download that is not their own, or NULL. */
    bool is_team;         /**< Whether the work is that of all of #group. */
    bool is_loose;        /**< Whether all of it is files that may be the instructor's own. */
    LIST(HandIn) files;   /**< In the order of their paths. */
    char *doubt;          /**< Why none of their labs can be marked, or NULL. */
    const char *remedy;   /**< What settles that doubt, if not who they are on the roster. */
    char *other_file;     /**< One file of theirs that looks like no lab's work, or NULL. */
    const Course *kit;    /**< Names the files of assignments; NULL if none is being graded. */
    size_t archive_bytes; /**< Counts towards UploadLimits::archive_mb. */
    int archive_files;    /**< Counts towards UploadLimits::archive_files. */
} Student;

/** A class. */
typedef struct {
    Platform platform; /**< The download's layout. */
    time_t downloaded; /**< When the download was made, at the latest. */
    Student *students; /**< In the order of their ids. */
    size_t count;      /**< How many there are. */
    StrList strays;    /**< Entries that may be work, but are nobody's. */
} Class;

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name that is declared */
/** Runs the next statement with the pointer @p student at each student of @p class. */
#define FOR_EACH_STUDENT(student, class) \
    for (Student *student = (class)->students; student < (class)->students + (class)->count; \
         student++)
/* NOLINTEND(bugprone-macro-parentheses) */

/** Appends a student. The pointer is good until the next is added. */
Student *class_add(Class *class, const char *id, const char *name);

/** Sorts the students and their files, and joins students who have one id and one name. */
void class_settle(Class *class);

/** Gives @p student the first @p count files of @p from. */
void student_share_files(Student *student, const Student *from, size_t count);

/** @return The name of the file that @p student must hand in for @p lab; the caller frees it. */
char *student_wanted_file(const Student *student, int lab);

/** @return Whether any of @p student's files may be a lab's. */
bool student_has_work(const Student *student);

/** @return Whether @p who is one of @p student's ids, or their whole name. */
bool student_is_called(const Student *student, const char *who);

/** @return The one student whom @p who names, or NULL with a message in @p error. */
Student *class_find(const Class *class, const char *who, char **error);

/** @return All that @p course and the roster say about @p student's @p lab, or about them if that
 *  is ::ANY_LAB. */
Override student_override(const Student *student, const CourseFile *course, int lab);

#endif
