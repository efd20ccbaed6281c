/** @file cache.h
 *  The trusted C of a lab, compiled by gcc once and kept under a name made from its contents.
 *  Each function returns a path for the caller to free, or NULL with the cause in @p fault. */
#ifndef HARNESS_CACHE_H
#define HARNESS_CACHE_H

#include "harness/lab.h"

/** The lab's visible or hidden tests, as a shared library. */
char *cache_tests(const char *cache_dir, const Lab *lab, bool hidden, char **fault);

/** The object that the generated C in @p text compiles to. */
char *cache_object(const char *cache_dir, const char *text, char **fault);

#endif
