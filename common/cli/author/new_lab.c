/** @file new_lab.c
 *  `clinic new-lab` and `new-assignment`: copy a template in common/harness/template, a small one
 *  that works, into a course. Either starts the course if there is none yet. */
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "base/terminal.h"
#include "cli/session.h"
#include "harness/author/verify.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { HIGHEST_LAB = 999 };

/** The folders of the template, by LabPart. */
static const char *const lab_parts[LAB_PART_COUNT] = {"lab", "solution", "hidden", "fixes"};
static const char *const assignment_parts[LAB_PART_COUNT] = {
    "assignment/lab", "assignment/solution", "assignment/hidden"};

/** "Prefix sums" and "17-prefix_sums" both give "17-prefix-sums" in a course that ends at 16. */
static char *folder_name(const Course *course, const char *typed) {
    char *rest;
    long number = strtol(typed, &rest, 10);
    if (rest == typed || isalpha((unsigned char)*rest)) {
        number = course_numbers(course).highest + 1;
        rest = (char *)typed;
    }
    AUTO_STRLIST StrList words = strlist_split(rest, "-_ ");
    AUTO_FREE char *slug = strlist_join(&words, "-");
    for (char *c = slug; *c; c++) {
        if (isascii(*c) && !isalnum((unsigned char)*c) && *c != '-')
            return NULL;
        *c = (char)tolower((unsigned char)*c);
    }
    return *slug && number >= 0 && number <= HIGHEST_LAB ? str_format("%02ld-%s", number, slug)
                                                         : NULL;
}

static char *fill_in(const char *text, const char *name) {
    AUTO_FREE char *number = str_format("%ld", strtol(name, NULL, 10));
    AUTO_FREE char *title = str_replace(strchr(name, '-') + 1, "-", " ");
    title[0] = (char)toupper((unsigned char)title[0]);
    AUTO_FREE char *kit = kit_path("");
    AUTO_FREE char *kit_for_make = str_replace(kit, " ", "\\ ");
    AUTO_FREE char *located = str_replace(text, "@KIT@", kit_for_make);
    AUTO_FREE char *numbered = str_replace(located, "@N@", number);
    AUTO_FREE char *titled = str_replace(numbered, "@TITLE@", title);
    return str_replace(titled, "@NAME@", name);
}

/** Copies one folder of the template. Files that are there already stay. */
static bool copy_part(const char *part, const char *to, const char *name) {
    AUTO_FREE char *all = kit_path("common/harness/template");
    AUTO_FREE char *from = path_join(all, part);
    AUTO_STRLIST StrList files = directory_list_files(from);
    bool copied = files.count > 0 && directory_create(to);
    for (size_t i = 0; i < files.count && copied; i++) {
        AUTO_FREE char *template = path_join(from, files.items[i]);
        AUTO_FREE char *text = file_read(template, NULL);
        AUTO_FREE char *filled = fill_in(text ? text : "", name);
        AUTO_FREE char *stem = str_copy_n(files.items[i], strlen(files.items[i]) - strlen(".in"));
        AUTO_FREE char *file = fill_in(str_equal(stem, "lab.cu") ? "lab@N@.cu" : stem, name);
        AUTO_FREE char *path = path_join(to, file);
        AUTO_FREE char *folder = path_parent(path);
        copied = text && directory_create(folder) &&
                 (path_exists(path) || file_write_text(path, filled));
    }
    if (!copied)
        terminal_error("cannot copy %s to %s: %s", from, to, strerror(errno));
    return copied;
}

