/** @file markdown.c
 *  Finds pages, and tells their prose from their code. */
#include "markdown.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "support/suite.h"

StrList markdown_pages(const char *const *folders) {
    StrList pages = {0};
    for (; *folders; folders++) {
        AUTO_STRLIST StrList files = directory_list_files(*folders);
        for (size_t i = 0; i < files.count; i++)
            if (str_ends_with(files.items[i], ".md"))
                strlist_addf(&pages, "%s/%s", *folders, files.items[i]);
    }
    return pages;
}

StrList markdown_parts(const char *path, const char *language) {
    AUTO_FREE char *text = file_read(path, NULL);
    ck_assert_msg(text, "cannot read %s", path);
    AUTO_STRBUF StrBuf block = {0};
    StrList parts = {0};
    const char *open_fence = NULL;
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        const char *start = line + strspn(line, " ");
        if (str_starts_with(start, "```")) {
            if (open_fence && str_equal(open_fence, language))
                strlist_add(&parts, strbuf_text(&block));
            open_fence = open_fence ? NULL : start + strlen("```");
            strbuf_free(&block);
        } else if (open_fence) {
            strbuf_addf(&block, "%s\n", line);
        } else if (!language) {
            strlist_add(&parts, line);
        }
    }
    return parts;
}
