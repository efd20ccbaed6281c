/** @file remote.c
 *  Sending requests, and checking what comes back. */
#include "harness/suite/remote.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { LARGEST_TEXT_BYTES = 16 << 20, MOST_FINDINGS = 100 };

static bool reject(Remote *remote) {
    remote->forged = true;
    return false;
}

static char *receive_text(Remote *remote, size_t size) {
    if (size > LARGEST_TEXT_BYTES) {
        reject(remote);
        return NULL;
    }
    char *text = memory_zeroed(size + 1, 1);
    if (supervised_receive(&remote->child, text, size))
        return text;
    free(text);
    return NULL;
}

static bool receive_finding(Remote *remote, size_t size) {
    AUTO_FREE char *text = receive_text(remote, size);
    if (!text)
        return false;
    /* A flood of warnings must not push an error out, so errors have room of their own. */
    AUTO_ARENA Arena scratch = {0};
    Finding checked = {0};
    if (!record_read(&FINDING_SCHEMA, text, &scratch, &checked))
        return reject(remote);
    if (remote->findings.count < (checked.severity == SEVERITY_WARNING ? 1U : 2U) * MOST_FINDINGS) {
        Finding *kept = arena_alloc(remote->arena, sizeof *kept);
        record_read(&FINDING_SCHEMA, text, remote->arena, kept);
        ARENA_PUSH(remote->arena, remote->findings, kept);
    }
    return true;
}

/** Reads up to the header of the next message that is no finding; it must be of @p type. */
static bool await(Remote *remote, MessageType type, MessageHeader *header) {
    /* The token is read alone, so that even a short forgery is named as one. */
    while (supervised_receive(&remote->child, &header->token, sizeof header->token)) {
        if (header->token != remote->token)
            return reject(remote);
        if (!supervised_receive(&remote->child, (char *)header + sizeof header->token,
                                sizeof *header - sizeof header->token))
            return false;
        if (header->type == MESSAGE_CUDA_ERROR) {
            remote->cuda_error = receive_text(remote, header->size);
            return false;
        }
        if (header->type == MESSAGE_CRASH) {
            supervised_receive(&remote->child, &remote->crash, sizeof remote->crash);
            return false;
        }
        if (header->type != MESSAGE_FINDING)
            return header->type == type || reject(remote);
        if (!receive_finding(remote, header->size))
            return false;
    }
    return false;
}

static bool receive(Remote *remote, MessageType type, void *bytes, size_t size) {
    MessageHeader header;
    return await(remote, type, &header) && (header.size == size || reject(remote)) &&
           supervised_receive(&remote->child, bytes, size);
}

void remote_start(Remote *remote, Arena *arena, const Supervision *spec, WorkerSetup setup) {
    *remote = (Remote){.arena = arena};
    const bool has_token = getrandom(&setup.token, sizeof setup.token, 0) == sizeof setup.token;
    remote->token = setup.token;
    Supervision worker = *spec;
    worker.prints_freely = true; /* printing must cost no points */
    supervised_start(&remote->child, &worker);
    remote->ready = has_token && supervised_send(&remote->child, &setup, sizeof setup) &&
                    receive(remote, MESSAGE_READY, NULL, 0);
    remote->healthy = remote->ready;
}

static bool send_request(Remote *remote, const Request *request, const LabArgument *arguments) {
    bool sent = supervised_send(&remote->child, request, sizeof *request);
    for (int i = 0; i < request->count && sent; i++)
        if (arguments[i].flow & FLOW_IN)
            sent = supervised_send(&remote->child, arguments[i].data, arguments[i].size_bytes);
    if (!sent) /* its last message says why it stopped listening */
        receive(remote, MESSAGE_READY, NULL, 0);
    return sent;
}

bool remote_call(Remote *remote, Request request, const LabArgument *arguments, Reply *reply) {
    for (int i = 0; i < request.count; i++) {
        request.arguments[i] = arguments[i];
        request.arguments[i].data = NULL;
    }
    bool healthy = remote->healthy && send_request(remote, &request, arguments);
    for (int i = 0; i < request.count && healthy; i++)
        if (arguments[i].flow & FLOW_OUT)
            healthy = receive(remote, MESSAGE_ARRAY, arguments[i].data, arguments[i].size_bytes);
    remote->healthy = healthy && receive(remote, MESSAGE_RETURNED, reply, sizeof *reply);
    return remote->healthy;
}

void remote_finish(Remote *remote) {
    remote->finished =
        remote->healthy && send_request(remote, &(Request){.function = REQUEST_FINISH}, NULL) &&
        receive(remote, MESSAGE_FINISHED, &remote->counters, sizeof remote->counters);
    supervised_finish(&remote->child, remote->forged);
}

char *remote_fault(const Remote *remote) {
    if (remote->child.fault)
        return str_copy(remote->child.fault);
    if (remote->child.spec.gpu_seconds && remote->cuda_error &&
        str_ends_with(remote->cuda_error, STARTING_THE_GPU))
        return str_copy(remote->cuda_error);
    /* Until it is ready, none of the student's code has run. Only the loader, which crashes when
     * it cannot map the program's static arrays, has looked at it. */
    if (remote->ready || remote->child.signal == SIGSEGV ||
        remote->child.exceeded == EXCEEDED_MEMORY)
        return NULL;
    AUTO_FREE char *output = output_tail(strbuf_text(&remote->child.output));
    return str_format("the worker did not start%s%s", *output ? ": " : "", output);
}

static Problem *problem_of_ending(const Remote *remote) {
    const Supervised *child = &remote->child;
    if (remote->forged)
        return problem_new(remote->arena, PROBLEM_FORGED_OUTPUT, NULL,
                           "your program wrote to the test's own channel");
    if (remote->cuda_error)
        return problem_new(remote->arena, PROBLEM_CRASH, "CUDA reported an error", "%s",
                           remote->cuda_error);
    if (child->signal)
        return problem_new(remote->arena, PROBLEM_CRASH, NULL,
                           "your program crashed in host code: %s", strsignal(child->signal));
    return problem_new(
        remote->arena, PROBLEM_ENDED_EARLY, "your program ended before the test was over",
        "your program ended, with status %d, before the test was over", child->status);
}

Problem *remote_problem(const Remote *remote) {
    if (remote->child.exceeded)
        return supervised_limit_problem(remote->arena, &remote->child, "your program");
    if (remote->finished)
        return NULL;
    Problem *problem = problem_of_ending(remote);
    if (remote->crash.addresses[0])
        crash_site_add(remote->arena, problem, &remote->child.spec, &remote->crash);
    problem_add_output(remote->arena, problem, strbuf_text(&remote->child.output));
    return problem;
}

void remote_release(Remote *remote) {
    supervised_release(&remote->child);
    free(remote->cuda_error);
    *remote = (Remote){0};
}
