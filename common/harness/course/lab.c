/** @file lab.c
 *  Finding a course's labs: every folder labs/NN-name that holds a lab.ini. */
#include "harness/course/lab.h"

#include "base/kit.h"
#include "base/path.h"
#include "harness/course/assignment.h"
#include "harness/course/lab_reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const MYSTERY_USES[] = {"no", "practice", "graded", "exam"};

char *lab_path(LabPart part, const char *name, const char *file) {
    static const char *const folders[] = {[LAB_STUDENT] = "labs",
                                          [LAB_SOLUTION] = "solutions",
                                          [LAB_HIDDEN] = "grading/hidden",
                                          [LAB_FIXES] = "tests/fixes"};
    return str_format("%s/%s%s%s", folders[part], name, file ? "/" : "", file ? file : "");
}

static char *path_in(const char *root, LabPart part, const char *name, const char *file) {
    AUTO_FREE char *relative = lab_path(part, name, file);
    return path_join(root, relative);
}

static void set_paths(Lab *lab, const char *root, const char *name) {
    lab->number = lab->after = (int)strtol(name, NULL, 10);
    lab->name = str_copy(name);
    lab->called = str_format("Lab %d", lab->number);
    lab->file_name = str_format("lab%d.cu", lab->number);
    lab->dir = path_in(root, LAB_STUDENT, name, NULL);
    lab->source = path_in(root, LAB_STUDENT, name, lab->file_name);
    lab->starter = path_in(root, LAB_STUDENT, name, ".starter.cu");
    lab->solution = path_in(root, LAB_SOLUTION, name, lab->file_name);
    lab->walk_through = path_in(root, LAB_SOLUTION, name, "README.md");
    lab->hidden_tests = path_in(root, LAB_HIDDEN, name, "tests.c");
    lab->fixes_dir = path_in(root, LAB_FIXES, name, NULL);
}

static StrList lab_names(const char *root) {
    AUTO_FREE char *folder = path_in(root, LAB_STUDENT, "", NULL);
    AUTO_STRLIST StrList names = directory_list(folder);
    StrList labs = {0};
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *settings = path_in(root, LAB_STUDENT, names.items[i], "lab.ini");
        if (isdigit((unsigned char)names.items[i][0]) && path_exists(settings))
            strlist_add(&labs, names.items[i]);
    }
    return labs;
}

char *course_around(const char *path) {
    for (char *folder = path_absolute(path);;) {
        AUTO_STRLIST StrList names = lab_names(folder);
        if (names.count > 0)
            return folder;
        AUTO_FREE char *child = folder;
        if (str_equal(child, "/"))
            return NULL;
        folder = path_parent(child);
    }
}

char *lab_settings_path(const Lab *lab) {
    AUTO_FREE char *relative = lab_path(LAB_HIDDEN, lab->name, "lab.ini");
    AUTO_FREE char *whole = str_format("%s/../../%s", lab->dir, relative);
    return access(whole, R_OK) == 0 ? path_absolute(whole) : path_join(lab->dir, "lab.ini");
}

static void replace(char **path, char *other) {
    free(*path);
    *path = other;
}

static char *set_assignment_paths(Lab *lab) {
    replace(&lab->file_name, str_copy(lab->assignment->hand_in.items[0]));
    replace(&lab->source, path_join(lab->dir, "work"));
    replace(&lab->starter, path_join(lab->dir, "starter"));
    replace(&lab->solution, path_parent(lab->solution));
    replace(&lab->hidden_tests, path_parent(lab->hidden_tests));
    return assignment_check_files(lab);
}

static void read_settings(Lab *lab, const char *shown) {
    AUTO_FREE char *settings = lab_settings_path(lab);
    AUTO_FREE char *error = lab_ini_read(settings, lab);
    if (lab->assignment && !error)
        error = set_assignment_paths(lab);
    if (lab->mystery) { /* the grader runs the same tests with other data */
        free(lab->hidden_tests);
        lab->hidden_tests = path_join(lab->dir, "tests.c");
    }
    if (!error)
        return;
    lab->error = str_format("%s: %s", shown, error);
    lab->graded = true; /* so that the grader objects, and does not leave it out in silence */
    if (!lab->title)
        lab->title = str_copy(lab->name);
}

Lab *course_add(Course *course, const char *root, const char *name) {
    course->practice_count = 0;
    course->labs = memory_resize(course->labs, course->count + 1, sizeof(Lab));
    Lab *lab = &course->labs[course->count++];
    *lab = (Lab){0};
    set_paths(lab, root, name);
    AUTO_FREE char *shown = lab_path(LAB_STUDENT, name, "lab.ini");
    read_settings(lab, shown);
    return lab;
}

static void add_lab(Course *course, const char *name) {
    Lab *twin = (Lab *)course_find(course, (int)strtol(name, NULL, 10));
    if (twin) {
        free(twin->error);
        twin->error = str_format("labs/%s and labs/%s have the same number", twin->name, name);
        return;
    }
    course_add(course, course->root, name);
}

bool folder_is_mystery(const char *folder) {
    AUTO_STRLIST StrList names = directory_list(folder);
    return strlist_contains(&names, "lab.ini") && strlist_contains(&names, "mystery.cu");
}

