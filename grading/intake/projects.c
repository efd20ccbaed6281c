/** @file projects.c
 *  Joins the files of an assignment into one hand-in, which stands where its main file stood. From
 *  then on it is chosen, dated and judged as a lab's file is. */
#include "intake/intake.h"

#include "base/file.h"
#include "base/path.h"
#include "harness/course/assignment.h"
#include "intake/search.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Lab *lab;
    Sources starter;
    StrList names;      /* those to look for: lab.ini's, and then the rest of the starter's */
    StrList base_names; /* of those, and of the instructor's files */
} Wanted;

typedef LIST(Wanted) AllWanted;

static Wanted wanted_for(const Lab *lab) {
    Wanted wanted = {.lab = lab, .starter = assignment_collect(lab, lab->starter)};
    FOR_EACH (pattern, lab->assignment->hand_in)
        if (!strpbrk(*pattern, "*?["))
            strlist_add(&wanted.names, *pattern);
    FOR_EACH (name, wanted.starter.names)
        if (!strlist_contains(&wanted.names, *name))
            strlist_add(&wanted.names, *name);
    AUTO_STRLIST StrList all = project_files(lab->starter);
    strlist_add_all(&all, strlist_argv(&wanted.names));
    FOR_EACH (name, all)
        strlist_add(&wanted.base_names, path_name(*name));
    return wanted;
}

/** @return The lab whose folder's name is in @p path, as `make submit` leaves it, or NULL. */
static const Lab *lab_in_path(const Course *kit, const char *path) {
    AUTO_STRLIST StrList folders = strlist_split(path, "/");
    for (const Lab *lab = kit->labs; lab < kit->labs + kit->count; lab++)
        if (strlist_contains(&folders, lab->name))
            return lab;
    return NULL;
}

/* Those who hand in the lab's whole folder hand in starter/ beside their work/. */
static bool is_spare_starter(const Student *student, const HandIn *file) {
    AUTO_FREE char *twin = str_replace(file->path, "starter/", "work/");
    FOR_EACH (other, student->files)
        if (other != file && str_equal(other->path, twin) && !str_equal(twin, file->path))
            return true;
    return false;
}

static int fit_as(const Store *store, const Wanted *wanted, const HandIn *file, const char *name) {
    const Lab *named = lab_in_path(store->kit, file->path);
    return named && named != wanted->lab
               ? FIT_NONE
               : search_fit(&(Search){.names = &wanted->base_names}, file->path, name);
}

/** @return The main file's name or, if that was left out, another CUDA file's; or NULL. */
static const char *main_name(const Store *store, const Wanted *wanted, const Student *student) {
    FOR_EACH (name, wanted->names)
        FOR_EACH (file, student->files)
            if ((name == wanted->names.items || str_ends_with(*name, ".cu")) &&
                fit_as(store, wanted, file, *name))
                return *name;
    return NULL;
}

static void add_part(const Store *store, Sources *parts, const HandIn *file, const char *name) {
    AUTO_FREE char *stored = store_path(store, file->digest);
    AUTO_FREE char *text = file_read(stored, NULL);
    if (text && !strlist_contains(&parts->names, name))
        sources_add(parts, file->path, name, text);
}

/** @return How much of the main file's path leads to the project. */
static size_t root_length(const Sources *parts) {
    const char *path = parts->paths.items[0], *name = parts->names.items[0];
    return str_ends_with(path, name) ? strlen(path) - strlen(name)
                                     : (size_t)(path_name(path) - path);
}

/** @return What the project calls a file that the student added, or NULL if it is not taken. If
 *  the upload has lost its folders, it belongs beside the main file. */
static char *added_name(const Wanted *wanted, const Sources *parts, const char *path) {
    const char *main = parts->names.items[0];
    const bool has_folders = str_ends_with(parts->paths.items[0], main);
    const size_t root = root_length(parts);
    if (strncmp(path, parts->paths.items[0], root) != 0)
        return NULL;
    AUTO_FREE char *original = file_name_before_copy(path + root);
    AUTO_FREE char *all = strlist_join(&parts->texts, "\n");
    const bool was_renamed = strstr(all, path_name(original)) ||
                             strlist_contains(&wanted->base_names, path_name(original));
    AUTO_FREE char *name = str_format("%.*s%s", has_folders ? 0 : (int)(path_name(main) - main),
                                      main, was_renamed ? original : path + root);
    return assignment_takes(wanted->lab->assignment, name) ? str_copy(name) : NULL;
}

static void add_new_files(const Wanted *wanted, Search *search, Sources *parts) {
    FOR_EACH (file, search->student->files) {
        AUTO_FREE char *name = added_name(wanted, parts, file->path);
        if (!name || strlist_contains(&parts->paths, file->path) ||
            (search->replaced && file->time >= search->replaced))
            continue;
        const HandIn *latest = file;
        FOR_EACH (other, search->student->files)
            if (str_equal(other->path, file->path) && other->time > latest->time &&
                !(search->replaced && other->time >= search->replaced))
                latest = other;
        add_part(search->store, parts, latest, name);
        if (latest->time > search->newest && strlist_contains(&parts->paths, file->path))
            search->newest = latest->time;
    }
}

