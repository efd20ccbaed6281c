/** @file parse.c
 *  Reads an expression, with C's precedence and gdb's `@` and `$1`. */
#include "sim/debug/state/expression.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_EXPRESSION = 1000 };

const DebugType INT_TYPE = {.size = 4, .name = "int", .encoding = ENCODING_SIGNED};
const DebugType UNSIGNED_TYPE = {.size = 4, .name = "unsigned int", .encoding = ENCODING_UNSIGNED};
const DebugType LONG_TYPE = {.size = 8, .name = "long", .encoding = ENCODING_SIGNED};
const DebugType UNSIGNED_LONG_TYPE = {
    .size = 8, .name = "unsigned long", .encoding = ENCODING_UNSIGNED};
const DebugType FLOAT_TYPE = {.size = 4, .name = "float", .encoding = ENCODING_FLOAT};
const DebugType DOUBLE_TYPE = {.size = 8, .name = "double", .encoding = ENCODING_FLOAT};
const DebugType BOOL_TYPE = {.size = 1, .name = "bool", .encoding = ENCODING_BOOLEAN};
static const DebugType char_type = {.size = 1, .name = "char", .encoding = ENCODING_SIGNED_CHAR};
static const DebugType short_type = {.size = 2, .name = "short", .encoding = ENCODING_SIGNED};
static const DebugType unsigned_char_type = {
    .size = 1, .name = "unsigned char", .encoding = ENCODING_UNSIGNED_CHAR};
static const DebugType unsigned_short_type = {
    .size = 2, .name = "unsigned short", .encoding = ENCODING_UNSIGNED};

/* The first word that a type's name has decides it. */
static const struct {
    const char *word;
    const DebugType *plain, *if_unsigned;
} type_words[] = {{"double", &DOUBLE_TYPE, &DOUBLE_TYPE},
                  {"float", &FLOAT_TYPE, &FLOAT_TYPE},
                  {"bool", &BOOL_TYPE, &BOOL_TYPE},
                  {"size_t", &UNSIGNED_LONG_TYPE, &UNSIGNED_LONG_TYPE},
                  {"char", &char_type, &unsigned_char_type},
                  {"short", &short_type, &unsigned_short_type},
                  {"long", &LONG_TYPE, &UNSIGNED_LONG_TYPE},
                  {"int", &INT_TYPE, &UNSIGNED_TYPE},
                  {"signed", &INT_TYPE, &INT_TYPE},
                  {"const", &INT_TYPE, &UNSIGNED_TYPE},
                  {"unsigned", &UNSIGNED_TYPE, &UNSIGNED_TYPE}};

/* Longer spellings come first. A higher level binds more tightly. */
static const struct {
    const char *spelling;
    int level;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7}, {"<<", 8},
                 {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},  {">", 7},  {"@", 9},
                 {"+", 10}, {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11}};

typedef struct {
    Debugger *debugger;
    const char *at;
} Parser;

static Expression *parse_choice(Parser *parser);
static Expression *parse_unary(Parser *parser);

static _Noreturn void refuse(const Parser *parser) {
    if (parser->at[0] == '=')
        fail(parser->debugger, "The debugger cannot change a value. To compare, use '=='.");
    fail(parser->debugger, "A syntax error in expression, near '%.40s'.", parser->at);
}

static bool is_at(Parser *parser, const char *text) {
    parser->at += strspn(parser->at, " \t\r");
    return strncmp(parser->at, text, strlen(text)) == 0;
}

static bool accept(Parser *parser, const char *text) {
    const bool is_there = is_at(parser, text);
    parser->at += is_there ? strlen(text) : 0;
    return is_there;
}

static void expect(Parser *parser, const char *text) {
    if (!accept(parser, text))
        refuse(parser);
}

static size_t word_length(Parser *parser) {
    is_at(parser, "");
    size_t length = 0;
    while (isalnum((unsigned char)parser->at[length]) || parser->at[length] == '_' ||
           (unsigned char)parser->at[length] > 127)
        length++;
    return length;
}

