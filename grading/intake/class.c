/** @file class.c
 *  Keeping and searching the index of a class. */
#include "intake/class.h"

#include "values/text.h"

#include <stdlib.h>
#include <string.h>

Student *class_add(Class *class, const char *id, const char *name) {
    class->students = memory_resize(class->students, class->count + 1, sizeof(Student));
    Student *student = &class->students[class->count++];
    *student = (Student){.id = str_copy(id), .platform_id = str_copy(id), .name = str_copy(name)};
    return student;
}

void student_add_file(Student *student, HandIn file) {
    student->files = memory_resize(student->files, student->file_count + 1, sizeof file);
    student->files[student->file_count++] = file;
}

static int by_id(const void *a, const void *b) {
    const Student *first = a, *second = b;
    const int order = strcmp(first->id, second->id);
    return order ? order : strcmp(first->name, second->name);
}

static int by_path(const void *a, const void *b) {
    const HandIn *first = a, *second = b;
    const int order = strcmp(first->path, second->path);
    return order ? order : strcmp(first->digest.hex, second->digest.hex);
}

static void absorb(Student *student, const Student *twin) {
    for (size_t i = 0; i < twin->file_count; i++)
        student_add_file(student, twin->files[i]);
    if (!str_equal(student->name, twin->name))
        student->doubt =
            str_format("'%s' and '%s' both have the id %s", student->name, twin->name, student->id);
}

void class_settle(Class *class) {
    if (class->count == 0)
        return;
    qsort(class->students, class->count, sizeof(Student), by_id);
    size_t kept = 1;
    for (size_t i = 1; i < class->count; i++) {
        if (str_equal(class->students[i].id, class->students[kept - 1].id))
            absorb(&class->students[kept - 1], &class->students[i]);
        else
            class->students[kept++] = class->students[i];
    }
    class->count = kept;
    for (Student *student = class->students; student < class->students + kept; student++)
        if (student->files)
            qsort(student->files, student->file_count, sizeof(HandIn), by_path);
}

bool student_is_called(const Student *student, const char *who) {
    return text_same_id(student->id, who) || text_same_id(student->platform_id, who) ||
           text_same_id(student->email, who) || text_same_id(student->name, who) ||
           (student->listed && person_has_id(student->listed, who));
}

const Student *class_find(const Class *class, const char *who, char **error) {
    const Student *found = NULL;
    for (const Student *next = class->students; next < class->students + class->count; next++) {
        if (!student_is_called(next, who))
            continue;
        if (found) {
            *error = str_format("'%s' could be %s or %s", who, found->id, next->id);
            return NULL;
        }
        found = next;
    }
    if (!found)
        *error = str_format("nobody in the submissions or the roster is called '%s'", who);
    return found;
}

static void overlay(Override *all, const Override *more) {
    all->mark = more->mark != NO_POINTS ? more->mark : all->mark;
    all->diagnosis = more->diagnosis != NO_POINTS ? more->diagnosis : all->diagnosis;
    all->days_late = more->days_late != NO_DAYS ? more->days_late : all->days_late;
    all->due = more->due ? more->due : all->due;
    all->file = more->file ? more->file : all->file;
    all->roster = more->roster ? more->roster : all->roster;
    all->note = more->note ? more->note : all->note;
    all->ignore |= more->ignore;
}

Override student_override(const Student *student, const CourseFile *course, int lab) {
    Override all = {.lab = lab, .mark = NO_POINTS, .diagnosis = NO_POINTS, .days_late = NO_DAYS};
    const int scopes[] = {ANY_LAB, lab}; /* what is said of one lab wins */
    for (size_t scope = 0; scope < COUNT_OF(scopes); scope++)
        for (size_t i = 0; i < course->override_count; i++)
            if (course->overrides[i].lab == scopes[scope] &&
                student_is_called(student, course->overrides[i].student))
                overlay(&all, &course->overrides[i]);
    return all;
}
