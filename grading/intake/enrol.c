/** @file enrol.c
 *  Matches the students of a download with the rows of a roster. */
#include "intake/intake.h"

#include "values/moment.h"
#include "values/text.h"

#include <stdlib.h>

enum { NO_COLUMN = -1 };

/* The roster's column for the id that a platform puts in its download. */
static int own_column(Platform platform) {
    switch (platform) {
    case FROM_CANVAS:
        return ROSTER_ID;
    case FROM_MOODLE:
        return ROSTER_PARTICIPANT;
    case FROM_BLACKBOARD:
        return ROSTER_LOGIN;
    case FROM_GRADESCOPE:
        return ROSTER_NUMBER;
    default:
        return NO_COLUMN;
    }
}

/* Numbers that a platform makes up could equal somebody else's student number by chance. */
static bool ids_are_private(Platform platform) {
    return platform == FROM_CANVAS || platform == FROM_MOODLE || platform == FROM_BRIGHTSPACE;
}

static bool roster_has_own_ids(const Roster *roster, Platform platform) {
    return own_column(platform) != NO_COLUMN && roster->has[own_column(platform)];
}

static bool same_id(const Student *student, const Person *person, Platform platform) {
    if (!ids_are_private(platform))
        return person_has_id(person, student->id) || person_has_id(person, student->email);
    return own_column(platform) != NO_COLUMN &&
           text_same_id(person->cells[own_column(platform)], student->id);
}

static bool same_name(const StrList *name_keys, const Person *person) {
    for (size_t i = 0; i < name_keys->count; i++)
        if (strlist_contains(&person->name_keys, name_keys->items[i]))
            return true;
    return false;
}

typedef enum { BY_ID, BY_NAME } Matching;

typedef struct {
    Class *class;
    const Roster *roster;
    const Student **taken_by; /* for each row */
    const Student *stranger;  /* one who could be any of the absent */
    bool ids_fit;             /* whether the download and the roster use the same kind of id */
} Join;

static void claim(Join *join, Student *student, size_t row) {
    const Person *person = &join->roster->people[row];
    Student *rival = (Student *)join->taken_by[row];
    if (rival) {
        student->doubt = str_format("%s and %s both match %s on the roster", rival->id, student->id,
                                    person_id(person));
        rival->doubt = student->doubt;
        rival->listed = NULL;
        join->stranger = student;
        return;
    }
    join->taken_by[row] = student;
    student->listed = person;
}

/* Returns how many rows match. Only a single match is taken. */
static size_t match(Join *join, Student *student, Matching matching) {
    AUTO_STRLIST StrList name_keys = {0};
    text_add_name_keys(&name_keys, student->name[0] ? student->name : student->id);
    size_t matches = 0, row = 0;
    for (size_t i = 0; i < join->roster->count; i++) {
        const Person *person = &join->roster->people[i];
        const bool same = matching == BY_NAME ? same_name(&name_keys, person)
                                              : same_id(student, person, join->class->platform);
        if (same && matches++ == 0)
            row = i;
    }
    if (matches == 1)
        claim(join, student, row);
    else if (matches > 1)
        student->doubt = str_format("%zu people on the roster match '%s'", matches,
                                    student->name[0] ? student->name : student->id);
    return matches;
}

static void place(Join *join, Student *student, const char *roster_id) {
    const Platform platform = join->class->platform;
    if (roster_id) {
        for (size_t i = 0; i < join->roster->count && !student->listed; i++)
            if (person_has_id(&join->roster->people[i], roster_id))
                claim(join, student, i);
        if (!student->listed && !student->doubt)
            student->doubt = str_format("the roster has nobody with the id %s", roster_id);
    } else if (match(join, student, BY_ID) == 0) {
        const bool only_ids_count =
            ids_are_private(platform) && roster_has_own_ids(join->roster, platform);
        if ((only_ids_count || match(join, student, BY_NAME) == 0) && join->ids_fit)
            return; /* they have left the course */
    }
    if (!student->listed)
        join->stranger = student;
}

static void take_details(Student *student, const Roster *roster, Platform platform) {
    const Person *person = student->listed;
    if (person->cells[ROSTER_NAME][0]) {
        free(student->name);
        student->name = str_copy(person->cells[ROSTER_NAME]);
    }
    /* Everyone is named by one kind of id, so that no two of them collide. */
    if (ids_are_private(platform) && !roster_has_own_ids(roster, platform)) {
        free(student->id);
        student->id = str_copy(person_id(person));
    }
    for (size_t i = 0; i < student->file_count; i++)
        if (!student->files[i].time)
            student->files[i].time = moment_parse(person->cells[ROSTER_SUBMITTED]);
}

static void add_absent(Class *class, const Person *person, const char *stranger) {
    const int column = own_column(class->platform);
    const bool has_own = column != NO_COLUMN && person->cells[column][0];
    Student *student = class_add(class, has_own ? person->cells[column] : person_id(person),
                                 person->cells[ROSTER_NAME]);
    free(student->platform_id);
    student->platform_id = NULL;
    student->listed = person;
    if (stranger)
        student->doubt = str_format("no work was found, but that of %s matches nobody on the "
                                    "roster, and may be theirs",
                                    stranger);
}

static bool share_an_id(const Class *class, const Roster *roster) {
    for (size_t i = 0; i < class->count; i++)
        for (size_t row = 0; row < roster->count; row++)
            if (same_id(&class->students[i], &roster->people[row], class->platform))
                return true;
    return false;
}

static void join_roster(Class *class, const Roster *roster, const CourseFile *course) {
    Join join = {class, roster, memory_zeroed(roster->count, sizeof(Student *)), NULL,
                 share_an_id(class, roster)};
    for (Student *next = class->students; next < class->students + class->count; next++) {
        const Override override = student_override(next, course, ANY_LAB);
        const Student *stranger = join.stranger;
        place(&join, next, override.roster);
        if (override.ignore)
            join.stranger = stranger;
    }
    AUTO_FREE char *stranger = join.stranger ? str_copy(join.stranger->id) : NULL;
    for (Student *next = class->students; next < class->students + class->count; next++)
        if (next->listed)
            take_details(next, roster, class->platform);
    for (size_t i = 0; i < roster->count; i++)
        if (!join.taken_by[i])
            add_absent(class, &roster->people[i], stranger);
    free(join.taken_by);
}

char *intake_enrol(Class *class, const Roster *roster, const CourseFile *course) {
    if (class->platform == FROM_SINGLE) /* the course file is about a class */
        return NULL;
    if (roster->count > 0)
        join_roster(class, roster, course);
    class_settle(class);
    for (size_t i = 0; i < course->override_count; i++) {
        AUTO_FREE char *error = NULL;
        if (!class_find(class, course->overrides[i].student, &error))
            return str_format("%s:%d: %s", course->path, course->overrides[i].line, error);
    }
    size_t kept = 0;
    for (size_t i = 0; i < class->count; i++)
        if (!student_override(&class->students[i], course, ANY_LAB).ignore)
            class->students[kept++] = class->students[i];
    class->count = kept;
    return NULL;
}
