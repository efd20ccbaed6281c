/** @file build_output.c
 *  Picks the errors and the warnings out of all that make or CMake printed. */
#include "harness/project/project.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 40, LAST_LINES = 10, LONGEST_LINE = 400 };

/* A quoted line of source is indented, and a command that make echoes may hold -Werror. */
static bool says(const char *line, const char *pattern) {
    return *line != ' ' && fnmatch(pattern, line, FNM_EXTMATCH) == 0;
}

static bool is_error(const char *line) {
    return says(line, "@(*: ?(fatal )error*|* @(error|fatal)*( ):*|*undefined reference*|"
                      "*multiple definition*|CMake Error*|*\\*\\*\\**|*: not found)");
}

static void add_site(Arena *arena, Problem *problem, const char *line) {
    const size_t length = strcspn(line, ":( ");
    const int number = line[length] ? (int)strtol(line + length + 1, NULL, 10) : 0;
    if (number > 0)
        ARENA_PUSH(arena, problem->sites,
                   (SourceSite){.file = arena_copy(arena, line, length), .line = number});
}

Problem *project_build_problem(Arena *arena, const char *command, const char *output) {
    AUTO_STRLIST StrList lines = strlist_split(output, "\n");
    FOR_EACH (line, lines)
        if (says(*line, "clinic: error: *which the simulator does not provide*"))
            return problem_new(arena, PROBLEM_UNSUPPORTED, NULL, "%s",
                               *line + strlen("clinic: error: "));
    size_t first = 0;
    while (first < lines.count && !is_error(lines.items[first]))
        first++;
    Problem *problem;
    if (first < lines.count) {
        problem = problem_new(arena, PROBLEM_COMPILE_ERROR, NULL, "%.*s", LONGEST_LINE,
                              lines.items[first]);
        problem->text = "";
        add_site(arena, problem, problem->message);
    } else {
        problem = problem_new(arena, PROBLEM_COMPILE_ERROR, NULL, "`%s` failed", command);
        first = lines.count > LAST_LINES ? lines.count - LAST_LINES : 0;
    }
    for (size_t i = first; i < lines.count && i < first + MOST_LINES; i++)
        problem_add_line(arena, problem, "%.*s", LONGEST_LINE, lines.items[i]);
    return problem;
}

char *project_build_warnings(const char *output) {
    AUTO_STRLIST StrList lines = strlist_split(output, "\n");
    AUTO_STRLIST StrList kept = {0};
    FOR_EACH (line, lines)
        if (kept.count < MOST_LINES && !strlist_contains(&kept, *line) &&
            says(*line, "@(*: warning*|clinic: note: *)"))
            strlist_add(&kept, *line);
    return strlist_join(&kept, "\n");
}