static bool accept_word(Parser *parser, const char *word) {
    return word_length(parser) == strlen(word) && accept(parser, word);
}

static Expression *make(const Parser *parser, Expression node) {
    return memcpy(session_allocate(parser->debugger, sizeof node), &node, sizeof node);
}

static Expression *make_constant(const Parser *parser, const DebugType *type, uint64_t bits) {
    return make(parser, (Expression){NODE_CONSTANT, .constant = {type, .bits = bits}});
}

static const char *parse_name(Parser *parser) {
    const size_t length = word_length(parser);
    if (length == 0)
        refuse(parser);
    parser->at += length;
    return memcpy(session_allocate(parser->debugger, length + 1), parser->at - length, length);
}

static Expression *parse_number(Parser *parser) {
    char *integer_end, *real_end;
    uint64_t bits = strtoull(parser->at, &integer_end, 0);
    const double real = strtod(parser->at, &real_end);
    if (real_end > integer_end) {
        const float single = (float)real;
        const bool is_single = tolower((unsigned char)*real_end) == 'f';
        parser->at = real_end + is_single;
        bits = 0;
        memcpy(&bits, is_single ? (const void *)&single : &real, is_single ? 4 : 8);
        return make_constant(parser, is_single ? &FLOAT_TYPE : &DOUBLE_TYPE, bits);
    }
    const size_t suffix = strspn(integer_end, "uUlL");
    const bool is_hex = tolower((unsigned char)parser->at[1]) == 'x';
    const bool says_unsigned = strcspn(integer_end, "uU") < suffix;
    const bool is_long = strcspn(integer_end, "lL") < suffix ||
                         bits > (says_unsigned || is_hex ? UINT32_MAX : INT32_MAX);
    const bool is_unsigned = says_unsigned || bits > (is_long ? INT64_MAX : INT32_MAX);
    parser->at = integer_end + suffix;
    if (is_long)
        return make_constant(parser, is_unsigned ? &UNSIGNED_LONG_TYPE : &LONG_TYPE, bits);
    return make_constant(parser, is_unsigned ? &UNSIGNED_TYPE : &INT_TYPE, bits);
}

static Expression *parse_history(Parser *parser) {
    const Printed *printed = parser->debugger->session->history;
    char *end = (char *)parser->at;
    const long number = isdigit((unsigned char)*end) ? strtol(parser->at, &end, 10) : -1;
    parser->at = end;
    while (printed && number >= 0 && printed->number != number)
        printed = printed->previous;
    if (!printed)
        fail(parser->debugger, "History has no such value.");
    Datum datum = printed->datum;
    if (datum.is_in_memory && printed->moves != parser->debugger->session->moves)
        datum.problem =
            "unavailable"; /* an array or a struct is not copied, and may have changed */
    return make(parser, (Expression){NODE_CONSTANT, .constant = datum});
}

static Expression *parse_primary(Parser *parser) {
    if (accept(parser, "(")) {
        Expression *inner = parse_choice(parser);
        expect(parser, ")");
        return inner;
    }
    const char *at = parser->at;
    if (isdigit((unsigned char)at[0]) || (at[0] == '.' && isdigit((unsigned char)at[1])))
        return parse_number(parser);
    if (at[0] == '\'' && at[1] && at[2] == '\'') {
        parser->at += 3;
        return make_constant(parser, &char_type, (unsigned char)at[1]);
    }
    if (accept(parser, "$"))
        return parse_history(parser);
    if (accept_word(parser, "true"))
        return make_constant(parser, &BOOL_TYPE, 1);
    if (accept_word(parser, "false"))
        return make_constant(parser, &BOOL_TYPE, 0);
    if (accept_word(parser, "NULL") || accept_word(parser, "nullptr"))
        return make_constant(parser, &LONG_TYPE, 0);
    if (accept_word(parser, "warpSize"))
        return make_constant(parser, &INT_TYPE, WARP_SIZE);
    const char *name = parse_name(parser);
    while (accept(parser, "::")) /* names are known without their namespace or class */
        name = parse_name(parser);
    return make(parser, (Expression){NODE_NAME, .name = name});
}

