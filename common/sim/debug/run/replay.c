/** @file replay.c
 *  The debugger's processes. The first only starts the program and waits for its end. The active
 *  one runs it. A checkpoint is a fork of that which sleeps, and forks again on request. */
#include "sim/debug/run/run.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/runtime/runtime.h"

/* A step back replays from a checkpoint twice. A larger process costs more to copy.
 * `origin` gains most from one at the start of a launch. */
enum {
    INTERVAL_MS = 200,
    LAUNCH_INTERVAL_MS = 10,
    INTERVAL_MS_PER_MB = 1,
    SPARE_KB = 16 << 10,
    PROGRAM_FILES = 100
};

/** Forked processes share their positions in open files, so each puts its own back. */
typedef struct {
    off_t of_file[PROGRAM_FILES];
} Positions;

static Session *signalled_session;

static Positions positions_now(void) {
    Positions positions;
    for (int file = 0; file < PROGRAM_FILES; file++)
        positions.of_file[file] =
            file == STDOUT_FILENO || file == STDERR_FILENO ? -1 : lseek(file, 0, SEEK_CUR);
    return positions;
}

static void positions_restore(const Positions *positions) {
    for (int file = 0; file < PROGRAM_FILES; file++)
        if (positions->of_file[file] >= 0)
            lseek(file, positions->of_file[file], SEEK_SET);
}

/* Input that cannot be read again is kept from a replay too, which would otherwise use it up. */
static void mute(Debugger *debugger) {
    if (debugger->real_streams[STDOUT_FILENO])
        return;
    const int nothing = open("/dev/null", O_RDWR);
    for (int stream = lseek(STDIN_FILENO, 0, SEEK_CUR) >= 0; stream <= STDERR_FILENO; stream++) {
        debugger->real_streams[stream] = fcntl(stream, F_DUPFD_CLOEXEC, PROGRAM_FILES);
        dup2(nothing, stream);
    }
    close(nothing);
}

void replay_advance(Debugger *debugger) {
    Session *session = debugger->session;
    session->now = debugger->clock.now;
    if (debugger->clock.now < session->furthest)
        return;
    session->furthest = debugger->clock.now;
    if (!debugger->real_streams[STDOUT_FILENO])
        return;
    fflush(NULL);
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        if (debugger->real_streams[stream]) {
            dup2(debugger->real_streams[stream], stream);
            close(debugger->real_streams[stream]);
            debugger->real_streams[stream] = 0;
        }
}

void replay_leave(void) {
    for (;;)
        syscall(SYS_exit_group, 0);
}

/* A replay that does not stop at findings is faster without them. */
static void drop_checkers(Debugger *debugger) {
    EventBus *bus = debugger->sim->events;
    const EventBus all = *bus;
    *bus = (EventBus){.arena = all.arena};
    for (size_t i = debugger->checker_count; i < all.observers.count; i++)
        events_subscribe(bus, all.observers.items[i]);
}

static void become_runner(Debugger *debugger, const Positions *positions) {
    runtime.process = getpid();
    debugger->mode = debugger->session->mode;
    debugger->watched.reason = STOP_NONE;
    debugger->at_checkpoint.ru_utime = debugger->at_checkpoint.ru_stime = (struct timeval){0};
    debugger->at_checkpoint.ru_minflt = 0;
    debugger->last_line = (Goal){0};
    debugger->is_first_process = false;
    if (debugger->mode <= MODE_TRAVEL)
        debugger->session->active = getpid();
    else if (debugger->session->goal.kind > GOAL_UNTIL)
        drop_checkers(debugger);
    stops_prepare(debugger);
    positions_restore(positions);
}

/* A process that takes over is forked twice, so that the first process becomes its parent. */
static void sleep_as_checkpoint(Debugger *debugger, const sigset_t *request,
                                const Positions *positions) {
    for (int number; sigwait(request, &number) == 0;) {
        const bool takes_over = debugger->session->mode == MODE_TRAVEL;
        const pid_t child = fork();
        if (child == 0 && takes_over && fork() != 0)
            replay_leave();
        if (child == 0) {
            become_runner(debugger, positions);
            mute(debugger);
            return;
        }
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
        if (!takes_over)
            sem_post(&debugger->session->search_ended);
    }
    replay_leave();
}

