/** @file moving.c
 *  The commands that move the program, or the focus from one thread to another. */
#include "sim/debug/commands/commands.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/str.h"

static Goal *aim(Debugger *debugger, GoalKind kind, bool is_backward) {
    Session *session = debugger->session;
    if (session->now == 0)
        fail(debugger, "The program is not being run. Type 'run' to start it.");
    if (!is_backward && debugger->is_first_process)
        fail(debugger, "The program has exited. 'run' starts it again; 'reverse-step' goes back.");
    const View view = kind == GOAL_FINISH ? view_required(debugger)
                                          : view_of_thread(debugger, session->stop.thread, 0);
    session->is_backward = is_backward;
    session->goal = (Goal){kind, session->stop.thread, view_depth(view), .line = view.line};
    session->goal.element.type = view.scope ? view.scope->owner->result : NULL;
    return &session->goal;
}

static void count_repeats(Debugger *debugger, const char *count) {
    if (*count)
        debugger->session->repeats = number_argument(debugger, count, 1, 1) - 1;
}

static void go_forward(Debugger *debugger, GoalKind kind, const char *count) {
    aim(debugger, kind, false);
    count_repeats(debugger, count);
    debugger->resumes = true;
}

static void go_back(Debugger *debugger, GoalKind kind, const char *count) {
    Session *session = debugger->session;
    aim(debugger, kind, true);
    count_repeats(debugger, count);
    if (!replay_search(debugger, MODE_LAST, session->now)) {
        if (kind != GOAL_CONTINUE)
            fail(debugger, "No more reverse-execution history: this thread has no earlier line.");
        session->found = (Stop){STOP_START, .tick = 1};
    }
    replay_travel(debugger);
}

void command_run(Debugger *debugger, const char *arguments) {
    (void)arguments;
    replay_restart(debugger);
}

void command_continue(Debugger *debugger, const char *count) {
    go_forward(debugger, GOAL_CONTINUE, count);
}

void command_step(Debugger *debugger, const char *count) {
    go_forward(debugger, GOAL_STEP, count);
}

void command_next(Debugger *debugger, const char *count) {
    go_forward(debugger, GOAL_NEXT, count);
}

void command_finish(Debugger *debugger, const char *arguments) {
    go_forward(debugger, GOAL_FINISH, arguments);
}

/* With no place, it is `next` that does not stop after a jump back. */
void command_until(Debugger *debugger, const char *place) {
    Goal *goal = aim(debugger, *place ? GOAL_UNTIL : GOAL_NEXT, false);
    view_required(debugger);
    if (*place)
        goal->line = place_argument(debugger, place)->line;
    else
        goal->past = view_of_thread(debugger, goal->thread, 0).statement;
    debugger->resumes = true;
}

void command_reverse_continue(Debugger *debugger, const char *count) {
    go_back(debugger, GOAL_CONTINUE, count);
}

void command_reverse_step(Debugger *debugger, const char *count) {
    go_back(debugger, GOAL_STEP, count);
}

void command_reverse_next(Debugger *debugger, const char *count) {
    go_back(debugger, GOAL_NEXT, count);
}

/** Reads "(1,2,0)", "1,2" or "1" as an index in @p extent, and moves @p text past it. */
static uint32_t read_position(Debugger *debugger, const char **text, Dim3 extent,
                              const char *what) {
    const uint32_t limits[] = {extent.x, extent.y, extent.z};
    uint64_t index = 0, stride = 1;
    const char *at = *text + strspn(*text, " (");
    for (int axis = 0; axis < 3 && (axis == 0 || *at == ','); stride *= limits[axis++]) {
        char *end;
        const long place = strtol(at + (axis > 0), &end, 10);
        if (end == at + (axis > 0) || place < 0 || place >= limits[axis])
            fail(debugger, "There is no such %s; they go from (0,0,0) to (%u,%u,%u).", what,
                 extent.x - 1, extent.y - 1, extent.z - 1);
        index += place * stride;
        at = end + strspn(end, " ");
    }
    *text = at + strspn(at, ") ");
    return (uint32_t)index;
}

