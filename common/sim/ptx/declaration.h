/** @file declaration.h
 *  Declarations of variables, parameters and registers, wherever they stand. */
#ifndef SIM_PTX_DECLARATION_H
#define SIM_PTX_DECLARATION_H

#include "sim/ptx/lexer.h"

/** What the directives before a declaration's names say. */
typedef struct {
    PtxVariable variable;  /**< All but the name, the size and the initial value. */
    unsigned vector_width; /**< 1, unless there is a .v2, .v4 or .v8. */
} Specifiers;

/** The state space that @p token names, or SPACE_GENERIC. */
Space space_named(Token token);

/** Parses `.shared .align 4 .b8` and the like; there may be no state space. */
Specifiers parse_specifiers(Lexer *lexer);

/** Parses `name[4] = {1, 2}`, of which only the name is needed, into @p arena. */
PtxVariable *parse_declarator(Lexer *lexer, Arena *arena, const Specifiers *specifiers);

#endif
