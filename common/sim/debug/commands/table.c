/** @file table.c
 *  The names of the commands, their help, and the loop that obeys them. */
#include "sim/debug/commands/commands.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/str.h"
#include "base/terminal.h"

static DebugCommand command_help, command_complete, command_quit, command_set;

static const struct {
    const char *name, *short_form, *arguments;
    DebugCommand *run;
    bool repeats; /* on an empty line */
    const char *help;
} commands[] = {
    {"run", "r", "", command_run, false, "Start the program, or start it again"},
    {"continue", "c", "[N]", command_continue, true, "Run to the next breakpoint or error"},
    {"next", "n", "[N]", command_next, true, "Run this thread to its next line, over calls"},
    {"step", "s", "[N]", command_step, true, "The same, but into calls"},
    {"finish", "fin", "", command_finish, true,
     "Run until the function returns, or the kernel ends"},
    {"until", "u", "[LINE]", command_until, true, "Run to a line, or out of a loop"},
    {"reverse-continue", "rc", "[N]", command_reverse_continue, true,
     "Go back to the last breakpoint, watchpoint or error"},
    {"reverse-next", "rn", "[N]", command_reverse_next, true, "Go back one line, over calls"},
    {"reverse-step", "rs", "[N]", command_reverse_step, true, "The same, but into calls"},
    {"other", "", "", command_other, false, "At a race, go to the other access, and back"},
    {"break", "b", "[PLACE] [if EXPR]", command_break, false,
     "Stop at a line, FILE:LINE or function"},
    {"tbreak", "tb", "[PLACE] [if EXPR]", command_tbreak, false, "The same, but only once"},
    {"watch", "", "EXPR", command_watch, false, "Stop when global or shared memory is written"},
    {"delete", "d", "[N...]", command_delete, false, "Remove breakpoints and watchpoints"},
    {"print", "p", "[/FORMAT] EXPR", command_print, false,
     "Show a value; a[i]@n shows n elements. FORMAT is x, d, u, o, t, c or f"},
    {"display", "disp", "[/FORMAT] EXPR", command_display, false, "Show a value at every stop"},
    {"undisplay", "", "[N...]", command_undisplay, false, "Remove displays"},
    {"whatis", "", "EXPR", command_whatis, false, "Show a type, and its members"},
    {"ptype", "", "EXPR", command_whatis, false, "The same"},
    {"lanes", "", "[-block] EXPR", command_lanes, false,
     "Show a value in every thread of the warp or block"},
    {"origin", "", "[EXPR | N]", command_origin, false,
     "Say who last wrote an element, and from which loads; N follows one"},
    {"writer", "", "", command_writer, false,
     "Go to the write that 'origin' named last, just before it is made"},
    {"backtrace", "bt", "", command_backtrace, false, "Show this thread's calls"},
    {"where", "", "", command_backtrace, false, "The same"},
    {"frame", "f", "[N]", command_frame, false, "Select a call"},
    {"up", "", "[N]", command_up, true, "Select the caller"},
    {"down", "", "[N]", command_down, true, "Select the function that it called"},
    {"list", "l", "[PLACE | FIRST,LAST]", command_list, true, "Show source"},
    {"cuda", "cu", "[block (X,Y,Z)] [thread (X,Y,Z)] [warp N] [lane N]", command_cuda, false,
     "Change or show the focus"},
    {"info locals", "", "", command_info_locals, false, "Show the local variables"},
    {"info args", "", "", command_info_args, false, "Show the parameters"},
    {"info breakpoints", "i b", "", command_info_breakpoints, false,
     "List breakpoints and watchpoints"},
    {"info barriers", "", "", command_info_barriers, false,
     "Show who waits where, and who has exited"},
    {"info cuda kernels", "", "", command_info_kernels, false, "Show the running kernel"},
    {"info cuda blocks", "", "", command_info_blocks, false, "List its blocks"},
    {"info cuda threads", "", "", command_info_threads, false, "List the threads on the device"},
    {"info cuda warps", "", "", command_info_warps, false, "List this block's warps"},
    {"info cuda lanes", "", "", command_info_lanes, false, "List this warp's lanes"},
    {"set", "", "SETTING", command_set, false, "Ignores gdb's settings for the screen"},
    {"complete", "", "TEXT", command_complete, false, "List the ways to finish a command"},
    {"editor", "", "REQUEST", command_editor, false, "Serves `clinic debug --dap`"},
    {"help", "h", "[COMMAND]", command_help, false, "Describe commands"},
    {"quit", "q", "", command_quit, false, "Leave the debugger"}};

/** What to type in place of gdb's commands that are not here. */
static const struct {
    const char *names, *advice;
} missing[] = {
    {" info ", "Type 'help info' for what it can show"},
    {" start starti ", "Type 'break KERNEL' and then 'run'"},
    {" x output printf call ", "Use 'print', as in 'print a[0]@8'"},
    {" condition ignore ", "Use 'delete', and then 'break LINE if CONDITION'"},
    {" disable enable clear ", "Use 'delete N' and 'break'"},
    {" rwatch awatch ", "'watch' stops at writes, and 'origin' lists the reads behind a value"},
    {" thread ", "Use 'cuda thread (X,Y,Z)'"},
    {" record ", "Going back needs no recording; type 'reverse-step'"},
    {" kill ", "'run' starts the program again, and 'quit' leaves"}};

static const char WORD[] = "abcdefghijklmnopqrstuvwxyz-", SPACE[] = " \t\r";

long number_argument(Debugger *debugger, const char *text, long least, long otherwise) {
    long number = otherwise;
    if (*text && (!str_to_long(text, &number) || number < least || number > INT32_MAX))
        fail(debugger, "'%.40s' is not a whole number from %ld to %d.", text, least, INT32_MAX);
    return number;
}

