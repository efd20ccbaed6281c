/** @file finding.c
 *  Collects findings by cause, and tells each once. */
#include "sim/report/finding.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "sim/report/output.h"
#include "sim/report/render.h"
#include "sim/report/source.h"
#include "sim/settings.h"
#include "sim/support/map.h"

enum { MOST_OF_A_KIND = 100, LONGEST_SENTENCE = 600, LONGEST_SOURCE_LINE = 160 };

/** A blamed line. Where no line is known the site stands in, so that unlike sites stay apart. */
typedef struct {
    uintptr_t file;
    uint64_t line;
} Place;

struct Finding {
    FindingKind kind;
    uint64_t count;
    bool is_withdrawn;
    LIST(Place) places;
    json_t *json;
};

#define KIND_ROW(name, spelling, is_error) [name] = {spelling, is_error, 0, 0},
static struct {
    const char *name;
    bool is_error;
    unsigned live, told;
} kinds[] = {FINDING_KINDS(KIND_ROW)};

static Map by_sites, by_lines;
static LIST(Finding *) findings;
static size_t first_waiting;
static bool has_told_error;

static Place place_of(Site site) {
    SourceLine blamed = site_blame(site);
    return (Place){(uintptr_t)blamed.file, blamed.file ? blamed.line : site};
}

static bool same_place(Place one, Place other) {
    return one.file == other.file && one.line == other.line;
}

static json_t *new_json(const char *kind) {
    return json_pack("{s:s, s:s, s:s, s:[], s:[], s:i}", "kind", kind, "severity", "error",
                     "message", "", "sites", "notes", "count", 1);
}

/** The finding for a cause, which has no JSON yet if the cause is new. */
static Finding *find_cause(FindingKind kind, Place one, Place other, uint64_t discriminator) {
    bool is_ordered = one.file != other.file ? one.file < other.file : one.line < other.line;
    Place key[] = {{kind, discriminator}, is_ordered ? one : other, is_ordered ? other : one};
    void **known = map_slot(&by_lines, key, sizeof key);
    if (!*known)
        *known = alloc_zeroed(sizeof(Finding));
    return *known;
}

static bool ends_the_program(FindingKind kind) {
    return kind == FINDING_DEADLOCK || kind == FINDING_RUNAWAY || kind == FINDING_DEVICE_POINTER;
}

Finding *finding_open(FindingKind kind, Site first, Site second, uint64_t discriminator,
                      uint64_t count) {
    if (!sim_settings()->checks && !ends_the_program(kind))
        return NULL;
    uint64_t key[] = {kind, (uint64_t)first << 32 | second, discriminator};
    Finding *finding = map_get(&by_sites, key, sizeof key);
    if (!finding) {
        if (kinds[kind].live >= MOST_OF_A_KIND)
            return NULL;
        finding = find_cause(kind, place_of(first), place_of(second), discriminator);
        *map_slot(&by_sites, key, sizeof key) = finding;
    }
    finding->count += count;
    if (finding->json)
        return NULL;
    finding->kind = kind;
    finding->json = new_json(kinds[kind].name);
    kinds[kind].live++;
    LIST_PUSH(findings, finding);
    return finding;
}

static json_t *format_sentence(const char *format, va_list arguments) {
    char text[4 * LONGEST_SENTENCE + 2]; /* a character takes up to four bytes */
    vsnprintf(text, sizeof text, format, arguments);
    return render_tamed(text, LONGEST_SENTENCE);
}

/** Declares `sentence`: the variable arguments of the enclosing function, formatted. */
#define FORMAT_SENTENCE(format) \
    va_list arguments; \
    va_start(arguments, format); \
    json_t *sentence = format_sentence(format, arguments); \
    va_end(arguments)

static json_t *describe_line(SourceLine where) {
    json_t *file = render_tamed(where.file ? source_shown_name(where.file) : "", PATH_MAX);
    const char *text = source_text(where);
    return json_pack("{s:o, s:I, s:o*}", "file", file, "line", (json_int_t)where.line, "source",
                     text ? render_tamed(text, LONGEST_SOURCE_LINE) : NULL);
}

static void add_site(json_t *finding, Site site, json_t *label) {
    json_t *description = describe_line(site_blame(site));
    json_object_set_new(description, "label", label);
    Site caller = site_blamed_caller(site);
    if (caller && !same_place(place_of(caller), place_of(site)))
        json_object_set_new(description, "called_from", describe_line(site_blame(caller)));
    json_array_append_new(json_object_get(finding, "sites"), description);
}