static void drop_checkpoint(Session *session, int index) {
    kill(session->checkpoints[index].process, SIGKILL);
    waitpid(session->checkpoints[index].process, NULL, 0);
    for (session->checkpoint_count--; index < session->checkpoint_count; index++)
        session->checkpoints[index] = session->checkpoints[index + 1];
}

static void drop_checkpoints_from(Session *session, int first) {
    while (session->checkpoint_count > first)
        drop_checkpoint(session, session->checkpoint_count - 1);
}

static long cpu_ms(const struct rusage *usage) {
    return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000 +
           (usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1000;
}

/** The one whose loss leaves the smallest gap for its age, so that recent ones stay close. */
static int least_useful_checkpoint(const Session *session, long now) {
    int best = 1;
    double least = 1;
    for (int i = 1; i + 1 < session->checkpoint_count; i++) {
        const long before = session->checkpoints[i - 1].cpu_ms;
        const double gap =
            (double)(session->checkpoints[i + 1].cpu_ms - before) / (double)(now + 1 - before);
        best = gap < least ? i : best;
        least = gap < least ? gap : least;
    }
    return best;
}

/* A checkpoint costs the pages that the program changes after it: the page faults that did not
 * make the process larger. Together they may take half as much as the process itself. */
static void make_room(Debugger *debugger) {
    Session *session = debugger->session;
    const struct rusage before = debugger->at_checkpoint, *now = &debugger->at_checkpoint;
    getrusage(RUSAGE_SELF, &debugger->at_checkpoint);
    debugger->cpu_ms += cpu_ms(now) - cpu_ms(&before);
    const long copied_kb = (now->ru_minflt - before.ru_minflt) * (getpagesize() >> 10) -
                           (now->ru_maxrss - before.ru_maxrss);
    while (session->checkpoint_count == MOST_CHECKPOINTS ||
           (session->checkpoint_count > 1 &&
            session->checkpoint_count * copied_kb > now->ru_maxrss / 2 + SPARE_KB))
        drop_checkpoint(session, least_useful_checkpoint(session, debugger->cpu_ms));
}

bool replay_wants_checkpoint(const Debugger *debugger, bool is_at_launch) {
    struct rusage usage;
    return debugger->mode <= MODE_TRAVEL && getrusage(RUSAGE_SELF, &usage) == 0 &&
           cpu_ms(&usage) - cpu_ms(&debugger->at_checkpoint) >=
               (is_at_launch ? LAUNCH_INTERVAL_MS : INTERVAL_MS) +
                   INTERVAL_MS_PER_MB * (usage.ru_maxrss >> 10);
}

void replay_add_checkpoint(Debugger *debugger) {
    Session *session = debugger->session;
    debugger->wants_checkpoint = false;
    if (session->checkpoint_count && debugger->clock.now == 0)
        return;
    make_room(debugger);
    sigset_t request, usual;
    sigemptyset(&request);
    sigaddset(&request, SIGUSR1);
    sigprocmask(SIG_BLOCK, &request, &usual);
    const Positions positions = positions_now();
    const pid_t child = fork();
    if (child == 0) {
        sleep_as_checkpoint(debugger, &request, &positions);
    } else if (child > 0) {
        session->checkpoints[session->checkpoint_count].process = child;
        session->checkpoints[session->checkpoint_count].cpu_ms = debugger->cpu_ms;
        session->checkpoints[session->checkpoint_count++].tick = debugger->clock.now;
    }
    sigprocmask(SIG_SETMASK, &usual, NULL);
}

/** The last checkpoint that has yet to reach @p tick. */
static int checkpoint_before(Debugger *debugger, Tick tick) {
    int index = debugger->session->checkpoint_count - 1;
    if (index < 0)
        fail(debugger, "The program has not used the device yet.");
    while (index > 0 && debugger->session->checkpoints[index].tick >= tick)
        index--;
    return index;
}

static void wake(Debugger *debugger, int checkpoint, RunMode mode) {
    debugger->session->mode = mode;
    if (kill(debugger->session->checkpoints[checkpoint].process, SIGUSR1) != 0)
        fail(debugger, "The copy of the earlier state is gone. Type 'run' to start again.");
}

static void run_aside(Debugger *debugger, int checkpoint, RunMode mode) {
    const Positions positions = positions_now();
    wake(debugger, checkpoint, mode);
    TEMP_FAILURE_RETRY(sem_wait(&debugger->session->search_ended));
    positions_restore(&positions);
    if (debugger->session->interrupted)
        fail(debugger, "Interrupted; the program has not moved.");
}

/** A step back need not look before its thread's block began, except for a watchpoint. */
static Tick earliest_for_goal(const Debugger *debugger) {
    const Session *session = debugger->session;
    for (int i = 0; i < session->point_count; i++)
        if (session->points[i].kind == POINT_WATCH)
            return 0;
    const Goal *goal = &session->goal;
    const bool is_step = goal->kind == GOAL_STEP || goal->kind == GOAL_NEXT;
    const Block *block = resident_block(debugger, goal->thread.block);
    return is_step && goal->thread.work && block ? debugger->block_began[block->info.slot] : 0;
}

bool replay_search(Debugger *debugger, RunMode mode, Tick before) {
    Session *session = debugger->session;
    session->found.reason = STOP_NONE;
    session->after = mode == MODE_FIRST ? session->now : earliest_for_goal(debugger);
    session->before = before;
    if (mode == MODE_FIRST)
        run_aside(debugger, checkpoint_before(debugger, session->now + 1), mode);
    while (mode == MODE_LAST && !session->found.reason && session->before > session->after + 1) {
        const int checkpoint = checkpoint_before(debugger, session->before - 1);
        run_aside(debugger, checkpoint, mode);
        session->before = checkpoint ? session->checkpoints[checkpoint].tick + 1 : 0;
    }
    return session->found.reason != STOP_NONE;
}

void replay_trace(Debugger *debugger) {
    const Tick start = debugger->session->found.block_began;
    run_aside(debugger, checkpoint_before(debugger, start), MODE_TRACE);
}

void replay_travel(Debugger *debugger) {
    Session *session = debugger->session;
    if (session->found.tick <= session->now) {
        const int checkpoint = checkpoint_before(debugger, session->found.tick);
        drop_checkpoints_from(session, checkpoint + 1); /* the replay makes its own */
        session->active = 0; /* so that the end of this process is not taken for the program's */
        wake(debugger, checkpoint, MODE_TRAVEL);
        if (!debugger->is_first_process)
            replay_leave();
    }
    debugger->mode = MODE_TRAVEL;
    debugger->resumes = true;
}

void replay_restart(Debugger *debugger) {
    debugger->session->restarts = debugger->resumes = true;
    if (!debugger->is_first_process)
        replay_leave();
}

/* The second Ctrl-C is for a program that loops in host code, where no tick comes. */
static void on_interrupt(int number) {
    Session *session = signalled_session;
    if (number == SIGHUP)
        session_end();
    if (session->interrupted && session->active)
        kill(session->active, SIGKILL);
    session->interrupted = true;
}

static void await_end(Debugger *debugger) {
    Session *session = debugger->session;
    int status = 0;
    for (pid_t ended; (ended = TEMP_FAILURE_RETRY(wait(&status))) != session->active;)
        if (ended < 0)
            session_end();
    session->active = session->repeats = 0;
    session->stop = (Stop){0};
    session->furthest = END_OF_TIME;
    session->now++;
    if (session->restarts)
        return;
    if (WIFSIGNALED(status))
        say(debugger, "[The program was ended by a signal: %s]\n", strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status))
        say(debugger, "[The program exited with code %d]\n", WEXITSTATUS(status));
    else
        say(debugger, "[The program exited normally]\n");
}

static void forget_run(Session *session) {
    drop_checkpoints_from(session, 0);
    session->now = session->furthest = session->input_count = session->restarts = 0;
    session->writer.reason = STOP_NONE;
    session->mode = MODE_LIVE;
    session->goal = (Goal){.kind = GOAL_CONTINUE};
    session->is_backward = false;
}

void replay_serve_first_process(Debugger *debugger) {
    Session *session = signalled_session = debugger->session;
    const Positions positions = positions_now();
    struct sigaction usual[2];
    debugger->is_first_process = true;
    setsid();
    sem_init(&session->search_ended, true, 0);
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, &usual[0]);
    sigaction(SIGHUP, &(struct sigaction){.sa_handler = on_interrupt}, &usual[1]);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGHUP);
    for (fflush(NULL);; await_end(debugger)) {
        if (!session->restarts)
            commands_serve(debugger);
        if (!session->restarts)
            continue;
        forget_run(session);
        if (fork() == 0)
            break;
    }
    sigaction(SIGINT, &usual[0], NULL);
    sigaction(SIGHUP, &usual[1], NULL);
    become_runner(debugger, &positions);
}