/** @return What follows in @p line if each of its first words starts the same word of @p name. */
static const char *after_name(const char *line, const char *name, bool is_whole) {
    for (; *name; name += strspn(name, SPACE)) {
        const size_t typed = strspn(line, WORD), length = strspn(name, WORD);
        if (typed == 0 || strncmp(line, name, typed) != 0 || (is_whole && typed != length))
            return NULL;
        line += typed + strspn(line + typed, SPACE);
        name += length;
    }
    return line;
}

static _Noreturn void refuse_command(Debugger *debugger, const char *line, size_t matches) {
    const char *names[COUNT_OF(commands) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        names[i] = commands[i].name;
    char typed[60];
    snprintf(typed, sizeof typed, "%.*s",
             (int)(after_name(line, "info", false) ? strlen(line) : strcspn(line, SPACE)), line);
    const char *meant = matches ? NULL : terminal_suggestion(typed, names);
    char word[sizeof typed];
    snprintf(word, sizeof word, " %.*s ", (int)strspn(line, WORD), line);
    for (size_t i = 0; !matches && i < COUNT_OF(missing); i++)
        if (strstr(missing[i].names, word))
            fail(debugger, "Undefined command: \"%s\". %s.", typed, missing[i].advice);
    fail(debugger, "%s command: \"%s\". Try \"%s\".", matches ? "Ambiguous" : "Undefined", typed,
         meant ?: "help");
}

static size_t find_command(Debugger *debugger, const char *line, const char **arguments) {
    size_t found = 0, matches = 0;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *short_form = commands[i].short_form;
        if ((*arguments = after_name(line, commands[i].name, true)) ||
            (*short_form && (*arguments = after_name(line, short_form, true))))
            return i;
        if (after_name(line, commands[i].name, false) && matches++ == 0)
            found = i;
    }
    /* As in gdb, "info b" means breakpoints. */
    if (matches != 1 && commands[found].run != command_info_breakpoints)
        refuse_command(debugger, line, matches);
    *arguments = after_name(line, commands[found].name, false);
    return found;
}

static void command_help(Debugger *debugger, const char *topic) {
    bool has_said = false;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!str_starts_with(commands[i].name, topic) && !str_equal(commands[i].short_form, topic))
            continue;
        AUTO_FREE char *usage = str_format("%s %s", commands[i].name, commands[i].arguments);
        say(debugger, "%-26s %s%s%s%s\n", usage, commands[i].help,
            *commands[i].short_form ? " (" : "", commands[i].short_form,
            *commands[i].short_form ? ")" : "");
        has_said = true;
    }
    if (!has_said)
        refuse_command(debugger, topic, 0);
}

static void complete_names(const Debugger *debugger, const Variables *variables, const char *text,
                           const char *word) {
    FOR_EACH (variable, *variables)
        if (str_starts_with(variable->name, word))
            say(debugger, "%.*s%s\n", (int)(word - text), text, variable->name);
}

static void command_complete(Debugger *debugger, const char *text) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (str_starts_with(commands[i].name, text))
            say(debugger, "%s\n", commands[i].name);
    const char *word = text + strlen(text);
    while (word > text && (isalnum((unsigned char)word[-1]) || word[-1] == '_'))
        word--;
    if (word == text || after_name(text, "info", false))
        return;
    if (after_name(text, "break", false) || after_name(text, "tbreak", false))
        FOR_EACH (line, debugger->map.lines)
            if ((*line)->is_first_of_body && str_starts_with((*line)->scope->owner->name, word))
                say(debugger, "%.*s%s\n", (int)(word - text), text, (*line)->scope->owner->name);
    for (const SourceScope *scope = view_selected(debugger).scope; scope;
         scope = scope == scope->owner ? NULL : scope->parent)
        complete_names(debugger, &scope->variables, text, word);
    complete_names(debugger, &debugger->map.globals, text, word);
}

static void command_quit(Debugger *debugger, const char *arguments) {
    (void)debugger, (void)arguments;
    session_end();
}

static void command_set(Debugger *debugger, const char *setting) {
    for (const char *const *name =
             STRINGS("pagination", "confirm", "width", "height", "print", "breakpoint pending");
         *name; name++)
        if (after_name(setting, *name, true))
            return;
    fail(debugger, "The debugger cannot change a value, and has no such setting.");
}

static void obey(Debugger *debugger, const char *line) {
    Session *session = debugger->session;
    jmp_buf on_failure;
    debugger->on_failure = &on_failure;
    if (setjmp(on_failure)) {
        say(debugger, "%s\n", debugger->failure);
        session->has_failed = true;
        session->repeats = 0;
        return;
    }
    const char *arguments;
    const size_t found = find_command(debugger, line, &arguments);
    if (*arguments && !*commands[found].arguments)
        fail(debugger, "'%s' takes no arguments.", commands[found].name);
    if (commands[found].run != command_complete && commands[found].run != command_editor)
        session->last_command = commands[found].repeats ? commands[found].name : NULL;
    commands[found].run(debugger, arguments);
}

void commands_serve(Debugger *debugger) {
    Session *session = debugger->session;
    for (debugger->resumes = false; !debugger->resumes;) {
        AUTO_FREE char *typed = session->repeats ? str_copy("") : session_next_command(debugger);
        AUTO_FREE char *line = str_trimmed(typed);
        session->repeats -= session->repeats > 0;
        if (line[0] != '#' && (*line || session->last_command))
            obey(debugger, *line ? line : session->last_command);
    }
}
