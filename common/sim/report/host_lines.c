/** @file host_lines.c
 *  Runs addr2line on each of the user's modules. */
#include "sim/report/host_lines.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/str.h"
#include "sim/support/host_module.h"

enum { ADDRESSES_PER_RUN = 2000 };

typedef struct HostCall {
    const HostModule *module;
    uintptr_t offset; /* of the call, in the module's own addresses */
    bool is_asked;
    const HostFrame *frames;
} Call;

static Call *find_call(HostLines *lines, const void *return_address) {
    /* The instruction after a call may belong to the next line. */
    const uintptr_t address = (uintptr_t)return_address - 1;
    const HostModule *module = host_module_at(address);
    if (!module)
        return NULL;
    void **call = map_slot(&lines->calls, &address, sizeof address);
    if (!*call) {
        *call = ARENA_NEW(&lines->arena, Call, module, .offset = address - module->bias);
        ARENA_PUSH(&lines->arena, lines->waiting, *call);
    }
    return *call;
}

/** Starts addr2line with its output on @p output. @return its process, or -1. */
static pid_t start_addr2line(HostLines *lines, Call *const *batch, size_t count, int output) {
    char **arguments = arena_alloc(&lines->arena, (count + 4) * sizeof *arguments);
    arguments[0] = "addr2line";
    arguments[1] = ADDR2LINE_OPTIONS;
    arguments[2] = (char *)batch[0]->module->path;
    for (size_t i = 0; i < count; i++)
        arguments[3 + i] = arena_format(&lines->arena, "%" PRIxPTR, batch[i]->offset);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int failure = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure ? -1 : child;
}

static void ask(HostLines *lines, Call *const *batch, size_t count) {
    for (size_t i = 0; i < count; i++)
        batch[i]->is_asked = true;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return;
    pid_t child = start_addr2line(lines, batch, count, ends[1]);
    close(ends[1]);
    AUTO_STRBUF StrBuf text = {0};
    char bytes[4096];
    for (ssize_t size; (size = TEMP_FAILURE_RETRY(read(ends[0], bytes, sizeof bytes))) > 0;)
        strbuf_add_bytes(&text, bytes, (size_t)size);
    close(ends[0]);
    const HostFrame **answers =
        (const HostFrame **)arena_alloc(&lines->arena, count * sizeof(HostFrame *));
    addr2line_read(&lines->arena, strbuf_text(&text), answers, count);
    for (size_t i = 0; i < count; i++)
        batch[i]->frames = answers[i];
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
}

void host_lines_expect(HostLines *lines, const void *return_address) {
    find_call(lines, return_address);
}

const HostFrame *host_lines_find(HostLines *lines, const void *return_address) {
    const Call *call = find_call(lines, return_address);
    while (call && !call->is_asked) {
        Call **waiting = lines->waiting.items;
        size_t kept = lines->waiting.count, count = 0;
        for (size_t i = kept; i-- > 0 && count < ADDRESSES_PER_RUN;)
            if (waiting[i]->module == call->module) { /* these gather at the end */
                Call *taken = waiting[i];
                waiting[i] = waiting[--kept];
                waiting[kept] = taken;
                count++;
            }
        lines->waiting.count = kept;
        ask(lines, waiting + kept, count);
    }
    return call ? call->frames : NULL;
}
