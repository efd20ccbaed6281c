/** @file named_lines.c
 *  Reads a student's answer as people type it, and marks it. A number counts if it is right for
 *  the starter or for the edited file, since students read it off either. */
#include "harness/mystery/named_lines.h"

#include "base/token.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_WRONG_LINES = 2,
    SMALL_FIX_LINES = 3,
    NEAR = 2,          /* a line this close to a fault is not counted as wrong */
    WIDEST_EDIT = 8,   /* lines of the starter that an edited line can stand for */
    SHORTEST_LINE = 8, /* shorter lines of code are in every program */
    LEAST_KEPT_PERCENT = 50,
    MOST_NAMED = 100,
    HIGHEST = 100000
};

/** @return Each line's code, without white space and comments. */
static Texts code_lines(Arena *arena, const char *source) {
    Texts lines = {0};
    AUTO_STRBUF StrBuf code = {0};
    for (Token token = {.start = source};;) {
        const bool has_more = token_advance_to_code(&token);
        while (lines.count < (size_t)token.line + !has_more)
            ARENA_PUSH(arena, lines, code.length ? arena_take(arena, strbuf_take(&code)) : "");
        if (!has_more)
            return lines;
        strbuf_add_bytes(&code, token.start, token.length);
    }
}

/** @return The number of the only one of @p lines that is @p code, or 0. */
static int only_line(const Texts *lines, const char *code) {
    int found = 0, count = 0;
    for (size_t i = 0; *code && i < lines->count; i++)
        if (str_equal(lines->items[i], code))
            found = (int)i + 1, count++;
    return count == 1 ? found : 0;
}

static void add_line(Arena *arena, LineNumbers *lines, int line) {
    size_t place = 0;
    while (place < lines->count && lines->items[place] < line)
        place++;
    if (lines->count == MOST_NAMED || (place < lines->count && lines->items[place] == line))
        return;
    ARENA_PUSH(arena, *lines, line);
    memmove(&lines->items[place + 1], &lines->items[place],
            (lines->count - 1 - place) * sizeof line);
    lines->items[place] = line;
}

static bool is_among(const Token *token, const char *const *words) {
    for (; *words; words++)
        if ((int)strlen(*words) == token->length &&
            strncasecmp(token->start, *words, token->length) == 0)
            return true;
    return false;
}

/** @return The digits of "57", "L57" or "line57", or NULL. */
static const char *digits_of(const Token *token) {
    for (const char *const *prefix = STRINGS("", "l", "line"); *prefix; prefix++)
        if (strncasecmp(token->start, *prefix, strlen(*prefix)) == 0 &&
            isdigit((unsigned char)token->start[strlen(*prefix)]))
            return token->start + strlen(*prefix);
    return NULL;
}

/* A number is a line if it is the first, or follows a word such as "line" or "and". So the 32 of
 * "57, which forgets 32 threads" is none. */
static void read_numbers(Arena *arena, const char *answer, LineNumbers *lines) {
    long last = 0;
    bool is_expected = true, is_range = false;
    for (Token token = {.start = answer}; token_advance_to_code(&token);) {
        const char *digits = digits_of(&token);
        if (digits && is_expected) {
            char *end = NULL;
            const long typed = strtol(digits, &end, 10), line = typed < HIGHEST ? typed : HIGHEST;
            token.length = (int)(end - token.start); /* leaves the dots of 57..59 */
            for (long at = is_range && last < line ? last + 1 : line;
                 at <= line && lines->count < MOST_NAMED; at++)
                add_line(arena, lines, (int)at);
            last = line;
            is_range = false;
        } else if (is_among(&token, STRINGS("-", "~", "to", "through")) ||
                   str_starts_with(token.start, "..")) {
            is_range = last > 0;
        } else if (is_among(&token, STRINGS(",", ";", "and", "or", "line", "lines"))) {
            is_expected = true;
        } else if (token.kind == TOKEN_WORD) {
            is_expected = !last && !strcasestr(token.start, "line");
            is_range = false;
        }
    }
}

