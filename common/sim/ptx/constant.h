/** @file constant.h
 *  PTX's constant expressions. */
#ifndef SIM_PTX_CONSTANT_H
#define SIM_PTX_CONSTANT_H

#include "sim/ptx/lexer.h"

/** Whether a constant starts at the current token. */
bool at_constant(const Lexer *lexer);

/** Parses an integer expression, with C's arithmetic and bitwise operators. */
int64_t parse_integer(Lexer *lexer);

/** Parses that or a floating-point literal, as a PTX_INTEGER, PTX_FLOAT32 or PTX_FLOAT64. */
PtxOperand parse_constant(Lexer *lexer);

/** Parses the `+8` or `-8` that may follow a name; 0 if none does. */
int64_t parse_offset(Lexer *lexer);

#endif