static Expression *parse_postfix(Parser *parser) {
    for (Expression *node = parse_primary(parser);;) {
        if (accept(parser, "[")) {
            Expression *index = parse_choice(parser);
            node = make(parser, (Expression){NODE_BINARY, '[', .operands = {node, index}});
            expect(parser, "]");
        } else if (accept(parser, "->") || accept(parser, ".")) {
            node = make(parser,
                        (Expression){NODE_MEMBER, .name = parse_name(parser), .operands = {node}});
        } else if (is_at(parser, "(")) {
            fail(parser->debugger, "The debugger cannot call a function.");
        } else {
            return node;
        }
    }
}

/** Reads "(unsigned int *)". @return NULL, having read nothing, if no type is in the brackets. */
static const DebugType *parse_type(Parser *parser) {
    Parser ahead = *parser;
    size_t best = COUNT_OF(type_words);
    bool is_unsigned = false;
    for (bool found = accept(&ahead, "("); found;) {
        size_t i = 0;
        while (i < COUNT_OF(type_words) && !accept_word(&ahead, type_words[i].word))
            i++;
        found = i < COUNT_OF(type_words);
        is_unsigned |= i == COUNT_OF(type_words) - 1;
        best = i < best ? i : best;
    }
    if (best == COUNT_OF(type_words))
        return NULL;
    const DebugType *type = is_unsigned ? type_words[best].if_unsigned : type_words[best].plain;
    while (accept(&ahead, "*"))
        type = &make(parser, (Expression){.made = {TYPE_POINTER, 8, .inner = type}})->made;
    expect(&ahead, ")");
    *parser = ahead;
    return type;
}

static Expression *parse_unary(Parser *parser) {
    const bool is_size = accept_word(parser, "sizeof");
    const DebugType *type = parse_type(parser);
    if (is_size)
        return type ? make_constant(parser, &UNSIGNED_LONG_TYPE, type->size)
                    : make(parser, (Expression){NODE_SIZE, .operands = {parse_unary(parser)}});
    if (type)
        return make(parser, (Expression){NODE_CAST, .constant.type = type,
                                         .operands = {parse_unary(parser)}});
    const char symbol = *parser->at;
    if (!symbol || !strchr("-+!~*&", symbol))
        return parse_postfix(parser);
    parser->at++;
    return make(parser, (Expression){NODE_UNARY, symbol, .operands = {parse_unary(parser)}});
}

static Expression *parse_binary(Parser *parser, int least_level) {
    for (Expression *left = parse_unary(parser);;) {
        size_t i = 0;
        while (i < COUNT_OF(operators) && !is_at(parser, operators[i].spelling))
            i++;
        if (i == COUNT_OF(operators) || operators[i].level < least_level)
            return left;
        const char *spelling = operators[i].spelling;
        accept(parser, spelling);
        Expression *right = parse_binary(parser, operators[i].level + 1);
        const int symbol = spelling[1] ? PAIR(spelling[0], spelling[1]) : spelling[0];
        left = make(parser, (Expression){NODE_BINARY, symbol, .operands = {left, right}});
    }
}

static Expression *parse_choice(Parser *parser) {
    Expression *condition = parse_binary(parser, 1);
    if (!accept(parser, "?"))
        return condition;
    Expression *first = parse_choice(parser);
    expect(parser, ":");
    return make(parser,
                (Expression){NODE_CHOICE, .operands = {condition, first, parse_choice(parser)}});
}

Expression *expression_parse(Debugger *debugger, const char *text) {
    if (!*text)
        fail(debugger, "This command needs an expression.");
    if (strlen(text) > LONGEST_EXPRESSION)
        fail(debugger, "An expression can have at most %d characters.", LONGEST_EXPRESSION);
    Parser parser = {debugger, text};
    Expression *expression = parse_choice(&parser);
    if (is_at(&parser, "") && *parser.at)
        refuse(&parser);
    return expression;
}
