/** @file operand.h
 *  The operands of instructions. A name that is not declared yet is left as a PTX_NAME, because it
 *  may be a label further down. */
#ifndef SIM_PTX_OPERAND_H
#define SIM_PTX_OPERAND_H

#include "sim/ptx/scope.h"

/** Parses a name, a constant or `_`, which may be negated. */
PtxOperand parse_simple_operand(Lexer *lexer, Names *names);

/** Parses operands and their commas up to and including @p closer, as a PTX_LIST. Parentheses make
 *  a list in a call, and group an expression elsewhere. */
PtxOperand parse_operands(Lexer *lexer, Names *names, char closer, bool is_call);

/** Settles the PTX_NAMEs within @p operand, once every label is known. */
void resolve_operand(Names *names, const Scope *scope, const PtxModule *module,
                     PtxOperand *operand);

#endif
