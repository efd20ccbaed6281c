/** @file layout.c
 *  Only what is listed here is copied, so that a roster, a course file with its seed, an exam or a
 *  solved lab3.cu that lies in the tree is never handed out by accident. */
#include "cli/author/layout.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "base/terminal.h"
#include "base/text.h"
#include "harness/mystery/programs.h"
#include "harness/project/project.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

#define PROGRAM_FILES "*/@(program.cu|README.md|lab.ini|tests.c|faults.md)"

/* A pattern matches the whole path below its folder. Pages of the manual are found by their links.
 */
static const struct {
    unsigned part;
    const char *folder, *pattern;
} kit_files[] = {
    {COPY_CLINIC, "", "Makefile"},
    {COPY_CLINIC, "common", "*.@(c|h|mk|in|bash|zsh|css|js|clang-tidy)"},
    {COPY_MANUAL, PRACTICE_POOL, PROGRAM_FILES},
    {COPY_MANUAL, "", "@(README.md|.gitignore|.clang-format|.clangd)"},
    {COPY_MANUAL, "docs", "@(Doxyfile|anchors.sed|site.css)"},
    {COPY_MANUAL, "docs/course", "reference.c"},
    {COPY_MANUAL, ".vscode", "@(launch.json|extensions/kernel-clinic/package.json)"},
    {COPY_MANUAL, ".devcontainer", "@(devcontainer.json|Dockerfile)"},
    {COPY_GRADER, "grading",
     "?(@(confine|course|intake|marks|mystery|report|run|values)/)+([a-z0-9_]).@(c|h|mk|css)"},
    {COPY_GRADER, "grading/slurm", "@(shard|merge).sbatch"},
    {COPY_GRADER, "grading/hosted",
     "@(Dockerfile|setup.sh|autolab/autograde-Makefile|gradescope/run_autograder|prairielearn/"
     "@(info.json|question.html|run.sh))"},
    {COPY_EXAMPLE, "grading/example",
     "@(course.ini|roster.csv|class/student-0?/*.@(cu|CU)|downloads/"
     "@(*.mtree|submission_metadata.yml)|rosters/"
     "@(canvas|moodle|blackboard|brightspace|gradescope).csv)"},
    {COPY_TESTS, "", "@(.clang-tidy|.gitattributes)"},
    {COPY_TESTS, ".ci", "*"},
    {COPY_TESTS, "tests",
     "@(*.@(c|h|cu|cuh|mk|ptx|expected|flags|xz)|*/"
     "@(lab.ini|nsight.json|measure.html|cuda-1?.txt|libraries.txt|mnemonics.txt)|*/"
     "@(data|released)/*)"},
};

static const char *const lab_files[] = {
    [LAB_STUDENT] = "@(.starter.cu|README.md|hints.md|debrief.md|lab.ini|*.@(c|h|svg|png|jpg))",
    [LAB_SOLUTION] = "@(lab+([0-9]).cu|README.md|*.@(svg|png|jpg))",
    [LAB_HIDDEN] = "*.[ch]",
    [LAB_FIXES] = "*.patch"};

/* Each new folder gets the permissions of the one that it copies. */
static bool make_folder(const Layout *layout, const char *root, const char *folder) {
    AUTO_FREE char *source = path_join(root, folder);
    AUTO_FREE char *target = path_join(layout->destination, folder);
    AUTO_FREE char *parent = path_parent(folder);
    struct stat status;
    return path_is_directory(target) ||
           (make_folder(layout, root, parent) && stat(source, &status) == 0 &&
            mkdir(target, (status.st_mode & 0777) | S_IRWXU) == 0);
}

static bool copy_as(Layout *layout, const char *root, const char *from, const char *to) {
    AUTO_FREE char *source = path_join(root, from);
    AUTO_FREE char *target = path_join(layout->destination, to);
    AUTO_FREE char *folder = path_parent(from);
    if (str_ends_with(to, ".md"))
        strlist_add(&layout->pages, to);
    if (file_same_contents(source, target) ||
        (make_folder(layout, root, folder) && file_copy(source, target)))
        return true;
    terminal_error("cannot copy %s to %s: %s", source, target, strerror(errno));
    return false;
}

