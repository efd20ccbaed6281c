/** @file hints.c
 *  A hint begins at a number and a full stop, and runs to the next one or to a heading. */
#include "harness/course/hints.h"

#include "base/markdown.h"
#include "base/path.h"
#include "base/text.h"
#include "harness/judge/problem.h"

#include <string.h>

static void end_hint(StrList *hints, StrBuf *hint) {
    if (hint->length > 0)
        strlist_add(hints, hint->data);
    strbuf_free(hint);
}

static char *read_page(const Lab *lab, const char *name) {
    AUTO_FREE char *path = path_join(lab->dir, name);
    return text_read(path, NULL);
}

StrList hints_for(const Lab *lab, const char *reason) {
    AUTO_FREE char *text = read_page(lab, "hints.md");
    StrList hints = {0};
    StrBuf hint = {0};
    bool wanted = false;
    for (MarkdownLine line = {.next = text ? text : ""}; markdown_advance(&line);) {
        AUTO_FREE char *words = str_copy_n(line.text, line.length);
        if (line.kind == MARKDOWN_HEADING || line.kind == MARKDOWN_ITEM)
            end_hint(&hints, &hint);
        if (line.kind == MARKDOWN_HEADING)
            wanted = reason_index(words, reason) >= 0;
        else if (wanted && line.kind == MARKDOWN_ITEM)
            strbuf_add(&hint, words);
        else if (hint.length > 0 && *words)
            strbuf_addf(&hint, " %s", words + strspn(words, " \t"));
    }
    end_hint(&hints, &hint);
    return hints;
}

StrList debrief_of(const Lab *lab) {
    AUTO_FREE char *text = read_page(lab, "debrief.md");
    StrList parts = {0};
    for (MarkdownLine line = {.next = text ? text : ""}; markdown_advance(&line);) {
        AUTO_FREE char *written = str_copy_n(line.text, line.length);
        AUTO_FREE char *words = str_trimmed(written);
        if (line.kind == MARKDOWN_HEADING && str_starts_with(line.start, "##")) {
            strlist_add_all(&parts, STRINGS(words, ""));
        } else if (parts.count > 0 && *words && line.kind != MARKDOWN_FENCE) {
            AUTO_FREE char *before = parts.items[parts.count - 1];
            parts.items[parts.count - 1] = str_format("%s%s%s", before, *before ? " " : "", words);
        }
    }
    return parts;
}
