/** @file course_file.c
 *  The course file's sections and keys. */
#include "course/course_file.h"

#include "base/ini.h"
#include "base/path.h"
#include "course/field.h"
#include "harness/compile/source.h"
#include "values/moment.h"
#include "values/pattern.h"
#include "values/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define IN_COURSE(member) offsetof(CourseFile, member)

static const Field course_fields[] = {{"format", FIELD_LIMIT, IN_COURSE(format)},
                                      {"title", FIELD_TEXT, IN_COURSE(title)},
                                      {"labs", FIELD_LABS, IN_COURSE(labs)},
                                      {"seed", FIELD_TEXT, IN_COURSE(seed)},
                                      {"timezone", FIELD_TEXT, IN_COURSE(zone)},
                                      {"encoding", FIELD_TEXT, IN_COURSE(encoding)},
                                      {"roster", FIELD_TEXT, IN_COURSE(roster)},
                                      {"marks", FIELD_TEXT, IN_COURSE(marks)},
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
    {"mystery_level", FIELD_LIMIT, offsetof(LabTerms, mystery_level)},
    {"exam", FIELD_FLAG, offsetof(LabTerms, is_exam)},
    {"programs", FIELD_TEXT, offsetof(LabTerms, programs)},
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
    {"adjustment", FIELD_CHANGE, offsetof(Override, adjustment)},
    {"diagnosis", FIELD_POINTS, offsetof(Override, diagnosis)},
    {"file", FIELD_TEXT, offsetof(Override, file)},
    {"due", FIELD_DEADLINE, offsetof(Override, due)},
    {"days_late", FIELD_COUNT, offsetof(Override, days_late)},
    {"note", FIELD_TEXT, offsetof(Override, note)},
    {0}};

const char *lab_prefix(const char *text, int *number) {
    if (strncasecmp(text, "lab", 3) != 0)
        return NULL;
    text += 3 + strspn(text + 3, " _-");
    char *rest = NULL;
    const long value = strtol(text, &rest, 10);
    if (!isdigit((unsigned char)*text) || value >= LAB_NUMBERS)
        return NULL;
    *number = (int)value;
    return rest + strspn(rest, " ._-");
}

static char *note_key(CourseFile *course, const char *section, int lab, const char *name) {
    AUTO_FREE char *key = text_key(name);
    AUTO_FREE char *place = str_format("%d %s %s", lab, key, section);
    for (size_t i = 0; i < course->keys_seen.count; i++)
        if (text_same_id(course->keys_seen.items[i], place))
            return str_format("'%s' is given twice for %s", name, section);
    strlist_add(&course->keys_seen, place);
    return NULL;
}

static Override *find_override(CourseFile *course, Override about) {
    FOR_EACH (override, course->overrides)
        if (override->lab == about.lab && override->is_group == about.is_group &&
            text_same_id(override->student, about.student))
            return override;
    about.student = text_printable(about.student);
    about.mark = about.diagnosis = NO_POINTS;
    about.days_late = NO_DAYS;
    LIST_PUSH(course->overrides, about);
    return &course->overrides.items[course->overrides.count - 1];
}

char *course_set_override(CourseFile *course, Override about, const char *key, const char *value) {
    AUTO_FREE char *plain = text_plain(value);
    AUTO_FREE char *who = str_format("%s%s", about.is_group ? "group " : "", about.student);
    if (strcasecmp(key, "mark") == 0 && (plain[0] == '+' || plain[0] == '-'))
        key = "adjustment";
    char *error = note_key(course, who, about.lab, key);
    return error ? error
                 : field_store(about.lab == ANY_LAB ? student_fields : student_lab_fields,
                               find_override(course, about), key, value);
}

static char *add_group(CourseFile *course, const char *name, const IniEntry *entry) {
    AUTO_FREE char *plain = str_replace(entry->value, "\uff0c", ",");
    AUTO_FREE char *commas = str_replace(plain, "\u3001", ",");
    AUTO_STRLIST StrList members = strlist_split(commas, ",;");
    Group group = {.name = text_printable(name), .key = text_key(name), .line = entry->line};
    for (size_t i = 0; i < members.count; i++) {
        AUTO_FREE char *member = str_trimmed(members.items[i]);
        if (member[0])
            strlist_add(&group.members, member);
    }
    LIST_PUSH(course->groups, group);
    return note_key(course, name, ANY_LAB, entry->key);
}

static char *store_for_people(CourseFile *course, const IniEntry *entry, const Match *heading) {
    AUTO_FREE char *name = match_group(heading, 4);
    Override about = {.student = name,
                      .is_group = tolower((unsigned char)entry->section[0]) == 'g',
                      .lab = ANY_LAB,
                      .path = course->path,
                      .line = entry->line};
    if (about.is_group && strcasecmp(entry->key, "members") == 0)
        return add_group(course, name, entry);
    const char *key = lab_prefix(entry->key, &about.lab);
    return course_set_override(course, about,
                               !key   ? entry->key
                               : *key ? key
                                      : "mark",
                               entry->value);
}

