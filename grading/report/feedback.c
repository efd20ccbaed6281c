/** @file feedback.c
 *  A page for each student, with the findings beside their own source. It is theirs to keep, so
 *  it holds nothing of the hidden tests or of anyone else. */
#include "report/report.h"

#include "base/file.h"
#include "base/path.h"
#include "harness/course/assignment.h"
#include "harness/judge/judge.h"
#include "report/draft.h"
#include "report/page.h"
#include "values/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Grading *grading;
    char *folder;
    struct archive *upload; /* the pages again, named for the platform */
    char *error;
} Feedback;

/* An id that is no plain file name gets a digest too, so that two ids never share a page. */
char *student_file_stem(const Student *student) {
    enum { LONGEST_BYTES = 180 };
    const char *label = student->label ? student->label : student->id;
    size_t length = strnlen(label, LONGEST_BYTES);
    while ((label[length] & 0xc0) == 0x80) /* within a character */
        length--;
    AUTO_FREE char *name = str_copy_n(label, length);
    for (char *next = name; *next; next++)
        if (isascii(*next) && !isalnum(*next) && (next == name || !strchr("-_.@", *next)))
            *next = '_';
    if (name[0] && str_equal(name, label))
        return str_copy(name);
    return str_format("%s-%.10s", name, sha256_text(student->id).hex);
}

char *feedback_file_name(const Student *student) {
    AUTO_FREE char *stem = student_file_stem(student);
    return str_format("%s.html", stem);
}

static void add_criteria(StrBuf *page, const Verdict *verdict) {
    html_add(page, "<table>\n");
    FOR_EACH (criterion, verdict->criteria) {
        const long points = criterion->points;
        const long offered = criterion->max_points;
        html_add(page, "<tr><td class='$'>$ of $</td><td>$<small>$</small></td></tr>\n",
                 page_mark_style(MARK_GRADED, points, offered), page_number(points).text,
                 page_number(offered).text, criterion->says,
                 points < offered ? criterion->why : "");
    }
    html_add(page, "</table>\n");
}

/* Each line is a block of its own, so that a long one wraps under itself. */
static void add_diagnostic(StrBuf *page, const char *text) {
    AUTO_STRLIST StrList lines = strlist_split(text, "\n");
    html_add(page, "<pre>");
    for (size_t i = 0; i < lines.count; i++)
        html_add(page, "<span>$\n</span>", lines.items[i]);
    html_add(page, "</pre>\n");
}

static void add_findings(StrBuf *page, const Problems *problems, const char *heading) {
    FOR_EACH (problem, *problems) {
        if (problem == problems->items)
            html_add(page, "<h3>$</h3>\n", heading);
        const char *input = problem_for_student(problem).test.input;
        if (input && *input)
            html_add(page, "<p class='dim'>With $:</p>\n", input);
        AUTO_FREE char *text = explain_problem(problem);
        add_diagnostic(page, text);
    }
}

/* The compiler gets the student's own bytes; only what is shown is converted. */
static char *source_to_show(const Grading *grading, const LabMark *mark) {
    AUTO_FREE char *path = grading_source_path(grading, mark->file->digest);
    AUTO_FREE char *bytes = lab_work_text(mark->lab->lab, path);
    return text_decoded(bytes ? bytes : "");
}

static void add_diagnosis(StrBuf *page, const Grading *grading, const LabMark *mark) {
    AUTO_FREE char *source = source_to_show(grading, mark);
    AUTO_FREE char *decoded = written_diagnosis(source);
    const char *written = decoded ? decoded : mark->verdict->diagnosis;
    const char *question = mark->lab->lab->question;
    html_add(page, "<section class='box'><h3>Written diagnosis</h3><p class='dim'>$</p>\n",
             question ? question : "What was wrong, and why does your change fix it?");
    html_add(page, "<p class='written'>$</p></section>\n",
             written && *written ? written : "The file has no comment that begins \"Diagnosis:\".");
}

