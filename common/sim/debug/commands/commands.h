/** @file commands.h
 *  The commands that the user types. Each takes the rest of its line, and may fail(). */
#ifndef SIM_DEBUG_COMMANDS_H
#define SIM_DEBUG_COMMANDS_H

#include "sim/debug/run/run.h"

/** One command. */
typedef void DebugCommand(Debugger *debugger, const char *arguments);

/** @cond */
DebugCommand command_run, command_continue, command_step, command_next, command_finish,
    command_until, command_reverse_continue, command_reverse_step, command_reverse_next,
    command_other, command_cuda;
DebugCommand command_break, command_tbreak, command_watch, command_delete, command_display,
    command_undisplay, command_info_breakpoints;
DebugCommand command_print, command_whatis, command_lanes, command_info_locals, command_info_args;
DebugCommand command_backtrace, command_frame, command_up, command_down, command_list;
DebugCommand command_info_kernels, command_info_blocks, command_info_threads, command_info_warps,
    command_info_lanes, command_info_barriers;
DebugCommand command_origin, command_writer, command_editor;
/** @endcond */

/** The number in @p text, which must be at least @p least; @p otherwise if the text is empty. */
long number_argument(Debugger *debugger, const char *text, long least, long otherwise);

/** Takes a format such as "/x" from the start of @p text. @return its letter, or 0. */
char format_argument(Debugger *debugger, const char **text);

/** The first line with code at or after "12", "lab.cu:12" or a function's name. */
const Mark *place_argument(Debugger *debugger, const char *text);

/** The element of global or shared memory that the expression @p text names. */
Element element_argument(Debugger *debugger, const char *text);

/** "lab.cu:12". */
const char *line_name(const Debugger *debugger, SourceLine line);

/** Prints a line of source after its number. */
void show_source(const Debugger *debugger, SourceLine line);

/** Prints the function of @p view, its arguments and its place. */
void show_frame(const Debugger *debugger, View view);

/** Prints "[Switching focus to ...]" or the like for the thread that has the focus. */
void show_focus(const Debugger *debugger, const char *verb);

/** Prints @p datum as the next of `$1`, `$2` and so on. */
void show_value(Debugger *debugger, Datum datum, View view, char format);

/** Prints each display, or only that with the number @p only if that is not 0. */
void show_displays(Debugger *debugger, int only);

/** Counts the launches up to @p work, from 1. */
unsigned launch_number(const Debugger *debugger, WorkId work);

/** The breakpoint or watchpoint with this number, or NULL. */
Point *point_numbered(Session *session, int number);

/** Takes @p point out of the session's list. */
void point_remove(Session *session, Point *point);

#endif