/** Copies @p file, and whatever it links to in docs/, directly or through other pages. */
static bool copy(Layout *layout, const char *root, const char *file) {
    if (strlist_contains(&layout->pages, file))
        return true;
    bool done = copy_as(layout, root, file, file);
    if (!(layout->parts & COPY_MANUAL) || !str_ends_with(file, ".md"))
        return done;
    AUTO_FREE char *path = path_join(root, file);
    AUTO_FREE char *folder = path_parent(path);
    AUTO_FREE char *docs = path_join(root, "docs/");
    AUTO_FREE char *text = file_read(path, NULL);
    AUTO_STRLIST StrList links = links_in(text ? text : "");
    for (size_t i = 0; done && i < links.count; i++) {
        AUTO_FREE char *written = path_join(folder, links.items[i]);
        AUTO_FREE char *target = path_absolute(written);
        if (path_exists(target) && str_starts_with(target, docs))
            done = copy(layout, root, target + strlen(root) + 1);
    }
    return done;
}

static bool copy_matches(Layout *layout, const char *root, const char *folder,
                         const char *pattern) {
    AUTO_FREE char *source = path_join(root, folder);
    AUTO_STRLIST StrList files = *folder ? directory_list_files(source) : directory_list(source);
    for (size_t i = 0; i < files.count; i++) {
        AUTO_FREE char *file = path_join(folder, files.items[i]);
        AUTO_FREE char *target = path_join(layout->destination, file);
        const bool is_users_setting = !*folder && file[0] == '.' && path_exists(target);
        if (!is_users_setting && fnmatch(pattern, files.items[i], FNM_EXTMATCH) == 0 &&
            !copy(layout, root, file))
            return false;
    }
    return true;
}

static bool copy_file_at(Layout *layout, const char *path) {
    return copy(layout, layout->course.root, path + strlen(layout->course.root) + 1);
}

static bool copy_folder(Layout *layout, const char *folder) {
    AUTO_STRLIST StrList names = project_files(folder);
    FOR_EACH (name, names) {
        AUTO_FREE char *path = path_join(folder, *name);
        if (!copy_file_at(layout, path))
            return false;
    }
    return true;
}

static bool copy_test_file(Layout *layout, const Lab *lab, const ProgramTest *test,
                           const char *name) {
    AUTO_FREE char *path = name ? assignment_test_file(lab, test, name) : NULL;
    return !path || copy_file_at(layout, path);
}

/** Copies @p from, or else writes @p text, to @p name in a folder of the copied lab. */
static bool put(const Layout *layout, const Lab *lab, LabPart part, const char *name,
                const char *from, const char *text) {
    AUTO_FREE char *relative = lab_path(part, lab->name, name);
    AUTO_FREE char *target = path_join(layout->destination, relative);
    if (from ? file_copy(from, target) : file_write_text(target, text))
        return true;
    terminal_error("cannot write %s: %s", target, strerror(errno));
    return false;
}

/* Students get what the reference prints for a visible test, and not the reference. */
static bool copy_test(Layout *layout, const Lab *lab, const ProgramTest *test) {
    bool done = copy_test_file(layout, lab, test, test->input) &&
                copy_test_file(layout, lab, test, test->expected);
    FOR_EACH (name, test->files)
        done = done && copy_test_file(layout, lab, test, *name);
    if (!done || test->expected || test->hidden)
        return done;
    AUTO_FREE char *cache = path_join(layout->course.root, "build/labs/cache");
    AUTO_FREE char *fault = NULL;
    AUTO_FREE char *output = project_expected(lab, test, cache, &fault);
    AUTO_FREE char *name = path_join(RECORDED_OUTPUTS, test->name);
    if (fault)
        terminal_error("lab %d: %s", lab->number, fault);
    return output && put(layout, lab, LAB_STUDENT, name, output, NULL);
}