static bool copy_template(const Course *course, const char *name, const char *const *templates) {
    AUTO_STRLIST StrList folders = {0};
    for (LabPart part = 0; part < LAB_PART_COUNT; part++) {
        AUTO_FREE char *folder = lab_path(part, name, NULL);
        strlist_addf(&folders, "%s/%s", course->root, folder);
        if (path_exists(folders.items[part])) {
            terminal_error("%s exists already", folders.items[part]);
            return false;
        }
    }
    for (LabPart part = 0; part < LAB_PART_COUNT && templates[part]; part++) {
        if (!copy_part(templates[part], folders.items[part], name))
            return false;
        printf("made %s/\n", folders.items[part] + strlen(course->root) + 1);
    }
    return course->count > 0 || copy_part("course", course->root, name);
}

/** Adds what follows from the copied files: the untouched starter, and the transcripts. */
static int complete(Session *session) {
    const Lab *lab = session->lab;
    if (!file_copy(lab->source, lab->starter) ||
        verify_labs(&session->course, lab, session_build_folder(session, "verify"),
                    VERIFY_NEW_TRANSCRIPTS) != 0)
        return EXIT_FAILURE;
    AUTO_FREE char *guide = kit_path("docs/writing-a-lab.md");
    printf("Lab %d works as it is. Change it a step at a time, and run `make verify-labs LAB=%d` "
           "in\n%s after each step.\n%s explains every file.\n",
           lab->number, lab->number, session->course.root, session_shown(session, guide));
    return EXIT_SUCCESS;
}

static int introduce_assignment(const Course *course, const char *name) {
    AUTO_FREE char *guide = kit_path("docs/bring-your-own-course.md");
    printf("It works as it is: `make verify-labs LAB=%ld` in %s proves that.\n"
           "Put your own project in starter/, and describe it in lab.ini, as in\n%s\n",
           strtol(name, NULL, 10), course->root, guide);
    return EXIT_SUCCESS;
}

static int add_lab(const Course *course, const char *typed, const char *const *templates) {
    if (course->is_the_kits && kit_is_installed())
        return command_usage_error("name a folder for your course with --course-dir");
    AUTO_FREE char *name = folder_name(course, typed);
    if (!name)
        return command_usage_error("name the lab in letters, digits and hyphens, as in `make "
                                   "new-lab NAME=30-prefix-sums`");
    const Lab *taken = course_find(course, (int)strtol(name, NULL, 10));
    if (taken)
        return command_usage_error("lab %d exists already, as labs/%s", taken->number, taken->name);
    if (!copy_template(course, name, templates))
        return EXIT_FAILURE;
    if (templates == assignment_parts)
        return introduce_assignment(course, name);
    char *arguments[] = {"new-lab", "--course-dir", course->root, name, NULL};
    optind = 0;
    return session_run(COUNT_OF(arguments) - 1, arguments, 0, complete);
}

static int run_new_lab(int argc, char **argv) {
    static const struct option options[] = {{"course-dir", required_argument, NULL, 'c'}, {0}};
    AUTO_FREE char *around = course_around(".");
    const char *root = around;
    for (int option; (option = getopt_long(argc, argv, ":", options, NULL)) != -1; root = optarg)
        if (option != 'c' || !*optarg)
            return command_usage_error("cannot understand '%s'", argv[optind - 1]);
    Course course;
    AUTO_FREE char *has_no_labs_yet = NULL;
    course_load(root, &course, &has_no_labs_yet);
    const int status = add_lab(&course, argc - optind == 1 ? argv[optind] : "",
                               str_equal(argv[0], "new-lab") ? lab_parts : assignment_parts);
    course_release(&course);
    return status;
}

COMMAND(new_lab, .name = "new-lab", .arguments = "[NUMBER-]NAME [--course-dir DIR]",
        .summary = "Create a new lab that already works",
        .details = COURSE_HELP "\nIf that folder holds no course yet, this starts one there.\n",
        .run = run_new_lab)

COMMAND(new_assignment, .name = "new-assignment", .arguments = "[NUMBER-]NAME [--course-dir DIR]",
        .summary = "Create an assignment, a project with its own build, that already works",
        .details = COURSE_HELP "\nIf that folder holds no course yet, this starts one there.\n",
        .run = run_new_lab)
