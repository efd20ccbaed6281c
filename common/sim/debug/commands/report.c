/** @file report.c
 *  What the user reads when the program stops. */
#include "sim/debug/commands/commands.h"

#include <string.h>

#include "sim/check/naming.h"

unsigned launch_number(const Debugger *debugger, WorkId work) {
    unsigned number = 0;
    for (WorkId id = 1; id <= work; id++)
        number += work_get(debugger->sim->work, id)->is_launch;
    return number;
}

void show_focus(const Debugger *debugger, const char *verb) {
    const ThreadId focus = debugger->session->stop.thread;
    say(debugger, "[%s CUDA kernel 0, grid %u, %s, warp %u, lane %u]\n", verb,
        launch_number(debugger, focus.work), thread_name(debugger, focus), focus.thread / WARP_SIZE,
        focus.thread % WARP_SIZE);
}

static void show_returned_value(Debugger *debugger, View view, const DebugType *type) {
    const Instr *call = path_of_lane(view.warp, view.lane)->pc - 1;
    if (!type || type->size > sizeof(uint64_t) || call->opcode != OP_CALL || !call->result_count)
        return;
    Datum datum = {.type = type};
    for (unsigned i = 0; i < call->result_count && i < 2; i++) {
        const Operand word = call->call_operands[call->source_count + i];
        datum.bits |=
            register_get(frame_register(view.warp, view.frame, word), word.is_wide, view.lane)
            << 32 * i;
    }
    say(debugger, "Value returned is ");
    show_value(debugger, datum, view, 0);
}

static void show_hit(Debugger *debugger, const Stop *stop) {
    Session *session = debugger->session;
    Point *point = point_numbered(session, stop->point);
    point->hits += !session->is_backward;
    if (stop->reason == STOP_WATCHPOINT) {
        say(debugger, "Watchpoint %d: %s\n\nOld value = %s\nNew value = %s\n", stop->point,
            stop->what, stop->before, stop->after);
        return;
    }
    if (*stop->what)
        say(debugger, "Error in testing the condition of breakpoint %d: %s\n", stop->point,
            stop->what);
    say(debugger, "%s %d, ", point->kind == POINT_TEMPORARY ? "Temporary breakpoint" : "Breakpoint",
        stop->point);
    if (point->kind == POINT_TEMPORARY)
        point_remove(session, point);
}

static void show_reason(Debugger *debugger, const Stop *stop) {
    const Finding *finding = debugger->event.finding;
    if (stop->reason == STOP_FINDING)
        say(debugger, "%s%s", finding->text,
            race_of(finding) ? "[Type 'other' to go to the other access]\n" : "");
    else if (stop->reason == STOP_INTERRUPT)
        say(debugger, "Interrupted.\n");
    else if (stop->reason == STOP_START)
        say(debugger, "No more reverse-execution history.\n");
    else if (stop->reason != STOP_GOAL)
        show_hit(debugger, stop);
}

static void show_place_without_thread(const Debugger *debugger) {
    Simulator *sim = debugger->sim;
    const Event *event = &debugger->event;
    if (event->finding) {
        say(debugger, "[Stopped in host code; 'reverse-step' goes back into the last kernel]\n");
        return;
    }
    const Work *work = work_get(sim->work, work_current(sim->work));
    const char *line = line_name(debugger, site_blame(sim->sites, work->site));
    if (work->is_launch && event->ended)
        say(debugger, "[The kernel '%s', launched at %s, has ended; its parameters can be used]\n",
            work->name, line);
    else
        say(debugger, "[In %s at %s]\n", work->name, line);
}

void stop_report(Debugger *debugger, const Stop *stop) {
    Session *session = debugger->session;
    const Goal *goal = &session->goal;
    const bool is_same_thread = !memcmp(&stop->thread, &session->stop.thread, sizeof stop->thread);
    const bool is_goal = stop->reason == STOP_GOAL;
    if (!is_goal && (goal->kind != GOAL_CONTINUE || stop->reason > STOP_WATCHPOINT))
        session->repeats = 0;
    if (session->repeats && goal->kind == GOAL_CONTINUE && !*stop->what &&
        point_numbered(session, stop->point)->kind == POINT_BREAK) { /* as in gdb, unannounced */
        point_numbered(session, stop->point)->hits += !session->is_backward;
        return;
    }
    if (is_goal && goal->kind == GOAL_THREAD)
        say(debugger, "[The program has run %s to where that thread reaches this line]\n",
            stop->tick > session->stop.tick ? "on" : "back");
    else if (is_goal && goal->kind <= GOAL_NEXT && goal->thread.work && !is_same_thread)
        say(debugger, "[The thread has exited]\n");
    session->stop = *stop;
    session->listed.file = NULL;
    session->moves++;
    debugger->selected_frame = debugger->references.count = 0;
    const View view = view_selected(debugger);
    if (stop->thread.work && !is_same_thread)
        show_focus(debugger, "Switching focus to");
    show_reason(debugger, stop);
    if (!stop->thread.work)
        show_place_without_thread(debugger);
    else if (!view.scope)
        say(debugger, "[In a library's kernel, or the thread has exited]\n");
    else if (!is_goal || !is_same_thread || view_depth(view) != goal->depth)
        show_frame(debugger, view);
    show_source(debugger, view.line);
    if (is_goal && goal->kind == GOAL_FINISH && view.scope)
        show_returned_value(debugger, view, goal->element.type);
    show_displays(debugger, 0);
}
