/** @file messages_json.c
 *  Each message is JSON after a Content-Length header. */
#include "harness/debug/messages_json.h"

#include "base/str.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_MESSAGE_BYTES = 16 << 20 };

bool editor_open(Editor *editor) {
    FILE *printed = tmpfile();
    *editor =
        (Editor){fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "r"),
                 fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w"), .printed = STDOUT_FILENO};
    if (!printed || !editor->in || !editor->out || !freopen("/dev/null", "r", stdin))
        return false;
    setvbuf(editor->in, NULL, _IONBF, 0); /* so that poll() knows of every request */
    dup2(fileno(printed), STDOUT_FILENO);
    dup2(fileno(printed), STDERR_FILENO);
    return fclose(printed) == 0;
}

json_t *editor_receive(Editor *editor) {
    static const char header[] = "Content-Length:";
    size_t size = 0;
    for (char line[200]; fgets(line, sizeof line, editor->in) && !strchr("\r\n", line[0]);)
        if (strncasecmp(line, header, strlen(header)) == 0)
            size = strtoul(line + strlen(header), NULL, 10);
    if (size == 0 || size > LARGEST_MESSAGE_BYTES)
        return NULL;
    AUTO_FREE char *text = memory_zeroed(size, 1);
    return fread(text, 1, size, editor->in) == size ? json_loadb(text, size, 0, NULL) : NULL;
}

static void send_message(Editor *editor, json_t *message) {
    json_object_set_new(message, "seq", json_integer(++editor->sequence));
    AUTO_FREE char *text = json_dumps(message, JSON_COMPACT);
    fprintf(editor->out, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    fflush(editor->out);
    json_decref(message);
}

void editor_respond(Editor *editor, const json_t *request, json_t *body, const char *error) {
    AUTO_FREE char *message = error ? str_trimmed(error) : NULL;
    send_message(editor, json_pack("{ss sO? sO? sb so* so}", "type", "response", "request_seq",
                                   json_object_get(request, "seq"), "command",
                                   json_object_get(request, "command"), "success", !error,
                                   "message", error ? record_json_text(message) : NULL, "body",
                                   body ?: json_object()));
}

void editor_notify(Editor *editor, const char *event, json_t *body) {
    send_message(editor, json_pack("{ss ss so}", "type", "event", "event", event, "body",
                                   body ?: json_object()));
}

static void show(Editor *editor, const char *category, const char *text) {
    if (*text)
        editor_notify(editor, "output",
                      json_pack("{ss so}", "category", category, "output", record_json_text(text)));
}

void editor_show(Editor *editor, const char *text) {
    AUTO_STRBUF StrBuf printed = {0};
    char bytes[4096];
    fflush(stdout);
    for (ssize_t size; (size = pread(editor->printed, bytes, sizeof bytes, editor->passed)) > 0;
         editor->passed += size)
        strbuf_add_bytes(&printed, bytes, size);
    show(editor, "stdout", strbuf_text(&printed));
    show(editor, "console", text);
}
