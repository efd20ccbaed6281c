/** @file build_errors.c
 *  Turning tools' output into problems. */
#include "harness/build_errors.h"

#include "harness/problem.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_complaint(const char *line) {
    const bool quotes_source = isspace((unsigned char)line[0]);
    return !quotes_source && (strcasestr(line, "error") || strstr(line, "fatal") ||
                              strstr(line, "undefined reference"));
}

/** Drops the random names of nvcc's temporary files, so that a verdict can be repeated. */
static char *tidy_line(const char *line) {
    const char *temporary = strstr(line, "tmpxft_");
    if (!temporary)
        return str_copy(line);
    const char *start = temporary;
    while (start > line && !isspace((unsigned char)start[-1]))
        start--;
    AUTO_FREE char *rest = tidy_line(temporary + strcspn(temporary, " :,("));
    return str_format("%.*s<generated code>%s", (int)(start - line), line, rest);
}

static void add_site(json_t *problem, const Lab *lab, const char *line) {
    const char *name = strstr(line, lab->file_name);
    const char *after = name ? name + strlen(lab->file_name) : "";
    const long number = *after == '(' || *after == ':' ? strtol(after + 1, NULL, 10) : 0;
    if (number > 0)
        json_array_append_new(
            json_object_get(problem, "sites"),
            json_pack("{ss sI}", "file", lab->file_name, "line", (json_int_t)number));
}

json_t *compiler_problem(const Lab *lab, const char *messages) {
    if (strstr(messages, "/clinic-sim.o: in function") ||
        strstr(messages, "/clinic-worker.o: in function"))
        return NULL;
    if (strstr(messages, "undefined reference to `main'"))
        return problem_new("compile-error", NULL,
                           "the file has no 'main' to run; only `make check` can do without one");
    AUTO_STRLIST StrList lines = strlist_split(messages, "\n");
    json_t *problem = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        AUTO_FREE char *line = tidy_line(lines.items[i]);
        if (!problem && is_complaint(line) && !strstr(line, "): warning")) {
            problem = problem_new("compile-error", NULL, "%s", line);
            json_object_set_new(problem, "text", json_string(""));
            add_site(problem, lab, line);
        }
        if (problem) /* warnings that come before the first error can wait */
            problem_add_line(problem, "%s", line);
    }
    if (strstr(messages, "signatures.h") || strstr(messages, "by return type alone"))
        for (int i = 0; problem && i < lab->function_count; i++)
            problem_add_line(problem, "note: the tests call %s", lab->functions[i].text);
    return problem;
}

json_t *signature_problem(const Lab *lab, const char *listing) {
    AUTO_FREE char *lines = str_format("\n%s", listing);
    for (int i = 0; i < lab->function_count; i++) {
        const Signature *function = &lab->functions[i];
        AUTO_FREE char *defined = str_format("\n%s T ", function->name);
        if (strstr(lines, defined))
            continue;
        AUTO_FREE char *overload = str_format("\n_Z%zu%s", strlen(function->name), function->name);
        json_t *problem =
            problem_new("signature", NULL, "the tests cannot call '%s', because %s", function->name,
                        strstr(lines, overload) ? "its parameters have changed"
                                                : "the file does not define it");
        problem_add_line(problem, "help: keep this signature exactly, each const included:\n    %s",
                         function->text);
        return problem;
    }
    return NULL;
}

json_t *symbols_imported(const char *listing) {
    json_t *imports = json_array();
    AUTO_STRLIST StrList lines = strlist_split(listing, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        AUTO_STRLIST StrList fields = strlist_split(lines.items[i], " ");
        if (fields.count >= 2 && strchr("Uwv", fields.items[1][0]))
            json_array_append_new(imports, text_to_json(fields.items[0]));
    }
    return imports;
}
