/** @file adapter_json.c
 *  Turns an editor's requests into the debugger's commands. The debugger's own `editor` command
 *  writes the bodies that describe threads, frames and values. */
#include "harness/debug/adapter.h"

#include "base/path.h"
#include "base/terminal.h"
#include "harness/debug/connection.h"
#include "harness/debug/messages_json.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OUTPUT_INTERVAL_MS = 100 };

typedef struct {
    Editor editor;
    Launcher launcher;
    TestReplay replay;     /* zero unless a lab's test was launched */
    Connection connection; /* zero until the launch */
    json_t *points;        /* for each source or kind, from a point's command to its answer */
    json_t *backlog;       /* requests that came while the program ran */
    json_t *request, *arguments;
    json_int_t moves; /* as of the last stop that the editor was told of */
    StrBuf answer;
    bool is_over;
} Adapter;

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key)) ?: "";
}

static long long number_in(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static void respond(Adapter *adapter, json_t *body) {
    editor_respond(&adapter->editor, adapter->request, body, NULL);
}

static void refuse(Adapter *adapter, const char *why) {
    editor_respond(&adapter->editor, adapter->request, NULL, why);
}

/** Takes over @p command. @return Whether it worked; Adapter::answer has its text either way. */
static bool ask(Adapter *adapter, char *command) {
    strbuf_free(&adapter->answer);
    const Answer answer = connection_ask(&adapter->connection, command, &adapter->answer);
    free(command);
    return answer == ANSWER_DONE;
}

static json_t *ask_for_body(Adapter *adapter, const char *what, long long number,
                            const char *text) {
    return ask(adapter, str_format("editor %s %lld %s", what, number, text))
               ? json_loads(strbuf_text(&adapter->answer), 0, NULL)
               : NULL;
}

static void take_request_while_running(Adapter *adapter) {
    json_t *request = editor_receive(&adapter->editor);
    const bool ends = !request || str_equal(text_in(request, "command"), "disconnect");
    const bool pauses = str_equal(text_in(request, "command"), "pause");
    if (request && (ends || pauses))
        editor_respond(&adapter->editor, request, NULL, NULL);
    else if (str_equal(text_in(request, "command"), "threads"))
        editor_respond(&adapter->editor, request,
                       json_pack("{s[{si ss}]}", "threads", "id", 1, "name", "running"), NULL);
    else if (request)
        json_array_append(adapter->backlog, request);
    if (pauses)
        kill(adapter->connection.process, SIGINT);
    adapter->is_over = ends;
    json_decref(request);
}

/** Sends a command that may take long, and goes on listening to the editor. */
static bool ask_and_listen(Adapter *adapter, const char *command) {
    struct pollfd files[] = {{adapter->connection.channel, POLLIN, 0},
                             {fileno(adapter->editor.in), POLLIN, 0}};
    strbuf_free(&adapter->answer);
    connection_send(&adapter->connection, command);
    while (!adapter->is_over && poll(files, 2, OUTPUT_INTERVAL_MS) >= 0 && !files[0].revents) {
        editor_show(&adapter->editor, "");
        if (files[1].revents)
            take_request_while_running(adapter);
    }
    return !adapter->is_over &&
           connection_receive(&adapter->connection, &adapter->answer) == ANSWER_DONE;
}

/** Tells the editor where the program is now: always, or only if it has moved. */
static void announce_stop(Adapter *adapter, bool is_expected) {
    const char *code = strstr(strbuf_text(&adapter->answer), "exited with code");
    const int status = code ? (int)strtol(code + strlen("exited with code"), NULL, 10)
                            : !strstr(strbuf_text(&adapter->answer), "exited normally");
    json_t *text = record_json_text(strbuf_text(&adapter->answer));
    json_t *stop = adapter->is_over ? NULL : ask_for_body(adapter, "stop", 0, "");
    if (!json_is_true(json_object_get(stop, "isRunning")) && !adapter->is_over) {
        editor_notify(&adapter->editor, "exited", json_pack("{si}", "exitCode", status));
        editor_notify(&adapter->editor, "terminated", NULL);
    } else if (stop && (is_expected || number_in(stop, "moves") != adapter->moves)) {
        adapter->moves = number_in(stop, "moves");
        if (str_equal(text_in(stop, "reason"), "exception"))
            json_object_set(stop, "text", text);
        editor_notify(&adapter->editor, "stopped", json_incref(stop));
    }
    json_decref(stop);
    json_decref(text);
}

static void move(Adapter *adapter, const char *command) {
    json_decref(ask_for_body(adapter, "focus", number_in(adapter->arguments, "threadId"), ""));
    respond(adapter, json_pack("{sb}", "allThreadsContinued", true));
    ask_and_listen(adapter, command);
    editor_show(&adapter->editor, strbuf_text(&adapter->answer));
    announce_stop(adapter, true);
}

static void initialize(Adapter *adapter, const char *unused) {
    (void)unused;
    json_t *capabilities = json_object();
    for (const char *const *name =
             STRINGS("supportsConfigurationDoneRequest", "supportsConditionalBreakpoints",
                     "supportsFunctionBreakpoints", "supportsDataBreakpoints", "supportsStepBack",
                     "supportsEvaluateForHovers");
         *name; name++)
        json_object_set_new(capabilities, *name, json_true());
    respond(adapter, capabilities);
}

static void add_texts(StrList *list, const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++)
        strlist_add(list, json_string_value(json_array_get(array, i)) ?: "");
}

