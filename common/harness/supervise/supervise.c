/** @file supervise.c
 *  Every wait goes through pump(), which also drains the command's output and checks its limits. */
#include "harness/supervise/supervise.h"

#include "base/path.h"
#include "harness/supervise/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/** How often usage is measured. A compile is long and predictable, so looking less often saves
 * time. */
static const int SAMPLE_MS[] = {[STAGE_BUILD] = 250, [STAGE_TEST] = 50};

enum { POLL_MS = 50, SIGNAL_STATUS_BASE = 128, STACK_BYTES = 8 << 20 };
enum { MOST_REPORT_BYTES = 16 << 20, FILES_IN_FOLDER_LIMIT = 8 };

static int or_default(int value, int fallback) {
    return value > 0 ? value : fallback;
}

static Limits with_defaults(Limits limits) {
    return (Limits){.compile_cpu_seconds = or_default(limits.compile_cpu_seconds, 60),
                    .test_cpu_seconds = or_default(limits.test_cpu_seconds, 20),
                    .idle_seconds = or_default(limits.idle_seconds, 5),
                    .memory_mb = or_default(limits.memory_mb, 2048),
                    .processes = or_default(limits.processes, 16),
                    .file_mb = or_default(limits.file_mb, 128),
                    .output_kb = or_default(limits.output_kb, 1024)};
}

static int cpu_limit(const Supervision *spec) {
    return spec->command.stage == STAGE_BUILD ? spec->limits.compile_cpu_seconds
                                              : spec->limits.test_cpu_seconds;
}

static void lower_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_max)
        setrlimit(resource, &(struct rlimit){value, value});
}

/* Libraries leave files open across exec. One of them is where Check records a test's result. */
static void hide_descriptors(void) {
    AUTO_STRLIST StrList descriptors = directory_list("/proc/self/fd");
    for (size_t i = 0; i < descriptors.count; i++) {
        long descriptor;
        if (str_to_long(descriptors.items[i], &descriptor) && descriptor > STDERR_FILENO)
            fcntl((int)descriptor, F_SETFD, FD_CLOEXEC);
    }
}

static void set_soft_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0)
        setrlimit(resource, &(struct rlimit){value < limit.rlim_max ? value : limit.rlim_max,
                                             limit.rlim_max});
}

const char *supervision_problem(void) {
    struct rlimit space = {0}, data = {0};
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return space.rlim_max == RLIM_INFINITY && data.rlim_max == RLIM_INFINITY
               ? NULL
               : "virtual memory is limited here (`ulimit -v` or `ulimit -d`), and "
                 "AddressSanitizer cannot start under such a limit; use a shell without it";
}

static bool prepare_command(void *context) {
    const Supervision *spec = context;
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_FSIZE, (rlim_t)spec->limits.file_mb << 20);
    set_soft_limit(RLIMIT_STACK, STACK_BYTES);
    set_soft_limit(RLIMIT_AS, RLIM_INFINITY);
    set_soft_limit(RLIMIT_DATA, RLIM_INFINITY);
    hide_descriptors();
    signal(SIGPIPE, SIG_DFL);
    if (!spec->confinement.exec)
        return true;
    setenv("TMPDIR", spec->command.work_dir, 1);
    spec->confinement.exec(spec->confinement.context, &spec->command);
    return false;
}

void supervised_start(Supervised *child, const Supervision *spec) {
    *child = (Supervised){.spec = *spec, .process = {-1, -1}, .started = process_clock()};
    child->spec.limits = with_defaults(spec->limits);
    child->sampled = child->folder_sampled = child->started;
    /* The tools' messages become part of the verdict, and the rest could change it. */
    const ProcessSpec command = {.argv = (const char *const *)spec->command.argv,
                                 .directory = spec->command.work_dir,
                                 .environment = STRINGS("LC_ALL=C", "ASAN_OPTIONS", "LSAN_OPTIONS"),
                                 .before_exec = prepare_command,
                                 .context = &child->spec};
    int channel[2] = {-1, -1}, output[2] = {-1, -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0 &&
        pipe2(output, O_CLOEXEC) == 0)
        child->process = process_start(&command, (int[]){channel[1], output[1], output[1]});
    close(channel[1]);
    close(output[1]);
    child->channel = channel[0];
    child->printed = output[0];
}

