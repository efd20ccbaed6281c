/** @file expression.h
 *  C expressions about the program's variables. Every function here may fail(). */
#ifndef SIM_DEBUG_EXPRESSION_H
#define SIM_DEBUG_EXPRESSION_H

#include "sim/debug/state/threads.h"

/** A value. One that is in memory is read only when it is needed. */
typedef struct {
    const DebugType *type; /**< NULL if it is not known. */
    bool is_in_memory;     /**< Then bits is its address. */
    uint64_t bits;         /**< Otherwise they are the value, as memory would hold it. */
    const char *problem;   /**< Why it has none, or NULL. */
} Datum;

/** One of `$1`, `$2` and so on. */
typedef struct Printed {
    struct Printed *previous; /**< NULL for the first. */
    long number;              /**< From 1. */
    Datum datum;              /**< What was printed. */
    uint64_t moves;           /**< Session::moves at that time. */
} Printed;

/** What a node of an expression is. */
typedef enum {
    NODE_CONSTANT,
    NODE_NAME,
    NODE_UNARY,
    NODE_BINARY, /**< Also `a[i]` and `a@n`. */
    NODE_CHOICE,
    NODE_MEMBER,
    NODE_CAST,
    NODE_SIZE
} NodeKind;

/** An operator of two characters, as Expression::symbol holds it. */
#define PAIR(first, second) ((first) << 8 | (second))

/** An expression. It lives in the Session. */
typedef struct Expression {
    NodeKind kind;                  /**< Says which fields apply. */
    int symbol;                     /**< The operator: a character, or a PAIR(). */
    const char *name;               /**< Of a variable or a member. */
    Datum constant;                 /**< For a cast, only its type. */
    struct Expression *operands[3]; /**< From left to right. */
    DebugType made;                 /**< Room for a type that the program may not have. */
    const SourceScope *looked_in;   /**< Where the name was last found. */
    const Variable *variable;       /**< What it meant there. */
} Expression;

/** @{ */
/** The types that C's arithmetic gives. */
extern const DebugType INT_TYPE, UNSIGNED_TYPE, LONG_TYPE, UNSIGNED_LONG_TYPE, FLOAT_TYPE,
    DOUBLE_TYPE, BOOL_TYPE;
/** @} */

/** Reads all of @p text. */
Expression *expression_parse(Debugger *debugger, const char *text);

/** The value of @p expression for the thread of @p view. */
Datum expression_evaluate(Debugger *debugger, Expression *expression, View view);

/** Those of @p lanes in the warp of @p view for which @p condition is true. */
LaneMask expression_true_lanes(Debugger *debugger, Expression *condition, View view,
                               LaneMask lanes);

/** Fails if @p expression has a name that means nothing in @p scope. */
void expression_check_names(Debugger *debugger, const Expression *expression,
                            const SourceScope *scope);

/** The value of @p variable, which is in scope in @p view. */
Datum datum_of_variable(const Debugger *debugger, const Variable *variable, View view);

/** Parameter @p index of the kernel that runs or ran last. It has no type if @p name is not NULL
 *  and not its name. */
Datum kernel_parameter(const Debugger *debugger, uint32_t index, const char *name);

/** The lanes of component @p axis of `threadIdx` or the like; NULL if @p name is not one. */
const uint32_t *axis_register(Debugger *debugger, const char *name, unsigned axis, View view);

/** The part @p member of @p record. */
Datum datum_of_member(Datum record, const Member *member);

/** Looks for the part of @p record with this @p name, in its base classes too. */
bool find_member(Datum record, const char *name, Datum *found);

/** @p datum with a scalar or a pointer read from memory; that may give it a problem. */
Datum datum_loaded(const Debugger *debugger, Datum datum, View view);

/** A loaded number as an integer. */
int64_t datum_integer(Datum datum);

/** A loaded number as a real one. */
double datum_real(Datum datum);

/** @p datum as gdb prints it. @p format is 0, or one of gdb's letters. The caller frees it. */
char *datum_text(const Debugger *debugger, Datum datum, View view, char format);

/** How C spells @p type. The caller frees it. */
char *type_text(const DebugType *type);

#endif
