/** @file init.c
 *  `clinic init`, which makes a student's copy of a course, and `clinic pack`, which makes the
 *  other copies that `make` needs. */
#include "base/kit.h"
#include "base/path.h"
#include "base/terminal.h"
#include "cli/author/layout.h"
#include "cli/command.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FOR_STUDENTS = COPY_CLINIC | COPY_MANUAL | COPY_LABS | COPY_WORK,
    FOR_AN_IMAGE = COPY_CLINIC | COPY_GRADER,
    FOR_GRADING = FOR_AN_IMAGE | COPY_LABS | COPY_SOLUTIONS | COPY_HIDDEN,
    FOR_INSTALLING = FOR_STUDENTS | FOR_GRADING | COPY_EXAMPLE
};

static const struct {
    const char *name;
    unsigned parts;
} purposes[] = {{"image", FOR_AN_IMAGE},
                {"autograder", FOR_GRADING},
                {"install", FOR_INSTALLING},
                {"dist", FOR_INSTALLING | COPY_FIXES | COPY_TESTS}};

static void link_to_build(const char *destination, const char *name, const char *built) {
    AUTO_FREE char *target = kit_build_path(built);
    AUTO_FREE char *link = path_join(destination, name);
    AUTO_FREE char *folder = path_parent(link);
    if (path_exists(target) && (!directory_create(folder) || symlink(target, link) != 0) &&
        errno != EEXIST)
        fprintf(stderr, "note: cannot link %s, so `make` will make its own\n", link);
}

/* With these links, `make` there neither builds nor fetches. If they break, it does both. */
static void share_programs(const char *destination) {
    link_to_build(destination, "build/bin/clinic", "bin/clinic");
    link_to_build(destination, "build/lib/cuda-include", "lib/cuda-include"); /* for .clangd */
    if (kit_is_installed()) /* a checkout may be deleted */
        link_to_build(destination, ".toolchain", "lib/toolchain");
}

/** Reads "3", "lab3" or "1-5". */
static bool parse_range(const char *text, long *first, long *last) {
    text += strncasecmp(text, "lab", 3) == 0 ? 3 : 0;
    const char *dash = strchr(text, '-');
    AUTO_FREE char *start = str_copy_n(text, strcspn(text, "-"));
    return str_to_long(start, first) && str_to_long(dash ? dash + 1 : start, last) &&
           *first <= *last;
}

static bool choose_range(Layout *layout, long first, long last) {
    const Course *course = &layout->course;
    for (const Lab *lab = course->labs; lab < course->labs + course->count; lab++)
        if (lab->number >= first && lab->number <= last &&
            !strlist_contains(&layout->labs, lab->name))
            strlist_add(&layout->labs, lab->name);
    return course_find(course, (int)first) && course_find(course, (int)last);
}

static int choose_labs(Layout *layout, const char *list) {
    const Course *course = &layout->course;
    const LabNumbers numbers = course_numbers(course);
    AUTO_STRLIST StrList ranges = strlist_split(strcasecmp(list, "all") == 0 ? "" : list, ",; ");
    if (ranges.count == 0)
        choose_range(layout, numbers.lowest, numbers.highest);
    for (size_t i = 0; i < ranges.count; i++) {
        long first, last;
        if (!parse_range(ranges.items[i], &first, &last) || !choose_range(layout, first, last))
            return command_usage_error(
                "'%s' names no lab; choose as in 1,2 or 0-5, from the labs %d to %d",
                ranges.items[i], numbers.lowest, numbers.highest);
    }
    for (const Lab *lab = course->labs; lab < course->labs + course->count; lab++)
        if (lab->error && strlist_contains(&layout->labs, lab->name)) {
            terminal_error("%s", lab->error);
            return EXIT_FAILURE;
        }
    return EXIT_SUCCESS;
}

/** @return Why copying the course to @p folder could destroy something, or NULL. */
static const char *objection_to(const char *folder) {
    AUTO_STRLIST StrList contents = directory_list(folder);
    AUTO_FREE char *absolute = path_absolute(folder);
    AUTO_FREE char *marker = path_join(folder, "common/make/clinic.mk");
    if (path_exists(folder) && !path_is_directory(folder))
        return "is a file";
    AUTO_FREE char *kit = kit_path("");
    if (str_equal(absolute, kit) || strlist_contains(&contents, "grading"))
        return "is a kit's own tree";
    if (contents.count > (size_t)strlist_contains(&contents, ".git") && !path_exists(marker))
        return "holds other files";
    return NULL;
}