static ExceededLimit exceeded_limit(const Supervised *child, Usage usage) {
    const Limits *limits = &child->spec.limits;
    if (usage.processes > limits->processes)
        return EXCEEDED_PROCESSES;
    if (child->spec.gpu_seconds) /* the driver spins, sleeps and maps memory as it sees fit */
        return child->sampled - child->started > child->spec.gpu_seconds ? EXCEEDED_GPU_TIME
                                                                         : EXCEEDED_NONE;
    if (usage.memory_mb > limits->memory_mb)
        return EXCEEDED_MEMORY;
    if (usage.cpu_seconds > cpu_limit(&child->spec))
        return EXCEEDED_CPU;
    return child->idle_ms > limits->idle_seconds * 1000 ? EXCEEDED_IDLE : EXCEEDED_NONE;
}

static void sample(Supervised *child) {
    const Usage usage = usage_of_process_tree(child->process.pid, 0);
    child->sampled = process_clock();
    if (!usage.busy && usage.cpu_seconds == child->cpu_seconds)
        child->idle_ms += SAMPLE_MS[child->spec.command.stage];
    child->cpu_seconds = usage.cpu_seconds;
    child->exceeded = exceeded_limit(child, usage);
    if (!child->spec.command.is_project || child->sampled - child->folder_sampled < 1)
        return;
    child->folder_sampled = child->sampled;
    if (usage_of_folder_mb(child->spec.command.work_dir) >
        child->spec.limits.file_mb * FILES_IN_FOLDER_LIMIT)
        child->exceeded = EXCEEDED_FOLDER;
}

static void drain_reports(Supervised *child) {
    char chunk[1 << 16];
    for (ssize_t got; child->spec.command.report_pipe && !child->exceeded &&
                      (got = read(child->spec.reports, chunk, sizeof chunk)) > 0;) {
        for (ssize_t i = 0; i < got; i++) /* a zero would hide what follows it */
            chunk[i] = (char)(chunk[i] ? chunk[i] : '\n');
        strbuf_add_bytes(&child->reports, chunk, got);
        if (child->reports.length > MOST_REPORT_BYTES)
            child->exceeded = EXCEEDED_OUTPUT;
    }
}

static void drain_output(Supervised *child) {
    char chunk[1 << 16];
    const ssize_t got = TEMP_FAILURE_RETRY(read(child->printed, chunk, sizeof chunk));
    if (got <= 0) {
        close(child->printed);
        child->printed = -1;
        return;
    }
    for (ssize_t i = 0; i < got; i++)
        chunk[i] = (char)(chunk[i] ? chunk[i] : '?');
    strbuf_add_bytes(&child->output, chunk, got);
    const size_t limit = (size_t)child->spec.limits.output_kb << 10, kept = limit / 4;
    if (child->output.length <= limit)
        return;
    if (!child->spec.prints_freely) {
        child->exceeded = EXCEEDED_OUTPUT;
        return;
    }
    memmove(child->output.data + kept, child->output.data + child->output.length - kept, kept + 1);
    child->output.length = 2 * kept;
}

/** Waits a little. @return Whether the channel is ready for @p events. */
static bool pump(Supervised *child, short events) {
    struct pollfd watched[] = {{.fd = events ? child->channel : -1, .events = events},
                               {.fd = child->printed, .events = POLLIN}};
    const bool about_to_end = !events && child->printed < 0;
    poll(watched, COUNT_OF(watched), about_to_end ? 1 : POLL_MS);
    if (watched[1].revents)
        drain_output(child);
    drain_reports(child);
    if (!child->exceeded &&
        process_clock() - child->sampled >= SAMPLE_MS[child->spec.command.stage] / 1000.0)
        sample(child);
    return watched[0].revents != 0;
}

