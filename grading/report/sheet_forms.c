/** @file sheet_forms.c
 *  What each gradebook knows a student by. An id comes from the roster if it has that kind, and
 *  else from the download. A plain folder's name is taken for a username. */
#include "report/sheet.h"

#include <string.h>

static const char *listed(const Student *student, RosterColumn column) {
    return student->listed ? student->listed->cells[column] : "";
}

static const char *first_of(const char *const *texts) {
    while (*texts && !**texts)
        texts++;
    return *texts ? *texts : "";
}

/* The id that @p platform itself gave, if the download is from there. */
static const char *own_id(const Student *student, Platform from, Platform platform) {
    if (from != platform || !student->platform_id)
        return "";
    return from == FROM_CANVAS || from == FROM_MOODLE ? student->platform_id : student->id;
}

static const char *username(const Student *student, Platform from) {
    return first_of(STRINGS(listed(student, ROSTER_LOGIN), own_id(student, from, FROM_BLACKBOARD),
                            own_id(student, from, FROM_FOLDERS)));
}

static const char *student_number(const Student *student, Platform from) {
    const bool has_sid = student->email && !str_equal(student->email, student->id);
    return first_of(STRINGS(listed(student, ROSTER_NUMBER),
                            has_sid ? own_id(student, from, FROM_GRADESCOPE) : ""));
}

static bool add_plain_keys(StrList *row, const Student *student, Platform from) {
    (void)from;
    strlist_add(row, student->id);
    return true;
}

static bool add_canvas_keys(StrList *row, const Student *student, Platform from) {
    /* "ID" is Canvas's own number only in its own export, which also has sections. */
    const bool from_export = listed(student, ROSTER_SECTION)[0];
    const char *id = first_of(
        STRINGS(own_id(student, from, FROM_CANVAS), from_export ? listed(student, ROSTER_ID) : ""));
    const char *number = student_number(student, from);
    const char *login = username(student, from);
    if (str_starts_with(id, "anon_"))
        return false;
    strlist_add_all(row, STRINGS(first_of(STRINGS(student->name, student->id)), id, number, login,
                                 listed(student, ROSTER_SECTION)));
    return id[0] || number[0] || login[0];
}

static bool add_worksheet_keys(StrList *row, const Student *student, Platform from) {
    const char *id =
        first_of(STRINGS(listed(student, ROSTER_PARTICIPANT), own_id(student, from, FROM_MOODLE)));
    strlist_addf(row, "Participant %s", id);
    return id[0];
}

static bool add_moodle_keys(StrList *row, const Student *student, Platform from) {
    const char *email = first_of(STRINGS(listed(student, ROSTER_EMAIL), student->email));
    strlist_add_all(row, STRINGS(username(student, from), student_number(student, from), email));
    return row->items[0][0] || row->items[1][0] || email[0];
}

static bool add_blackboard_keys(StrList *row, const Student *student, Platform from) {
    strlist_add(row, username(student, from));
    return row->items[0][0];
}

static bool add_brightspace_keys(StrList *row, const Student *student, Platform from) {
    strlist_add_all(row, STRINGS(student_number(student, from), username(student, from)));
    return row->items[0][0] || row->items[1][0];
}

static char *worksheet_heading(const char *title, Points worth) {
    (void)title, (void)worth;
    return str_copy("Grade");
}

static char *blackboard_heading(const char *title, Points worth) {
    return strchr(title, '|') ? str_copy(title)
                              : str_format("%s [Total Pts: %s]", title, points_text(worth).text);
}

static char *brightspace_heading(const char *title, Points worth) {
    (void)worth;
    return str_format("%s Points Grade", title);
}

const SheetForm sheet_forms[] = {
    {"grades.csv", "student", add_plain_keys, .excused = "EX", .every_lab = true},
    {"gradebook-canvas.csv", "Student,ID,SIS User ID,SIS Login ID,Section", add_canvas_keys,
     .excused = "EX", .states_maximums = true},
    {"gradebook-moodle-worksheet.csv", "Identifier", add_worksheet_keys, worksheet_heading,
     .excused = "", .last_heading = "Last modified (grade)", .last_cell = "-", .only_total = true},
    {"gradebook-moodle.csv", "Username,ID number,Email address", add_moodle_keys, .excused = ""},
    {"gradebook-blackboard.csv", "Username", add_blackboard_keys, blackboard_heading, .excused = "",
     .quotes_all = true},
    {"gradebook-brightspace.csv", "OrgDefinedId,Username", add_brightspace_keys,
     brightspace_heading, .excused = "", .last_heading = "End-of-Line Indicator", .last_cell = "#"},
    {0}};
