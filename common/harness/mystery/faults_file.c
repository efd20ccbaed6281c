/** @file faults_file.c
 *  Reads a program's faults.md, and refuses whatever could make a mystery other than was meant. */
#include "harness/mystery/programs.h"

#include "base/markdown.h"
#include "base/token.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Arena *arena;
    MysteryProgram *program;
    const char *heading;
    Fault *fault; /* NULL under "names" and "sizes" */
    char *error;
} Reader;

PRINTF_LIKE(2) static void refuse(Reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *message = str_vformat(format, arguments);
    va_end(arguments);
    if (!reader->error)
        reader->error = str_format("faults.md: under '%s': %s", reader->heading, message);
}

static void read_variation(Reader *reader, const char *name, const char *value) {
    MysteryProgram *program = reader->program;
    const bool is_size = strcasecmp(reader->heading, "sizes") == 0;
    AUTO_STRLIST StrList choices = strlist_split(value, ",; \t");
    Variation variation = {.name = name};
    if (!token_find(program->source, name))
        refuse(reader, "program.cu has no '%s'", name);
    if (!is_size)
        ARENA_PUSH(reader->arena, variation.choices, name);
    for (size_t i = 0; i < choices.count; i++)
        if (!str_equal(choices.items[i], name))
            ARENA_PUSH(reader->arena, variation.choices,
                       arena_format(reader->arena, "%s", choices.items[i]));
    if (is_size && program->sizes.count == 0 && choices.count > 0)
        program->size_sets = choices.count;
    if (is_size && variation.choices.count != program->size_sets)
        refuse(reader, "'%s' needs %zu values, like the first size", name, program->size_sets);
    Variations *list = is_size ? &program->sizes : &program->names;
    ARENA_PUSH(reader->arena, *list, variation);
}

static void read_setting(Reader *reader, const char *key, const char *value) {
    Fault *fault = reader->fault;
    const struct {
        const char *key, **value;
    } texts[] = {{"kind", &fault->kind},     {"expect", &fault->expect},
                 {"report", &fault->report}, {"prints", &fault->prints},
                 {"why", &fault->why},       {"combines", &fault->combines}};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (strcasecmp(key, texts[i].key) == 0) {
            if (*texts[i].value)
                refuse(reader, "'%s' is given twice", key);
            *texts[i].value = *value ? value : NULL;
            return;
        }
    long level = 0;
    if (strcasecmp(key, "hint") == 0)
        ARENA_PUSH(reader->arena, fault->hints, value);
    else if (strcasecmp(key, "level") != 0)
        refuse(reader, "there is no key '%s'; indent a line that continues the one above", key);
    else if (str_to_long(value, &level) && level >= 1 && level <= TOP_LEVEL)
        fault->level = (int)level;
    else
        refuse(reader, "'level' is '%s', but must be 1, 2 or 3", value);
}

/** Reads `key: value` and the indented lines after it. */
static void read_entry(Reader *reader, MarkdownLine *line) {
    AUTO_STRBUF StrBuf entry = {0};
    do {
        AUTO_FREE char *text = str_copy_n(line->start, strcspn(line->start, "\n"));
        AUTO_FREE char *trimmed = str_trimmed(text);
        strbuf_addf(&entry, "%s ", trimmed);
    } while ((*line->next == ' ' || *line->next == '\t') && markdown_advance(line));
    char *value = entry.data, *key = strsep(&value, ":=");
    key = arena_take(reader->arena, str_trimmed(key));
    if (!value && *key)
        refuse(reader, "expected 'key: value', not '%s'", key);
    else if (value)
        (reader->fault ? read_setting : read_variation)(
            reader, key, arena_take(reader->arena, str_trimmed(value)));
}

static bool same_code(const char *one, const char *other) {
    return str_equal(one + strspn(one, " \t"), other + strspn(other, " \t"));
}

static bool applies_at(const Edit *edit, const Texts *lines, size_t at) {
    FOR_EACH (line, edit->lines)
        if (**line != '+' && (at == lines->count || !same_code(*line + 1, lines->items[at++])))
            return false;
    return true;
}

static void read_edit(Reader *reader, MarkdownLine *line) {
    Edit edit = {0};
    while (markdown_advance(line) && line->kind == MARKDOWN_CODE) {
        const char *text = text_lines(reader->arena, arena_copy(reader->arena, line->start,
                                                                line->next - line->start))
                               .items[0];
        if (!strchr(" -+", *text))
            refuse(reader, "this line of a diff must begin with a space, - or +: %s", text);
        ARENA_PUSH(reader->arena, edit.lines, *text ? text : " ");
    }
    size_t places = 0;
    for (size_t at = 0; at < reader->program->lines.count; at++)
        if (applies_at(&edit, &reader->program->lines, at))
            edit.first = at, places++;
    if (places != 1)
        refuse(reader, "the diff that begins '%s' matches program.cu in %zu places, not in one",
               edit.lines.count ? edit.lines.items[0] : "", places);
    if (reader->fault)
        ARENA_PUSH(reader->arena, reader->fault->edits, edit);
}

