/** @file points.c
 *  Breakpoints, watchpoints and displays. */
#include "sim/debug/commands/commands.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/str.h"
#include "sim/exec/memory/addresses.h"

static Point *add_point(Debugger *debugger, Point point) {
    Session *session = debugger->session;
    if (session->point_count == MOST_BREAKPOINTS)
        fail(debugger, "There can be at most %d breakpoints, watchpoints and displays.",
             MOST_BREAKPOINTS);
    point.number = point.kind == POINT_DISPLAY ? ++session->displays_made : ++session->points_made;
    session->points[session->point_count] = point;
    return &session->points[session->point_count++];
}

static Point *find_point(Session *session, long number, bool is_display) {
    for (Point *point = session->points; point < session->points + session->point_count; point++)
        if ((number == 0 || point->number == number) &&
            (point->kind == POINT_DISPLAY) == is_display)
            return point;
    return NULL;
}

Point *point_numbered(Session *session, int number) {
    return find_point(session, number, false);
}

void point_remove(Session *session, Point *point) {
    const Point *end = session->points + --session->point_count;
    memmove(point, point + 1, (end - point) * sizeof *point);
}

static const char *find_condition(const char *text) {
    for (const char *at = text; (at = strstr(at, "if")); at++)
        if ((at == text || at[-1] == ' ') && (!at[2] || at[2] == ' ' || at[2] == '('))
            return at;
    return text + strlen(text);
}

static void add_breakpoint(Debugger *debugger, const char *text, bool is_temporary) {
    const char *condition = find_condition(text);
    char where[SHORT_TEXT];
    int length = (int)(condition - text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    snprintf(where, sizeof where, "%.*s", length, text);
    if (!*where)
        snprintf(where, sizeof where, "%u", view_required(debugger).line.line);
    const Mark *place = place_argument(debugger, where);
    Point point = {is_temporary ? POINT_TEMPORARY : POINT_BREAK, .line = place->line};
    if (!isdigit((unsigned char)(strrchr(where, ':') ? strrchr(where, ':')[1] : where[0])))
        point.function = place->scope->owner->name;
    if (*condition) {
        point.text = session_copy(debugger, condition + 2 + strspn(condition + 2, " "));
        point.expression = expression_parse(debugger, point.text);
        expression_check_names(debugger, point.expression, place->scope);
    }
    say(debugger, "%s %d at %s, in %s\n", is_temporary ? "Temporary breakpoint" : "Breakpoint",
        add_point(debugger, point)->number, line_name(debugger, place->line),
        place->scope->owner->name);
}

void command_break(Debugger *debugger, const char *text) {
    add_breakpoint(debugger, text, false);
}

void command_tbreak(Debugger *debugger, const char *text) {
    add_breakpoint(debugger, text, true);
}

Element element_argument(Debugger *debugger, const char *text) {
    const Datum datum =
        expression_evaluate(debugger, expression_parse(debugger, text), view_selected(debugger));
    if (datum.problem || !datum.is_in_memory || address_is_local(datum.bits) ||
        object_contains(debugger->sim->program->arguments, datum.bits, 1))
        fail(debugger,
             "'%.60s' is not in global or shared memory. Name an element, such as out[5].", text);
    if (debug_type_size(datum.type) == 0)
        fail(debugger, "The size of '%.60s' is not known. Name an element of it.", text);
    Element element = {datum.bits, datum.type->size, debugger->session->stop.thread,
                       .type = datum.type};
    char first_byte;
    const char *problem =
        memory_peek(debugger, view_selected(debugger), datum.bits, 1, &first_byte);
    if (problem && !str_equal(problem, "uninitialized") && !debugger->is_first_process)
        fail(debugger, "'%.60s' is %s.", text, problem);
    snprintf(element.name, sizeof element.name, "%s", text);
    return element;
}

void command_watch(Debugger *debugger, const char *text) {
    if (*find_condition(text))
        fail(debugger, "A watchpoint takes no condition. Use 'break LINE if CONDITION'.");
    const Point point = {POINT_WATCH, .element = element_argument(debugger, text)};
    say(debugger, "Watchpoint %d: %s%s\n", add_point(debugger, point)->number, point.element.name,
        address_is_shared(point.element.address) ? ", in this block only" : "");
}

static void remove_points(Debugger *debugger, const char *numbers, bool is_display) {
    Session *session = debugger->session;
    for (Point *point; !*numbers && (point = find_point(session, 0, is_display));)
        point_remove(session, point);
    for (char *end; *numbers; numbers = end + strspn(end, " ,")) {
        const long number = strtol(numbers, &end, 10);
        Point *point = number > 0 ? find_point(session, number, is_display) : NULL;
        if (!point)
            fail(debugger, "No %s number %.*s.", is_display ? "display" : "breakpoint",
                 (int)strcspn(numbers, " ,"), numbers);
        point_remove(session, point);
    }
}

void command_delete(Debugger *debugger, const char *numbers) {
    debugger->watched.reason = STOP_NONE;
    remove_points(debugger, numbers, false);
}

void command_undisplay(Debugger *debugger, const char *numbers) {
    remove_points(debugger, numbers, true);
}

/* As in gdb, a display whose variables are out of scope is left out. */
static void show_display(Debugger *debugger, const Point *point) {
    jmp_buf on_failure, *outer = debugger->on_failure;
    debugger->on_failure = &on_failure;
    if (setjmp(on_failure) == 0) {
        const View view = view_selected(debugger);
        const Datum datum = expression_evaluate(debugger, point->expression, view);
        AUTO_FREE char *value = datum_text(debugger, datum, view, point->format);
        say(debugger, "%d: %s = %s\n", point->number, point->text, value);
    } else if (!str_starts_with(debugger->failure, "No ")) {
        say(debugger, "%d: %s: %s\n", point->number, point->text, debugger->failure);
    }
    debugger->on_failure = outer;
}

void show_displays(Debugger *debugger, int only) {
    const Session *session = debugger->session;
    for (int i = 0; i < session->point_count; i++)
        if (session->points[i].kind == POINT_DISPLAY &&
            (!only || session->points[i].number == only))
            show_display(debugger, &session->points[i]);
}

void command_display(Debugger *debugger, const char *text) {
    if (!*text) {
        show_displays(debugger, 0);
        return;
    }
    Point point = {POINT_DISPLAY, .text = session_copy(debugger, text)};
    point.format = format_argument(debugger, &text);
    point.expression = expression_parse(debugger, text);
    if (view_selected(debugger).scope)
        expression_check_names(debugger, point.expression, view_selected(debugger).scope);
    show_displays(debugger, add_point(debugger, point)->number);
}

void command_info_breakpoints(Debugger *debugger, const char *arguments) {
    (void)arguments;
    Session *session = debugger->session;
    say(debugger, point_numbered(session, 0) ? "Num     Type           Disp What\n"
                                             : "No breakpoints or watchpoints.\n");
    for (const Point *point = session->points; point < session->points + session->point_count;
         point++) {
        if (point->kind == POINT_DISPLAY)
            continue;
        const bool is_watch = point->kind == POINT_WATCH;
        say(debugger, "%-7d %-14s %-4s %s\n", point->number, is_watch ? "watchpoint" : "breakpoint",
            point->kind == POINT_TEMPORARY ? "del" : "keep",
            is_watch ? point->element.name : line_name(debugger, point->line));
        if (point->text)
            say(debugger, "\tstop only if %s\n", point->text);
        if (point->hits)
            say(debugger, "\tbreakpoint already hit %d time%s\n", point->hits,
                point->hits == 1 ? "" : "s");
    }
}
