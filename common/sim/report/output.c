/** @file output.c
 *  Delivers findings. */
#include "sim/report/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "sim/report/render.h"
#include "sim/settings.h"

enum { MOST_PRINTED_OF_A_KIND = 8 };

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_finding(const json_t *finding, unsigned rank) {
    static bool is_first = true;
    if (rank > MOST_PRINTED_OF_A_KIND + 1)
        return;
    fflush(stdout); /* keeps the finding in its place among the program's own lines */
    const char *gap = is_first ? "" : "\n";
    is_first = false;
    if (rank > MOST_PRINTED_OF_A_KIND) {
        fprintf(stderr, "%sclinic: further [%s] findings are not shown; start with the first\n",
                gap, json_string_value(json_object_get(finding, "kind")));
        return;
    }
    char *text = render_finding(finding, wants_colour());
    fprintf(stderr, "%s%s", gap, text);
    free(text);
}

/** One write for each line, so that programs which share the file do not mix theirs. */
static void append_finding(const json_t *finding, const char *path) {
    static bool has_complained;
    char *line = json_dumps(finding, JSON_COMPACT);
    struct iovec parts[] = {{line, line ? strlen(line) : 0}, {"\n", 1}};
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if ((file < 0 || writev(file, parts, 2) < 0) && !has_complained) {
        fprintf(stderr, "clinic: cannot write findings to '%s': %s\n", path, strerror(errno));
        has_complained = true;
    }
    if (file >= 0)
        close(file);
    free(line);
}

void output_finding(json_t *finding, unsigned rank) {
    const SimSettings *settings = sim_settings();
    char *text = render_finding(finding, false);
    json_object_set_new(finding, "text", json_string(text));
    free(text);
    if (settings->on_finding)
        settings->on_finding(finding);
    else
        print_finding(finding, rank);
    if (settings->findings_path && *settings->findings_path)
        append_finding(finding, settings->findings_path);
}
