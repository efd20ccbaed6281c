/** @file connection.c
 *  A command is one line. Its answer is text, a zero byte, and then 1 if it failed or else 0. */
#include "harness/debug/connection.h"

#include "base/process.h"
#include "base/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t interrupted_process;

Answer connection_receive(const Connection *connection, StrBuf *text) {
    char bytes[4096];
    for (bool has_ended = false;;) {
        const ssize_t size = TEMP_FAILURE_RETRY(recv(connection->channel, bytes, sizeof bytes, 0));
        if (size <= 0)
            return ANSWER_CLOSED;
        const size_t length = has_ended ? 0 : strnlen(bytes, size);
        if (text)
            strbuf_add_bytes(text, bytes, length);
        else if (fwrite(bytes, 1, length, stdout) != length || fflush(stdout) != 0)
            return ANSWER_CLOSED;
        if (has_ended || length + 1 < (size_t)size)
            return bytes[size - 1] ? ANSWER_FAILED : ANSWER_DONE;
        has_ended = length < (size_t)size;
    }
}

typedef struct {
    int channel;
    const char *input_path;
    bool is_silent;
} Files;

/* Going back rewinds the program's open files, which must not include our caller's. */
static bool prepare_files(void *context) {
    const Files *files = context;
    close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
    return fcntl(files->channel, F_SETFD, 0) == 0 &&
           (!files->input_path || freopen(files->input_path, "r", stdin)) &&
           (!files->is_silent ||
            (freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr)));
}

bool connection_open(Connection *connection, const char *const *argv, const char *input_path,
                     bool is_silent) {
    int ends[2] = {-1, -1}; /* a failure shows when the child is given its end */
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    AUTO_FREE char *variable = str_format("CLINIC_DEBUG_CHANNEL=%d", ends[1]);
    const StartedProcess child = process_start(
        &(ProcessSpec){argv, .environment = STRINGS(variable), .before_exec = prepare_files,
                       .context = &(Files){ends[1], input_path, is_silent}},
        NULL);
    close(ends[1]);
    *connection = (Connection){ends[0], child.pid};
    if (connection_receive(connection, NULL) != ANSWER_CLOSED) {
        close(child.report);
        return true;
    }
    connection_close(connection);
    AUTO_FREE char *error = process_start_error(child, argv[0]);
    if (!is_silent)
        terminal_error("%s", error ?: "the program ended before the debugger could start");
    return false;
}

void connection_send(const Connection *connection, const char *command) {
    AUTO_FREE char *line = str_format("%.*s\n", (int)strcspn(command, "\n"), command);
    send(connection->channel, line, strlen(line), MSG_NOSIGNAL);
}

Answer connection_ask(const Connection *connection, const char *command, StrBuf *text) {
    connection_send(connection, command);
    return connection_receive(connection, text);
}

static void forward(int number) {
    kill(interrupted_process, number);
}

void connection_forward_interrupts(const Connection *connection) {
    interrupted_process = connection->process;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = forward}, NULL);
}

void connection_close(const Connection *connection) {
    close(connection->channel);
    if (connection->process <= 0)
        return;
    kill(-connection->process, SIGKILL);
    waitpid(connection->process, NULL, 0);
}
