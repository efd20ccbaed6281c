/** @file course_file.c
 *  The course file's sections and keys. */
#include "course/course_file.h"

#include "base/path.h"
#include "course/field.h"
#include "values/moment.h"
#include "values/text.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IN_COURSE(member) offsetof(CourseFile, member)

static const Field course_fields[] = {{"format", FIELD_LIMIT, IN_COURSE(format)},
                                      {"title", FIELD_TEXT, IN_COURSE(title)},
                                      {"labs", FIELD_LABS, IN_COURSE(labs)},
                                      {"seed", FIELD_TEXT, IN_COURSE(seed)},
                                      {"timezone", FIELD_TEXT, IN_COURSE(zone)},
                                      {"roster", FIELD_TEXT, IN_COURSE(roster)},
                                      {"column", FIELD_TEXT, IN_COURSE(column)},
                                      {"diagnosis", FIELD_FLAG, IN_COURSE(diagnosis)},
                                      {0}};

static const Field late_fields[] = {
    {"due", FIELD_DEADLINE, IN_COURSE(late.due)},
    {"percent_per_day", FIELD_PERCENT, IN_COURSE(late.percent_per_day)},
    {"max_percent", FIELD_PERCENT, IN_COURSE(late.most_percent)},
    {"grace_minutes", FIELD_COUNT, IN_COURSE(late.grace_minutes)},
    {"days_if_unknown", FIELD_COUNT, IN_COURSE(late.days_if_unknown)},
    {0}};

static const Field limit_fields[] = {
    {"compile_cpu_seconds", FIELD_LIMIT, IN_COURSE(limits.compile_cpu_seconds)},
    {"test_cpu_seconds", FIELD_LIMIT, IN_COURSE(limits.test_cpu_seconds)},
    {"idle_seconds", FIELD_LIMIT, IN_COURSE(limits.idle_seconds)},
    {"memory_mb", FIELD_LIMIT, IN_COURSE(limits.memory_mb)},
    {"processes", FIELD_LIMIT, IN_COURSE(limits.processes)},
    {"file_mb", FIELD_LIMIT, IN_COURSE(limits.file_mb)},
    {"output_kb", FIELD_LIMIT, IN_COURSE(limits.output_kb)},
    {"budget", FIELD_BUDGET, IN_COURSE(limits.budget)},
    {"archive_mb", FIELD_LIMIT, IN_COURSE(upload_limits.archive_mb)},
    {"archive_files", FIELD_LIMIT, IN_COURSE(upload_limits.archive_files)},
    {"archive_depth", FIELD_LIMIT, IN_COURSE(upload_limits.archive_depth)},
    {"source_kb", FIELD_LIMIT, IN_COURSE(upload_limits.source_kb)},
    {"readable", FIELD_TEXT, IN_COURSE(readable)},
    {0}};

static const Field lab_fields[] = {
    {"weight", FIELD_POINTS, offsetof(LabTerms, weight)},
    {"diagnosis_points", FIELD_POINTS, offsetof(LabTerms, diagnosis_points)},
    {"due", FIELD_DEADLINE, offsetof(LabTerms, due)},
    {"column", FIELD_TEXT, offsetof(LabTerms, column)},
    {0}};

static const Field student_fields[] = {{"due", FIELD_DEADLINE, offsetof(Override, due)},
                                       {"days_late", FIELD_COUNT, offsetof(Override, days_late)},
                                       {"note", FIELD_TEXT, offsetof(Override, note)},
                                       {"roster", FIELD_TEXT, offsetof(Override, roster)},
                                       {"ignore", FIELD_FLAG, offsetof(Override, ignore)},
                                       {0}};

/* What may follow "labN." in a student's section. A bare "labN" is its mark. */
static const Field student_lab_fields[] = {
    {"mark", FIELD_MARK, offsetof(Override, mark)},
    {"diagnosis", FIELD_POINTS, offsetof(Override, diagnosis)},
    {"file", FIELD_TEXT, offsetof(Override, file)},
    {"due", FIELD_DEADLINE, offsetof(Override, due)},
    {"days_late", FIELD_COUNT, offsetof(Override, days_late)},
    {"note", FIELD_TEXT, offsetof(Override, note)},
    {0}};

typedef struct {
    CourseFile *course;
    const char *unread;
    int line;
    bool zone_only; /* the first pass, since every date depends on the zone */
    bool has_entries;
    StrList seen;
    char *error;
} Reader;

/* Returns what follows "lab3", "Lab 3" or "lab03." at the start of the text, or NULL. */
static const char *skip_lab(const char *text, int *number) {
    if (strncasecmp(text, "lab", 3) != 0)
        return NULL;
    text += 3 + strspn(text + 3, " _-");
    char *rest = NULL;
    const long value = strtol(text, &rest, 10);
    *number = (int)value;
    return isdigit((unsigned char)*text) && value < LAB_NUMBERS ? rest + strspn(rest, " ._-")
                                                                : NULL;
}

static Override *find_override(Reader *reader, const char *student, int lab) {
    CourseFile *course = reader->course;
    for (size_t i = 0; i < course->override_count; i++)
        if (course->overrides[i].lab == lab && text_same_id(course->overrides[i].student, student))
            return &course->overrides[i];
    course->overrides =
        memory_resize(course->overrides, course->override_count + 1, sizeof(Override));
    Override *added = &course->overrides[course->override_count++];
    *added = (Override){.student = text_printable(student),
                        .lab = lab,
                        .line = reader->line,
                        .mark = NO_POINTS,
                        .diagnosis = NO_POINTS,
                        .days_late = NO_DAYS};
    return added;
}

