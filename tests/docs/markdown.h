/** @file markdown.h
 *  The manual's pages, for the tests that keep them true. */
#ifndef TESTS_DOCS_MARKDOWN_H
#define TESTS_DOCS_MARKDOWN_H

#include "base/str.h"

/** The paths of the Markdown files beneath each of @p folders. */
StrList markdown_pages(const char *const *folders);

/** The lines of the page at @p path that are outside fenced blocks; or with @p language, the
 *  whole blocks of that language. */
StrList markdown_parts(const char *path, const char *language);

#endif
