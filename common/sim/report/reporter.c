/** @file reporter.c
 *  Collects findings by cause, and reports each once. */
#include "sim/report/reporter.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/terminal.h"
#include "sim/report/source.h"

enum { MOST_OF_A_KIND = 100, MOST_PRINTED_OF_A_KIND = 8 };
enum { LONGEST_SENTENCE = 600, LONGEST_SOURCE_LINE = 160 };

/* An effect is dropped if its cause has a site on the effect's first line. For example, what is
 * read too early in a race is often not written yet. */
static const struct {
    FindingKind cause, effect;
} hides[] = {
    {FINDING_SHARED_RACE, FINDING_UNINITIALIZED_READ},
    {FINDING_GLOBAL_RACE, FINDING_UNINITIALIZED_READ},
    {FINDING_SHARED_RACE, FINDING_SAME_VALUE_RACE},
    {FINDING_GLOBAL_RACE, FINDING_SAME_VALUE_RACE},
    {FINDING_SHARED_RACE, FINDING_MISSING_ACQUIRE},
    {FINDING_GLOBAL_RACE, FINDING_MISSING_ACQUIRE},
    {FINDING_SHARED_RACE, FINDING_UNGUARDED_PEEK},
    {FINDING_GLOBAL_RACE, FINDING_UNGUARDED_PEEK},
};

/* A blamed line. Where no line is known the site stands in, so that different sites stay apart. */
typedef struct {
    uintptr_t file;
    uint64_t line;
} Place;

typedef struct {
    Finding finding; /* first, so that a pointer to it is a pointer to the draft */
    Reporter *reporter;
    LIST(Site) sites;
    bool is_held, is_warning;
} Draft;

struct Reporter {
    Simulator *sim;
    Map by_sites, by_lines;
    LIST(Draft *) drafts, held;
    size_t first_waiting;
    Draft *unsupported;
    struct {
        bool is_error;
        unsigned opened, reported;
    } kinds[FINDING_UNSUPPORTED + 1];
    bool has_error, has_printed, has_complained;
};

static void promote(Reporter *reporter, const char *name) {
    FindingKind kind = 0;
    while (kind < FINDING_KIND_COUNT && strcasecmp(FINDING_NAMES[kind], name) != 0)
        kind++;
    if (kind < FINDING_KIND_COUNT)
        reporter->kinds[kind].is_error = true;
    else
        fprintf(stderr, "clinic: cannot promote '%s': no kind of finding has that name\n", name);
}

#define KIND_ROW(name, spelling, is_error) {is_error, 0, 0},

Reporter *reporter_create(Simulator *sim) {
    Reporter *reporter = ARENA_NEW(&sim->arena, Reporter, sim, .kinds = {FINDING_KINDS(KIND_ROW)});
    const char *promoted = sim->settings.promoted_kinds;
    AUTO_STRLIST StrList names = strlist_split(promoted ? promoted : "", ",; \t\r\n");
    FOR_EACH (name, names)
        promote(reporter, *name);
    return reporter;
}

void reporter_release(Reporter *reporter) {
    map_release(&reporter->by_sites);
    map_release(&reporter->by_lines);
}

static Place place_of(const Reporter *reporter, Site site) {
    SourceLine blamed = site_blame(reporter->sim->sites, site);
    return (Place){(uintptr_t)blamed.file, blamed.file ? blamed.line : site};
}

static bool same_place(const Reporter *reporter, Site one, Site other) {
    const Place a = place_of(reporter, one), b = place_of(reporter, other);
    return a.file == b.file && a.line == b.line;
}

static Draft *new_draft(Reporter *reporter, FindingKind kind) {
    return ARENA_NEW(&reporter->sim->arena, Draft, {kind, .message = ""}, .reporter = reporter);
}

static void **find_cause(Reporter *reporter, Place cause, Place one, Place other) {
    bool is_ordered = one.file != other.file ? one.file < other.file : one.line < other.line;
    Place key[] = {cause, is_ordered ? one : other, is_ordered ? other : one};
    return map_slot(&reporter->by_lines, key, sizeof key);
}

static bool ends_the_program(FindingKind kind) {
    return kind == FINDING_DEADLOCK || kind == FINDING_RUNAWAY || kind == FINDING_DEVICE_POINTER;
}

static void release_waiting(Reporter *reporter, Draft *draft) {
    draft->is_held = false;
    ARENA_PUSH(&reporter->sim->arena, reporter->drafts, draft);
}

