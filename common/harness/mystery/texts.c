/** @file mystery/texts.c
 *  All of a mystery but its source: the student's folder, the hints and the explanation. */
#include "harness/mystery/mystery.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <string.h>

static const char *const LEVELS[TOP_LEVEL + 1] = {
    [1] = "one fault",
    [2] = "one fault, which may be far from its symptom or cause no finding",
    [3] = "two faults that affect each other"};

static const char PRACTICE_COMMANDS[] =
    "| To | After `make mystery` | After `clinic mystery new DIR` |\n|---|---|---|\n"
    "| see the symptom | `make run` | `clinic symptom DIR` |\n"
    "| run the tests, with every check on | `make check` | `clinic mystery check DIR` |\n"
    "| step through the first test that fails | `make debug` | `clinic debug-test DIR` |\n"
    "| see a picture | `make explain` | `clinic pictures DIR` |\n"
    "| get a hint | `make hint` | `clinic hint DIR` |\n"
    "| give up, and read the answer | `make solution` | `clinic mystery solve DIR` |\n\n"
    "The file also builds with plain `nvcc`.\n";

static const char TWO_FAULTS[] =
    "Fixing one of the two faults may make no more tests pass, so compare the wrong values before "
    "and\nafter. Any hints take the two in turn, and one may be about a fault that you have "
    "fixed.\n\n";

static void add_marking(StrBuf *page, const Mystery *mystery) {
    const bool is_pair = mystery->fault->part_count > 1;
    const int number = mystery->series->lab_number;
    strbuf_addf(
        page,
        "`make lab%d` makes this the current lab. Then use `make run`, `make check`, `make debug` "
        "and\n`make explain`, and hand in `lab%d.cu` or the file from `make submit`.\n\n"
        "## How it is marked\n\n"
        "- %d points for the fix: every test passes, here and again with other data.\n"
        "- %d points for naming the faulty line%s. Replace the `?` at the top of the file with %s\n"
        "  in the file as you got it, of which `.starter.cu` is a copy. Where something is "
        "missing, name\n  a line next to the gap.\n\n"
        "Naming earns nothing if you list more than two lines that are not at fault, or if you "
        "rewrite most\nof the program. `make check` cannot tell whether your line is right.\n",
        number, number, FIX_POINTS, LINE_POINTS, is_pair ? " of each fault" : "",
        is_pair ? "their numbers" : "its number");
}

static const char *source_name(const Mystery *mystery) {
    return mystery->series->use == MYSTERY_PRACTICE
               ? "mystery.cu"
               : arena_format(mystery->arena, "lab%d.cu", mystery->series->lab_number);
}

static const char *handout(const Mystery *mystery) {
    const Fault *fault = mystery->fault;
    AUTO_FREE char *purpose = str_trimmed(mystery_words(mystery, mystery->program->specification));
    StrBuf page = {0};
    strbuf_addf(&page,
                "# Mystery: %s\n\nLevel %d: the program in `%s` has %s.\n\n"
                "## What it should do\n\n%s\n\n## The bug report\n\n> %s\n\n"
                "The output of the program's own `main` includes \"%s\".\n\n## Your task\n\n"
                "Find out what is wrong and fix it; a few lines are enough. The tests call the "
                "function that `lab.ini`\nnames, so keep its signature. They do not use `main`. "
                "The work must stay in kernels and be shared\namong threads; `lab.ini` has those "
                "rules.\n\n",
                mystery->program->title, fault->level, source_name(mystery), LEVELS[fault->level],
                purpose, mystery_words(mystery, fault->report),
                mystery_words(mystery, fault->prints));
    if (fault->part_count > 1)
        strbuf_add(&page, TWO_FAULTS);
    if (mystery->series->use == MYSTERY_PRACTICE)
        strbuf_add(&page, PRACTICE_COMMANDS);
    else
        add_marking(&page, mystery);
    return arena_take(mystery->arena, strbuf_take(&page));
}

