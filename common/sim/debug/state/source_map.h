/** @file source_map.h
 *  The user's device functions as the source has them: scopes, variables and lines.
 *
 *  The decoder drops and reuses registers, so variables are not read from them. A probe copies a
 *  variable wherever DWARF says that it gets a new value, and another marks each place to stop. */
#ifndef SIM_DEBUG_SOURCE_MAP_H
#define SIM_DEBUG_SOURCE_MAP_H

#include "sim/exec/program.h"
#include "sim/ptx/debug/debug_type.h"

/** Where a variable lives, and what Variable::where then is. */
typedef enum {
    HOME_UNKNOWN,  /**< The compiler does not say. */
    HOME_KEPT,     /**< Its number among the frame's KeptValues. */
    HOME_LOCAL,    /**< Its offset among the frame's locals. */
    HOME_SHARED,   /**< Nothing: each block has its own, which Variable::symbol names. */
    HOME_CONSTANT, /**< Its value: it is one of an enum's names. */
    HOME_FIXED     /**< Its address. */
} Home;

/** A variable or a parameter. */
typedef struct {
    const char *name;      /**< As the source has it. */
    const DebugType *type; /**< May be NULL. */
    bool is_parameter;     /**< Of a function. */
    Home home;             /**< Where it lives. */
    uint64_t where;        /**< See Home. */
    const char *symbol;    /**< In the PTX, if it has one. */
} Variable;

/** A list of variables. */
typedef LIST(Variable) Variables;

/** A function's body, a pair of braces in it, or a call that the compiler inlined. */
typedef struct SourceScope {
    const struct SourceScope *parent; /**< NULL for a function that was not inlined. */
    const struct SourceScope *owner;  /**< The function or inlined call that it is part of. */
    const char *name;                 /**< For an owner: the function's name. */
    const DebugType *result;          /**< For an owner: what it returns. */
    uint32_t line;                    /**< For an owner: where its definition starts. */
    SourceLine called_at;             /**< For an inlined call. */
    uint32_t first;                   /**< Its first PTX statement. */
    uint32_t end;                     /**< The one after its last. */
    Variables variables;              /**< Those that it declares. */
} SourceScope;

/** A probe that marks a place in the code, or a function's entry. */
typedef struct {
    Probe probe;              /**< First, so that a pointer to it is a pointer to the mark. */
    const SourceScope *scope; /**< The innermost one. */
    SourceLine line;          /**< Where it is. */
    uint32_t statement;       /**< Its number in the function's PTX. */
    bool starts_line;         /**< A step may end here. */
    bool is_first_of_line;    /**< A breakpoint on the line stops here. */
    bool is_first_of_body;    /**< A breakpoint on the function stops here. */
} Mark;

/** All that is known of the program's source. */
typedef struct {
    LIST(Mark *) lines; /**< Every place that is the first of its line. */
    Variables globals;  /**< The variables outside functions. */
} SourceMap;

/** Reads every module of @p sim, and asks for probes in the user's functions. Call it before any
 *  function is decoded. */
SourceMap source_map_read(Simulator *sim, ProbeClock *clock);

#endif
