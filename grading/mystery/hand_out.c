/** @file hand_out.c
 *  `clinic-grade --mysteries`: an archive for each student, and an answer sheet for the staff. */
#include "mystery/mysteries.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "report/draft.h"
#include "report/page.h"
#include "report/report.h"
#include "run/results_folder.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LINES_AROUND = 3 };

/* As in a handout, `make` creates the file to edit, so unpacking again cannot touch anyone's work.
 */
static void write_archive(const Mystery *mystery, const char *path, char **error) {
    Arena *arena = mystery->arena;
    MysteryFiles files = mystery_files(mystery);
    AUTO_FREE char *template = kit_path("common/harness/template/lab/Makefile.in");
    AUTO_FREE char *makefile = file_read(template, NULL);
    files.items[0] = (MysteryFile){"Makefile", makefile ? makefile : ""};
    struct archive *archive = memory_checked(archive_write_new());
    archive_write_set_format_ustar(archive);
    archive_write_add_filter_gzip(archive);
    archive_write_set_options(archive, "gzip:!timestamp");
    bool done = archive_write_open_filename(archive, path) == ARCHIVE_OK;
    FOR_EACH (file, files) {
        struct archive_entry *entry = memory_checked(archive_entry_new());
        archive_entry_set_pathname(
            entry, arena_format(arena, "%s/%s",
                                mysteries_folder(arena, mystery->series->lab_number), file->name));
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_mtime(entry, 1000000000, 0); /* fixed, and not so early that tar warns */
        archive_entry_set_size(entry, (la_int64_t)strlen(file->text));
        done = done && archive_write_header(archive, entry) == ARCHIVE_OK &&
               archive_write_data(archive, file->text, strlen(file->text)) >= 0;
        archive_entry_free(entry);
    }
    if ((archive_write_close(archive) != ARCHIVE_OK || !done) && !*error)
        *error =
            str_format("cannot write %s: %s", path_name(path), strerror(archive_errno(archive)));
    archive_write_free(archive);
}

static LineNumbers faulty_lines_near(const Mystery *mystery, int line, int margin) {
    LineNumbers near = {0};
    for (int part = 0; part < mystery->fault->part_count; part++)
        FOR_EACH (faulty, mystery->lines[part])
            if (abs(*faulty - line) <= margin)
                ARENA_PUSH(mystery->arena, near, *faulty);
    return near;
}

static void add_excerpt(StrBuf *page, const Mystery *mystery) {
    const Texts lines = text_lines(mystery->arena, mystery->starter);
    html_add(page, "<table class='source'>\n");
    for (int line = 1; line <= (int)lines.count; line++)
        if (faulty_lines_near(mystery, line, LINES_AROUND).count) {
            html_add(page, faulty_lines_near(mystery, line, 0).count ? "<tr class='hit'>" : "<tr>");
            html_add(page, "<td>$</td><td>$</td></tr>\n", page_number(line).text,
                     lines.items[line - 1]);
        }
    html_add(page, "</table>\n");
}

static char *answer_sheet(const Mystery *mystery, const char *who, const char *solution) {
    const Fault *fault = mystery->fault;
    StrBuf page = {0};
    page_begin(&page, who);
    html_add(&page,
             "<h1><bdi>$</bdi></h1>\n<p class='dim'>For the staff only. Lab $: $, level $, ticket "
             "$.</p>\n<h2>The symptom</h2>\n<p>$</p>\n<p><code>make run</code> prints \"$\", and "
             "<code>make check</code> reports <code>$</code>.</p>\n<h2>The fault</h2>\n",
             who, page_number(mystery->series->lab_number).text, mystery->program->title,
             page_number(fault->level).text, mystery->ticket, mystery_words(mystery, fault->report),
             mystery_words(mystery, fault->prints), fault->expect);
    const Texts paragraphs = mystery_explanation(mystery), hints = mystery_hints(mystery);
    FOR_EACH (paragraph, paragraphs)
        html_add(&page, "<p>$</p>\n", *paragraph);
    add_excerpt(&page, mystery);
    html_add(&page,
             "<p>Naming any marked line earns the points. The fixed program is <a href='$'>$</a>."
             "</p>\n<h2>Hints to give, the mildest first</h2>\n<ol>\n",
             solution, solution);
    for (size_t i = 0; i < hints.count; i++)
        html_add(&page, "<li>$$</li>\n", hints.items[i],
                 mystery->series->use == MYSTERY_GRADED && i < (size_t)fault->part_count
                     ? " (The student has this one.)"
                     : "");
    html_add(&page, "</ol>\n");
    html_end(&page);
    return strbuf_take(&page);
}