static bool is_known_part(const Wanted *wanted, const Sources *parts, const char *path) {
    for (size_t i = 0; i < parts->paths.count; i++)
        if (str_equal(parts->paths.items[i], path))
            return strlist_contains(&wanted->names, parts->names.items[i]);
    return false;
}

/* Grading the starter's version of a file that came under another name would be an unfair 0. */
static char *doubt_missing(const Wanted *wanted, const Student *student, const Sources *parts) {
    FOR_EACH (name, wanted->lab->assignment->hand_in)
        FOR_EACH (file, student->files)
            if (strlist_contains(&wanted->names, *name) &&
                !strlist_contains(&parts->names, *name) && file->fit > NAME_UNRELATED &&
                !is_known_part(wanted, parts, file->path) &&
                strcasecmp(path_extension(*name), path_extension(file->path)) == 0 &&
                !strlist_contains(&wanted->base_names, path_name(file->path)))
                return str_format("there is no %s with it, but %s may be meant for that", *name,
                                  file->path);
    return NULL;
}

static bool is_starter(const Wanted *wanted, const Sources *parts) {
    FOR_EACH (text, parts->texts)
        if (!strlist_contains(&wanted->starter.texts, *text))
            return false;
    return true;
}

static HandIn gather(Store *store, const Wanted *wanted, const Student *student, const HandIn *main,
                     const char *name, StrList *used) {
    HandIn project = *main;
    project.lab = project.defines = wanted->lab->number;
    project.fit = fit_as(store, wanted, main, name) > FIT_RENAMED ? NAME_EXACT : NAME_COPY;
    if (main->refusal)
        return project;
    Search search = {store, student, &project, 0, main->time, &wanted->base_names};
    FOR_EACH (file, student->files)
        if (fit_as(store, wanted, file, name) && file->time > main->time &&
            (!search.replaced || file->time < search.replaced))
            search.replaced = file->time;
    AUTO_SOURCES Sources parts = {0};
    add_part(store, &parts, main, name);
    FOR_EACH (other, wanted->names) {
        const HandIn *file =
            str_equal(*other, name) ? NULL : search_for(&search, main->path, *other);
        if (file && fit_as(store, wanted, file, *other))
            add_part(store, &parts, file, *other);
    }
    if (parts.names.count > 0)
        add_new_files(wanted, &search, &parts);
    if (!project.refusal)
        project.refusal = doubt_missing(wanted, student, &parts);
    project.digest = store_save_project(store, &parts);
    project.is_starter = is_starter(wanted, &parts);
    project.time = search.newest;
    strlist_add_all(used, strlist_argv(&parts.paths));
    return project;
}

static char *doubt_which(const Store *store, const AllWanted *all, const Wanted *wanted,
                         const HandIn *main) {
    FOR_EACH (other, *all)
        if (other != wanted && fit_as(store, other, main, other->names.items[0]) > FIT_RENAMED)
            return str_format("it could be meant for lab %d or lab %d; name one with --labs",
                              wanted->lab->number, other->lab->number);
    return NULL;
}

static void gather_all(Store *store, const AllWanted *all, Student *student) {
    LIST(HandIn) files = {0};
    AUTO_STRLIST StrList used = {0};
    AUTO_STRLIST StrList mains = {0};
    FOR_EACH (wanted, *all) {
        const char *name = main_name(store, wanted, student);
        FOR_EACH (file, student->files) {
            if (!name || !fit_as(store, wanted, file, name))
                continue;
            strlist_add(&mains, file->path);
            if (is_spare_starter(student, file))
                continue;
            HandIn project = gather(store, wanted, student, file, name, &used);
            if (!project.refusal)
                project.refusal = doubt_which(store, all, wanted, file);
            LIST_PUSH(files, project);
        }
    }
    FOR_EACH (file, student->files) {
        const Lab *named = course_find(store->kit, file->lab);
        if (strlist_contains(&used, file->path))
            file->fit = NAME_UNRELATED;
        else if (named && named->assignment && file->fit > NAME_UNCLEAR)
            file->fit = NAME_UNCLEAR; /* it has the lab's number, and not the name asked for */
        if (!strlist_contains(&mains, file->path))
            LIST_PUSH(files, *file);
    }
    student->kit = store->kit;
    free(student->files.items);
    student->files = (__typeof__(student->files)){files.items, files.count, files.capacity};
}

void intake_gather_projects(Class *class, Store *store, const LabSet *labs) {
    AllWanted all = {0};
    for (const Lab *lab = store->kit->labs; lab < store->kit->labs + store->kit->count; lab++)
        if (lab->assignment && !lab->error && lab->number < LAB_NUMBERS &&
            (labs->count == 0 || labs->has[lab->number]))
            LIST_PUSH(all, wanted_for(lab));
    FOR_EACH_STUDENT (student, class)
        if (all.count > 0)
            gather_all(store, &all, student);
    FOR_EACH (wanted, all) {
        sources_free(&wanted->starter);
        strlist_free(&wanted->names);
        strlist_free(&wanted->base_names);
    }
    free(all.items);
    class_settle(class);
}
