/** @file lab_ini.c
 *  Each section is read and checked in turn. A key that nothing reads is an error, so that a typo
 *  cannot switch a rule off. */
#include "harness/course/lab_reader.h"

#include "base/terminal.h"
#include "base/text.h"
#include "harness/course/assignment.h"
#include "harness/judge/problem.h"
#include "sim/counters.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LAB_FORMAT = 1, DEFAULT_BUDGET = 50000000 };

#define COUNTER_NAME(name, meaning) #name,
static const char *const COSTS[] = {COST_COUNTERS(COUNTER_NAME)};

static char *lower_case(const char *text) {
    char *copy = str_trimmed(text);
    for (char *c = copy; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return copy;
}

void reader_fail(Reader *reader, const char *format, ...) {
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

char *reader_optional(Reader *reader, const char *key) {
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

char *reader_required(Reader *reader, const char *key) {
    char *value = reader_optional(reader, key);
    if (!value)
        reader_fail(reader, "'%s' is missing", key);
    return value ? value : str_copy("");
}

long reader_number(Reader *reader, const char *key, long fallback) {
    AUTO_FREE char *text =
        fallback < 0 ? reader_required(reader, key) : reader_optional(reader, key);
    long value = fallback;
    if (text && (!str_to_long(text, &value) || value < 0))
        reader_fail(reader, "'%s' must be a whole number, not '%s'", key, text);
    return value;
}

int reader_choice(Reader *reader, const char *key, const char *words, int fallback) {
    AUTO_FREE char *text =
        fallback < 0 ? reader_required(reader, key) : reader_optional(reader, key);
    if (!text)
        return fallback;
    AUTO_STRLIST StrList choices = strlist_split(words, " ");
    for (size_t i = 0; i < choices.count; i++)
        if (strcasecmp(text, choices.items[i]) == 0)
            return (int)i;
    reader_fail(reader, "'%s' is '%s', but must be one of: %s", key, text, words);
    return 0;
}

static char *optional_list(Reader *reader, const char *key) {
    AUTO_FREE char *text = reader_optional(reader, key);
    if (!text)
        return NULL;
    AUTO_FREE char *lower = lower_case(text);
    AUTO_STRLIST StrList items = strlist_split(lower, ",; \t");
    return strlist_join(&items, ",");
}

static void read_functions(Reader *reader) {
    Lab *lab = reader->lab;
    AUTO_FREE char *text = reader_required(reader, "function");
    for (const char *cursor = text; *cursor && !reader->error;) {
        const char *start = cursor;
        if (lab->function_count == MAX_FUNCTIONS)
            reader_fail(reader, "more than %d functions", MAX_FUNCTIONS);
        else if (!signature_parse(&cursor, &lab->functions[lab->function_count++]))
            reader_fail(reader, "'%s' is not a C prototype with named parameters", start);
    }
}

/** The keys that [lab] and [assignment] share. */
static void read_terms(Reader *reader, long budget) {
    Lab *lab = reader->lab;
    if (lab->title)
        reader_fail(reader, "a file has either [lab] or [assignment]");
    if (reader_number(reader, "format", LAB_FORMAT) != LAB_FORMAT)
        reader_fail(reader, "this version of the kit reads only format %d", LAB_FORMAT);
    lab->title = reader_required(reader, "title");
    lab->starter_reasons = optional_list(reader, "starter");
    lab->fault_reasons = optional_list(reader, "fault");
    lab->unaffected_tests = reader_optional(reader, "unaffected");
    lab->promoted = optional_list(reader, "promote");
    lab->graded = reader_choice(reader, "graded", "no yes false true", 1) % 2;
    lab->question = reader_optional(reader, "question");
    lab->after = (int)reader_number(reader, "after", lab->number);
    lab->budget = reader_number(reader, "budget", budget);
}

static void read_lab(Reader *reader) {
    Lab *lab = reader->lab;
    read_terms(reader, DEFAULT_BUDGET);
    read_functions(reader);
    if (!lab->starter_reasons)
        reader_fail(reader, "'starter' is missing");
    if (!lab->fault_reasons && lab->starter_reasons)
        lab->fault_reasons = str_copy(lab->starter_reasons);
    lab->run_optimized = reader_choice(reader, "run", "debug optimized optimised", 0) > 0;
    lab->split_warps = reader_choice(reader, "activemask", "together split", 0);
    lab->mystery = reader_choice(reader, "mystery", "no practice graded exam", (int)lab->mystery);
    lab->level = lab->mystery ? (int)reader_number(reader, "level", -1) : 0;
    if (lab->mystery && (lab->level < 1 || lab->level > TOP_LEVEL))
        reader_fail(reader, "'level' must be 1, 2 or 3");
    lab->nvcc_flags = reader_optional(reader, "nvcc");
}

static void read_criterion(Reader *reader, const char *name) {
    Lab *lab = reader->lab;
    Criterion *criterion = &lab->criteria[lab->criterion_count++];
    criterion->name = str_trimmed(name);
    criterion->says = reader_required(reader, "says");
    criterion->points = (int)reader_number(reader, "points", -1);
    criterion->needs = reader_choice(reader, "needs", "results clean rules efficiency", -1);
    lab->max_points += criterion->points;
}

static void check_syntax(Reader *reader, const char *key, const char *text) {
    Comparison unused;
    AUTO_FREE char *error = text ? comparison_evaluate(text, NULL, &unused) : NULL;
    if (error)
        reader_fail(reader, "'%s': %s", key, error);
}

static void read_rule(Reader *reader, const char *name) {
    Rule *rule = &reader->lab->rules[reader->lab->rule_count++];
    rule->name = str_trimmed(name);
    rule->limit = reader_required(reader, "limit");
    rule->when = reader_optional(reader, "when");
    rule->says = reader_required(reader, "says");
    rule->counts = reader_optional(reader, "counts");
    rule->criterion = optional_list(reader, "criterion");
    if (expression_mentions(rule->limit, "and"))
        reader_fail(reader, "'limit' must be one comparison; write a rule for each");
    check_syntax(reader, "limit", rule->limit);
    check_syntax(reader, "when", rule->when);
}

static void read_section(Reader *reader) {
    const char *heading = reader->heading;
    const Assignment *assignment = reader->lab->assignment;
    const int tests = assignment ? (int)assignment->tests.count : 0;
    if (str_equal(heading, "lab"))
        read_lab(reader);
    else if (str_equal(heading, "assignment"))
        read_terms(reader, 0), reader_assignment(reader);
    else if (str_starts_with(heading, "test ") && assignment && tests < MAX_TESTS)
        reader_test(reader, heading + strlen("test "));
    else if (str_starts_with(heading, "test"))
        reader_fail(reader, "expected [assignment] first, and then up to %d of [test NAME]",
                    MAX_TESTS);
    else if (str_starts_with(heading, "criterion ") &&
             reader->lab->criterion_count - tests < MAX_CRITERIA)
        read_criterion(reader, heading + strlen("criterion "));
    else if (str_starts_with(heading, "rule ") && reader->lab->rule_count < MAX_RULES)
        read_rule(reader, heading + strlen("rule "));
    else
        reader_fail(reader,
                    "expected [lab] or [assignment], up to %d of [criterion NAME] and up to %d of "
                    "[rule NAME]",
                    MAX_CRITERIA, MAX_RULES);
    for (size_t i = 0; i < reader->ini.count; i++)
        if (is_unread(reader, &reader->ini.entries[i]))
            reader_fail(reader, "there is no key '%s'", reader->ini.entries[i].key);
}

static void check_list(Reader *reader, const char *key, const char *list, const StrList *known) {
    AUTO_STRLIST StrList items = strlist_split(list ? list : "", ",");
    for (size_t i = 0; i < items.count; i++) {
        if (strlist_contains(known, items.items[i]))
            continue;
        const char *meant = terminal_suggestion(items.items[i], strlist_argv(known));
        reader_fail(reader, "'%s' lists '%s', which is unknown; %s%s%s", key, items.items[i],
                    meant ? "did you mean '" : "see ", meant ? meant : "docs/writing-a-lab.md",
                    meant ? "'?" : "");
    }
}

/* A misspelled reason would never match, and so would change marks without a word. */
static void check_reasons(Reader *reader) {
    const Lab *lab = reader->lab;
    AUTO_STRLIST StrList known = {0};
    reader->heading = lab->assignment ? "assignment" : "lab";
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
    const char *why = NULL;
    AUTO_FREE char *text = text_read(path, &why);
    if (!text)
        return str_copy(why);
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
    if (!reader.error && lab->graded && lab->max_points == 0 && !lab->assignment)
        return str_copy("a graded lab needs a [criterion NAME] with some points");
    return reader.error;
}
