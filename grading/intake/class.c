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

void student_share_files(Student *student, const Student *from, size_t count) {
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(student->files, from->files.items[i]);
    student->kit = student->kit ? student->kit : from->kit;
    student->other_file = student->other_file ? student->other_file : from->other_file;
}

char *student_wanted_file(const Student *student, int lab) {
    const Lab *known = student->kit ? course_find(student->kit, lab) : NULL;
    return known ? str_copy(known->file_name) : str_format("lab%d.cu", lab);
}

bool student_has_work(const Student *student) {
    FOR_EACH (file, student->files)
        if (file->fit > NAME_UNRELATED)
            return true;
    return false;
}

static int by_id(const void *a, const void *b) {
    const Student *first = a, *second = b;
    int order = strcmp(first->id, second->id);
    order = order ? order : strcmp(first->name, second->name);
    return order || !first->platform_id || !second->platform_id
               ? order
               : strcmp(first->platform_id, second->platform_id);
}

static int by_path(const void *a, const void *b) {
    const HandIn *first = a, *second = b;
    const int order = strcmp(first->path, second->path);
    return order ? order : strcmp(first->digest.hex, second->digest.hex);
}

static void absorb(Student *student, const Student *twin) {
    student_share_files(student, twin, twin->files.count);
    if (twin->platform_id)
        strlist_add(&student->aliases, twin->platform_id);
    student->is_loose &= twin->is_loose;
    student->doubt = student->doubt ? student->doubt : twin->doubt;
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
    FOR_EACH_STUDENT (student, class)
        if (student->files.count)
            qsort(student->files.items, student->files.count, sizeof(HandIn), by_path);
}

bool student_is_called(const Student *student, const char *who) {
    return text_same_id(student->id, who) || text_same_id(student->platform_id, who) ||
           text_same_id(student->email, who) || text_same_id(student->name, who) ||
           strlist_contains(&student->aliases, who) ||
           (student->listed && person_has_id(student->listed, who));
}

Student *class_find(const Class *class, const char *who, char **error) {
    Student *found = NULL;
    FOR_EACH_STUDENT (next, class) {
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
    all->adjustment += more->adjustment;
    all->ignore |= more->ignore;
}

Override student_override(const Student *student, const CourseFile *course, int lab) {
    Override all = {.lab = lab, .mark = NO_POINTS, .diagnosis = NO_POINTS, .days_late = NO_DAYS};
    all.due = student->listed ? student->listed->extension : 0;
    /* What is said of one lab wins, and then what is said of one student. */
    for (int scope = 0; scope < (lab == ANY_LAB ? 2 : 4); scope++)
        FOR_EACH (override, course->overrides)
            if (override->lab == (scope < 2 ? ANY_LAB : lab) &&
                override->is_group == (scope % 2 == 0) &&
                (override->is_group ? text_same_id(student->group, override->student)
                                    : student_is_called(student, override->student)))
                overlay(&all, override);
    return all;
}