void finding_say(Finding *finding, const char *format, ...) {
    FORMAT_SENTENCE(format);
    json_object_set_new(finding->json, "message", sentence);
}

void finding_site(Finding *finding, Site site, const char *format, ...) {
    FORMAT_SENTENCE(format);
    add_site(finding->json, site, sentence);
    LIST_PUSH(finding->places, place_of(site));
}

void finding_note(Finding *finding, const char *format, ...) {
    FORMAT_SENTENCE(format);
    json_array_append_new(json_object_get(finding->json, "notes"), sentence);
}

void finding_help(Finding *finding, const char *format, ...) {
    FORMAT_SENTENCE(format);
    json_object_set_new(finding->json, "help", sentence);
}

void finding_detail(Finding *finding, json_t *detail) {
    json_object_set_new(finding->json, "detail", detail);
}

void finding_put_first(Finding *finding) {
    for (size_t i = findings.count - 1; i > first_waiting; i--)
        findings.items[i] = findings.items[i - 1];
    findings.items[first_waiting] = finding;
}

void findings_withdraw(FindingKind kind, Site site) {
    for (size_t i = first_waiting; i < findings.count; i++) {
        Finding *finding = findings.items[i];
        if (finding->kind == kind && !finding->is_withdrawn && finding->places.count > 0 &&
            same_place(finding->places.items[0], place_of(site))) {
            finding->is_withdrawn = true;
            kinds[kind].live--;
        }
    }
}

bool findings_mention(FindingKind kind, Site site) {
    for (size_t i = 0; i < findings.count; i++) {
        const Finding *finding = findings.items[i];
        if (finding->kind != kind || finding->is_withdrawn)
            continue;
        for (size_t place = 0; place < finding->places.count; place++)
            if (same_place(finding->places.items[place], place_of(site)))
                return true;
    }
    return false;
}

static void promote(const char *name, size_t length) {
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (strlen(kinds[kind].name) == length &&
            strncasecmp(kinds[kind].name, name, length) == 0) {
            kinds[kind].is_error = true;
            return;
        }
    }
    fprintf(stderr, "clinic: cannot promote '%.*s': no kind of finding has that name\n",
            (int)length, name);
}

static void promote_kinds_once(void) {
    static const char separators[] = ",; \t\r\n";
    static bool is_done;
    const char *names = is_done ? NULL : sim_settings()->promoted_kinds;
    is_done = true;
    while (names && *(names += strspn(names, separators))) {
        size_t length = strcspn(names, separators);
        promote(names, length);
        names += length;
    }
}

static void tell(Finding *finding) {
    bool is_error = kinds[finding->kind].is_error;
    json_object_set_new(finding->json, "severity", json_string(is_error ? "error" : "warning"));
    json_object_set_new(finding->json, "count", json_integer((json_int_t)finding->count));
    has_told_error |= is_error;
    output_finding(finding->json, ++kinds[finding->kind].told);
}

static void tell_from(size_t first, bool errors) {
    for (size_t i = first; i < findings.count; i++)
        if (!findings.items[i]->is_withdrawn && kinds[findings.items[i]->kind].is_error == errors)
            tell(findings.items[i]);
}

void findings_flush(void) {
    promote_kinds_once();
    size_t first = first_waiting;
    first_waiting = findings.count;
    tell_from(first, true);
    tell_from(first, false);
}

bool findings_have_error(void) {
    return has_told_error;
}

/** Skips the program's exit handlers, which could call into a simulator that has stopped midway. */
static _Noreturn void end_program(int status) {
    fflush(NULL);
    _exit(status);
}

void findings_exit(void) {
    findings_flush();
    end_program(SIM_EXIT_ERROR_FOUND);
}

void report_unsupported(Site site, const char *format, ...) {
    FORMAT_SENTENCE(format);
    findings_flush();
    json_t *finding = new_json("unsupported");
    json_object_set_new(finding, "message",
                        json_sprintf("the simulator does not support %s; build this program with "
                                     "nvcc and run it on a GPU",
                                     json_string_value(sentence)));
    json_decref(sentence);
    if (site_blame(site).file)
        add_site(finding, site, json_string(""));
    output_finding(finding, 1);
    json_decref(finding);
    end_program(SIM_EXIT_UNSUPPORTED);
}
