/** @file crash.c
 *  Sends the call stack of a crash in host code, so that the report can name the student's line.
 *  The simulator installs its own handler later, and falls back on this one. */
#include "harness/worker/channel.h"

#include <execinfo.h>
#include <link.h>
#include <signal.h>

/** This handler's own frame, and the kernel's way back from it. */
enum { HANDLER_FRAMES = 2 };

static void on_crash(int number) {
    void *frames[HANDLER_FRAMES + CRASH_FRAMES];
    const int count = backtrace(frames, HANDLER_FRAMES + CRASH_FRAMES) - HANDLER_FRAMES;
    CrashStack stack = {{0}};
    /* All but the first are return addresses, which may belong to the line after the call. */
    for (int i = 0; i < count; i++)
        stack.addresses[i] =
            (uintptr_t)frames[HANDLER_FRAMES + i] - _r_debug.r_map->l_addr - (i > 0);
    channel_send(MESSAGE_CRASH, &stack, sizeof stack);
    raise(number);
}

/* The earliest priority that a program may use, so that it precedes the simulator's handler. */
__attribute__((constructor(101))) static void watch_for_crashes(void) {
    static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    void *unused;
    backtrace(&unused, 1); /* the first call loads a library, which a handler must not */
    const struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof SIGNALS[0]; i++)
        sigaction(SIGNALS[i], &action, NULL);
}