/* Every mystery claims the same reason, since its true one would point at the fault. */
static const char *settings(const Mystery *mystery) {
    const MysteryUse use = mystery->series->use;
    return arena_format(mystery->arena,
                        "[lab]\nmystery = %s\nlevel = %d\nstarter = wrong-result\ngraded = %s\n\n"
                        "[criterion fix]\npoints = %d\nneeds = results\n"
                        "says = Every test gives right results, with no error\n\n%s",
                        MYSTERY_USES[use], mystery->fault->level,
                        use == MYSTERY_PRACTICE ? "no" : "yes", FIX_POINTS,
                        mystery->program->settings);
}

static const char *first_hints(const Mystery *mystery) {
    const Texts hints = mystery_hints(mystery);
    const char *page = "## steps\n\n";
    for (int i = 0; i < mystery->fault->part_count && i < (int)hints.count; i++)
        page = arena_format(mystery->arena, "%s%d. %s\n", page, i + 1, hints.items[i]);
    return page;
}

MysteryFiles mystery_files(const Mystery *mystery) {
    Arena *arena = mystery->arena;
    MysteryFiles files = {0};
    ARENA_PUSH(arena, files, (MysteryFile){source_name(mystery), mystery->starter});
    ARENA_PUSH(arena, files, (MysteryFile){".starter.cu", mystery->starter});
    ARENA_PUSH(arena, files, (MysteryFile){"README.md", handout(mystery)});
    ARENA_PUSH(arena, files, (MysteryFile){"tests.c", mystery->program->tests});
    if (mystery->series->use == MYSTERY_GRADED)
        ARENA_PUSH(arena, files, (MysteryFile){"hints.md", first_hints(mystery)});
    ARENA_PUSH(arena, files, (MysteryFile){"lab.ini", settings(mystery)}); /* this makes it a lab */
    return files;
}

char *mystery_write(const Mystery *mystery, const char *folder) {
    if (!directory_create(folder))
        return str_format("cannot make %s: %s", folder, strerror(errno));
    const MysteryFiles files = mystery_files(mystery);
    FOR_EACH (file, files) {
        AUTO_FREE char *path = path_join(folder, file->name);
        if (!file_write_text(path, file->text))
            return str_format("cannot write %s: %s", path, strerror(errno));
    }
    return NULL;
}

static const char *which_fault(const Fault *fault, int part) {
    return fault->part_count == 1 ? "The fault" : part == 0 ? "One fault" : "The other fault";
}

Texts mystery_hints(const Mystery *mystery) {
    const Fault *fault = mystery->fault;
    const size_t most =
        fault->parts[0]->hints.count + fault->parts[fault->part_count - 1]->hints.count;
    Texts hints = {0};
    for (size_t step = 0; step < most; step++)
        for (int part = 0; part < fault->part_count; part++) {
            const Texts *own = &fault->parts[part]->hints;
            const char *hint = step < own->count ? mystery_words(mystery, own->items[step]) : NULL;
            if (hint && fault->part_count > 1)
                hint = arena_format(mystery->arena, "%s: %s", which_fault(fault, part), hint);
            if (hint)
                ARENA_PUSH(mystery->arena, hints, hint);
        }
    return hints;
}

const char *line_numbers_text(Arena *arena, const LineNumbers *lines) {
    const char *text = lines->count == 1 ? "line" : "lines";
    for (size_t first = 0, end; first < lines->count; first = end) {
        for (end = first + 1; end < lines->count && lines->items[end] == lines->items[end - 1] + 1;)
            end++;
        const char *joint = first == 0 ? " " : end == lines->count ? " and " : ", ";
        text = arena_format(arena, "%s%s%d", text, joint, lines->items[first]);
        if (end > first + 1)
            text = arena_format(arena, "%s-%d", text, lines->items[end - 1]);
    }
    return text;
}

Texts mystery_explanation(const Mystery *mystery) {
    Arena *arena = mystery->arena;
    const Fault *fault = mystery->fault;
    Texts paragraphs = {0};
    for (int part = 0; part < fault->part_count; part++)
        ARENA_PUSH(arena, paragraphs,
                   arena_format(arena, "%s is at %s of the original file. %s",
                                which_fault(fault, part),
                                line_numbers_text(arena, &mystery->lines[part]),
                                mystery_words(mystery, fault->parts[part]->why)));
    if (fault->part_count > 1)
        ARENA_PUSH(arena, paragraphs, mystery_words(mystery, fault->why));
    return paragraphs;
}