static Finding *open_cause(Reporter *reporter, FindingKind kind, Site first, Site second,
                           uint64_t discriminator, uint64_t count, bool is_tentative) {
    if (!reporter->sim->settings.checks && !ends_the_program(kind))
        return NULL;
    uint64_t key[] = {kind, (uint64_t)first << 32 | second, discriminator};
    Draft *draft = map_get(&reporter->by_sites, key, sizeof key), *opened = NULL;
    if (!draft) {
        if (reporter->kinds[kind].opened == MOST_OF_A_KIND)
            return NULL;
        void **cause = find_cause(reporter, (Place){kind, discriminator}, place_of(reporter, first),
                                  place_of(reporter, second));
        if (!*cause)
            *cause = opened = new_draft(reporter, kind);
        *map_slot(&reporter->by_sites, key, sizeof key) = draft = *cause;
    }
    if (draft->is_held && !is_tentative)
        release_waiting(reporter, draft);
    else
        draft->finding.count += count;
    if (!opened)
        return NULL;
    opened->is_held = is_tentative;
    if (is_tentative)
        ARENA_PUSH(&reporter->sim->arena, reporter->held, opened);
    else
        ARENA_PUSH(&reporter->sim->arena, reporter->drafts, opened);
    if (++reporter->kinds[kind].opened == MOST_OF_A_KIND)
        finding_note(&opened->finding, "only the first %d findings of this kind are recorded",
                     MOST_OF_A_KIND);
    return &opened->finding;
}

Finding *finding_open(Reporter *reporter, FindingKind kind, Site first, Site second,
                      uint64_t discriminator, uint64_t count) {
    return open_cause(reporter, kind, first, second, discriminator, count, false);
}

Finding *finding_open_tentative(Reporter *reporter, FindingKind kind, Site first, Site second,
                                uint64_t discriminator, uint64_t count) {
    return open_cause(reporter, kind, first, second, discriminator, count, true);
}

void findings_give_up_waiting(Reporter *reporter, FindingKind kind, const char *note) {
    FOR_EACH (draft, reporter->held)
        if ((*draft)->is_held && (*draft)->finding.kind == kind) {
            (*draft)->is_warning = true;
            finding_note(&(*draft)->finding, "%s", note);
            release_waiting(reporter, *draft);
        }
}

/** Declares `arena`, and `sentence`: the enclosing function's variable arguments, formatted. */
#define FORMAT_SENTENCE(reporter, format) \
    Arena *arena = &(reporter)->sim->arena; \
    va_list arguments; \
    va_start(arguments, format); \
    AUTO_FREE char *raw = str_vformat(format, arguments); \
    va_end(arguments); \
    const char *sentence = source_escape(arena, raw, LONGEST_SENTENCE)

static SourceSite describe_line(Simulator *sim, Site site) {
    const SourceLine where = site_blame(sim->sites, site);
    const char *file = where.file ? source_shown_name(where.file) : "";
    const char *text = source_text(sim->sites, where);
    return (SourceSite){source_escape(&sim->arena, file, PATH_MAX), (int)where.line,
                        .source =
                            text ? source_escape(&sim->arena, text, LONGEST_SOURCE_LINE) : NULL};
}

void finding_say(Finding *finding, const char *format, ...) {
    FORMAT_SENTENCE(((Draft *)finding)->reporter, format);
    finding->message = sentence;
}

void finding_site(Finding *finding, Site site, const char *format, ...) {
    Draft *draft = (Draft *)finding;
    Simulator *sim = draft->reporter->sim;
    FORMAT_SENTENCE(draft->reporter, format);
    SourceSite described = describe_line(sim, site);
    described.label = sentence;
    const Site caller = site_blamed_caller(sim->sites, site);
    if (caller && !same_place(draft->reporter, caller, site)) {
        const SourceSite call = describe_line(sim, caller);
        described.called_from = arena_copy(arena, &call, sizeof call);
    }
    ARENA_PUSH(arena, finding->sites, described);
    ARENA_PUSH(arena, draft->sites, site);
}

void finding_note(Finding *finding, const char *format, ...) {
    FORMAT_SENTENCE(((Draft *)finding)->reporter, format);
    ARENA_PUSH(arena, finding->notes, sentence);
}

void finding_help(Finding *finding, const char *format, ...) {
    FORMAT_SENTENCE(((Draft *)finding)->reporter, format);
    finding->help = sentence;
}

