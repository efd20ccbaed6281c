/** @file headers.h
 *  NVIDIA's headers for cuBLAS and cuRAND, where the toolkit lacks them. They come only inside
 *  large wheels, so each is fetched into the toolchain's folder when a program first needs it. */
#ifndef HARNESS_HEADERS_H
#define HARNESS_HEADERS_H

#include "base/str.h"

/** @return The folders for a compiler to search, which need not exist yet. */
StrList headers_directories(void);

/** Fetches a header that a compiler's @p messages call missing, if it is one of those, and says so
 *  on standard error.
 *  @param problem Gets a sentence for the caller to free if that fails, and NULL otherwise.
 *  @return Whether compiling again can now succeed. */
bool headers_fetch_missing(const char *messages, char **problem);

#endif