/** @p place is the N of labs/mystery-N, or 0 for a folder of its own. */
static void add_practice(Course *course, const char *folder, int place) {
    Lab *lab = &course->labs[course->count + course->practice_count++];
    *lab = (Lab){.number = PRACTICE_NUMBERS + place,
                 .name = str_copy(path_name(folder)),
                 .called = place ? str_format("Mystery %d", place) : str_copy("Mystery"),
                 .file_name = str_copy("mystery.cu"),
                 .dir = str_copy(folder),
                 .source = path_join(folder, "mystery.cu"),
                 .starter = path_join(folder, ".starter.cu"),
                 .solution = path_join(folder, "solution.cu"),
                 .mystery = MYSTERY_PRACTICE};
    AUTO_FREE char *shown = path_join(folder, "lab.ini");
    read_settings(lab, shown);
}

static int by_number(const void *a, const void *b) {
    return ((const Lab *)a)->number - ((const Lab *)b)->number;
}

static void add_all_practice(Course *course) {
    AUTO_FREE char *labs = path_in(course->root, LAB_STUDENT, "", NULL);
    AUTO_STRLIST StrList names = directory_list(labs);
    course->labs = memory_resize(course->labs, course->count + names.count + 1, sizeof(Lab));
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *folder = path_in(course->root, LAB_STUDENT, names.items[i], NULL);
        long place = 0;
        if (str_starts_with(names.items[i], "mystery-") &&
            str_to_long(names.items[i] + strlen("mystery-"), &place) && place > 0 &&
            place < 1000000 && path_is_directory(folder))
            add_practice(course, folder, (int)place);
    }
    qsort(course->labs + course->count, course->practice_count, sizeof(Lab), by_number);
    if (course->count == 0 && folder_is_mystery(course->root))
        add_practice(course, course->root, 0);
}

static int by_place(const void *first, const void *second) {
    const Lab *a = first, *b = second;
    if (a->after != b->after)
        return a->after < b->after ? -1 : 1;
    const int follows = (a->after != a->number) - (b->after != b->number);
    return follows ? follows : a->number - b->number;
}

bool course_load(const char *root, Course *course, char **error) {
    AUTO_FREE char *kits = kit_path("");
    *course = (Course){.root = path_absolute(root ? root : kits)};
    course->is_the_kits = str_equal(course->root, kits);
    AUTO_STRLIST StrList names = lab_names(course->root);
    course->labs = memory_zeroed(1, sizeof(Lab));
    for (size_t i = 0; i < names.count; i++)
        add_lab(course, names.items[i]);
    qsort(course->labs, course->count, sizeof(Lab), by_place);
    add_all_practice(course);
    AUTO_FREE char *pool = path_join(course->root, GRADED_POOL);
    *error = course->count || folder_is_mystery(course->root) || path_is_directory(pool)
                 ? NULL
                 : str_format("%s is not a course: it has no labs/NN-name/lab.ini. "
                              "`clinic new-lab NAME --course-dir DIR` starts one",
                              course->root);
    return !*error;
}

const Lab *course_find(const Course *course, int number) {
    for (int i = 0; i < course->count + course->practice_count; i++)
        if (course->labs[i].number == number)
            return &course->labs[i];
    return NULL;
}

LabNumbers course_numbers(const Course *course) {
    LabNumbers range = {0};
    for (int i = 0; i < course->count; i++) {
        const int number = course->labs[i].number;
        range.lowest = i == 0 || number < range.lowest ? number : range.lowest;
        range.highest = number > range.highest ? number : range.highest;
    }
    return range;
}

#define FREE_ALL(...) free_each((char *[]){__VA_ARGS__}, COUNT_OF(((char *[]){__VA_ARGS__})))
static void free_each(char **strings, size_t count) {
    for (size_t i = 0; i < count; i++)
        free(strings[i]);
}

static void lab_release(Lab *lab) {
    FREE_ALL(lab->error, lab->name, lab->called, lab->title, lab->file_name, lab->dir, lab->source,
             lab->starter, lab->solution, lab->walk_through, lab->hidden_tests, lab->fixes_dir,
             lab->question, lab->promoted, lab->starter_reasons, lab->fault_reasons,
             lab->unaffected_tests, lab->nvcc_flags);
    if (lab->assignment)
        arena_release(&lab->assignment->arena);
    free(lab->assignment);
    for (int i = 0; i < lab->function_count; i++)
        signature_release(&lab->functions[i]);
    for (int i = 0; i < lab->criterion_count; i++)
        FREE_ALL(lab->criteria[i].name, lab->criteria[i].says);
    for (Rule *rule = lab->rules; rule < lab->rules + lab->rule_count; rule++)
        FREE_ALL(rule->name, rule->limit, rule->when, rule->says, rule->counts, rule->criterion);
}

void course_release(Course *course) {
    for (int i = 0; i < course->count + course->practice_count; i++)
        lab_release(&course->labs[i]);
    free(course->labs);
    free(course->root);
    *course = (Course){0};
}

bool lab_has_efficiency(const Lab *lab) {
    for (int i = 0; i < lab->criterion_count; i++)
        if (lab->criteria[i].needs == NEEDS_EFFICIENCY)
            return true;
    return false;
}