static bool build_program(Adapter *adapter, StrList *command) {
    const Launcher *launcher = &adapter->launcher;
    if (*text_in(adapter->arguments, "program"))
        strlist_add(launcher->build_arguments, text_in(adapter->arguments, "program"));
    add_texts(launcher->build_arguments, json_object_get(adapter->arguments, "flags"));
    AUTO_FREE char *executable = NULL;
    if (launcher->build(launcher->build_arguments, &executable) != 0)
        return false;
    strlist_add(command, executable);
    strlist_add_all(command, strlist_argv(launcher->program_arguments));
    add_texts(command, json_object_get(adapter->arguments, "args"));
    return true;
}

/* An option with an empty value is ignored. */
static bool open_test(Adapter *adapter, const json_t *lab, StrList *command) {
    AUTO_FREE char *name = json_is_integer(lab) ? str_format("%lld", json_integer_value(lab))
                                                : str_copy(json_string_value(lab) ?: "?");
    const char *argv[] = {"debug-test",
                          "--lab",
                          str_equal(name, "current") ? "" : name,
                          "--test",
                          text_in(adapter->arguments, "test"),
                          NULL};
    if (adapter->launcher.open_test(COUNT_OF(argv) - 1, (char **)argv, &adapter->replay) != 0)
        return false;
    strlist_add(command, adapter->replay.worker);
    return true;
}

static void launch(Adapter *adapter, const char *unused) {
    (void)unused;
    const char *folder = text_in(adapter->arguments, "cwd");
    if (adapter->connection.process || (*folder && chdir(folder) != 0)) {
        refuse(adapter, "A program is running already, or \"cwd\" is not a folder.");
        return;
    }
    const json_t *lab = json_object_get(adapter->arguments, "lab");
    AUTO_STRLIST StrList command = {0};
    Connection connection;
    const bool has_started =
        (lab ? open_test(adapter, lab, &command) : build_program(adapter, &command)) &&
        connection_open(&connection, strlist_argv(&command), adapter->replay.input_path, false);
    editor_show(&adapter->editor, "");
    if (!has_started) {
        refuse(adapter, "The program could not be started; the debug console says why.");
        return;
    }
    adapter->connection = connection;
    respond(adapter, NULL);
    editor_notify(&adapter->editor, "initialized", NULL);
}

