/** @file class_page.c
 *  index.html: what needs attention, how each lab went, and everyone's marks. */
#include "report/report.h"

#include "report/draft.h"
#include "report/page.h"

#include <stdlib.h>

enum {
    BARS = 11,
    FINDINGS_SHOWN = 5
}; /* a bar for each tenth of the marks, and one for all of them */

typedef struct {
    char *reason;
    long students;
} Tally;

typedef struct {
    long bars[BARS];
    long marked;
    Points sum;
    LIST(Tally) reasons;
} Spread;

/** The students who have one flag on one lab. */
typedef struct {
    char *evidence;
    StrList students;
} Flag;

typedef struct {
    const Grading *grading;
    LIST(Flag) flags;
    Spread *labs;
    Spread total;
    StrList gaps, notices;
    StrBuf rows;
} ClassPage;

static void *begin(const Grading *grading) {
    ClassPage *page = memory_zeroed(1, sizeof *page);
    page->grading = grading;
    page->labs = memory_zeroed(grading->lab_count, sizeof(Spread));
    report_class_attention(grading, &page->gaps, &page->notices);
    return page;
}

static void count_mark(Spread *spread, MarkStatus status, Points points, Points worth) {
    if (status != MARK_GRADED && status != MARK_MISSING)
        return;
    spread->bars[points >= worth ? BARS - 1 : points * (BARS - 1) / worth]++;
    spread->marked++;
    spread->sum += points;
}

static void count_reason(Spread *spread, const char *reason) {
    FOR_EACH (tally, spread->reasons)
        if (str_equal(tally->reason, reason)) {
            tally->students++;
            return;
        }
    LIST_PUSH(spread->reasons, (Tally){str_copy(reason), 1});
}

static void count_reasons(Spread *spread, const LabMark *mark) {
    if (mark->status == MARK_MISSING)
        count_reason(spread, "missing-file");
    if (!mark->verdict)
        return;
    FOR_EACH (problem, mark->verdict->problems)
        if (problem_find(&mark->verdict->problems, problem->reason) == problem)
            count_reason(spread, problem->reason);
}

static void add_cell(StrBuf *rows, const LabMark *mark, const char *link) {
    AUTO_STRLIST StrList tags = {0};
    const char *reason = mark->status == MARK_MISSING ? "missing"
                         : mark->verdict              ? mark->verdict->reason
                                                      : "";
    if (reason[0])
        strlist_add(&tags, reason);
    if (mark->days_late)
        strlist_addf(&tags, "%d d late", mark->days_late);
    if (mark->odd_imports.count || mark->flags.count)
        strlist_add(&tags, "flagged");
    if (mark->gpu)
        strlist_addf(&tags, "GPU: %s", OUTCOME_NAMES[mark->gpu->outcome]);
    AUTO_FREE char *small = strlist_join(&tags, ", ");
    html_add(rows, "<td title='$'><a class='$' href='feedback/$#lab$'>$</a><small>$</small></td>",
             mark->summary, page_mark_style(mark->status, mark->points, mark->lab->worth), link,
             page_number(mark->lab->lab->number).text, mark_text(mark->status, mark->points).text,
             small);
}

/* Where a fix is short, half a class can have the same flag. It takes one line. */
static void note_flags(ClassPage *page, const Student *student, const LabMark *mark) {
    for (size_t i = 0; i < mark->flags.count; i++) {
        AUTO_FREE char *evidence =
            str_format("Lab %d: %s", mark->lab->lab->number, mark->flags.items[i]);
        size_t at = 0;
        while (at < page->flags.count && !str_equal(page->flags.items[at].evidence, evidence))
            at++;
        if (at == page->flags.count)
            LIST_PUSH(page->flags, (Flag){.evidence = str_copy(evidence)});
        strlist_add(&page->flags.items[at].students, student->id);
    }
}

/* This uses up the flags. */
static void add_flags(StrBuf *html, ClassPage *page) {
    AUTO_STRLIST StrList lines = {0};
    FOR_EACH (flag, page->flags) {
        AUTO_FREE char *students = strlist_join(&flag->students, ", ");
        strlist_addf(&lines, "%s. Handed in by %s.", flag->evidence, students);
        free(flag->evidence);
        strlist_free(&flag->students);
    }
    free(page->flags.items);
    page_add_box(html, "flags", "Flags: evidence to weigh, which has changed no mark", &lines);
}

static void add(void *state, const Marks *marks) {
    ClassPage *page = state;
    const Points worth = page->grading->worth;
    AUTO_FREE char *link = feedback_file_name(marks->student);
    html_add(&page->rows, "<tr><td><a href='feedback/$'><bdi>$</bdi></a></td><td><bdi>$</bdi></td>",
             link, marks->student->id, marks->student->name);
    for (int i = 0; i < marks->count; i++) {
        const LabMark *mark = &marks->labs[i];
        count_mark(&page->labs[i], mark->status, mark->points, mark->lab->worth);
        count_reasons(&page->labs[i], mark);
        add_cell(&page->rows, mark, link);
        note_flags(page, marks->student, mark);
    }
    html_add(&page->rows, "<td class='$'><b>$</b></td></tr>\n",
             page_mark_style(marks->status, marks->total, worth),
             mark_text(marks->status, marks->total).text);
    count_mark(&page->total, marks->status, marks->total, worth);
    report_attention(page->grading, marks, &page->gaps, &page->notices);
}