static Fault *fault_named(const MysteryProgram *program, const char *name) {
    FOR_EACH (fault, program->faults)
        if (strcasecmp(fault->name, name) == 0)
            return fault;
    return NULL;
}

static void read_heading(Reader *reader, const MarkdownLine *line) {
    MysteryProgram *program = reader->program;
    const char *heading =
        arena_take(reader->arena, str_trimmed(arena_copy(reader->arena, line->text, line->length)));
    reader->heading = heading;
    reader->fault = NULL;
    if (strcasecmp(heading, "names") == 0 || strcasecmp(heading, "sizes") == 0)
        return;
    if (fault_named(program, heading))
        refuse(reader, "two faults have this name");
    ARENA_PUSH(reader->arena, program->faults, (Fault){.name = heading});
    reader->fault = &program->faults.items[program->faults.count - 1];
}

static bool removes_line(const Fault *fault, size_t index) {
    FOR_EACH (edit, fault->edits) {
        size_t at = edit->first;
        FOR_EACH (line, edit->lines)
            if (**line != '+' && at++ == index && **line == '-')
                return true;
    }
    return false;
}

static void link_pair(Reader *reader, Fault *pair) {
    AUTO_STRLIST StrList names = strlist_split(pair->combines, ",;+ \t");
    for (size_t i = 0; names.count == 2 && i < 2; i++) {
        const Fault *part = fault_named(reader->program, names.items[i]);
        if (part && !part->combines && part != pair->parts[0])
            pair->parts[pair->part_count++] = part;
    }
    if (pair->part_count != 2 || pair->edits.count > 0) {
        refuse(reader, "'combines' must name two other faults, and stands in place of a diff");
        return;
    }
    for (size_t i = 0; i < reader->program->lines.count; i++)
        if (removes_line(pair->parts[0], i) && removes_line(pair->parts[1], i))
            refuse(reader, "both faults change line %zu", i + 1);
}

static void check_fault(Reader *reader, Fault *fault) {
    reader->heading = fault->name;
    const char *missing = !fault->level            ? "'level'"
                          : !fault->expect         ? "'expect'"
                          : !fault->report         ? "'report'"
                          : !fault->prints         ? "'prints'"
                          : !fault->why            ? "'why'"
                          : fault->combines        ? NULL
                          : !fault->kind           ? "'kind'"
                          : fault->hints.count < 2 ? "a second 'hint'"
                          : !fault->edits.count    ? "the diff"
                                                   : NULL;
    if (missing)
        refuse(reader, "%s is missing", missing);
    if ((fault->level == TOP_LEVEL) != (fault->combines != NULL))
        refuse(reader, "level 3 needs 'combines', and only level 3 can have it");
    if (fault->combines)
        link_pair(reader, fault);
    else
        fault->parts[fault->part_count++] = fault;
}

static bool is_taken(const MysteryProgram *program, const Variation *own, const char *word) {
    bool taken = token_find(program->source, word);
    FOR_EACH (fault, program->faults)
        FOR_EACH (edit, fault->edits)
            FOR_EACH (line, edit->lines)
                taken |= **line == '+' && token_find(*line, word);
    FOR_EACH (other, program->names)
        FOR_EACH (choice, other->choices)
            taken |= other != own && str_equal(*choice, word);
    return taken;
}

/* Two things with one name could hide each other, and so change what the program does. */
static void check_names(Reader *reader) {
    reader->heading = "names";
    FOR_EACH (name, reader->program->names)
        for (size_t i = 1; i < name->choices.count; i++)
            if (is_taken(reader->program, name, name->choices.items[i]))
                refuse(reader, "'%s' cannot become '%s', which names something else", name->name,
                       name->choices.items[i]);
}

char *faults_file_read(Arena *arena, MysteryProgram *program, const char *text) {
    Reader reader = {.arena = arena, .program = program};
    program->size_sets = 1;
    for (MarkdownLine line = {.next = text}; !reader.error && markdown_advance(&line);) {
        if (line.kind == MARKDOWN_HEADING && str_starts_with(line.start, "##"))
            read_heading(&reader, &line);
        else if (reader.heading && line.kind == MARKDOWN_FENCE)
            read_edit(&reader, &line);
        else if (reader.heading && line.length > 0)
            read_entry(&reader, &line);
    }
    FOR_EACH (fault, program->faults)
        check_fault(&reader, fault);
    check_names(&reader);
    if (!reader.error && program->faults.count == 0)
        return str_copy("faults.md: there is no fault; each begins with a line '## NAME'");
    return reader.error;
}