static char *point_command(const char *key, const char *path, const json_t *point) {
    const char *condition = text_in(point, "condition"), *word = *condition ? " if " : "";
    if (str_equal(key, "dataId"))
        return str_format("watch %s", text_in(point, key));
    if (str_equal(key, "name"))
        return str_format("break %s%s%s", text_in(point, key), word, condition);
    return str_format("break %s:%lld%s%s", path, number_in(point, key), word, condition);
}

/* The answer is "Breakpoint 1 at lab.cu:12, in blur" or "Watchpoint 2: out[5]". */
static json_t *set_point(Adapter *adapter, const char *command) {
    if (!ask(adapter, str_copy(command)))
        return json_pack("{sb so}", "verified", false, "message",
                         record_json_text(strbuf_text(&adapter->answer)));
    const char *answer = strbuf_text(&adapter->answer);
    json_t *point =
        json_pack("{sb si}", "verified", true, "id", (int)strtol(strchr(answer, ' '), NULL, 10));
    if (str_starts_with(command, "break"))
        json_object_set_new(point, "line",
                            json_integer(strtol(strrchr(answer, ':') + 1, NULL, 10)));
    return point;
}

/* The editor sends the whole list each time. A point that stays is not set again, since a watched
 * expression may mean something else by now. */
static void set_points(Adapter *adapter, const char *key) {
    const char *source = text_in(json_object_get(adapter->arguments, "source"), "path");
    AUTO_FREE char *path = *source ? path_absolute(source) : str_copy(key);
    const json_t *wanted = json_object_get(adapter->arguments, "breakpoints");
    json_t *before = json_object_get(adapter->points, path), *after = json_object();
    json_t *answers = json_array(), *point;
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        AUTO_FREE char *command = point_command(key, path, json_array_get(wanted, i));
        point = json_object_get(after, command) ?: json_object_get(before, command);
        point = number_in(point, "id") ? json_incref(point) : set_point(adapter, command);
        json_array_append(answers, point);
        json_object_set_new(after, command, point);
    }
    const char *command;
    json_object_foreach(before, command, point) {
        if (number_in(point, "id") && !json_object_get(after, command))
            ask(adapter, str_format("delete %lld", number_in(point, "id")));
    }
    json_object_set_new(adapter->points, path, after);
    respond(adapter, json_pack("{so}", "breakpoints", answers));
}

static void inspect(Adapter *adapter, const char *key) {
    const json_t *arguments = adapter->arguments;
    AUTO_FREE char *range = str_format(
        "%lld %lld", number_in(arguments, "start"),
        str_equal(text_in(arguments, "filter"), "named") ? -1 : number_in(arguments, "count"));
    json_t *body = ask_for_body(adapter, text_in(adapter->request, "command"),
                                number_in(arguments, key), range);
    editor_respond(&adapter->editor, adapter->request, body,
                   body ? NULL : strbuf_text(&adapter->answer));
}

static void list_scopes(Adapter *adapter, const char *key) {
    respond(adapter, json_pack("{s[{ss sI sb}]}", "scopes", "name", "Locals", "variablesReference",
                               number_in(adapter->arguments, key), "expensive", false));
}

static void describe_watch(Adapter *adapter, const char *key) {
    const json_t *arguments = adapter->arguments;
    json_t *body = ask_for_body(adapter, "dataBreakpointInfo",
                                number_in(arguments, key) ?: number_in(arguments, "frameId"),
                                text_in(arguments, "name"));
    respond(adapter, body
                         ?: json_pack("{sn so}", "dataId", "description",
                                      record_json_text(strbuf_text(&adapter->answer))));
}