static void add_account(StrBuf *page, const Grading *grading, const LabMark *mark) {
    if (mark->verdict)
        add_criteria(page, mark->verdict);
    for (size_t i = 0; i < mark->steps.count; i++)
        html_add(page, "<p>$</p>\n", mark->steps.items[i]);
    if (mark->gpu) {
        AUTO_FREE char *gpu = explain_gpu(mark);
        html_add(page, "<p>$</p>\n", gpu);
    }
    if (!mark->verdict)
        return;
    if (grading->course.diagnosis || mark->lab->terms.diagnosis_points)
        add_diagnosis(page, grading, mark);
    add_findings(page, &mark->verdict->problems, "What to fix");
    if (mark->verdict->problems.count > 0) {
        AUTO_FREE char *command = explain_command(mark);
        html_add(
            page,
            "<h3>See it for yourself</h3>\n<p>Put this file in labs/$$. $:</p>\n<pre>$</pre>\n",
            mark->lab->lab->name, mark->lab->lab->assignment ? "/work" : "",
            explain_command_purpose(mark), command);
    }
    add_findings(page, &mark->verdict->warnings, "Warnings, which cost nothing");
}

/* What each problem says about one line of the student's file. */
static StrList remarks_on_line(const LabMark *mark, const char *name, long line) {
    StrList remarks = {0};
    if (!mark->verdict)
        return remarks;
    FOR_EACH (problem, mark->verdict->problems) {
        FOR_EACH (site, problem->sites) {
            if (site->line != line || !str_equal(path_name(site->file), path_name(name)))
                continue;
            const char *said = problem_for_student(problem).message;
            AUTO_FREE char *remark = str_format(
                "%s [%s]", site != problem->sites.items ? "this line is involved too" : said,
                problem->reason);
            if (!strlist_contains(&remarks, remark))
                strlist_add(&remarks, remark);
        }
    }
    return remarks;
}

static void add_file(StrBuf *page, const LabMark *mark, const char *heading, const char *name,
                     const char *bytes) {
    AUTO_FREE char *text = text_decoded(bytes);
    html_add(page, "<p class='dim'>$</p>\n<table class='source'>\n", heading);
    long number = 0;
    for (char *rest = text; rest && *rest;) {
        const char *line = strsep(&rest, "\n");
        AUTO_STRLIST StrList remarks = remarks_on_line(mark, name, ++number);
        html_add(page, remarks.count ? "<tr class='hit'>" : "<tr>");
        html_add(page, "<td>$</td><td>$</td></tr>\n", page_number(number).text, line);
        for (size_t i = 0; i < remarks.count; i++)
            html_add(page, "<tr class='hit said'><td>&#9650;</td><td>$</td></tr>\n",
                     remarks.items[i]);
    }
    html_add(page, "</table>\n");
}

static void add_source(StrBuf *page, const Grading *grading, const LabMark *mark) {
    const Lab *lab = mark->lab->lab;
    AUTO_FREE char *path = grading_source_path(grading, mark->file->digest);
    AUTO_SOURCES Sources files = assignment_collect(lab, path);
    for (size_t i = 0; i < files.names.count; i++) {
        const char *name = files.names.items[i];
        add_file(page, mark, files.names.count == 1 ? mark->file->path : name, name,
                 files.texts.items[i]);
    }
}

static void add_mark(StrBuf *page, MarkStatus status, Points points, Points worth) {
    const bool has_points = status == MARK_GRADED || status == MARK_MISSING;
    html_add(page, "<span class='$'>$$$</span>", page_mark_style(status, points, worth),
             mark_text(status, points).text, has_points ? " of " : "",
             has_points ? points_text(worth).text : "");
}

static void add_lab(StrBuf *page, const Grading *grading, const LabMark *mark) {
    const PointsText number = page_number(mark->lab->lab->number);
    html_add(page, "<h2 id='lab$'>Lab $. $: ", number.text, number.text, mark->lab->lab->title);
    add_mark(page, mark->status, mark->points, mark->lab->worth);
    /* The cause may name another student, or a path of the instructor's. */
    html_add(page, "</h2>\n<p>$</p>\n<div class='beside'><div>\n",
             mark->status == MARK_NOT_GRADED ? "This waits for the instructor. It is not a zero."
                                             : mark->summary);
    add_account(page, grading, mark);
    html_add(page, "</div><div>\n");
    if (mark->file)
        add_source(page, grading, mark);
    html_add(page, "</div></div>\n");
}