static char *unquoted(const char *text) {
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"\u201c", "\u201d"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const size_t width = strlen(pairs[i][0]);
        if (strlen(text) >= 2 * width && str_starts_with(text, pairs[i][0]) &&
            str_ends_with(text, pairs[i][1]))
            return str_copy_n(text + width, strlen(text) - 2 * width);
    }
    return str_copy(text);
}

static char *store_for_student(Reader *reader, const char *heading, const char *name,
                               const char *value) {
    AUTO_FREE char *student = unquoted(heading);
    int lab = 0;
    const char *key = skip_lab(name, &lab);
    if (!key)
        return field_store(student_fields, find_override(reader, student, -1), name, value);
    return field_store(student_lab_fields, find_override(reader, student, lab), *key ? key : "mark",
                       value);
}

static char *store(Reader *reader, const char *section, const char *name, const char *value) {
    CourseFile *course = reader->course;
    int lab = 0;
    if (strcasecmp(section, "course") == 0)
        return field_store(course_fields, course, name, value);
    if (strcasecmp(section, "late") == 0)
        return field_store(late_fields, course, name, value);
    if (strcasecmp(section, "limits") == 0)
        return field_store(limit_fields, course, name, value);
    if (str_equal(skip_lab(section, &lab), ""))
        return field_store(lab_fields, &course->lab[lab], name, value);
    const size_t length = strlen("student");
    if (strncasecmp(section, "student", length) == 0 && strspn(section + length, " :\t") > 0)
        return store_for_student(reader, section + length + strspn(section + length, " :\t"), name,
                                 value);
    return str_format("'%s' is under [%s], but the sections are [course], [labN], [late], "
                      "[limits] and [student ID]",
                      name, section);
}

static char *store_once(Reader *reader, const char *section, const char *name, const char *value) {
    enum { LONGEST_HEADING = 48 }; /* inih cuts a longer one short */
    if (strlen(section) > LONGEST_HEADING)
        return str_format("the heading above is longer than %d bytes; use a shorter id",
                          LONGEST_HEADING);
    AUTO_FREE char *key = text_key(name);
    AUTO_FREE char *place = str_format("%s]%s", section, key);
    for (size_t i = 0; i < reader->seen.count; i++)
        if (text_same_id(reader->seen.items[i], place))
            return str_format("'%s' is given twice under [%s]", name, section);
    strlist_add(&reader->seen, place);
    return store(reader, section, name, value);
}

static int on_entry(void *context, const char *heading, const char *name, const char *quoted) {
    Reader *reader = context;
    AUTO_FREE char *key = text_key(name);
    reader->has_entries = true;
    if (reader->zone_only != str_equal(key, "timezone"))
        return 1;
    AUTO_FREE char *section = str_trimmed(heading);
    AUTO_FREE char *value = unquoted(quoted);
    reader->error = store_once(reader, section, name, value);
    if (!reader->error && reader->zone_only && !moment_set_zone(value))
        reader->error = str_format("unknown time zone '%s'; use a name such as America/New_York, "
                                   "and install tzdata",
                                   value);
    if (!reader->error && reader->course->format > COURSE_FORMAT)
        reader->error = str_format("format %s needs a newer clinic-grade", value);
    return 1;
}

/* Hands inih each line without its indentation, which it would take for a continuation. */
static char *next_line(char *line, int size, void *context) {
    Reader *reader = context;
    if (reader->error || !*reader->unread)
        return NULL;
    reader->line++;
    const char *start = reader->unread + strspn(reader->unread, " \t");
    const int length = (int)strcspn(start, "\n");
    reader->unread = start + length + (start[length] == '\n');
    if (snprintf(line, size, "%.*s", length, start) < size - 1 || *start == ';' || *start == '#')
        return line;
    reader->error = str_format("this line is longer than %d bytes", size - 2);
    return NULL;
}

static char *read_pass(CourseFile *course, const char *text, bool zone_only) {
    AUTO_FREE char *spaced = str_replace(text, "\u00a0", " ");
    AUTO_FREE char *commented = str_replace(spaced, " # ", " ; ");
    Reader reader = {.course = course, .unread = commented, .zone_only = zone_only};
    const int bad_line = ini_parse_stream(next_line, &reader, on_entry, &reader);
    strlist_free(&reader.seen);
    AUTO_FREE char *error = reader.error;
    if (bad_line)
        return str_format("%s:%d: expected [section], key = value, or a comment that starts with ;",
                          course->path, bad_line);
    if (!reader.has_entries && !error)
        return str_format("%s: found no settings; is this the right file?", course->path);
    return error ? str_format("%s:%d: %s", course->path, reader.line, error) : NULL;
}

static void set_defaults(CourseFile *course) {
    *course = (CourseFile){
        .format = COURSE_FORMAT,
        .title = "Kernel Clinic",
        .zone = "UTC",
        .late = {.most_percent = 100 * ONE_POINT, .days_if_unknown = NO_DAYS},
        .upload_limits = {
            .archive_mb = 50, .archive_files = 2000, .archive_depth = 3, .source_kb = 512}};
    for (int number = 0; number < LAB_NUMBERS; number++)
        course->lab[number].weight = NO_POINTS;
    moment_set_zone(course->zone);
}

char *course_file_load(const char *path, CourseFile *course) {
    set_defaults(course);
    if (!path)
        return NULL;
    course->path = str_copy(path);
    char *error = NULL;
    AUTO_FREE char *text = text_load(path, &error);
    if (!text || (error = read_pass(course, text, true)) ||
        (error = read_pass(course, text, false)))
        return error;
    if (course->roster) {
        AUTO_FREE char *folder = path_parent(path);
        AUTO_FREE char *relative = course->roster;
        course->roster = path_join(folder, relative);
    }
    return NULL;
}
