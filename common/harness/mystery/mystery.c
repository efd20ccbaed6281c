/** @file mystery/mystery.c
 *  Draws a mystery from its serial number, and finds one again from its ticket. */
#include "harness/mystery/mystery.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "base/sha256.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/** Of 100 mysteries at each level, how many are drawn from the faults that cause no finding. */
static const size_t SILENT_PERCENT[TOP_LEVEL + 1] = {0, 50, 70, 55};

static const char TICKET_LABEL[] = "Mystery ";

char *mystery_open_practice(Arena *arena, MysterySeries *series, int level) {
    *series = (MysterySeries){.level = level, .use = MYSTERY_PRACTICE, .secret = ""};
    AUTO_FREE char *folder = kit_path(PRACTICE_POOL);
    char *error = mystery_pool_add(arena, &series->pool, folder);
    return error || series->pool.count ? error : str_format("%s holds no program", folder);
}

static Digest keyed_digest(const MysterySeries *series, const char *purpose, const char *text) {
    AUTO_FREE char *all =
        str_format("%s\n%s\n%d\n%s", text, purpose, series->lab_number, series->secret);
    return sha256_text(all);
}

const char *mystery_serial(Arena *arena, const MysterySeries *series, const char *seed) {
    const char *purpose = arena_format(arena, "serial %d", series->level);
    return arena_copy(arena, keyed_digest(series, purpose, seed).hex, SERIAL_DIGITS);
}

const char *mystery_serial_of(Arena *arena, const MysterySeries *series, const char *id) {
    char *lower = arena_format(arena, "%s", id);
    for (char *c = lower; *c; c++)
        *c = (char)(isascii(*c) ? tolower(*c) : *c);
    return mystery_serial(arena, series, lower);
}

size_t mystery_draw(const Mystery *mystery, const char *purpose, size_t count) {
    Digest digest = keyed_digest(mystery->series, purpose, mystery->serial);
    digest.hex[8] = '\0';
    return strtoul(digest.hex, NULL, 16) % count;
}

static void set_fault(Mystery *mystery, const MysteryProgram *program, const Fault *fault) {
    mystery->program = program;
    mystery->fault = fault;
    mystery->size_set = mystery_draw(mystery, "sizes", program->size_sets);
}

/* The fault with the highest draw wins, so a new program changes few of the seeds' mysteries. */
Mystery mystery_choose(Arena *arena, const MysterySeries *series, const char *serial) {
    enum { DRAWS = 1 << 30 };
    Mystery mystery = {.arena = arena, .series = series, .serial = serial};
    const bool silent = mystery_draw(&mystery, "silent", 100) < SILENT_PERCENT[series->level];
    size_t best = 0;
    FOR_EACH (program, series->pool)
        FOR_EACH (fault, program->faults) {
            if (fault->level != series->level)
                continue;
            AUTO_FREE char *purpose = str_format("fault %s %s", program->name, fault->name);
            const size_t rank = 1 + mystery_draw(&mystery, purpose, DRAWS) +
                                (fault_is_silent(fault) == silent ? DRAWS : 0);
            if (rank > best) {
                best = rank;
                set_fault(&mystery, program, fault);
            }
        }
    return mystery;
}

static const char *heading(const Mystery *mystery, const char *answer) {
    if (mystery->series->use == MYSTERY_PRACTICE)
        return arena_format(mystery->arena, "// %s%s\n\n", TICKET_LABEL, mystery->ticket);
    return arena_format(
        mystery->arena, "// %s%s. Keep this line: the grader needs it.\n// Faulty line%s: %s\n\n",
        TICKET_LABEL, mystery->ticket, mystery->fault->part_count > 1 ? "s" : "", answer);
}

void mystery_generate(Mystery *mystery) {
    Arena *arena = mystery->arena;
    mystery->names = (Texts){0};
    FOR_EACH (name, mystery->program->names) {
        const char *purpose = arena_format(arena, "name %s", name->name);
        ARENA_PUSH(arena, mystery->names,
                   name->choices.items[mystery_draw(mystery, purpose, name->choices.count)]);
    }
    mystery->ticket = "";
    const int lines_above = (int)text_lines(arena, heading(mystery, "?")).count;
    const char *faulty = mystery_source(mystery, mystery->lines, lines_above);
    const Digest check = keyed_digest(mystery->series, mystery->serial, faulty);
    mystery->ticket = arena_format(arena, "%s-%.*s", mystery->serial, CHECK_DIGITS, check.hex);
    mystery->starter = arena_format(arena, "%s%s", heading(mystery, "?"), faulty);
    const char *answer = "";
    for (int part = 0; part < mystery->fault->part_count; part++)
        answer = arena_format(arena, "%s%s%d", answer, part ? ", " : "",
                              mystery->lines[part].count ? mystery->lines[part].items[0] : 0);
    mystery->solution =
        arena_format(arena, "%s%s", heading(mystery, answer), mystery_source(mystery, NULL, 0));
}

const char *mystery_ticket_in(Arena *arena, const char *text) {
    static const char HEX[] = "0123456789abcdef";
    for (const char *at = text; (at = strstr(at, TICKET_LABEL));) {
        at += strlen(TICKET_LABEL);
        if (strspn(at, HEX) == SERIAL_DIGITS && at[SERIAL_DIGITS] == '-' &&
            strspn(at + SERIAL_DIGITS + 1, HEX) == CHECK_DIGITS)
            return arena_copy(arena, at, SERIAL_DIGITS + 1 + CHECK_DIGITS);
    }
    return NULL;
}

static bool has_ticket(Mystery mystery, const char *ticket) {
    AUTO_ARENA Arena scratch = {0};
    mystery.arena = &scratch;
    mystery_generate(&mystery);
    return str_equal(mystery.ticket, ticket);
}

Mystery mystery_find(Arena *arena, const MysterySeries *series, const char *ticket) {
    if (!ticket)
        return (Mystery){0};
    Mystery mystery = mystery_choose(arena, series, arena_copy(arena, ticket, SERIAL_DIGITS));
    bool found = mystery.fault && has_ticket(mystery, ticket);
    FOR_EACH (program, series->pool)
        for (size_t i = 0; i < program->faults.count && !found; i++) {
            set_fault(&mystery, program, &program->faults.items[i]);
            found = has_ticket(mystery, ticket);
        }
    if (!found)
        return (Mystery){0};
    mystery_generate(&mystery);
    return mystery;
}

const Mystery *mystery_of_lab(Arena *arena, const Lab *lab, char **error) {
    MysterySeries *series = ARENA_NEW(arena, MysterySeries, .level = 0);
    if ((*error = mystery_open_practice(arena, series, lab->level)))
        return NULL;
    AUTO_FREE char *starter = file_read(lab->starter, NULL);
    const Mystery mystery =
        mystery_find(arena, series, starter ? mystery_ticket_in(arena, starter) : NULL);
    if (mystery.fault)
        return arena_copy(arena, &mystery, sizeof mystery);
    *error = starter
                 ? str_copy("another version of the kit made this mystery, so this one can "
                            "check it but does not know its fault")
                 : str_format("%s is missing, so this mystery's fault is not known", lab->starter);
    return NULL;
}