static void add_overview(StrBuf *page, const Marks *marks) {
    html_add(page, "<table>\n");
    for (const LabMark *mark = marks->labs; mark < marks->labs + marks->count; mark++) {
        const PointsText number = page_number(mark->lab->lab->number);
        html_add(page, "<tr><td><a href='#lab$'>Lab $. $</a></td><td>", number.text, number.text,
                 mark->lab->lab->title);
        add_mark(page, mark->status, mark->points, mark->lab->worth);
        html_add(page, "</td></tr>\n");
    }
    html_add(page, "</table>\n");
}

static void *begin(const Grading *grading) {
    Feedback *feedback = memory_zeroed(1, sizeof *feedback);
    *feedback = (Feedback){.grading = grading, .folder = path_join(grading->out, "feedback")};
    return feedback;
}

static void note_upload_error(Feedback *feedback, bool failed) {
    const char *cause = failed ? archive_error_string(feedback->upload) : NULL;
    if (failed && !feedback->error)
        feedback->error =
            str_format("cannot write the feedback zip: %s", cause ? cause : "no room");
}

static void add_to_upload(Feedback *feedback, const char *prefix, const StrBuf *page) {
    if (!feedback->upload) {
        AUTO_FREE char *path = str_format("%s/feedback-%s.zip", feedback->grading->out,
                                          platform_names[feedback->grading->class.platform]);
        feedback->upload = memory_checked(archive_write_new());
        archive_write_set_format_zip(feedback->upload);
        note_upload_error(feedback,
                          archive_write_open_filename(feedback->upload, path) != ARCHIVE_OK);
    }
    AUTO_FREE char *name = str_format("%sfeedback.html", prefix);
    struct archive_entry *entry = memory_checked(archive_entry_new());
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)page->length);
    note_upload_error(feedback,
                      archive_write_header(feedback->upload, entry) < ARCHIVE_WARN ||
                          archive_write_data(feedback->upload, page->data, page->length) < 0);
    archive_entry_free(entry);
}

static void add(void *state, const Marks *marks) {
    Feedback *feedback = state;
    const Grading *grading = feedback->grading;
    const Student *student = marks->student;
    const char *name = student->name[0] ? student->name : student->id;
    AUTO_STRBUF StrBuf page = {0};
    page_begin(&page, name);
    html_add(&page, "<h1><bdi>$</bdi>: ", name);
    add_mark(&page, marks->status, marks->total, grading->worth);
    html_add(&page, "</h1>\n<p class='dim'>$ &middot; <bdi>$</bdi></p>\n", grading->course.title,
             student->id);
    if (marks->count > 1)
        add_overview(&page, marks);
    for (int i = 0; i < marks->count; i++)
        add_lab(&page, grading, &marks->labs[i]);
    html_end(&page);
    AUTO_FREE char *file_name = feedback_file_name(student);
    draft_write(feedback->folder, file_name, strbuf_text(&page), &feedback->error);
    /* Without a roster, Moodle's number may be a group's, which old versions take for a student's.
     */
    if (student->reply_prefix && marks->status == MARK_GRADED &&
        (student->listed || grading->class.platform != FROM_MOODLE))
        add_to_upload(feedback, student->reply_prefix, &page);
}

static void end(void *state, char **error) {
    Feedback *feedback = state;
    if (feedback->upload) {
        note_upload_error(feedback, archive_write_close(feedback->upload) != ARCHIVE_OK);
        archive_write_free(feedback->upload);
    }
    if (feedback->error && !*error)
        *error = str_copy(feedback->error);
    free(feedback->error);
    free(feedback->folder);
    free(feedback);
}

const Report feedback_report = {begin, add, end};