void command_other(Debugger *debugger, const char *arguments) {
    (void)arguments;
    Session *session = debugger->session;
    const Stop here = session->stop;
    const RaceDetail *race = race_of(debugger->event.finding);
    const Access *access = debugger->last_access;
    if (session->other_side.reason && session->goal.kind == GOAL_ACCESS && !race) {
        session->found = session->other_side;
        replay_travel(debugger);
        return;
    }
    if (!race || !access || !lanes_of_thread(debugger, &access->group, here.thread))
        fail(debugger, "'other' works where the program has stopped at a race between threads.");
    const LaunchRequest *request = debugger->launch->info.request;
    const char *block = race->earlier.block, *thread = race->earlier.thread;
    Goal *goal = aim(debugger, GOAL_ACCESS, true);
    goal->thread.block = read_position(debugger, &block, request->grid, "block");
    goal->thread.thread = read_position(debugger, &thread, request->block, "thread");
    goal->must_write = access->mode.kind == ACCESS_READ;
    goal->line.line = race->earlier.line;
    goal->element =
        (Element){access->object->address + access->offsets[here.thread.thread % WARP_SIZE],
                  access->mode.size, .owner = here.thread};
    if (!replay_search(debugger, MODE_LAST, session->now))
        fail(debugger, "Both accesses are in this instruction. 'cuda thread %s' shows the other.",
             race->earlier.thread);
    session->other_side = here;
    replay_travel(debugger);
}

static bool take_word(const char **text, const char *word) {
    if (!str_starts_with(*text, word))
        return false;
    *text += strlen(word) + strspn(*text + strlen(word), " ");
    return true;
}

static ThreadId read_focus(Debugger *debugger, const char *text) {
    const LaunchRequest *request = debugger->launch->info.request;
    const Dim3 warps = {debugger->launch->info.warps_per_block, 1, 1}, lanes = {WARP_SIZE, 1, 1};
    ThreadId wanted = debugger->session->stop.thread;
    wanted.work = work_current(debugger->sim->work);
    while (*text) {
        const char *const *word = STRINGS("block", "thread", "warp", "lane", "kernel");
        while (*word && !take_word(&text, *word))
            word++;
        if (!*word || (**word == 'k' && isdigit((unsigned char)*text)))
            fail(debugger, "Type 'cuda thread (X,Y,Z)' or 'cuda block (X,Y,Z) thread (X,Y,Z)'.");
        const uint32_t lane = wanted.thread % WARP_SIZE;
        if (!*text || isalpha((unsigned char)*text))
            continue;
        if (**word == 'b')
            wanted.block = read_position(debugger, &text, request->grid, *word);
        else if (**word == 'w')
            wanted.thread = read_position(debugger, &text, warps, *word) * WARP_SIZE + lane;
        else if (**word == 'l')
            wanted.thread += read_position(debugger, &text, lanes, *word) - lane;
        else
            wanted.thread = read_position(debugger, &text, request->block, *word);
    }
    if (wanted.thread >= dim3_volume(request->block))
        fail(debugger, "That warp has no such lane.");
    return wanted;
}

/* Warps and blocks take turns here, so the one that is wanted is seldom at this line just now. */
static bool finds_at_this_line(Debugger *debugger, ThreadId wanted) {
    const Session *session = debugger->session;
    const ThreadId focus = session->stop.thread;
    const Path *path = path_of_thread(debugger, wanted);
    const bool is_same_warp =
        wanted.block == focus.block && wanted.thread / WARP_SIZE == focus.thread / WARP_SIZE;
    if (path && (is_same_warp || path->state > PATH_YIELDED || debugger->event.finding))
        return false;
    aim(debugger, GOAL_THREAD, false)->thread = wanted;
    return replay_search(debugger, MODE_FIRST, END_OF_TIME) ||
           replay_search(debugger, MODE_LAST, session->now);
}

void command_cuda(Debugger *debugger, const char *arguments) {
    Session *session = debugger->session;
    if (!debugger->launch || !session->stop.thread.work)
        fail(debugger, "No kernel is running.");
    const ThreadId wanted = read_focus(debugger, arguments);
    if (!strpbrk(arguments, "0123456789")) {
        say(debugger, "%s\n", thread_name(debugger, wanted));
        return;
    }
    if (finds_at_this_line(debugger, wanted)) {
        replay_travel(debugger);
        return;
    }
    if (!path_of_thread(debugger, wanted))
        fail(debugger, "That thread is not running now, and never comes to this line.");
    session->stop.thread = wanted;
    session->moves++;
    show_focus(debugger, "Switching focus to");
    debugger->selected_frame = 0;
    show_source(debugger, view_selected(debugger).line);
}