/* In the console, what is no expression may be a command, such as `origin` or `lanes`. */
static void evaluate(Adapter *adapter, const char *key) {
    const char *text = text_in(adapter->arguments, "expression");
    const long long frame = number_in(adapter->arguments, key);
    json_t *body = ask_for_body(adapter, "evaluate", frame, text);
    AUTO_FREE char *error = strbuf_take(&adapter->answer);
    if (body || !*text || !str_equal(text_in(adapter->arguments, "context"), "repl")) {
        editor_respond(&adapter->editor, adapter->request, body, body ? NULL : error);
        return;
    }
    json_decref(ask_for_body(adapter, "select", frame, ""));
    const bool has_worked = ask_and_listen(adapter, text);
    const char *answer = strbuf_text(&adapter->answer);
    editor_show(&adapter->editor, "");
    if (has_worked)
        respond(adapter,
                json_pack("{so si}", "result", record_json_text(answer), "variablesReference", 0));
    else
        refuse(adapter, str_starts_with(answer, "Undefined command") ? error : answer);
    announce_stop(adapter, false);
}

static void acknowledge(Adapter *adapter, const char *ending) {
    adapter->is_over = ending != NULL;
    respond(adapter, NULL);
}

static void serve(Adapter *adapter) {
    static const struct {
        const char *request;
        void (*handle)(Adapter *adapter, const char *detail);
        const char *detail; /* a command, or the key of the argument that matters */
    } handlers[] = {{"initialize", initialize, NULL},
                    {"launch", launch, NULL},
                    {"disconnect", acknowledge, "and end"},
                    {"pause", acknowledge, NULL},
                    {"setExceptionBreakpoints", acknowledge, NULL},
                    {"setBreakpoints", set_points, "line"},
                    {"setFunctionBreakpoints", set_points, "name"},
                    {"setDataBreakpoints", set_points, "dataId"},
                    {"dataBreakpointInfo", describe_watch, "variablesReference"},
                    {"configurationDone", move, "run"},
                    {"continue", move, "continue"},
                    {"next", move, "next"},
                    {"stepIn", move, "step"},
                    {"stepOut", move, "finish"},
                    {"stepBack", move, "reverse-next"},
                    {"reverseContinue", move, "reverse-continue"},
                    {"threads", inspect, ""},
                    {"stackTrace", inspect, "threadId"},
                    {"scopes", list_scopes, "frameId"},
                    {"variables", inspect, "variablesReference"},
                    {"evaluate", evaluate, "frameId"}};
    size_t i = 0;
    while (i < COUNT_OF(handlers) &&
           !str_equal(handlers[i].request, text_in(adapter->request, "command")))
        i++;
    if (i == COUNT_OF(handlers))
        refuse(adapter, "This debugger does not support that request.");
    else if (!adapter->connection.process && handlers[i].handle != initialize &&
             handlers[i].handle != launch && handlers[i].handle != acknowledge)
        refuse(adapter, "No program has been launched.");
    else
        handlers[i].handle(adapter, handlers[i].detail);
}

static json_t *next_request(Adapter *adapter) {
    json_t *request = json_incref(json_array_get(adapter->backlog, 0));
    json_array_remove(adapter->backlog, 0);
    return request ?: editor_receive(&adapter->editor);
}

int adapter_run(Launcher launcher) {
    Adapter adapter = {.launcher = launcher};
    if (!editor_open(&adapter.editor)) {
        terminal_error("cannot make a temporary file for the program's output (see TMPDIR)");
        return EXIT_FAILURE;
    }
    adapter.points = json_object();
    adapter.backlog = json_array();
    while (!adapter.is_over && (adapter.request = next_request(&adapter))) {
        adapter.arguments = json_object_get(adapter.request, "arguments");
        serve(&adapter);
        json_decref(adapter.request);
    }
    if (adapter.connection.process)
        connection_close(&adapter.connection);
    test_replay_close(&adapter.replay);
    json_decref(adapter.points);
    json_decref(adapter.backlog);
    strbuf_free(&adapter.answer);
    return EXIT_SUCCESS;
}
