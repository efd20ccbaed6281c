/** @file lab_ini.c
 *  Each section is read and checked in turn. A key that nothing reads is an error, so that a typo
 *  cannot switch a rule off. */
#include "harness/course/lab.h"

#include "base/file.h"
#include "base/ini.h"
#include "base/terminal.h"
#include "base/text.h"
#include "harness/course/expression.h"
#include "harness/judge/problem.h"
#include "sim/counters.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LAB_FORMAT = 1, DEFAULT_BUDGET = 50000000 };

#define COUNTER_NAME(name, meaning) #name,
static const char *const COSTS[] = {COST_COUNTERS(COUNTER_NAME)};

typedef struct {
    Lab *lab;
    const char *heading; /* of the section being read */
    Ini ini;             /* an entry that has been read has line 0 */
    char *error;
} Reader;

static char *lower_case(const char *text) {
    char *copy = str_trimmed(text);
    for (char *c = copy; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return copy;
}

PRINTF_LIKE(2) static void set_error(Reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *message = str_vformat(format, arguments);
    va_end(arguments);
    if (!reader->error)
        reader->error = str_format("in [%s]: %s", reader->heading, message);
}

static bool is_unread(const Reader *reader, const IniEntry *entry) {
    return entry->line && strcasecmp(entry->section, reader->heading) == 0;
}

/** The values of a repeated key are joined. */
static char *optional(Reader *reader, const char *key) {
    AUTO_STRBUF StrBuf text = {0};
    for (size_t i = 0; i < reader->ini.count; i++) {
        IniEntry *entry = &reader->ini.entries[i];
        if (!is_unread(reader, entry) || strcasecmp(entry->key, key) != 0)
            continue;
        strbuf_addf(&text, "%s%s", text.length ? " " : "", entry->value);
        entry->line = 0;
    }
    return text.length ? str_printable(text.data) : NULL;
}

static char *required(Reader *reader, const char *key) {
    char *value = optional(reader, key);
    if (!value)
        set_error(reader, "'%s' is missing", key);
    return value ? value : str_copy("");
}

/** A negative @p fallback makes the key required. */
static long number(Reader *reader, const char *key, long fallback) {
    AUTO_FREE char *text = fallback < 0 ? required(reader, key) : optional(reader, key);
    long value = fallback;
    if (text && (!str_to_long(text, &value) || value < 0))
        set_error(reader, "'%s' must be a whole number, not '%s'", key, text);
    return value;
}

/** @return The place of the key's value among the space-separated @p words. */
static int choice(Reader *reader, const char *key, const char *words, int fallback) {
    AUTO_FREE char *text = fallback < 0 ? required(reader, key) : optional(reader, key);
    if (!text)
        return fallback;
    AUTO_STRLIST StrList choices = strlist_split(words, " ");
    for (size_t i = 0; i < choices.count; i++)
        if (strcasecmp(text, choices.items[i]) == 0)
            return (int)i;
    set_error(reader, "'%s' is '%s', but must be one of: %s", key, text, words);
    return 0;
}

static char *optional_list(Reader *reader, const char *key) {
    AUTO_FREE char *text = optional(reader, key);
    if (!text)
        return NULL;
    AUTO_FREE char *lower = lower_case(text);
    AUTO_STRLIST StrList items = strlist_split(lower, ",; \t");
    return strlist_join(&items, ",");
}

static void read_functions(Reader *reader) {
    Lab *lab = reader->lab;
    AUTO_FREE char *text = required(reader, "function");
    for (const char *cursor = text; *cursor && !reader->error;) {
        const char *start = cursor;
        if (lab->function_count == MAX_FUNCTIONS)
            set_error(reader, "more than %d functions", MAX_FUNCTIONS);
        else if (!signature_parse(&cursor, &lab->functions[lab->function_count++]))
            set_error(reader, "'%s' is not a C prototype with named parameters", start);
    }
}

static void read_lab(Reader *reader) {
    Lab *lab = reader->lab;
    if (number(reader, "format", LAB_FORMAT) != LAB_FORMAT)
        set_error(reader, "this version of the kit reads only format %d", LAB_FORMAT);
    lab->title = required(reader, "title");
    read_functions(reader);
    lab->starter_reasons = optional_list(reader, "starter");
    if (!lab->starter_reasons)
        set_error(reader, "'starter' is missing");
    lab->fault_reasons = optional_list(reader, "fault");
    if (!lab->fault_reasons && lab->starter_reasons)
        lab->fault_reasons = str_copy(lab->starter_reasons);
    lab->unaffected_tests = optional(reader, "unaffected");
    lab->promoted = optional_list(reader, "promote");
    lab->graded = choice(reader, "graded", "no yes false true", 1) % 2;
    lab->run_optimized = choice(reader, "run", "debug optimized optimised", 0) > 0;
    lab->split_warps = choice(reader, "activemask", "together split", 0);
    lab->mystery = choice(reader, "mystery", "no practice graded exam", (int)lab->mystery);
    lab->level = lab->mystery ? (int)number(reader, "level", -1) : 0;
    if (lab->mystery && (lab->level < 1 || lab->level > TOP_LEVEL))
        set_error(reader, "'level' must be 1, 2 or 3");
    lab->question = optional(reader, "question");
    lab->nvcc_flags = optional(reader, "nvcc");
    lab->after = (int)number(reader, "after", lab->number);
    lab->budget = number(reader, "budget", DEFAULT_BUDGET);
}

static void read_criterion(Reader *reader, const char *name) {
    Lab *lab = reader->lab;
    Criterion *criterion = &lab->criteria[lab->criterion_count++];
    criterion->name = str_trimmed(name);
    criterion->says = required(reader, "says");
    criterion->points = (int)number(reader, "points", -1);
    criterion->needs = choice(reader, "needs", "results clean rules efficiency", -1);
    lab->max_points += criterion->points;
}

static void check_syntax(Reader *reader, const char *key, const char *text) {
    Comparison unused;
    AUTO_FREE char *error = text ? comparison_evaluate(text, NULL, &unused) : NULL;
    if (error)
        set_error(reader, "'%s': %s", key, error);
}

static void read_rule(Reader *reader, const char *name) {
    Rule *rule = &reader->lab->rules[reader->lab->rule_count++];
    rule->name = str_trimmed(name);
    rule->limit = required(reader, "limit");
    rule->when = optional(reader, "when");
    rule->says = required(reader, "says");
    rule->counts = optional(reader, "counts");
    rule->criterion = optional_list(reader, "criterion");
    if (expression_mentions(rule->limit, "and"))
        set_error(reader, "'limit' must be one comparison; write a rule for each");
    check_syntax(reader, "limit", rule->limit);
    check_syntax(reader, "when", rule->when);
}

static void read_section(Reader *reader) {
    const char *heading = reader->heading;
    if (str_equal(heading, "lab"))
        read_lab(reader);
    else if (str_starts_with(heading, "criterion ") && reader->lab->criterion_count < MAX_CRITERIA)
        read_criterion(reader, heading + strlen("criterion "));
    else if (str_starts_with(heading, "rule ") && reader->lab->rule_count < MAX_RULES)
        read_rule(reader, heading + strlen("rule "));
    else
        set_error(reader,
                  "expected [lab], up to %d of [criterion NAME] and up to %d of [rule NAME]",
                  MAX_CRITERIA, MAX_RULES);
    for (size_t i = 0; i < reader->ini.count; i++)
        if (is_unread(reader, &reader->ini.entries[i]))
            set_error(reader, "there is no key '%s'", reader->ini.entries[i].key);
}

static void check_list(Reader *reader, const char *key, const char *list, const StrList *known) {
    AUTO_STRLIST StrList items = strlist_split(list ? list : "", ",");
    for (size_t i = 0; i < items.count; i++) {
        if (strlist_contains(known, items.items[i]))
            continue;
        const char *meant = terminal_suggestion(items.items[i], strlist_argv(known));
        set_error(reader, "'%s' lists '%s', which is unknown; %s%s%s", key, items.items[i],
                  meant ? "did you mean '" : "see ", meant ? meant : "docs/writing-a-lab.md",
                  meant ? "'?" : "");
    }
}

/* A misspelled reason would never match, and so would change marks without a word. */
static void check_reasons(Reader *reader) {
    const Lab *lab = reader->lab;
    AUTO_STRLIST StrList known = {0};
    reader->heading = "lab";
    strlist_add_all(&known, FINDING_NAMES);
    check_list(reader, "promote", lab->promoted, &known);
    strlist_add_all(&known, PROBLEM_REASONS);
    for (int i = 0; i < lab->rule_count; i++)
        strlist_addf(&known, "rule:%s", lab->rules[i].name);
    check_list(reader, "starter", lab->starter_reasons, &known);
    check_list(reader, "fault", lab->fault_reasons, &known);
}

static char *link_rule(const Lab *lab, Rule *rule) {
    const Criterion *owner = NULL;
    for (int i = 0; i < lab->criterion_count; i++)
        if (str_equal(lab->criteria[i].name, rule->criterion))
            owner = &lab->criteria[i];
    if (rule->criterion && (!owner || owner->needs < NEEDS_RULES))
        return str_format("in [rule %s]: '%s' is not a criterion that needs rules or efficiency",
                          rule->name, rule->criterion);
    rule->efficiency = owner && owner->needs == NEEDS_EFFICIENCY;
    for (size_t i = 0; i < COUNT_OF(COSTS) && !rule->efficiency; i++)
        if (expression_mentions(rule->limit, COSTS[i]))
            return str_format("in [rule %s]: '%s' is counted only for efficiency criteria",
                              rule->name, COSTS[i]);
    return NULL;
}

char *lab_ini_read(const char *path, Lab *lab) {
    size_t size = 0;
    AUTO_FREE char *bytes = file_read(path, &size);
    AUTO_FREE char *text = bytes ? text_from_file(bytes, size) : NULL;
    if (!text)
        return str_copy(bytes ? "this is not text; save it as UTF-8" : strerror(errno));
    AUTO_INI Ini ini = ini_read(text, INI_INDENT_CONTINUES);
    if (ini.error)
        return str_format("line %d: %s", ini.bad_line, ini.error);
    Reader reader = {.lab = lab, .ini = ini};
    for (size_t i = 0; i < ini.count && !reader.error; i++) {
        AUTO_FREE char *heading = lower_case(ini.entries[i].section);
        reader.heading = heading;
        if (ini.entries[i].line)
            read_section(&reader);
    }
    if (!reader.error && !lab->title)
        return str_copy("the section [lab] is missing");
    check_reasons(&reader);
    for (int i = 0; i < lab->rule_count && !reader.error; i++)
        reader.error = link_rule(lab, &lab->rules[i]);
    if (!reader.error && lab->graded && lab->max_points == 0)
        return str_copy("a graded lab needs a [criterion NAME] with some points");
    return reader.error;
}
