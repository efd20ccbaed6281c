/** @file process.c
 *  Starting a child, collecting what it prints, and enforcing its limits. */
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/** The pipes from a child. START carries errno if exec fails, and closes if it works. */
enum { OUT, ERR, START, PIPE_COUNT };
enum { NOT_STARTED_STATUS = 127, SIGNAL_STATUS_BASE = 128, LONGEST_PAUSE_MS = 50 };

typedef struct {
    const ProcessSpec *spec;
    pid_t pid;
    double started;
    struct pollfd pipes[PIPE_COUNT];
    StrBuf received[PIPE_COUNT];
} Child;

static double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool set_limit(int resource, rlim_t soft, rlim_t hard) {
    struct rlimit limit;
    if (soft == 0 || getrlimit(resource, &limit) != 0)
        return soft == 0;
    limit.rlim_max = hard < limit.rlim_max ? hard : limit.rlim_max;
    limit.rlim_cur = soft < limit.rlim_max ? soft : limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}

static bool apply_limits(const ProcessLimits *limits) {
    /* The second of grace lets SIGXCPU, which names the cause, arrive before SIGKILL. */
    return set_limit(RLIMIT_CPU, limits->cpu_seconds, limits->cpu_seconds + 1) &&
           set_limit(RLIMIT_FSIZE, limits->file_bytes, limits->file_bytes) &&
           set_limit(RLIMIT_DATA, limits->data_bytes, limits->data_bytes);
}

static void apply_environment(const ProcessSpec *spec) {
    if (spec->clean_environment)
        clearenv();
    for (const char *const *entry = spec->environment; entry && *entry; entry++) {
        if (strchr(*entry, '='))
            putenv((char *)*entry);
        else
            unsetenv(*entry);
    }
}

static bool connect_streams(const ProcessSpec *spec, const int *pipes) {
    const bool inherit = spec->streams == PROCESS_INHERIT;
    if (spec->input_path || !inherit) {
        const int input =
            open(spec->input_path ? spec->input_path : "/dev/null", O_RDONLY | O_CLOEXEC);
        if (input < 0 || dup2(input, STDIN_FILENO) < 0)
            return false;
    }
    return inherit || (setpgid(0, 0) == 0 && dup2(pipes[OUT], STDOUT_FILENO) >= 0 &&
                       dup2(pipes[spec->streams == PROCESS_MERGE ? OUT : ERR], STDERR_FILENO) >= 0);
}

static _Noreturn void become_child(const ProcessSpec *spec, const int *pipes) {
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* Ctrl-C does not reach another process group */
    apply_environment(spec);
    if (connect_streams(spec, pipes) && (!spec->directory || chdir(spec->directory) == 0) &&
        apply_limits(&spec->limits) && (!spec->before_exec || spec->before_exec(spec->context)))
        execvp(spec->argv[0], (char *const *)spec->argv);
    dprintf(pipes[START], "%s", strerror(errno));
    _exit(NOT_STARTED_STATUS);
}

static void start(Child *child) {
    int write_ends[PIPE_COUNT];
    bool ready = true;
    for (int i = 0; i < PIPE_COUNT; i++) {
        int ends[2] = {-1, -1};
        ready = ready && pipe2(ends, O_CLOEXEC) == 0;
        child->pipes[i] = (struct pollfd){.fd = ends[0], .events = POLLIN};
        write_ends[i] = ends[1];
    }
    fflush(NULL);
    child->pid = ready ? fork() : -1;
    if (child->pid == 0)
        become_child(child->spec, write_ends);
    if (child->pid < 0)
        strbuf_add(&child->received[START], strerror(errno));
    for (int i = 0; i < PIPE_COUNT; i++)
        if (write_ends[i] >= 0)
            close(write_ends[i]);
}

/** @return Whether any pipe had something to say within @p timeout_ms. */
static bool receive(Child *child, int timeout_ms) {
    if (poll(child->pipes, PIPE_COUNT, timeout_ms) <= 0)
        return false;
    for (int i = 0; i < PIPE_COUNT; i++) {
        if (!child->pipes[i].revents)
            continue;
        char chunk[1 << 16];
        const ssize_t got = TEMP_FAILURE_RETRY(read(child->pipes[i].fd, chunk, sizeof chunk));
        if (got > 0) {
            strbuf_add_bytes(&child->received[i], chunk, got);
        } else {
            close(child->pipes[i].fd);
            child->pipes[i].fd = -1;
        }
    }
    return true;
}

/* Leaves the child unreaped, so that its id is still ours when we kill its group. */
static bool has_ended(const Child *child) {
    siginfo_t info = {0};
    return waitid(P_PID, child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static ProcessEnd supervise(Child *child) {
    const ProcessLimits *limits = &child->spec->limits;
    for (int pause_ms = 1;;) {
        const bool ended = has_ended(child);
        if (ended && child->spec->streams != PROCESS_INHERIT)
            kill(-child->pid, SIGKILL);
        const bool heard = receive(child, ended ? 0 : pause_ms);
        const size_t printed = child->received[OUT].length + child->received[ERR].length;
        if (limits->output_bytes && printed > limits->output_bytes)
            return PROCESS_TOO_MUCH_OUTPUT;
        if (ended && !heard)
            return PROCESS_EXITED;
        if (limits->wall_seconds && now_seconds() - child->started > limits->wall_seconds)
            return PROCESS_TIMED_OUT;
        pause_ms = heard ? 1 : pause_ms + (pause_ms < LONGEST_PAUSE_MS);
    }
}

static void reap(const Child *child, ProcessResult *result) {
    if (result->end != PROCESS_EXITED) {
        kill(-child->pid, SIGKILL);
        kill(child->pid, SIGKILL);
    }
    int status = 0;
    struct rusage usage = {0};
    TEMP_FAILURE_RETRY(wait4(child->pid, &status, 0, &usage));
    result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    result->status = result->signal ? SIGNAL_STATUS_BASE + result->signal : WEXITSTATUS(status);
    if (result->end != PROCESS_EXITED)
        result->status = SIGNAL_STATUS_BASE + SIGKILL;
    else if (result->signal)
        result->end = PROCESS_SIGNALED;
    result->cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                          (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    result->peak_bytes = (size_t)usage.ru_maxrss * 1024;
}

ProcessResult process_run(const ProcessSpec *spec) {
    Child child = {.spec = spec, .started = now_seconds()};
    ProcessResult result = {0};
    start(&child);
    if (child.pid > 0) {
        result.end = supervise(&child);
        reap(&child, &result);
    }
    if (child.received[START].length > 0) {
        result.end = PROCESS_NOT_STARTED;
        result.status = NOT_STARTED_STATUS;
        strbuf_addf(&child.received[spec->streams == PROCESS_MERGE ? OUT : ERR],
                    "cannot run '%s': %s\n", spec->argv[0], child.received[START].data);
    }
    for (int i = 0; i < PIPE_COUNT; i++)
        if (child.pipes[i].fd >= 0)
            close(child.pipes[i].fd);
    result.wall_seconds = now_seconds() - child.started;
    result.out_size = child.received[OUT].length;
    result.out = strbuf_take(&child.received[OUT]);
    result.err = strbuf_take(&child.received[ERR]);
    strbuf_free(&child.received[START]);
    return result;
}

void process_result_free(ProcessResult *result) {
    free(result->out);
    free(result->err);
    result->out = result->err = NULL;
}
