/** @file base/token.c
 *  Tells the pieces apart by how they begin. Text that does not compile is cut up all the same. */
#include "base/token.h"

#include "base/str.h"

#include <ctype.h>
#include <string.h>

static const char *end_of_literal(const char *start) {
    const char *at = start + 1;
    while (*at && *at != *start && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == *start);
}

static const char *end_of_comment(const char *start) {
    if (start[1] == '/')
        return strchrnul(start, '\n');
    const char *close = strstr(start + 2, "*/");
    return close ? close + 2 : strchr(start, '\0');
}

static const char *end_of_word(const char *at, bool is_number) {
    while (isalnum((unsigned char)*at) || *at == '_' || (is_number && *at == '.'))
        at++;
    return at;
}

bool token_advance(Token *token) {
    for (; token->length > 0; token->length--)
        token->line += *token->start++ == '\n';
    const char *start = token->start, *end = start + (*start != '\0');
    token->kind = TOKEN_SIGN;
    if (isspace((unsigned char)*start)) {
        token->kind = TOKEN_SPACE;
        end = start + strspn(start, " \t\n\v\f\r");
    } else if (str_starts_with(start, "//") || str_starts_with(start, "/*")) {
        token->kind = TOKEN_COMMENT;
        end = end_of_comment(start);
    } else if (isalnum((unsigned char)*start) || *start == '_') {
        token->kind = isdigit((unsigned char)*start) ? TOKEN_NUMBER : TOKEN_WORD;
        end = end_of_word(start, token->kind == TOKEN_NUMBER);
    } else if (*start == '"' || *start == '\'') {
        token->kind = TOKEN_LITERAL;
        end = end_of_literal(start);
    }
    token->length = (int)(end - start);
    return token->length > 0;
}

bool token_advance_to_code(Token *token) {
    while (token_advance(token))
        if (token->kind > TOKEN_COMMENT)
            return true;
    return false;
}

bool token_find(const char *text, const char *word) {
    for (Token token = {.start = text}; token_advance_to_code(&token);)
        if (token_is(&token, word))
            return true;
    return false;
}

bool token_is(const Token *token, const char *text) {
    return strncmp(token->start, text, token->length) == 0 && text[token->length] == '\0';
}
