/** @file problem.c
 *  Making and classifying problems. */
#include "harness/judge/problem.h"

#include <string.h>

#define SPELLING(name, spelling) spelling,
const char *const PROBLEM_REASONS[] = {PROBLEM_KINDS(SPELLING) NULL};

static Problem *make(Arena *arena, const char *reason, const char *public_text, const char *said) {
    const char *message = arena_take(arena, str_printable(said));
    return ARENA_NEW(arena, Problem, .kind = problem_kind_of(reason), .reason = reason,
                     .message = message,
                     .text = arena_format(arena, "error: %s [%s]\n", message, reason),
                     .public_text = public_text ? public_text : message);
}

Problem *problem_new(Arena *arena, ProblemKind kind, const char *public_text, const char *format,
                     ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *message = str_vformat(format, arguments);
    va_end(arguments);
    return make(arena, PROBLEM_REASONS[kind], public_text, message);
}

Problem *problem_from_finding(Arena *arena, const Finding *finding) {
    const char *kind = FINDING_NAMES[finding->kind];
    Problem *problem =
        make(arena, kind, arena_format(arena, "the simulator found a fault of the kind '%s'", kind),
             finding->message);
    problem->finding = finding;
    problem->text = finding->text ? finding->text : problem->text;
    /* A site's label names threads and indices, which would give a hidden input away. */
    FOR_EACH (site, finding->sites)
        ARENA_PUSH(arena, problem->sites, (SourceSite){.file = site->file, .line = site->line});
    return problem;
}

Problem *problem_from_rule(Arena *arena, const BrokenRule *rule, const char *message) {
    Problem *problem = make(arena, arena_format(arena, "rule:%s", rule->name), NULL, message);
    problem->rule = rule;
    return problem;
}

void problem_add_line(Arena *arena, Problem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *line = str_vformat(format, arguments);
    va_end(arguments);
    AUTO_FREE char *printable = str_printable(line);
    problem->text = arena_format(arena, "%s%s\n", problem->text, printable);
}

char *output_tail(const char *printed) {
    enum { TAIL_BYTES = 400 };
    const size_t length = strlen(printed);
    const char *tail = printed + (length > TAIL_BYTES ? length - TAIL_BYTES : 0);
    const char *line_end = tail > printed ? strchr(tail, '\n') : NULL;
    return str_trimmed(line_end && line_end[1] ? line_end + 1 : tail);
}

void problem_add_output(Arena *arena, Problem *problem, const char *printed) {
    AUTO_FREE char *output = output_tail(printed);
    if (!*output)
        return;
    AUTO_FREE char *indented = str_replace(output, "\n", "\n      | ");
    problem_add_line(arena, problem, "note: its last output was\n      | %s", indented);
    problem->output = arena_take(arena, str_printable(output));
}

Problem problem_for_student(const Problem *problem) {
    if (!problem->test.hidden)
        return *problem;
    const char *said = problem->public_text;
    return (Problem){.kind = problem->kind,
                     .reason = problem->reason,
                     .message = said,
                     .text = said,
                     .public_text = said,
                     .sites = problem->sites,
                     .test = {.name = "", .input = "", .hidden = true}};
}

ProblemKind problem_kind_of(const char *reason) {
    for (size_t kind = 0; PROBLEM_REASONS[kind]; kind++)
        if (str_equal(reason, PROBLEM_REASONS[kind]))
            return kind;
    for (const char *const *name = FINDING_NAMES; *name; name++)
        if (str_equal(reason, *name))
            return PROBLEM_FINDING;
    return str_starts_with(reason, "rule:") ? PROBLEM_RULE : PROBLEM_UNKNOWN;
}

int reason_index(const char *reasons, const char *reason) {
    AUTO_STRLIST StrList list = strlist_split(reasons ? reasons : "", ", ");
    for (size_t i = 0; i < list.count; i++)
        if (str_equal(list.items[i], reason))
            return (int)i;
    return -1;
}

const Problem *problem_find(const Problems *problems, const char *reason) {
    FOR_EACH (problem, *problems)
        if (str_equal(problem->reason, reason))
            return problem;
    return NULL;
}

const Problem *problem_of_kind(const Problems *problems, ProblemKind kind) {
    return problem_find(problems, PROBLEM_REASONS[kind]);
}
