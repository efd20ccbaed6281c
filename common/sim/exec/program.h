/** @file program.h
 *  The symbols of all modules, as the decoder and the executor resolve them. */
#ifndef SIM_EXEC_PROGRAM_H
#define SIM_EXEC_PROGRAM_H

#include "sim/exec/code.h"

/** The parsed form of @p module. */
PtxModule *module_ptx(Module *module);

/** The function that @p symbol means in @p module. One that nothing defines has no module. */
Function *program_function(Module *module, const char *symbol);

/** The address of the variable or function that @p symbol means in @p module; 0 if none. */
uint64_t program_address(Module *module, const char *symbol);

/** The function at @p address, or NULL. */
Function *program_function_at(uint64_t address);

/** The functions whose addresses have been taken so far, and their number in @p count. */
Function *const *program_pointed_at_functions(size_t *count);

#endif
