/** @file draft.c
 *  Writes beside the real file, then renames. */
#include "report/draft.h"

#include "base/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Draft draft_open(const char *folder, const char *name) {
    Draft draft = {.path = path_join(folder, name),
                   .temporary = str_format("%s/.%s.%d.part", folder, name, (int)getpid())};
    if (!directory_create(folder) || !(draft.file = fopen(draft.temporary, "we")))
        draft.error = errno;
    return draft;
}

void draft_add(Draft *draft, const char *text) {
    if (!draft->error && fputs(text, draft->file) == EOF)
        draft->error = errno;
}

void draft_close(Draft *draft, char **error) {
    if (draft->file && fclose(draft->file) != 0 && !draft->error)
        draft->error = errno;
    if (!*error && !draft->error && rename(draft->temporary, draft->path) != 0)
        draft->error = errno;
    if (!*error && draft->error)
        *error = str_format("cannot write %s: %s", draft->path, strerror(draft->error));
    if (*error)
        unlink(draft->temporary);
    free(draft->path);
    free(draft->temporary);
}

void draft_write(const char *folder, const char *name, const char *text, char **error) {
    Draft draft = draft_open(folder, name);
    draft_add(&draft, text);
    draft_close(&draft, error);
}
