/** @file mystery/source.c
 *  Makes a mystery's source text: plants the fault, shuffles the functions, and changes the names
 *  and sizes. The file with the fault and the one without differ in nothing else. */
#include "harness/mystery/mystery.h"

#include "base/token.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    char sign;      /* as in a diff: ' ', '-' or '+' */
    unsigned parts; /* a bit for each part of the fault that this line names */
    bool is_gap;    /* it is removed, and nothing takes its place */
} Line;

typedef LIST(Line) Lines;

/** Lines at the top level of the program that belong together. */
typedef struct {
    Lines lines;
    const char *function; /* its name, if the passage is one function that can be moved */
} Passage;

typedef LIST(Passage) Passages;

static const char *indented_text(const char *line) {
    return line + strspn(line, " \t");
}

static bool is_replaced(const Edit *edit, size_t index) {
    const Texts *lines = &edit->lines;
    size_t before = index, after = index;
    while (before > 0 && *lines->items[before] == '-')
        before--;
    while (after + 1 < lines->count && *lines->items[after] == '-')
        after++;
    return *lines->items[before] == '+' || *lines->items[after] == '+';
}

/** @p slots has a list for each line of the program: the line, and what is added above it. */
static void apply_edit(Arena *arena, Lines *slots, const Edit *edit, int part) {
    Lines *slot = &slots[edit->first];
    for (size_t i = 0; i < edit->lines.count; i++) {
        const char *text = edit->lines.items[i];
        if (*text == '+') {
            ARENA_PUSH(arena, *slot, (Line){text + 1, '+', 1U << part, false});
            continue;
        }
        Line *line = (slot++)->items;
        line->parts |= 1U << part;
        if (*text == '-')
            *line = (Line){line->text, '-', line->parts, !is_replaced(edit, i)};
    }
}

static Lines *plant(const Mystery *mystery) {
    const Texts *lines = &mystery->program->lines;
    Lines *slots = arena_alloc(mystery->arena, (lines->count + 1) * sizeof(Lines));
    for (size_t i = 0; i <= lines->count; i++)
        ARENA_PUSH(mystery->arena, slots[i],
                   (Line){.text = i < lines->count ? lines->items[i] : "", .sign = ' '});
    for (int part = 0; part < mystery->fault->part_count; part++)
        FOR_EACH (edit, mystery->fault->parts[part]->edits)
            apply_edit(mystery->arena, slots, edit, part);
    return slots;
}

/** @return For each line, whether it is blank and outside every bracket and comment. */
static bool *find_breaks(const Mystery *mystery) {
    bool *breaks = arena_alloc(mystery->arena, mystery->program->lines.count + 1);
    int depth = 0;
    for (Token token = {.start = mystery->program->source}; token_advance(&token);) {
        depth += token_is(&token, "{") - token_is(&token, "}");
        int line_ends = 0;
        for (int i = 0; token.kind == TOKEN_SPACE && i < token.length; i++)
            line_ends += token.start[i] == '\n';
        if (depth == 0 && line_ends > 1)
            breaks[token.line + line_ends - 1] = true;
    }
    breaks[mystery->program->lines.count] = true;
    return breaks;
}

static char *text_of(const Passage *passage, char left_out) {
    StrBuf text = {0};
    FOR_EACH (line, passage->lines)
        if (line->sign != left_out)
            strbuf_addf(&text, "%s\n", line->text);
    return strbuf_take(&text);
}

/* The name is the last word before an outermost '(', which passes over __launch_bounds__. */
static const char *movable_function(Arena *arena, const Passage *passage) {
    AUTO_FREE char *text = text_of(passage, '+');
    Token name = {0}, previous = {0};
    int depth = 0, bodies = 0;
    for (Token token = {.start = text}; token_advance_to_code(&token); previous = token) {
        if (depth == 0 && (bodies > 0 || token_is(&token, ";") || token_is(&token, "#") ||
                           token_is(&token, "operator") || token_is(&token, "main")))
            return NULL;
        if (depth == 0 && token_is(&token, "(") && previous.kind == TOKEN_WORD)
            name = previous;
        bodies += depth == 0 && token_is(&token, "{");
        if (token.kind == TOKEN_SIGN)
            depth += (strchr("({", *token.start) != NULL) - (strchr(")}", *token.start) != NULL);
    }
    return bodies && name.length ? arena_copy(arena, name.start, name.length) : NULL;
}

static Passages split_passages(const Mystery *mystery) {
    Arena *arena = mystery->arena;
    const Lines *slots = plant(mystery);
    const bool *breaks = find_breaks(mystery);
    Passages passages = {0};
    Passage passage = {0};
    for (size_t i = 0; i <= mystery->program->lines.count; i++) {
        for (size_t k = 1; k <= slots[i].count; k++)
            ARENA_PUSH(arena, passage.lines, slots[i].items[k % slots[i].count]);
        if (!breaks[i])
            continue;
        passage.function = movable_function(arena, &passage);
        ARENA_PUSH(arena, passages, passage);
        passage = (Passage){0};
    }
    return passages;
}

static bool uses(const Passage *user, const Passage *used) {
    AUTO_FREE char *text = text_of(user, '\0');
    return token_find(text, used->function);
}

/* Each function moves up by a drawn number of places, but never past one that it uses. */
static void shuffle(const Mystery *mystery, Passages *passages) {
    Passage *items = passages->items;
    for (size_t i = 1; i < passages->count; i++) {
        const Passage moving = items[i];
        size_t highest = i;
        while (moving.function && highest > 0 && items[highest - 1].function &&
               !uses(&moving, &items[highest - 1]))
            highest--;
        AUTO_FREE char *purpose = str_format("place %zu", i);
        const size_t place = highest + mystery_draw(mystery, purpose, i - highest + 1);
        memmove(&items[place + 1], &items[place], (i - place) * sizeof *items);
        items[place] = moving;
    }
}