static void add_histogram(StrBuf *html, const Spread *spread) {
    enum { PITCH = 28, TALLEST = 80, FLOOR = 96 };
    long most = 1;
    for (int bar = 0; bar < BARS; bar++)
        most = spread->bars[bar] > most ? spread->bars[bar] : most;
    strbuf_addf(
        html,
        "<svg viewBox='0 0 %d %d' role='img' aria-label='Students by per cent of the marks'>"
        "<line x2='100%%' y1='%d' y2='%d'/>\n",
        BARS * PITCH + 4, FLOOR + 18, FLOOR, FLOOR);
    for (int bar = 0; bar < BARS; bar++) {
        const long height = (spread->bars[bar] * TALLEST + most - 1) / most;
        const int middle = bar * PITCH + PITCH / 2;
        if (height)
            strbuf_addf(
                html,
                "<rect x='%d' y='%ld' width='%d' height='%ld'/><text x='%d' y='%ld'>%ld</text>",
                bar * PITCH + 2, FLOOR - height, PITCH - 4, height, middle, FLOOR - height - 4,
                spread->bars[bar]);
        if (bar % 2 == 0)
            strbuf_addf(html, "<text x='%d' y='%d'>%d%%</text>\n", middle, FLOOR + 14, bar * 10);
    }
    strbuf_add(html, "</svg>\n");
}

static Tally *most_common(const Spread *spread) {
    Tally *best = NULL;
    FOR_EACH (tally, spread->reasons)
        if (tally->students > (best ? best->students : 0))
            best = tally;
    return best;
}

/* This uses up the spread's reasons. */
static void add_card(StrBuf *html, const char *title, Spread *spread, Points worth) {
    html_add(html,
             "<section class='card'><h3>$</h3>\n<p class='dim'>Mean $ of $; $ of $ have full "
             "marks</p>\n",
             title, points_text(points_scale(spread->sum, 1, spread->marked)).text,
             points_text(worth).text, page_number(spread->bars[BARS - 1]).text,
             page_number(spread->marked).text);
    add_histogram(html, spread);
    html_add(html, "<table>\n");
    Tally *tally = NULL;
    for (int shown = 0; shown < FINDINGS_SHOWN && (tally = most_common(spread)); shown++) {
        if (shown == 0)
            html_add(html,
                     "<tr><td><b>Most common findings</b></td><td><b>Students</b></td></tr>\n");
        html_add(html, "<tr><td><code>$</code></td><td>$</td></tr>\n", tally->reason,
                 page_number(tally->students).text);
        tally->students = 0;
    }
    html_add(html, "</table></section>\n");
    FOR_EACH (each, spread->reasons)
        free(each->reason);
    free(spread->reasons.items);
}

static void add_cards(StrBuf *html, ClassPage *page) {
    const Grading *grading = page->grading;
    html_add(html, "<h2>How it went</h2>\n<div class='cards'>\n");
    if (grading->lab_count > 1)
        add_card(html, "All labs", &page->total, grading->worth);
    for (int i = 0; i < grading->lab_count; i++) {
        const GradedLab *lab = &grading->labs[i];
        AUTO_FREE char *title = str_format("Lab %d. %s", lab->lab->number, lab->lab->title);
        add_card(html, title, &page->labs[i], lab->worth);
    }
    html_add(html, "</div>\n");
}

static void add_table(StrBuf *html, const ClassPage *page) {
    const Grading *grading = page->grading;
    html_add(
        html,
        "<h2 id='marks'>Marks</h2>\n<div class='wide'><table>\n<tr><th>Student</th><th>Name</th>");
    for (int i = 0; i < grading->lab_count; i++)
        html_add(html, "<th class='number'>Lab $</th>",
                 page_number(grading->labs[i].lab->number).text);
    html_add(html, "<th>Total</th></tr>\n");
    strbuf_add(html, strbuf_text(&page->rows));
    html_add(html, "</table></div>\n");
}

static void end(void *state, char **error) {
    ClassPage *page = state;
    const Grading *grading = page->grading;
    AUTO_STRBUF StrBuf html = {0};
    page_begin(&html, grading->course.title);
    html_add(&html,
             "<h1>$</h1>\n<p class='dim'>$ students, <a href='#marks'>marked</a> out of $. This "
             "page is for the "
             "teaching staff; each student's own page is in feedback/.</p>\n",
             grading->course.title, page_number((long)grading->class.count).text,
             points_text(grading->worth).text);
    page_add_box(&html, "gaps", "Not graded", &page->gaps);
    page_add_box(&html, "notices", "Worth a look", &page->notices);
    add_flags(&html, page);
    add_cards(&html, page);
    add_table(&html, page);
    html_end(&html);
    draft_write(grading->out, "index.html", strbuf_text(&html), error);
    strlist_free(&page->gaps);
    strlist_free(&page->notices);
    strbuf_free(&page->rows);
    free(page->labs);
    free(page);
}

const Report class_page_report = {begin, add, end};
