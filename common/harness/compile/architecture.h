/** @file architecture.h
 *  Which simulated device nvcc's `-arch`, `-code` and `-gencode` flags ask for. */
#ifndef HARNESS_ARCHITECTURE_H
#define HARNESS_ARCHITECTURE_H

#include "base/str.h"

/** The device that a command line gets. */
typedef struct {
    unsigned capability; /**< 80 if it names 8.0 or later, `native` or `all`; otherwise 75. */
    char *notice;        /**< A sentence on what it names that is not simulated, or NULL. */
    StrList other_flags; /**< The command line without those flags. */
} Architecture;

/** Frees an Architecture variable when it leaves its scope. */
#define AUTO_ARCHITECTURE __attribute__((cleanup(architecture_free)))

/** Reads the NULL-terminated @p flags, which may itself be NULL. */
Architecture architecture_choose(const char *const *flags);

/** Frees what @p architecture holds. */
void architecture_free(Architecture *architecture);

#endif