static int parse_options(Layout *layout, int argc, char **argv) {
    static const struct option options[] = {{"labs", required_argument, NULL, 'l'},
                                            {"course-dir", required_argument, NULL, 'c'},
                                            {"with-solutions", no_argument, NULL, 's'},
                                            {"starters-only", no_argument, NULL, 'o'},
                                            {0}};
    const char *list = "", *course_dir = NULL;
    for (int option; (option = getopt_long(argc, argv, ":", options, NULL)) != -1;) {
        if (option == '?' || option == ':')
            return command_usage_error("cannot understand '%s'", argv[optind - 1]);
        if (option == 'l' || option == 'c')
            *(option == 'l' ? &list : &course_dir) = optarg;
        else
            layout->parts =
                option == 's' ? layout->parts | COPY_SOLUTIONS : layout->parts & ~COPY_WORK;
    }
    if (argc - optind != 1 || !*argv[optind])
        return command_usage_error("name one folder for the course");
    layout->destination = argv[optind];
    AUTO_FREE char *error = NULL;
    if (!course_load(course_dir, &layout->course, &error))
        return command_usage_error("%s", error);
    return choose_labs(layout, list);
}

static int copy_unless_unsafe(Layout *layout) {
    const char *objection = objection_to(layout->destination);
    if (!objection)
        return layout_copy(layout) ? EXIT_SUCCESS : EXIT_FAILURE;
    terminal_error("'%s' %s; name a new folder, or a course that `clinic init` made",
                   layout->destination, objection);
    return EXIT_FAILURE;
}

static int initialize(Layout *layout) {
    if (layout->labs.count == 0)
        return command_usage_error("%s has no lab", layout->course.root);
    const int first = (int)strtol(strlist_argv(&layout->labs)[0], NULL, 10);
    if (layout->parts & COPY_SOLUTIONS &&
        !path_exists(course_find(&layout->course, first)->solution)) {
        terminal_error("this copy of the course has no solutions that you may read");
        return EXIT_FAILURE;
    }
    if (copy_unless_unsafe(layout) != EXIT_SUCCESS)
        return EXIT_FAILURE;
    if (layout->parts & COPY_WORK)
        share_programs(layout->destination);
    printf("%zu lab%s in %s", layout->labs.count, layout->labs.count == 1 ? " is" : "s are",
           layout->destination);
    if (layout->kept)
        printf("; the %d that you had already keep%s your edits", layout->kept,
               layout->kept == 1 ? "s" : "");
    printf(".\nNext, in that folder: `make lab%d && make check`\n", first);
    return EXIT_SUCCESS;
}

static int run_with(unsigned parts, int argc, char **argv, int (*action)(Layout *layout)) {
    Layout layout = {.parts = parts};
    int status = parse_options(&layout, argc, argv);
    if (status == EXIT_SUCCESS)
        status = action(&layout);
    strlist_free(&layout.labs);
    strlist_free(&layout.pages);
    course_release(&layout.course);
    return status;
}

static int run_init(int argc, char **argv) {
    return run_with(FOR_STUDENTS, argc, argv, initialize);
}

COMMAND(init, .name = "init", .arguments = "DIR [--labs LIST] [--with-solutions]",
        .summary = "Make a fresh copy of the course to work in",
        .details =
            "  --labs LIST       Only these labs, as in 1,2 or 0-5.\n"
            "  --course-dir D    Take the labs from that course, in place of the kit's own.\n"
            "  --with-solutions  Add the solutions and walk-throughs, for self-study.\n"
            "  --starters-only   Leave it to `make` to create each labN.cu and the programs.\n\n"
            "On a course that is there already, this adds labs and updates the kit's own\n"
            "files. It never touches a labN.cu or your progress.\n",
        .run = run_init)

static int run_pack(int argc, char **argv) {
    for (size_t i = 0; argc > 1 && i < COUNT_OF(purposes); i++)
        if (str_equal(argv[1], purposes[i].name))
            return run_with(purposes[i].parts, argc - 1, argv + 1, copy_unless_unsafe);
    return command_usage_error("say what the copy is for");
}

COMMAND(pack, .name = "pack", .arguments = "image|autograder|install|dist DIR [--course-dir D]",
        .summary = "Copy the files that a target of `make` packs",
        .details = "  image       The sources of the programs, and no lab.\n"
                   "  autograder  Those, with the labs, the solutions and the hidden tests.\n"
                   "  install     Those, with the manual and the example class.\n"
                   "  dist        Those, with the kit's own tests.\n",
        .run = run_pack)