static void serve_person(const MysterySeries *series, const Person *person, const char *stage,
                         StrBuf *index, char **error) {
    AUTO_ARENA Arena arena = {0};
    const char *id = person_id(person), *name = person->cells[ROSTER_NAME];
    const Mystery mystery = mysteries_deal(&arena, series, id);
    const char *stem = arena_format(
        &arena, "%s-lab%d", arena_take(&arena, student_file_stem(&(Student){.id = (char *)id})),
        series->lab_number);
    const char *staff = arena_format(&arena, "%s/staff", stage);
    const char *solution = arena_format(&arena, "%s-solution.cu", stem);
    const char *sheet = arena_format(&arena, "%s.html", stem);
    AUTO_FREE char *page = answer_sheet(
        &mystery, arena_format(&arena, "%s%s%s", id, *name ? ", " : "", name), solution);
    draft_write(staff, sheet, page, error);
    draft_write(staff, solution, mystery.solution, error);
    write_archive(&mystery, arena_format(&arena, "%s/students/%s.tar.gz", stage, stem), error);
    const char *lines = line_numbers_text(&arena, &mystery.lines[0]);
    if (mystery.fault->part_count > 1)
        lines = arena_format(&arena, "%s; %s", lines, line_numbers_text(&arena, &mystery.lines[1]));
    html_add(index,
             "<tr><td><a href='$'><bdi>$</bdi></a></td><td><bdi>$</bdi></td><td>$</td><td>$</td>"
             "<td>$</td><td>$</td><td>$</td></tr>\n",
             sheet, id, name, page_number(series->lab_number).text, mystery.program->name,
             mystery.fault->name, lines, mystery.ticket);
}

static char *write_all(const Grading *grading, const LabSet *labs, const char *stage) {
    AUTO_FREE char *students = path_join(stage, "students");
    AUTO_FREE char *staff = path_join(stage, "staff");
    if (!directory_create(students))
        return str_format("cannot write in %s: %s", grading->out, strerror(errno));
    char *error = NULL;
    AUTO_STRBUF StrBuf index = {0};
    page_begin(&index, "Answer sheets");
    html_add(&index,
             "<h1>Answer sheets</h1>\n<p class='dim'>$. For the staff only.</p>\n<div class='wide'>"
             "<table>\n<tr><th>Student</th><th>Name</th><th>Lab</th><th>Program</th><th>Fault</th>"
             "<th>Where</th><th>Ticket</th></tr>\n",
             grading->course.title);
    for (int number = 0; number < LAB_NUMBERS; number++)
        for (size_t i = 0; labs->has[number] && i < grading->roster.people.count; i++)
            serve_person(grading->mysteries[number], &grading->roster.people.items[i], stage,
                         &index, &error);
    html_add(&index, "</table></div>\n");
    html_end(&index);
    draft_write(staff, "index.html", strbuf_text(&index), &error);
    return error;
}

static char *choose_labs(const Grading *grading, LabSet *labs) {
    const LabSet *named = &grading->options.labs;
    for (int number = 0; number < LAB_NUMBERS; number++)
        if (grading->mysteries[number] && (named->count == 0 || named->has[number]))
            lab_set_add(labs, number);
        else if (named->has[number])
            return str_format("the course file has no mystery_level under [lab%d]", number);
    return labs->count
               ? NULL
               : str_copy("no lab is a mystery. Name a course file with --course (COURSE= "
                          "with make) that has, for example, [lab30] and mystery_level = 2");
}

char *mysteries_hand_out(Grading *grading) {
    const CourseFile *course = &grading->course;
    const char *roster = grading->options.roster ? grading->options.roster : course->roster;
    AUTO_FREE char *marks = path_join(grading->out, "results.json");
    LabSet labs = {0};
    char *error = choose_labs(grading, &labs);
    if (!error && !roster)
        return str_copy("name the class with --roster (ROSTER= with make), or in the course file");
    if (!error && path_exists(marks))
        return str_format("%s holds marks; name another folder with --out", grading->options.out);
    if (error || (error = roster_load(roster, course->roster_headings, &grading->roster)))
        return error;
    results_lock(grading->out);
    AUTO_FREE char *stage = results_stage(grading->out);
    if (!stage)
        return str_format("cannot write in %s: %s", grading->out, strerror(errno));
    if ((error = write_all(grading, &labs, stage)) ||
        (error = results_publish(grading->out, stage)))
        return error;
    for (size_t i = 0; i < grading->roster.notices.count; i++)
        printf("note: %s\n", grading->roster.notices.items[i]);
    AUTO_FREE char *list = lab_set_text(&labs);
    printf("Made the mysteries of lab %s for %zu students.\nSend each student their own archive "
           "from %s/students; they unpack it in their course's folder.\nThe answer sheets start at "
           "%s/staff/index.html.\n",
           list, grading->roster.people.count, grading->options.out, grading->options.out);
    return NULL;
}
