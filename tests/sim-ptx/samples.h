/** @file samples.h
 *  The modules that this area's tests read. They last as long as the test. */
#ifndef TESTS_SIM_PTX_SAMPLES_H
#define TESTS_SIM_PTX_SAMPLES_H

#include "sim/ptx/module.h"

/** The lines that every module starts with. */
#define PTX_HEADER ".version 8.8\n.target sm_75\n.address_size 64\n"

/** The module in @p text; the test fails if there is none. */
PtxModule *sample_module(const char *text);

/** The text of fuzz/seeds/grammar.ptx. */
const char *sample_grammar(void);

/** The fat binary that nvcc made of names.cu, for @p build "debug" or "optimized". */
char *sample_fatbin(const char *build, size_t *size);

/** The module in that fat binary. */
PtxModule *sample_compiled(const char *build);

/** The body of a function; the test fails if there is none. */
PtxBody sample_body(PtxModule *module, const char *function);

#endif