static bool copy_assignment(Layout *layout, const Lab *lab) {
    AUTO_FREE char *folder = lab_path(LAB_STUDENT, lab->name, NULL);
    AUTO_FREE char *settings = lab_settings_path(lab);
    size_t size = 0;
    AUTO_FREE char *bytes = file_read(settings, &size);
    AUTO_FREE char *text = text_from_file(bytes ? bytes : "", size);
    AUTO_FREE char *visible = assignment_for_students(lab, text);
    const bool has_hidden = layout->parts & COPY_HIDDEN;
    bool done = copy_folder(layout, lab->starter) &&
                copy_matches(layout, layout->course.root, folder,
                             "!(*/*|!(README.md|hints.md|debrief.md|*.@(svg|png|jpg)))") &&
                put(layout, lab, LAB_STUDENT, "lab.ini", NULL, visible) &&
                (!(layout->parts & COPY_SOLUTIONS) || copy_folder(layout, lab->solution)) &&
                (!has_hidden || put(layout, lab, LAB_HIDDEN, "lab.ini", settings, NULL));
    FOR_EACH (test, lab->assignment->tests)
        done = done && ((test->hidden && !has_hidden) || copy_test(layout, lab, test));
    return done;
}

static bool copy_one_file_lab(Layout *layout, const Lab *lab) {
    const char *root = layout->course.root;
    for (LabPart part = 0; part < LAB_PART_COUNT; part++) {
        AUTO_FREE char *folder = lab_path(part, lab->name, NULL);
        if (layout->parts & 1U << part && !copy_matches(layout, root, folder, lab_files[part]))
            return false;
    }
    AUTO_FREE char *work = lab_path(LAB_STUDENT, lab->name, lab->file_name);
    AUTO_FREE char *target = path_join(layout->destination, work);
    const bool is_there = path_exists(target);
    layout->kept += is_there;
    return is_there || !(layout->parts & COPY_WORK) ||
           copy_as(layout, root, lab->starter + strlen(root) + 1, work);
}

static bool copy_lab(Layout *layout, const Lab *lab) {
    if (lab->assignment ? layout->parts & COPY_LABS && !copy_assignment(layout, lab)
                        : !copy_one_file_lab(layout, lab))
        return false;
    /* An instructor's own course need not have this file, which lets `make` work in the folder. */
    AUTO_FREE char *makefile = lab_path(LAB_STUDENT, lab->name, "Makefile");
    AUTO_FREE char *copied = path_join(layout->destination, makefile);
    AUTO_FREE char *template = kit_path("common/harness/template/lab/Makefile.in");
    return !(layout->parts & COPY_LABS) || file_copy(template, copied);
}

bool layout_copy(Layout *layout) {
    AUTO_FREE char *kit = kit_path("");
    bool done = directory_create(layout->destination);
    if (!done)
        terminal_error("cannot make %s: %s", layout->destination, strerror(errno));
    for (size_t i = 0; done && i < COUNT_OF(kit_files); i++)
        if (layout->parts & kit_files[i].part)
            done = copy_matches(layout, kit, kit_files[i].folder, kit_files[i].pattern);
    const Course *course = &layout->course;
    if (done && layout->parts & COPY_HIDDEN)
        done = copy_matches(layout, kit, GRADED_POOL, PROGRAM_FILES) &&
               copy_matches(layout, course->root, GRADED_POOL, PROGRAM_FILES);
    for (const Lab *lab = course->labs; done && lab < course->labs + course->count; lab++)
        if (strlist_contains(&layout->labs, lab->name))
            done = copy_lab(layout, lab);
    for (size_t i = 0; done && i < layout->pages.count; i++) {
        AUTO_FREE char *page = path_join(layout->destination, layout->pages.items[i]);
        if (!(done = links_remove_dead(page)))
            terminal_error("cannot write %s: %s", page, strerror(errno));
    }
    return done;
}
