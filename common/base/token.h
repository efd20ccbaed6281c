/** @file base/token.h
 *  Cuts C or CUDA source text into pieces that together hold all of its bytes.
 *
 *      for (Token token = {.start = text}; token_advance(&token);)
 */
#ifndef BASE_TOKEN_H
#define BASE_TOKEN_H

#include <stdbool.h>

/** What a piece is. A literal is a string or a character; a sign is any one other byte. */
typedef enum {
    TOKEN_SPACE,
    TOKEN_COMMENT,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_LITERAL,
    TOKEN_SIGN
} TokenKind;

/** The current piece. */
typedef struct {
    TokenKind kind;    /**< What it is. */
    const char *start; /**< Its first byte, in the text. */
    int length;        /**< Its bytes. */
    int line;          /**< How many line ends are before it. */
} Token;

/** Moves @p token on. @return False at the end of the text. */
bool token_advance(Token *token);

/** Moves @p token on, past white space and comments. @return False at the end of the text. */
bool token_advance_to_code(Token *token);

/** @return Whether @p word is in the code of @p text, and not just in a comment or a string. */
bool token_find(const char *text, const char *word);

/** @return Whether @p token is exactly @p text. */
bool token_is(const Token *token, const char *text);

#endif
