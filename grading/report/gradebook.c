/** @file gradebook.c
 *  Writes each form of spreadsheet. Work that is not graded gets an empty cell, never a 0. */
#include "report/report.h"

#include "base/path.h"
#include "report/draft.h"
#include "report/sheet.h"
#include "values/pattern.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TOTAL = -1 };

typedef struct {
    const SheetForm *form;
    int columns[LAB_NUMBERS + 1]; /* each is a place in Grading::labs, or TOTAL */
    int column_count;
    StrBuf text;
    size_t rows;
} Sheet;

typedef struct {
    const Grading *grading;
    Sheet *sheets;
    size_t count;
} Sheets;

/* An apostrophe keeps a spreadsheet from running a name such as "=1+1" as a formula. Semicolons
 * are quoted because they separate cells in much of the world. */
static void add_cell(Sheet *sheet, const char *cell) {
    const char first = cell[strspn(cell, " ")];
    const bool formula = first && strchr("=+-@", first) && !str_equal(cell, "-");
    AUTO_FREE char *text = str_format("%s%s", formula ? "'" : "", cell);
    if (!sheet->form->quotes_all && !strpbrk(text, ",;\"")) {
        strbuf_add(&sheet->text, text);
        return;
    }
    const size_t size = csv_write(NULL, 0, text, strlen(text));
    AUTO_FREE char *quoted = memory_zeroed(size, 1);
    strbuf_add_bytes(&sheet->text, quoted, csv_write(quoted, size, text, strlen(text)));
}

static void add_row(Sheet *sheet, StrList *row, const char *last_cell) {
    if (last_cell)
        strlist_add(row, last_cell);
    for (size_t i = 0; i < row->count; i++) {
        add_cell(sheet, row->items[i]);
        strbuf_add(&sheet->text, i + 1 < row->count ? "," : "\n");
    }
}

static void choose_columns(Sheet *sheet, const Grading *grading) {
    bool by_lab = sheet->form->every_lab;
    for (int i = 0; i < grading->lab_count && !sheet->form->only_total; i++)
        by_lab |= grading->labs[i].terms.column != NULL;
    for (int i = 0; i < grading->lab_count && by_lab; i++)
        sheet->columns[sheet->column_count++] = i;
    if (!by_lab || sheet->form->every_lab || grading->course.column)
        sheet->columns[sheet->column_count++] = TOTAL;
}

static char *column_title(const Grading *grading, int column) {
    if (column == TOTAL && (grading->course.column || grading->lab_count > 1))
        return str_copy(grading->course.column ? grading->course.column : grading->course.title);
    const GradedLab *lab = &grading->labs[column == TOTAL ? 0 : column];
    return lab->terms.column ? str_copy(lab->terms.column) : str_format("Lab %d", lab->lab->number);
}

/* A roster that is the platform's own export has the column's exact heading, id and all. */
static const char *exported_heading(const Sheet *sheet, const Roster *roster, const char *title) {
    static struct {
        const char *file_name;
        Pattern after_title;
    } exports[] = {{"gradebook-canvas.csv", {.text = "^ \\([0-9]+\\)$"}},
                   {"gradebook-blackboard.csv", {.text = "^ ?(\\[.*\\])? ?\\|[0-9_]+$"}}};
    for (size_t e = 0; e < COUNT_OF(exports); e++)
        for (size_t i = 0; i < roster->headings.count; i++) {
            const char *heading = roster->headings.items[i];
            if (str_equal(exports[e].file_name, sheet->form->file_name) &&
                strncasecmp(heading, title, strlen(title)) == 0 &&
                pattern_find(&exports[e].after_title, heading + strlen(title), NULL))
                return heading;
        }
    return NULL;
}

static void add_header(Sheet *sheet, const Grading *grading) {
    const SheetForm *form = sheet->form;
    AUTO_STRLIST StrList header = strlist_split(form->keys, ",");
    AUTO_STRLIST StrList maximums = {0};
    for (size_t i = 0; i < header.count; i++)
        strlist_add(&maximums, i == 0 ? "Points Possible" : "");
    bool any_new = false;
    for (const int *column = sheet->columns; column < sheet->columns + sheet->column_count;
         column++) {
        const Points worth = *column == TOTAL ? grading->worth : grading->labs[*column].worth;
        AUTO_FREE char *title = column_title(grading, *column);
        AUTO_FREE char *made = form->heading ? form->heading(title, worth) : str_copy(title);
        const char *exported = exported_heading(sheet, &grading->roster, title);
        if (!form->every_lab)
            strlist_add(&header, exported ? exported : made);
        else if (*column == TOTAL)
            strlist_add(&header, "total");
        else
            strlist_addf(&header, "lab%d", grading->labs[*column].lab->number);
        strlist_add(&maximums, points_text(worth).text);
        any_new |= !exported;
    }
    add_row(sheet, &header, form->last_heading);
    if (form->states_maximums && any_new)
        add_row(sheet, &maximums, NULL);
}

static void *begin(const Grading *grading) {
    Sheets *all = memory_zeroed(1, sizeof *all);
    while (sheet_forms[all->count].file_name)
        all->count++;
    all->grading = grading;
    all->sheets = memory_zeroed(all->count, sizeof(Sheet));
    for (size_t i = 0; i < all->count; i++) {
        all->sheets[i].form = &sheet_forms[i];
        choose_columns(&all->sheets[i], grading);
        add_header(&all->sheets[i], grading);
    }
    return all;
}

static void add_student(Sheet *sheet, const Marks *marks, Platform from) {
    AUTO_STRLIST StrList row = {0};
    if (!sheet->form->add_keys(&row, marks->student, from))
        return;
    for (const int *column = sheet->columns; column < sheet->columns + sheet->column_count;
         column++) {
        const MarkStatus status = *column == TOTAL ? marks->status : marks->labs[*column].status;
        const Points points = *column == TOTAL ? marks->total : marks->labs[*column].points;
        if (status == MARK_NOT_GRADED || status == MARK_EXCUSED)
            strlist_add(&row, status == MARK_EXCUSED ? sheet->form->excused : "");
        else
            strlist_add(&row, points_text(points).text);
    }
    add_row(sheet, &row, sheet->form->last_cell);
    sheet->rows++;
}

static void add(void *state, const Marks *marks) {
    Sheets *all = state;
    for (size_t i = 0; i < all->count; i++)
        add_student(&all->sheets[i], marks, all->grading->class.platform);
}

/* A gradebook that knows none of the students gets no file. */
static void end(void *state, char **error) {
    Sheets *all = state;
    for (Sheet *sheet = all->sheets; sheet < all->sheets + all->count; sheet++) {
        AUTO_FREE char *path = path_join(all->grading->out, sheet->form->file_name);
        if (sheet->rows || sheet->form->every_lab)
            draft_write(all->grading->out, sheet->form->file_name, strbuf_text(&sheet->text),
                        error);
        else if (!*error)
            unlink(path);
        strbuf_free(&sheet->text);
    }
    free(all->sheets);
    free(all);
}

const Report gradebook_report = {begin, add, end};
