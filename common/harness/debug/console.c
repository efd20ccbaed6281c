/** @file console.c
 *  Reads gdb's options, and feeds the debugger from them, from a pipe or from the prompt. */
#include "harness/debug/console.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "base/process.h"
#include "base/terminal.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add_script_file(Console *console, const char *path) {
    size_t size = 0;
    AUTO_FREE char *bytes = file_read(path, &size);
    AUTO_FREE char *text = bytes ? text_from_file(bytes, size) : NULL;
    if (text)
        strlist_add(&console->scripts, text);
    else
        terminal_error("cannot read commands from '%s': %s", path,
                       bytes ? "it is not text" : strerror(errno));
    console->is_refused |= !text;
}

bool console_take_option(Console *console, char **argv, int *next) {
    const char *option = argv[*next] + str_starts_with(argv[*next], "--");
    const char *value = argv[*next + 1];
    if (str_equal(option, "-batch") || str_equal(option, "-q") || str_equal(option, "-nx")) {
        console->is_batch |= str_equal(option, "-batch");
        return true;
    }
    /* nvcc has `-x cu`. */
    if (!str_equal(option, "-ex") && (!str_equal(option, "-x") || str_equal(value, "cu")))
        return false;
    if (!value)
        terminal_error("%s needs a value", argv[*next]);
    else if (str_equal(option, "-ex"))
        strlist_add(&console->scripts, value);
    else
        add_script_file(console, value);
    console->is_refused |= !value;
    *next += value != NULL;
    return true;
}

static Answer run_script(const Connection *connection, const char *script) {
    AUTO_STRLIST StrList lines = strlist_split(script, "\n");
    Answer answer = ANSWER_DONE;
    for (size_t i = 0; i < lines.count && answer == ANSWER_DONE; i++)
        if (lines.items[i][strspn(lines.items[i], " \t")]) /* an empty line would repeat */
            answer = connection_ask(connection, lines.items[i], NULL);
    return answer;
}

static void read_plain_lines(const Connection *connection) {
    AUTO_FREE char *line = NULL;
    for (size_t room = 0;;) {
        signal(SIGINT, SIG_IGN);
        fputs("(clinic) ", stdout);
        fflush(stdout);
        if (getline(&line, &room, stdin) < 0)
            break;
        connection_forward_interrupts(connection);
        if (connection_ask(connection, line, NULL) == ANSWER_CLOSED)
            break;
    }
    putchar('\n');
}

/* The line editor is a program of its own, so that `clinic` needs no library for it. */
static void run_line_editor(const Connection *connection, const char *editor) {
    AUTO_FREE char *channel = str_format("%d", connection->channel);
    AUTO_FREE char *process = str_format("%d", (int)connection->process);
    fcntl(connection->channel, F_SETFD, 0);
    signal(SIGINT, SIG_IGN);
    AUTO_PROCESS ProcessResult result =
        process_run(&(ProcessSpec){STRINGS(editor, channel, process), .streams = PROCESS_INHERIT});
    fputs(result.err, stderr);
}

static void prompt(const Connection *connection) {
    AUTO_FREE char *editor = kit_build_path("lib/clinic-prompt");
    if (isatty(STDIN_FILENO))
        printf("Type 'help' for the commands.%s\n",
               path_exists(editor) ? "" : " `make debugger` adds history and completion.");
    if (isatty(STDIN_FILENO) && path_exists(editor))
        run_line_editor(connection, editor);
    else
        read_plain_lines(connection);
}

int console_run(Console *console, const char *const *argv, const char *input_path) {
    AUTO_STRLIST StrList scripts = console->scripts;
    if (!input_path && !console->is_batch && !isatty(STDIN_FILENO))
        input_path = "/dev/null"; /* ours holds commands */
    Connection connection;
    if (!connection_open(&connection, argv, input_path, false))
        return EXIT_FAILURE;
    connection_forward_interrupts(&connection);
    Answer answer = ANSWER_DONE;
    for (size_t i = 0; i < scripts.count && answer != ANSWER_CLOSED; i++)
        answer = run_script(&connection, scripts.items[i]);
    if (!console->is_batch && answer != ANSWER_CLOSED)
        prompt(&connection);
    connection_close(&connection);
    return console->is_batch && answer == ANSWER_FAILED ? EXIT_FAILURE : EXIT_SUCCESS;
}