void finding_put_first(Finding *finding) {
    Reporter *reporter = ((Draft *)finding)->reporter;
    for (size_t i = reporter->drafts.count - 1; i > reporter->first_waiting; i--)
        reporter->drafts.items[i] = reporter->drafts.items[i - 1];
    reporter->drafts.items[reporter->first_waiting] = (Draft *)finding;
}

Finding *report_unsupported(Reporter *reporter, Site site, const char *format, ...) {
    if (reporter->unsupported)
        return &reporter->unsupported->finding;
    FORMAT_SENTENCE(reporter, format);
    Finding *finding = &(reporter->unsupported = new_draft(reporter, FINDING_UNSUPPORTED))->finding;
    finding->count = 1;
    finding->message = arena_format(
        arena,
        "the simulator does not support %s; build this program with nvcc and run it on a GPU",
        sentence);
    if (site_blame(reporter->sim->sites, site).file)
        finding_site(finding, site, "%s", "");
    return finding;
}

bool findings_mention(const Reporter *reporter, FindingKind kind, Site site) {
    FOR_EACH (draft, reporter->drafts)
        FOR_EACH (own, (*draft)->sites)
            if ((*draft)->finding.kind == kind && same_place(reporter, *own, site))
                return true;
    return false;
}

static bool is_hidden(const Draft *draft) {
    for (size_t i = 0; i < COUNT_OF(hides) && draft->sites.count; i++)
        if (hides[i].effect == draft->finding.kind &&
            findings_mention(draft->reporter, hides[i].cause, draft->sites.items[0]))
            return true;
    return false;
}

static void print_finding(Reporter *reporter, const Finding *finding, unsigned rank) {
    if (rank > MOST_PRINTED_OF_A_KIND + 1)
        return;
    fflush(stdout); /* keeps the finding in its place among the program's own lines */
    AUTO_FREE char *text =
        rank <= MOST_PRINTED_OF_A_KIND
            ? finding_text(finding, terminal_has_color(stderr))
            : str_format("clinic: further [%s] findings are not shown; start with the first\n",
                         FINDING_NAMES[finding->kind]);
    fprintf(stderr, "%s%s", reporter->has_printed ? "\n" : "", text);
    reporter->has_printed = true;
}

/* One write for each line, so that programs which share the file do not mix theirs. */
static void append_finding(Reporter *reporter, const Finding *finding, const char *path) {
    AUTO_FREE char *json = record_write(&FINDING_SCHEMA, finding, false);
    AUTO_FREE char *line = str_format("%s\n", json);
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if ((file < 0 || write(file, line, strlen(line)) < 0) && !reporter->has_complained) {
        fprintf(stderr, "clinic: cannot write findings to '%s': %s\n", path, strerror(errno));
        reporter->has_complained = true;
    }
    if (file >= 0)
        close(file);
}

static void deliver(Reporter *reporter, Finding *finding, Severity severity) {
    const SimSettings *settings = &reporter->sim->settings;
    const unsigned rank = ++reporter->kinds[finding->kind].reported;
    finding->severity = severity;
    finding->text = arena_take(&reporter->sim->arena, finding_text(finding, false));
    reporter->has_error |= severity == SEVERITY_ERROR;
    if (settings->on_finding)
        settings->on_finding(finding);
    else
        print_finding(reporter, finding, rank);
    if (settings->findings_path && *settings->findings_path)
        append_finding(reporter, finding, settings->findings_path);
}

void findings_flush(Reporter *reporter) {
    const size_t first = reporter->first_waiting;
    reporter->first_waiting = reporter->drafts.count;
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_WARNING; severity++)
        for (size_t i = first; i < reporter->drafts.count; i++) {
            Draft *draft = reporter->drafts.items[i];
            const bool is_error =
                reporter->kinds[draft->finding.kind].is_error && !draft->is_warning;
            if (is_error == (severity == SEVERITY_ERROR) && !is_hidden(draft))
                deliver(reporter, &draft->finding, severity);
        }
    if (reporter->unsupported && !reporter->kinds[FINDING_UNSUPPORTED].reported)
        deliver(reporter, &reporter->unsupported->finding, SEVERITY_ERROR);
}

bool findings_have_error(const Reporter *reporter) {
    return reporter->has_error;
}

bool findings_have_unsupported(const Reporter *reporter) {
    return reporter->unsupported != NULL;
}