/* A blank line that a deletion has stranded would show where it was. */
static void append_line(Arena *arena, Lines *lines, Line line) {
    Line *last = lines->count ? &lines->items[lines->count - 1] : NULL;
    if (!*line.text && (!last || !*last->text || str_ends_with(last->text, "{")))
        return;
    if (last && !*last->text && *indented_text(line.text) == '}')
        lines->count--;
    ARENA_PUSH(arena, *lines, line);
}

static bool is_code(const char *line) {
    const char *text = indented_text(line);
    return *text && !str_starts_with(text, "//") && !str_starts_with(text, "/*") &&
           !str_starts_with(text, "* ");
}

/** Where lines are simply gone, the fault is named by anything from the code above to that below.
 */
static Lines keep_lines(Arena *arena, const Passages *passages, char left_out) {
    Lines kept = {0};
    unsigned open_gaps = 0;
    FOR_EACH (passage, *passages)
        FOR_EACH (line, passage->lines) {
            for (size_t i = kept.count; line->is_gap && i-- > 0;) {
                kept.items[i].parts |= line->parts;
                if (is_code(kept.items[i].text))
                    break;
            }
            open_gaps |= line->is_gap ? line->parts : 0;
            if (line->sign == left_out)
                continue;
            append_line(arena, &kept, (Line){.text = line->text, .parts = line->parts | open_gaps});
            open_gaps = is_code(line->text) ? 0 : open_gaps;
        }
    return kept;
}

static void add_renamed(StrBuf *out, const Mystery *mystery, const Token *token) {
    for (size_t i = 0; token->kind == TOKEN_WORD && i < mystery->names.count; i++)
        if (token_is(token, mystery->program->names.items[i].name)) {
            strbuf_add(out, mystery->names.items[i]);
            return;
        }
    strbuf_add_bytes(out, token->start, token->length);
}

const char *mystery_words(const Mystery *mystery, const char *text) {
    char *rest = arena_format(mystery->arena, "%s", text);
    FOR_EACH (size, mystery->program->sizes)
        rest = arena_take(mystery->arena,
                          str_replace(rest, arena_format(mystery->arena, "{%s}", size->name),
                                      size->choices.items[mystery->size_set]));
    StrBuf out = {0};
    for (bool is_quoted = false; rest; is_quoted = !is_quoted) {
        const char *piece = strsep(&rest, "`");
        for (Token token = {.start = piece}; is_quoted && token_advance(&token);)
            add_renamed(&out, mystery, &token);
        strbuf_addf(&out, "%s%s", is_quoted ? "" : piece, rest ? "`" : "");
    }
    return arena_take(mystery->arena, strbuf_take(&out));
}

/** Where the text after an open bracket begins, before and after the names on its line changed. */
typedef struct {
    int old_column, new_column;
} Bracket;

static int column_of(const char *text, const char *at) {
    const char *line_end = memrchr(text, '\n', at - text);
    return (int)(at - (line_end ? line_end + 1 : text));
}

/* Arguments that were lined up under their bracket stay so. */
static void add_space(StrBuf *out, const Token *space, const Bracket *open) {
    const int indent = column_of(space->start, space->start + space->length);
    const bool is_lined_up = indent < space->length && indent == open->old_column;
    strbuf_addf(out, "%.*s%*s", space->length - indent, space->start,
                is_lined_up ? open->new_column : indent, "");
}

static const char *vary(const Mystery *mystery, const char *text) {
    const Variations *sizes = &mystery->program->sizes;
    bool *seen = arena_alloc(mystery->arena, sizes->count + 1);
    const char *value = NULL; /* for the next number */
    LIST(Bracket) open = {0};
    StrBuf out = {0};
    for (Token token = {.start = text}; token_advance(&token);) {
        if (token_is(&token, "(") && out.length > 0)
            ARENA_PUSH(mystery->arena, open,
                       (Bracket){column_of(text, token.start) + 1,
                                 column_of(out.data, out.data + out.length) + 1});
        open.count -= token_is(&token, ")") && open.count > 0;
        for (size_t i = 0; i < sizes->count; i++)
            if (!seen[i] && (seen[i] = token_is(&token, sizes->items[i].name)))
                value = sizes->items[i].choices.items[mystery->size_set];
        if (token.kind == TOKEN_NUMBER && value) {
            strbuf_add(&out, value);
            value = NULL;
        } else if (token.kind == TOKEN_SPACE && open.count > 0) {
            add_space(&out, &token, &open.items[open.count - 1]);
        } else if (token.kind == TOKEN_COMMENT) {
            strbuf_add(&out, mystery_words(mystery,
                                           arena_copy(mystery->arena, token.start, token.length)));
        } else {
            add_renamed(&out, mystery, &token);
        }
    }
    return arena_take(mystery->arena, strbuf_take(&out));
}

const char *mystery_source(const Mystery *mystery, LineNumbers *lines, int lines_above) {
    Passages passages = split_passages(mystery);
    shuffle(mystery, &passages);
    Passage whole = {.lines = keep_lines(mystery->arena, &passages, lines ? '-' : '+')};
    whole.lines.count -= whole.lines.count > 0; /* the blank line that ends the last passage */
    for (int part = 0; lines && part < mystery->fault->part_count; part++) {
        lines[part] = (LineNumbers){0};
        for (size_t i = 0; i < whole.lines.count; i++)
            if (whole.lines.items[i].parts >> part & 1)
                ARENA_PUSH(mystery->arena, lines[part], lines_above + (int)i + 1);
    }
    AUTO_FREE char *text = text_of(&whole, '-');
    return vary(mystery, text);
}
