/** @file values.c
 *  The commands that show values. */
#include "sim/debug/commands/commands.h"

#include <string.h>

#include "base/str.h"
#include "sim/check/naming.h"

char format_argument(Debugger *debugger, const char **text) {
    if (**text != '/')
        return 0;
    const char format = (*text)[1];
    if (!format || !strchr("xduotcfa", format) || ((*text)[2] && (*text)[2] != ' '))
        fail(debugger, "The formats are /x, /d, /u, /o, /t, /c and /f.");
    *text += 2 + strspn(*text + 2, " ");
    return format;
}

void show_value(Debugger *debugger, Datum datum, View view, char format) {
    Session *session = debugger->session;
    Printed *printed = session_allocate(debugger, sizeof *printed);
    *printed = (Printed){session->history, session->history ? session->history->number + 1 : 1,
                         datum_loaded(debugger, datum, view), session->moves};
    session->history = printed;
    AUTO_FREE char *value = datum_text(debugger, datum, view, format);
    if (!format && !printed->datum.problem && debug_type_is_pointer(datum.type)) {
        AUTO_FREE char *type = type_text(datum.type);
        say(debugger, "$%ld = (%s) %s\n", printed->number, type, value);
    } else {
        say(debugger, "$%ld = %s\n", printed->number, value);
    }
}

void command_print(Debugger *debugger, const char *text) {
    const char format = format_argument(debugger, &text);
    const View view = view_selected(debugger);
    Expression *expression = expression_parse(debugger, *text ? text : "$");
    show_value(debugger, expression_evaluate(debugger, expression, view), view, format);
}

void command_whatis(Debugger *debugger, const char *text) {
    const Datum datum =
        expression_evaluate(debugger, expression_parse(debugger, text), view_selected(debugger));
    AUTO_FREE char *type = type_text(datum.type);
    say(debugger, "type = %s\n", type);
    for (size_t i = 0; datum.type && i < datum.type->member_count; i++) {
        AUTO_FREE char *part = type_text(datum.type->members[i].type);
        say(debugger, "    %s: %s\n", datum.type->members[i].name ?: "(base)", part);
    }
}

static void show_variables(Debugger *debugger, bool are_parameters) {
    const View view = view_required(debugger);
    bool has_said = false;
    for (const SourceScope *scope = view.scope; scope;
         scope = scope == scope->owner ? NULL : scope->parent)
        FOR_EACH (variable, scope->variables) {
            if (variable->is_parameter != are_parameters)
                continue;
            AUTO_FREE char *value =
                datum_text(debugger, datum_of_variable(debugger, variable, view), view, 0);
            say(debugger, "%s = %s\n", variable->name, value);
            has_said = true;
        }
    if (!has_said)
        say(debugger, are_parameters ? "No arguments.\n" : "No locals.\n");
}

void command_info_locals(Debugger *debugger, const char *arguments) {
    (void)arguments;
    show_variables(debugger, false);
}

void command_info_args(Debugger *debugger, const char *arguments) {
    (void)arguments;
    show_variables(debugger, true);
}

/** @return The value in @p thread, whose names mean what they mean in @p model. */
static char *value_in_thread(Debugger *debugger, Expression *expression, char format, View model,
                             ThreadId thread) {
    View view = view_of_thread(debugger, thread, 0);
    while (view.scope && view.scope->owner != model.scope->owner)
        view = view_of_caller(view);
    if (!view.scope)
        return str_copy(path_of_thread(debugger, thread) ? "<in another function>" : "<exited>");
    view.scope = model.scope;
    jmp_buf on_failure, *outer = debugger->on_failure;
    debugger->on_failure = &on_failure;
    char *text =
        setjmp(on_failure)
            ? str_format("<%s>", debugger->failure)
            : datum_text(debugger, expression_evaluate(debugger, expression, view), view, format);
    debugger->on_failure = outer;
    return text;
}

void command_lanes(Debugger *debugger, const char *text) {
    char format = format_argument(debugger, &text);
    const bool is_block = str_starts_with(text, "-block ");
    text += is_block ? strlen("-block ") : 0;
    format = format ?: format_argument(debugger, &text);
    const View model = view_required(debugger);
    Expression *expression = expression_parse(debugger, text);
    expression_check_names(debugger, expression, model.scope);
    const ThreadId focus = debugger->session->stop.thread;
    const Dim3 extent = debugger->launch->info.request->block;
    const uint32_t first = is_block ? 0 : focus.thread / WARP_SIZE * WARP_SIZE;
    say(debugger, "  Lane  Thread       Line  %s\n", text);
    for (ThreadId thread = {focus.work, focus.block, first};
         thread.thread < dim3_volume(extent) && (is_block || thread.thread < first + WARP_SIZE);
         thread.thread++) {
        AUTO_FREE char *value = value_in_thread(debugger, expression, format, model, thread);
        say(debugger, "%c %4u  %-12s %4.0u  %s\n", thread.thread == focus.thread ? '*' : ' ',
            thread.thread % WARP_SIZE, position_text(debugger->sim, extent, thread.thread),
            view_of_thread(debugger, thread, 0).line.line, value);
    }
}
