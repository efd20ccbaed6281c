/** @file module_parts.h
 *  The inside of a module, for the files of this folder alone. */
#ifndef SIM_PTX_MODULE_PARTS_H
#define SIM_PTX_MODULE_PARTS_H

#include "sim/ptx/module.h"
#include "sim/support/map.h"

/** The sections of DWARF that are used. */
typedef enum { SECTION_INFO, SECTION_ABBREV, SECTION_LOC, SECTION_COUNT } SectionName;

/** What stands behind each PtxFunction that a module hands out. */
typedef struct {
    PtxFunction function;  /**< First, so that a pointer to it is a pointer to this. */
    const char *body;      /**< Its opening brace in the text, if it is defined. */
    const char *real_name; /**< The name it was defined under, which an .alias does not share. */
} FunctionRecord;

/** A module. */
struct PtxModule {
    const char *start;                   /**< The text. */
    const char *end;                     /**< Just past it. */
    bool is_debug;                       /**< Built with -G. */
    Arena arena;                         /**< Holds all that the maps point at. */
    Map functions;                       /**< From a name to its FunctionRecord. */
    Map variables;                       /**< From a name to its PtxVariable. */
    Map files;                           /**< From a uint64_t number to a path. */
    Map body_variables;                  /**< From a position in the text to its PtxVariable. */
    Map locations;                       /**< Makes equal PtxLocations the same one. */
    const char *sections[SECTION_COUNT]; /**< The opening brace of each, or NULL. */
    Map debug_symbols;                   /**< What debug_info.c knows of each symbol. */
    Map debug_functions;                 /**< And of each function. */
    bool is_debug_info_read;             /**< Those two are filled. */
};

/** The record behind @p function. */
static inline const FunctionRecord *function_record(const PtxFunction *function) {
    return (const FunctionRecord *)function;
}

#endif