static char *store_roster_heading(CourseFile *course, const IniEntry *entry) {
    Field fields[ROSTER_COLUMNS + 1] = {0};
    for (int column = 0; column < ROSTER_COLUMNS; column++)
        fields[column] = (Field){roster_keys[column], FIELD_TEXT, column * sizeof(char *)};
    return field_store(fields, course->roster_headings, entry->key, entry->value);
}

static char *store(CourseFile *course, const IniEntry *entry) {
    static Pattern people = {.text = "^(student|group)([ \t:]|\uff1a)+(\"|'|\u201c)?"
                                     "([^\"' \t:].*[^\"'\u201d]|[^\"' \t:])(\"|'|\u201d)?$"};
    const char *section = entry->section, *key = entry->key, *value = entry->value;
    Match match;
    if (pattern_find(&people, section, &match))
        return store_for_people(course, entry, &match);
    int lab = ANY_LAB;
    const bool is_lab = str_equal(lab_prefix(section, &lab), "");
    char *error = note_key(course, is_lab ? "this lab" : section, lab, key);
    if (error)
        return error;
    if (is_lab)
        return field_store(lab_fields, &course->lab[lab], key, value);
    if (strcasecmp(section, "course") == 0)
        return field_store(course_fields, course, key, value);
    if (strcasecmp(section, "late") == 0)
        return field_store(late_fields, course, key, value);
    if (strcasecmp(section, "limits") == 0)
        return field_store(limit_fields, course, key, value);
    if (strcasecmp(section, "roster") == 0)
        return store_roster_heading(course, entry);
    return str_format("'%s' is under [%s], but the sections are [course], [labN], [late], "
                      "[limits], [roster], [group NAME] and [student ID]",
                      key, section);
}

static char *read_entry(CourseFile *course, const IniEntry *entry, bool is_zone) {
    char *error = store(course, entry);
    if (error)
        return error;
    if (is_zone && !moment_set_zone(course->zone))
        return str_format("unknown time zone '%s'; use a name such as America/New_York, and "
                          "install tzdata",
                          entry->value);
    if (!text_set_encoding(course->encoding))
        return str_format("unknown encoding '%s'; `iconv -l` lists them", entry->value);
    if (course->format > COURSE_FORMAT)
        return str_format("format %s needs a newer clinic-grade", entry->value);
    return NULL;
}

static char *read_entries(CourseFile *course, const char *text) {
    AUTO_INI Ini ini = ini_read(text, INI_IGNORE_INDENT);
    if (ini.error)
        return str_format("%s:%d: %s", course->path, ini.bad_line, ini.error);
    if (ini.count == 0)
        return str_format("%s: found no settings; is this the right file?", course->path);
    for (int pass = 0; pass < 2; pass++) /* the zone first, since every date depends on it */
        for (const IniEntry *entry = ini.entries; entry < ini.entries + ini.count; entry++) {
            AUTO_FREE char *key = text_key(entry->key);
            const bool is_zone = str_equal(key, "timezone");
            AUTO_FREE char *error =
                is_zone == (pass == 0) ? read_entry(course, entry, is_zone) : NULL;
            if (error)
                return str_format("%s:%d: %s", course->path, entry->line, error);
        }
    return NULL;
}

static void set_defaults(CourseFile *course) {
    *course = (CourseFile){.format = COURSE_FORMAT,
                           .title = "Kernel Clinic",
                           .late = {.most_percent = 100 * ONE_POINT, .days_if_unknown = NO_DAYS},
                           .upload_limits = {.archive_mb = 50,
                                             .archive_files = 2000,
                                             .archive_depth = 3,
                                             .source_kb = LARGEST_SOURCE_KB}};
    for (int number = 0; number < LAB_NUMBERS; number++)
        course->lab[number].weight = NO_POINTS;
    moment_set_zone(NULL);
    text_set_encoding(NULL);
}

static void resolve(const CourseFile *course, char **path) {
    AUTO_FREE char *folder = path_parent(course->path);
    AUTO_FREE char *relative = *path;
    *path = relative ? path_join(folder, relative) : NULL;
}

char *course_file_load(const char *path, CourseFile *course) {
    set_defaults(course);
    if (!path)
        return NULL;
    course->path = str_copy(path);
    char *error = NULL;
    AUTO_FREE char *text = text_load(path, &error);
    if (!text || (error = read_entries(course, text)))
        return error;
    resolve(course, &course->roster);
    resolve(course, &course->marks);
    return NULL;
}