static bool transfer(Supervised *child, char *bytes, size_t size, short direction) {
    while (size > 0 && child->process.pid > 0 && !child->exceeded) {
        const bool was_running = !process_has_ended(child->process.pid);
        if (!pump(child, direction)) {
            if (!was_running)
                return false;
            continue;
        }
        const ssize_t moved = direction == POLLIN
                                  ? recv(child->channel, bytes, size, MSG_DONTWAIT)
                                  : send(child->channel, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (moved < 0 && (errno == EAGAIN || errno == EINTR))
            continue;
        if (moved <= 0)
            return false;
        bytes += moved;
        size -= moved;
    }
    return size == 0;
}

bool supervised_send(Supervised *child, const void *bytes, size_t size) {
    return transfer(child, (char *)bytes, size, POLLOUT);
}

bool supervised_receive(Supervised *child, void *bytes, size_t size) {
    return transfer(child, bytes, size, POLLIN);
}

static void kill_process_tree(Supervised *child) {
    /* Stopped first, so that none of them forks or loses its parent between two kills. */
    kill(-child->process.pid, SIGSTOP);
    usage_of_process_tree(child->process.pid, SIGKILL);
    kill(-child->process.pid, SIGKILL);
    kill(child->process.pid, SIGKILL);
    struct pollfd rest = {.events = POLLIN};
    while (!child->exceeded && (rest.fd = child->printed) >= 0 && poll(&rest, 1, 0) > 0)
        drain_output(child);
}

static void reap(Supervised *child) {
    int status = 0;
    struct rusage used = {0};
    TEMP_FAILURE_RETRY(wait4(child->process.pid, &status, 0, &used));
    child->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    child->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    const int wrapped_signal = child->status - SIGNAL_STATUS_BASE;
    if (child->spec.confinement.exec && wrapped_signal > 0 && wrapped_signal <= SIGSYS)
        child->signal = wrapped_signal;
    /* The totals decide too, so that a verdict does not depend on when we happened to look. */
    const Usage totals = {.cpu_seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec),
                          .memory_mb = (double)used.ru_maxrss / 1024};
    if (!child->exceeded)
        child->exceeded = child->signal == SIGXFSZ ? EXCEEDED_FILE : exceeded_limit(child, totals);
}

void supervised_finish(Supervised *child, bool stop_now) {
    if (child->process.pid > 0) {
        while (!stop_now && !child->exceeded && !process_has_ended(child->process.pid))
            pump(child, 0);
        kill_process_tree(child);
        drain_reports(child);
        reap(child);
    }
    const char *program = child->spec.command.argv[0];
    child->fault = process_start_error(child->process, program);
    if (!child->fault && child->signal == SIGKILL && !child->exceeded && !stop_now)
        child->fault = str_format("'%s' was killed; is the machine out of memory?", program);
    close(child->channel);
    close(child->printed);
}

Problem *supervised_limit_problem(Arena *arena, const Supervised *child, const char *who) {
    const Limits *limits = &child->spec.limits;
    const struct {
        ProblemKind kind;
        int limit;
        const char *verb;
        const char *unit;
    } wordings[] = {
        [EXCEEDED_CPU] = {PROBLEM_TIME_LIMIT, cpu_limit(&child->spec), "used", "s of CPU time"},
        [EXCEEDED_IDLE] = {PROBLEM_TIME_LIMIT, limits->idle_seconds, "slept or waited for", "s"},
        [EXCEEDED_GPU_TIME] = {PROBLEM_TIME_LIMIT, child->spec.gpu_seconds, "ran for",
                               "s on the GPU"},
        [EXCEEDED_MEMORY] = {PROBLEM_MEMORY_LIMIT, limits->memory_mb, "used", "MB of memory"},
        [EXCEEDED_PROCESSES] = {PROBLEM_PROCESS_LIMIT, limits->processes, "started", "processes"},
        [EXCEEDED_OUTPUT] = {PROBLEM_OUTPUT_LIMIT, limits->output_kb, "printed", "kB"},
        [EXCEEDED_FILE] = {PROBLEM_OUTPUT_LIMIT, limits->file_mb, "wrote a file of", "MB"},
        [EXCEEDED_FOLDER] = {PROBLEM_OUTPUT_LIMIT, limits->file_mb * FILES_IN_FOLDER_LIMIT, "wrote",
                             "MB of files"}};
    return problem_new(arena, wordings[child->exceeded].kind, NULL,
                       "%s %s more than %d %s, and was stopped", who,
                       wordings[child->exceeded].verb, wordings[child->exceeded].limit,
                       wordings[child->exceeded].unit);
}

void supervised_release(Supervised *child) {
    strbuf_free(&child->output);
    strbuf_free(&child->reports);
    free(child->fault);
    child->fault = NULL;
}