/** @return What follows a label such as "Faulty line:" at @p text, or NULL. */
static const char *after_label(const char *text) {
    for (const char *const *word = STRINGS("faulty", "fault", "buggy", "bug"); *word; word++) {
        if (strncasecmp(text, *word, strlen(*word)) != 0)
            continue;
        const char *rest = text + strlen(*word) + strspn(text + strlen(*word), " \t_-");
        if (strncasecmp(rest, "line", strlen("line")) != 0)
            continue;
        rest += strlen("line");
        rest += strncasecmp(rest, "(s)", 3) == 0 ? 3 : tolower((unsigned char)*rest) == 's';
        return rest + strspn(rest, " \t:=?");
    }
    return NULL;
}

/** @return @p text with the signs and digits of East Asian keyboards and of word processors made
 *  plain. */
static char *plain_text(Arena *arena, const char *text) {
    char *plain = arena_format(arena, "%s", text);
    for (const char *const *pair = STRINGS(
             "０", "0", "１", "1", "２", "2", "３", "3", "４", "4", "５", "5", "６", "6", "７", "7",
             "８", "8", "９", "9", "：", ":", "（", "(", "）", ")", "–", "-", "—", "-", "－", "-",
             "～", "-", "\u00a0", " ", "\u3000", " ", "'", " ", "\"", " ");
         *pair; pair += 2)
        if (strstr(plain, pair[0]))
            plain = arena_take(arena, str_replace(plain, pair[0], pair[1]));
    return plain;
}

static void read_answer(Arena *arena, const char *answer, const Texts *starter, int own_line,
                        LineNumbers *lines) {
    const Texts quoted = code_lines(arena, arena_take(arena, str_replace(answer, "`", "")));
    const int line = only_line(starter, quoted.items[0]);
    if (line)
        add_line(arena, lines, line);
    else if (own_line && !isdigit((unsigned char)*answer))
        add_line(arena, lines, own_line);
    else
        read_numbers(arena, answer, lines);
}

/* The answer is the rest of the label's line, or else the next line of comment. A label with no
 * number after a line of code names that line. */
LineNumbers named_lines_read(Arena *arena, const char *source, const char *starter) {
    const Texts original = code_lines(arena, starter);
    LineNumbers lines = {0};
    int code_line = -1, open_line = -2;
    for (Token token = {.start = source}; token_advance(&token);) {
        code_line = token.kind > TOKEN_COMMENT ? token.line : code_line;
        if (token.kind != TOKEN_COMMENT)
            continue;
        const Texts rows =
            text_lines(arena, plain_text(arena, arena_copy(arena, token.start, token.length)));
        for (size_t i = 0; i < rows.count; i++) {
            const int row = token.line + (int)i;
            const char *text = rows.items[i] + strspn(rows.items[i], "/* \t"), *answer = NULL;
            for (const char *at = text; *at && !answer; at++)
                answer = at == text || !isalpha((unsigned char)at[-1]) ? after_label(at) : NULL;
            if (answer || row == open_line + 1)
                read_answer(arena, answer ? answer : text, &original,
                            row == code_line ? row + 1 : 0, &lines);
            open_line = answer && !*answer && row != code_line ? row : open_line;
        }
    }
    return lines;
}

int lines_kept_percent(const char *starter, const char *source) {
    AUTO_ARENA Arena arena = {0};
    AUTO_STRBUF StrBuf code = {0};
    for (Token token = {.start = source}; token_advance_to_code(&token);)
        strbuf_add_bytes(&code, token.start, token.length);
    const Texts lines = code_lines(&arena, starter);
    int kept = 0, count = 0;
    for (size_t i = 0; i < lines.count && !str_starts_with(lines.items[i], "intmain("); i++)
        if (strlen(lines.items[i]) >= SHORTEST_LINE) {
            count++;
            kept += strstr(strbuf_text(&code), lines.items[i]) != NULL;
        }
    return count ? 100 * kept / count : 100;
}

typedef struct {
    int first, last;
} Span;

/** @return The starter's lines that @p line of the edited file stands for. Lines that occur once
 *  in the starter tell where it is. */
