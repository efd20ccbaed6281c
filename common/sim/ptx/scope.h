/** @file scope.h
 *  What names mean inside one function, whose braces nest as C's do. */
#ifndef SIM_PTX_SCOPE_H
#define SIM_PTX_SCOPE_H

#include "sim/ptx/lexer.h"
#include "sim/support/map.h"

/** The declarations between one pair of braces. */
typedef struct Scope {
    struct Scope *outer;          /**< NULL for the function's parameters. */
    struct RegisterRange *ranges; /**< Its declarations of the form `%r<9>`. */
} Scope;

/** The names of one function. Zero it, set the arena, and enter a scope. */
typedef struct {
    Arena *arena;                /**< Gets all that a body may point at. */
    Map spellings;               /**< Makes equal names the same pointer. */
    Map meanings;                /**< From a scope and a name to a PtxOperand. */
    Scope *scope;                /**< The innermost one that is open. */
    LIST(PtxRegister) registers; /**< Those of a range are added when they are first used. */
} Names;

/** A terminated copy of some text; the same one each time. */
const char *names_intern(Names *names, const char *text, size_t length);

/** Opens a scope inside the current one. */
void names_enter(Names *names);

/** Gives @p name a meaning in the current scope. */
void names_declare(Names *names, Token name, PtxOperand meaning);

/** Declares a register. One with several elements means the PTX_LIST of them. */
void names_declare_register(Names *names, Token name, PtxType type, unsigned vector_width);

/** Declares the registers from `prefix0` up to, but not including, @p count. */
void names_declare_range(Names *names, Token prefix, uint64_t count, PtxType type,
                         unsigned vector_width);

/** What an interned @p name means in @p scope, or NULL. */
const PtxOperand *names_find(Names *names, const Scope *scope, const char *name);

/** Frees all but what is in the arena. */
void names_release(Names *names);

#endif
