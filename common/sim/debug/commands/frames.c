/** @file frames.c
 *  The commands that show where a thread is: its calls and their source. */
#include "sim/debug/commands/commands.h"

#include <ctype.h>
#include <string.h>

#include "base/str.h"
#include "sim/check/naming.h"
#include "sim/report/source.h"

enum { LISTED_LINES = 10, LONGEST_LINE = 400 };

const char *line_name(const Debugger *debugger, SourceLine line) {
    return line.file ? phrase(debugger->sim, "%s:%u", source_shown_name(line.file), line.line)
                     : "an unknown line";
}

void show_source(const Debugger *debugger, SourceLine line) {
    if (!line.file)
        return;
    const char *text = source_text(debugger->sim->sites, line);
    say(debugger, "%u\t%s\n", line.line,
        source_escape(&debugger->sim->arena, text ?: "(the source cannot be read)", LONGEST_LINE));
}

void show_frame(const Debugger *debugger, View view) {
    const SourceScope *function = view.scope->owner;
    AUTO_STRLIST StrList arguments = {0};
    FOR_EACH (variable, function->variables) {
        const Datum datum = datum_of_variable(debugger, variable, view);
        const bool is_short = !datum.type || datum.type->kind <= TYPE_POINTER;
        AUTO_FREE char *value = is_short ? datum_text(debugger, datum, view, 0) : str_copy("...");
        if (variable->is_parameter)
            strlist_addf(&arguments, "%s=%s", variable->name, value);
    }
    AUTO_FREE char *joined = strlist_join(&arguments, ", ");
    const Dim3 grid = debugger->launch->info.request->grid;
    const Dim3 block = debugger->launch->info.request->block;
    say(debugger, "%s", function->name);
    if (!function->parent && !view.frame->caller)
        say(debugger, "<<<(%u,%u,%u),(%u,%u,%u)>>>", grid.x, grid.y, grid.z, block.x, block.y,
            block.z);
    say(debugger, " (%s) at %s\n", joined, line_name(debugger, view.line));
}

void command_backtrace(Debugger *debugger, const char *arguments) {
    (void)arguments;
    view_required(debugger);
    unsigned level = 0;
    for (View view = view_of_thread(debugger, debugger->session->stop.thread, 0); view.scope;
         view = view_of_caller(view)) {
        say(debugger, "#%-2u ", level++);
        show_frame(debugger, view);
    }
}

static void select_frame(Debugger *debugger, long level) {
    view_required(debugger);
    const unsigned depth = view_depth(view_of_thread(debugger, debugger->session->stop.thread, 0));
    if (level < 0 || level >= depth)
        fail(debugger, "There is no such frame; they go from 0, the innermost, to %u.", depth - 1);
    debugger->selected_frame = (unsigned)level;
    debugger->session->listed.file = NULL;
    say(debugger, "#%-2ld ", level);
    show_frame(debugger, view_selected(debugger));
    show_source(debugger, view_selected(debugger).line);
}

void command_frame(Debugger *debugger, const char *level) {
    select_frame(debugger, number_argument(debugger, level, 0, debugger->selected_frame));
}

void command_up(Debugger *debugger, const char *count) {
    select_frame(debugger, debugger->selected_frame + number_argument(debugger, count, 0, 1));
}

void command_down(Debugger *debugger, const char *count) {
    select_frame(debugger, debugger->selected_frame - number_argument(debugger, count, 0, 1));
}

/* Before the program runs, that is the last function read: headers come before the main file. */
static SourceLine present_line(Debugger *debugger) {
    const View view = view_selected(debugger);
    if (debugger->map.lines.count == 0)
        fail(debugger, "This program has no device code of your own that was built with -G.");
    return view.scope ? view.line : debugger->map.lines.items[debugger->map.lines.count - 1]->line;
}

/** Reads "lab.cu:12" or "12". @return false if @p text is neither. */
static bool read_line(Debugger *debugger, const char *text, SourceLine *line) {
    const char *colon = strrchr(text, ':'), *number = colon ? colon + 1 : text;
    if (!isdigit((unsigned char)*number))
        return false;
    *line = (SourceLine){present_line(debugger).file, number_argument(debugger, number, 1, 1)};
    if (!colon)
        return true;
    const char *name = text + (str_starts_with(text, "./") ? 2 : 0);
    const char *ending = phrase(debugger->sim, "/%.*s", (int)(colon - name), name);
    FOR_EACH (place, debugger->map.lines)
        if (str_ends_with((*place)->line.file, ending + (*name == '/'))) {
            line->file = (*place)->line.file;
            return true;
        }
    fail(debugger, "No source file named %.100s has device code.", ending + 1);
}

const Mark *place_argument(Debugger *debugger, const char *text) {
    SourceLine line;
    const bool is_line = read_line(debugger, text, &line);
    const char *name = strrchr(text, ':') ? strrchr(text, ':') + 1 : text;
    if (!str_starts_with(name, "operator")) /* all of a template's instances have one name */
        name = phrase(debugger->sim, "%.*s", (int)strcspn(name, "<("), name);
    const Mark *best = NULL;
    FOR_EACH (each, debugger->map.lines) {
        const Mark *place = *each;
        const bool fits =
            is_line ? place->line.file == line.file && place->line.line >= line.line &&
                          place->scope->owner->line <= line.line
                    : place->is_first_of_body && str_equal(place->scope->owner->name, name);
        if (fits && (!best || place->line.line < best->line.line))
            best = place;
    }
    if (!best)
        fail(debugger, "%s '%.60s'. This debugger is for device code; use gdb for host code.",
             is_line ? "No device code runs at line" : "No kernel or device function is called",
             text);
    return best;
}

void command_list(Debugger *debugger, const char *text) {
    SourceLine *next = &debugger->session->listed, line = present_line(debugger);
    const char *comma = strchr(text, ',');
    const char *first = phrase(debugger->sim, "%.*s", (int)strcspn(text, ","), text);
    if (*first && !read_line(debugger, first, &line)) {
        const Mark *body = place_argument(debugger, first);
        line = (SourceLine){body->line.file, body->scope->owner->line};
    }
    if (!comma)
        line.line = line.line > LISTED_LINES / 2 ? line.line - LISTED_LINES / 2 : 1;
    if (*text || !next->file)
        *next = line;
    const long last = number_argument(debugger, comma ? comma + 1 + strspn(comma + 1, " ") : "", 1,
                                      next->line + LISTED_LINES - 1);
    if (!source_text(debugger->sim->sites, *next))
        fail(debugger, "There is no line %s.", line_name(debugger, *next));
    for (; next->line <= last && source_text(debugger->sim->sites, *next); next->line++)
        show_source(debugger, *next);
}