static Span span_in_starter(const Texts *starter, const Texts *edited, int line) {
    int above = 0, below = 0;
    if (line < 1 || (size_t)line > edited->count)
        return (Span){0};
    for (int at = line; at >= 1 && !above; at--)
        above = only_line(starter, edited->items[at - 1]);
    for (size_t at = line; at <= edited->count && !below; at++)
        below = only_line(starter, edited->items[at - 1]);
    if (!above || below < above || below - above > WIDEST_EDIT + 1)
        return (Span){0};
    return below - above <= 1 ? (Span){above, below} : (Span){above + 1, below - 1};
}

static bool touches(const LineNumbers *faulty, Span span, int margin) {
    FOR_EACH (line, *faulty)
        if (span.first && *line >= span.first - margin && *line <= span.last + margin)
            return true;
    return false;
}

/** @return The numbers of the lines of code in @p file that @p other lacks. */
static LineNumbers lines_only_in(Arena *arena, const Texts *file, const Texts *other) {
    LineNumbers lines = {0};
    for (size_t i = 0; i < file->count && lines.count < MOST_NAMED; i++) {
        bool is_shared = !*file->items[i];
        for (size_t k = 0; k < other->count && !is_shared; k++)
            is_shared = str_equal(file->items[i], other->items[k]);
        if (!is_shared)
            ARENA_PUSH(arena, lines, (int)i + 1);
    }
    return lines;
}

/* A fault can often be fixed in more places than its author listed. A fix of a few lines that
 * passes every test shows that they are such a place. */
static bool is_place_of_fix(const Mystery *mystery, const Texts *starter, const Texts *edited,
                            int line) {
    const LineNumbers gone = lines_only_in(mystery->arena, starter, edited);
    const LineNumbers added = lines_only_in(mystery->arena, edited, starter);
    const size_t most = (size_t)SMALL_FIX_LINES * mystery->fault->part_count;
    return gone.count <= most && added.count <= most &&
           (touches(&gone, (Span){line, line}, 0) || touches(&added, (Span){line, line}, 0));
}

CriterionMark named_lines_mark(const Mystery *mystery, const char *source, bool is_fixed) {
    CriterionMark mark = {"line", "The faulty line is named", 0, LINE_POINTS,
                          "the comment that identifies the mystery is gone, so the line cannot be "
                          "marked; copy it back from the first line of .starter.cu"};
    if (!mystery)
        return mark;
    Arena *arena = mystery->arena;
    const int parts = mystery->fault->part_count;
    const LineNumbers named = named_lines_read(arena, source, mystery->starter);
    const Texts starter = code_lines(arena, mystery->starter), edited = code_lines(arena, source);
    bool found[2] = {false, false};
    int wrong = 0, other_places = 0;
    for (size_t i = 0; i < named.count && wrong <= MOST_WRONG_LINES; i++) {
        const int line = named.items[i];
        const Span readings[] = {{line, line}, span_in_starter(&starter, &edited, line)};
        bool is_listed = false, is_near = false;
        for (int part = 0; part < parts; part++)
            for (size_t k = 0; k < COUNT_OF(readings); k++) {
                const bool is_hit = touches(&mystery->lines[part], readings[k], 0);
                found[part] |= is_hit;
                is_listed |= is_hit;
                is_near |= touches(&mystery->lines[part], readings[k], NEAR);
            }
        const bool is_other_place =
            !is_listed && is_fixed && is_place_of_fix(mystery, &starter, &edited, line);
        other_places += is_other_place;
        wrong += !is_near && !is_other_place;
    }
    if (named.count == 0) {
        mark.why = "no number follows 'Faulty line:' in a comment";
    } else if (lines_kept_percent(mystery->starter, source) < LEAST_KEPT_PERCENT) {
        mark.why = "most of the program was rewritten";
    } else if (wrong > MOST_WRONG_LINES) {
        mark.why = "the file names more than two lines that are not at fault";
    } else {
        const int most = named.count > 1 ? parts : 1, hits = found[0] + found[1] + other_places;
        const int count = hits < most ? hits : most;
        mark.points = LINE_POINTS * count / parts;
        mark.why =
            arena_format(arena, "the file names %s, and that %s", line_numbers_text(arena, &named),
                         count == parts ? "is right"
                         : count        ? "is right for one of the two faults"
                                        : "is not where the fault is");
    }
    return mark;
}
