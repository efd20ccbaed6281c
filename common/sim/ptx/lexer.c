/** @file lexer.c
 *  PTX's tokens. The text need not end in a zero byte, so every step looks at its end. */
#include "sim/ptx/lexer.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_QUOTED_TOKEN = 40, LONGEST_DECIMAL = 64, NOT_A_DIGIT = 99 };

/** The character at @p position, or 0 past the end. */
static char peek(const Lexer *lexer, const char *position) {
    return position < lexer->end ? *position : '\0';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_name_part(char c) {
    return (unsigned)((c | ' ') - 'a') < 26 || is_digit(c) || c == '_' || c == '$';
}

static unsigned digit_value(char c) {
    unsigned letter = (unsigned)((c | ' ') - 'a');
    return is_digit(c) ? (unsigned)(c - '0') : letter < 6 ? letter + 10 : NOT_A_DIGIT;
}

/** The end of the comment that starts at @p position, or @p position if none does. */
static const char *skip_comment(const Lexer *lexer, const char *position) {
    char second = peek(lexer, position + 1);
    if (*position != '/' || (second != '/' && second != '*'))
        return position;
    size_t left = (size_t)(lexer->end - position) - 2;
    const char *last =
        second == '/' ? memchr(position + 2, '\n', left) : memmem(position + 2, left, "*/", 2);
    return last ? last + (second == '/' ? 1 : 2) : lexer->end;
}

static const char *skip_blanks(const Lexer *lexer, const char *position) {
    while (position < lexer->end) {
        const char *next =
            (unsigned char)*position <= ' ' ? position + 1 : skip_comment(lexer, position);
        if (next == position)
            break;
        position = next;
    }
    return position;
}

static const char *skip_string(const Lexer *lexer, const char *position) {
    for (position++; position < lexer->end; position++) {
        if (*position == '"')
            return position + 1;
        if (*position == '\\' && position + 1 < lexer->end)
            position++;
    }
    return position;
}

static const char *skip_name(const Lexer *lexer, const char *position) {
    while (is_name_part(peek(lexer, position)))
        position++;
    return position;
}

/** Passes a dot and its name, which may be qualified: `.L2::evict_last`. */
static const char *skip_suffix(const Lexer *lexer, const char *position) {
    position = skip_name(lexer, position + 1);
    while (peek(lexer, position) == ':' && peek(lexer, position + 1) == ':')
        position = skip_name(lexer, position + 2);
    return position;
}

static const char *scan_word(const Lexer *lexer, const char *position) {
    position = skip_name(lexer, position + 1);
    while (peek(lexer, position) == '.')
        position = skip_suffix(lexer, position);
    return position;
}

static const char *scan_digits(Lexer *lexer, const char *position, unsigned base) {
    uint64_t value = 0;
    for (unsigned digit; (digit = digit_value(peek(lexer, position))) < base; position++)
        value = value * base + digit;
    lexer->token.value = value;
    return position;
}

static const char *scan_decimal_float(Lexer *lexer, const char *position) {
    char copy[LONGEST_DECIMAL] = {0}, *after;
    size_t left = (size_t)(lexer->end - position);
    memcpy(copy, position, left < sizeof copy ? left : sizeof copy - 1);
    double value = strtod(copy, &after);
    lexer->token.kind = TOKEN_FLOAT64;
    memcpy(&lexer->token.value, &value, sizeof value);
    return position + (after - copy);
}

static const char *scan_number(Lexer *lexer, const char *position) {
    int prefix = *position == '0' ? peek(lexer, position + 1) | ' ' : 0;
    if (prefix == 'f' || prefix == 'd') {
        lexer->token.kind = prefix == 'f' ? TOKEN_FLOAT32 : TOKEN_FLOAT64;
        return scan_digits(lexer, position + 2, 16);
    }
    lexer->token.kind = TOKEN_INTEGER;
    const char *after;
    if (prefix == 'x' || prefix == 'b') {
        after = scan_digits(lexer, position + 2, prefix == 'x' ? 16 : 2);
    } else {
        after = scan_digits(lexer, position, 10);
        if (peek(lexer, after) == '.' || (peek(lexer, after) | ' ') == 'e')
            return scan_decimal_float(lexer, position);
        if (*position == '0')
            scan_digits(lexer, position, 8);
    }
    return after + (peek(lexer, after) == 'U');
}

/** Makes the token at or after @p position the current one. */
static void scan(Lexer *lexer, const char *position) {
    position = skip_blanks(lexer, position);
    Token *token = &lexer->token;
    *token = (Token){.kind = TOKEN_END, .text = position};
    if (position == lexer->end)
        return;
    const char *after = position + 1;
    if (is_digit(*position)) {
        after = scan_number(lexer, position);
    } else if (is_name_part(*position) || (*position == '%' && is_name_part(peek(lexer, after)))) {
        token->kind = TOKEN_WORD;
        after = scan_word(lexer, position);
    } else if (*position == '.') {
        token->kind = TOKEN_DIRECTIVE;
        after = skip_suffix(lexer, position);
    } else if (*position == '"') {
        token->kind = TOKEN_STRING;
        after = skip_string(lexer, position);
    } else {
        token->kind = TOKEN_MARK;
    }
    token->length = (size_t)(after - position);
}

Lexer lexer_open(const char *start, const char *end, const char *position, PtxError *error) {
    Lexer lexer = {.start = start, .end = end, .error = error};
    scan(&lexer, position);
    return lexer;
}

Token lexer_take(Lexer *lexer) {
    Token token = lexer->token;
    scan(lexer, token.text + token.length);
    return token;
}

void lexer_fail(Lexer *lexer, const char *expected) {
    if (lexer->has_failed)
        return;
    Token found = lexer->token;
    size_t line = 1;
    for (const char *position = lexer->start; position < found.text; position++)
        line += *position == '\n';
    char *message = lexer->error->message;
    size_t room = sizeof lexer->error->message;
    int shown = found.length < LONGEST_QUOTED_TOKEN ? (int)found.length : LONGEST_QUOTED_TOKEN;
    if (found.kind == TOKEN_END)
        snprintf(message, room, "PTX line %zu: expected %s, but the text ends", line, expected);
    else
        snprintf(message, room, "PTX line %zu: expected %s, not '%.*s'", line, expected, shown,
                 found.text);
    lexer->has_failed = true;
    scan(lexer, lexer->end);
}

Token lexer_expect(Lexer *lexer, TokenKind kind, const char *expected) {
    if (lexer->token.kind != kind)
        lexer_fail(lexer, expected);
    return lexer_take(lexer);
}

void lexer_expect_mark(Lexer *lexer, char mark) {
    if (!lexer_at(lexer, mark))
        lexer_fail(lexer, (char[]){'\'', mark, '\'', '\0'});
    lexer_take(lexer);
}

void lexer_skip_past(Lexer *lexer, char mark) {
    while (lexer->token.kind != TOKEN_END && !lexer_at(lexer, mark))
        lexer_take(lexer);
    lexer_expect_mark(lexer, mark);
}

/** The next brace, or the next character that could hide one; or @p end. */
static const char *find_structure(const char *position, const char *end) {
    static const bool matters[256] = {['{'] = true, ['}'] = true, ['/'] = true, ['"'] = true};
    const unsigned char *next = (const unsigned char *)position;
    size_t left = (size_t)(end - position);
    for (; left >= 4; left -= 4, next += 4)
        if (matters[next[0]] | matters[next[1]] | matters[next[2]] | matters[next[3]])
            break;
    while (left > 0 && !matters[*next])
        left--, next++;
    return (const char *)next;
}

void lexer_skip_block(Lexer *lexer) {
    if (!lexer_at(lexer, '{'))
        lexer_fail(lexer, "'{'");
    const char *position = lexer->token.text;
    size_t depth = 0;
    while ((position = find_structure(position, lexer->end)) < lexer->end) {
        if (*position == '}' && --depth == 0)
            break;
        depth += *position == '{';
        const char *after =
            *position == '"' ? skip_string(lexer, position) : skip_comment(lexer, position);
        position = after > position ? after : position + 1;
    }
    scan(lexer, position);
    lexer_expect_mark(lexer, '}');
}
