/** @file editor_json.c
 *  `editor`: the bodies of the Debug Adapter Protocol's responses, for `clinic debug --dap`. */
#include "sim/debug/commands/commands.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/record.h"
#include "base/str.h"
#include "sim/check/naming.h"

enum { HOST_THREAD = 1, MOST_CHILDREN = 1000 };

static json_int_t number_of(ThreadId thread) {
    return HOST_THREAD +
           (thread.work ? 1 + (json_int_t)thread.block * DEVICE_THREADS_PER_BLOCK + thread.thread
                        : 0);
}

static ThreadId thread_numbered(Debugger *debugger, long number) {
    const ThreadId thread = {work_current(debugger->sim->work),
                             (number - HOST_THREAD - 1) / DEVICE_THREADS_PER_BLOCK,
                             (number - HOST_THREAD - 1) % DEVICE_THREADS_PER_BLOCK};
    const bool exists = number > HOST_THREAD && debugger->launch &&
                        thread.thread < dim3_volume(debugger->launch->info.request->block);
    return exists ? thread : (ThreadId){0};
}

static json_int_t add_reference(Debugger *debugger, Reference reference) {
    LIST_PUSH(debugger->references, reference);
    return (json_int_t)debugger->references.count;
}

static Reference reference_numbered(Debugger *debugger, long number) {
    if (number == 0)
        return (Reference){debugger->session->stop.thread, .level = debugger->selected_frame};
    if (number < 0 || (size_t)number > debugger->references.count)
        fail(debugger, "The program has moved since that was shown.");
    return debugger->references.items[number - 1];
}

static json_t *describe_stop(Debugger *debugger) {
    static const char *const reasons[] = {"step",      "step",  "breakpoint", "data breakpoint",
                                          "exception", "pause", "entry"};
    const Session *session = debugger->session;
    return json_pack("{ss sI sb sI sb}", "reason", reasons[session->stop.reason], "threadId",
                     number_of(session->stop.thread), "allThreadsStopped", true, "moves",
                     (json_int_t)session->moves, "isRunning", !debugger->is_first_process);
}

/* Blocks take turns, so the list has the threads of the block that has the focus. */
static json_t *list_threads(Debugger *debugger) {
    json_t *threads = json_array();
    ThreadId thread = debugger->session->stop.thread;
    const uint64_t count =
        thread.work && debugger->launch ? dim3_volume(debugger->launch->info.request->block) : 0;
    for (thread.thread = 0; thread.thread < count; thread.thread++)
        json_array_append_new(threads, json_pack("{sI ss}", "id", number_of(thread), "name",
                                                 thread_name(debugger, thread)));
    if (count == 0)
        json_array_append_new(threads, json_pack("{si ss}", "id", HOST_THREAD, "name", "host"));
    return json_pack("{so}", "threads", threads);
}

static json_t *describe_frame(Debugger *debugger, Reference frame, const char *name,
                              SourceLine line) {
    json_t *source = line.file ? json_pack("{so}", "path", record_json_text(line.file)) : NULL;
    return json_pack("{sI so so* si si}", "id", add_reference(debugger, frame), "name",
                     record_json_text(name), "source", source, "line", (int)line.line, "column", 1);
}

/* The last frame is the host's call. */
static json_t *list_frames(Debugger *debugger, ThreadId thread) {
    Simulator *sim = debugger->sim;
    json_t *frames = json_array();
    Reference frame = {.thread = thread};
    for (View view = view_of_thread(debugger, thread, 0); view.scope;
         view = view_of_caller(view), frame.level++)
        json_array_append_new(frames,
                              describe_frame(debugger, frame, view.scope->owner->name, view.line));
    const Work *work =
        work_current(sim->work) ? work_get(sim->work, work_current(sim->work)) : NULL;
    if (work)
        json_array_append_new(
            frames, describe_frame(debugger, frame, "host", site_blame(sim->sites, work->site)));
    return json_pack("{so}", "stackFrames", frames);
}

static uint64_t element_count(const Debugger *debugger, Datum datum, View view) {
    datum = datum_loaded(debugger, datum, view);
    const uint64_t size = datum.problem ? 0 : debug_type_size(datum.type->inner);
    if (size == 0 || (datum.type->kind == TYPE_ARRAY && datum.type->size))
        return size ? datum.type->size / size : 0;
    const Object *object = memory_find(debugger->sim->memory, datum.bits);
    return object && object_contains(object, datum.bits, size)
               ? (object->address + object->size - datum.bits) / size
               : 1;
}

static json_t *describe_value(Debugger *debugger, Reference parent, const char *name,
                              const char *expression, Datum datum) {
    const View view = view_of_thread(debugger, parent.thread, parent.level);
    const uint64_t count = element_count(debugger, datum, view);
    const bool has_parts = count || (!datum.problem && debug_type_is_record(datum.type));
    parent.expression = phrase(debugger->sim, "%s", expression);
    AUTO_FREE char *value = datum_text(debugger, datum, view, 0), *type = type_text(datum.type);
    return json_pack("{so so so so so sI sI}", "name", record_json_text(name), "value",
                     record_json_text(value), "result", record_json_text(value), "type",
                     record_json_text(type), "evaluateName", record_json_text(expression),
                     "indexedVariables", (json_int_t)count, "variablesReference",
                     has_parts ? add_reference(debugger, parent) : 0);
}

static json_t *evaluate(Debugger *debugger, Reference where, const char *name, const char *text) {
    const View view = view_of_thread(debugger, where.thread, where.level);
    return describe_value(debugger, where, name, text,
                          expression_evaluate(debugger, expression_parse(debugger, text), view));
}

static void add_variables(Debugger *debugger, json_t *list, Reference frame) {
    const View view = view_of_thread(debugger, frame.thread, frame.level);
    for (const SourceScope *scope = view.scope; scope;
         scope = scope == scope->owner ? NULL : scope->parent)
        FOR_EACH (variable, scope->variables)
            json_array_append_new(list,
                                  describe_value(debugger, frame, variable->name, variable->name,
                                                 datum_of_variable(debugger, variable, view)));
    for (const char *const *name = STRINGS("threadIdx", "blockIdx"); view.scope && *name; name++)
        json_array_append_new(list, evaluate(debugger, frame, *name, *name));
}

static void add_members(Debugger *debugger, json_t *list, Reference parent, const char *whole,
                        Datum record) {
    for (size_t i = 0; record.type && i < record.type->member_count; i++) {
        const Member *member = &record.type->members[i];
        if (!member->name)
            add_members(debugger, list, parent, whole, datum_of_member(record, member));
        else
            json_array_append_new(
                list, describe_value(debugger, parent, member->name,
                                     phrase(debugger->sim, "%s.%s", whole, member->name),
                                     datum_of_member(record, member)));
    }
}

/** The parts of a value, or of a frame. @p range is the first index and how many are wanted:
 *  0 for all, and -1 for none. */
static json_t *list_children(Debugger *debugger, Reference parent, const char *range) {
    json_t *list = json_array();
    if (!parent.expression) {
        add_variables(debugger, list, parent);
        return json_pack("{so}", "variables", list);
    }
    const View view = view_of_thread(debugger, parent.thread, parent.level);
    const Datum datum =
        expression_evaluate(debugger, expression_parse(debugger, parent.expression), view);
    const char *whole = phrase(debugger->sim, strpbrk(parent.expression, " +-*&@?") ? "(%s)" : "%s",
                               parent.expression);
    char *rest;
    const uint64_t first = strtoull(range, &rest, 10);
    const long wanted = strtol(rest, NULL, 10) ?: MOST_CHILDREN;
    const uint64_t end = first + (wanted < 0 ? 0 : wanted < MOST_CHILDREN ? wanted : MOST_CHILDREN);
    for (uint64_t i = first; i < end && i < element_count(debugger, datum, view); i++) {
        AUTO_FREE char *index = str_format("[%llu]", (unsigned long long)i);
        json_array_append_new(
            list, evaluate(debugger, parent, index, phrase(debugger->sim, "%s%s", whole, index)));
    }
    add_members(debugger, list, parent, whole, datum);
    return json_pack("{so}", "variables", list);
}

static void focus_on(Debugger *debugger, ThreadId thread, unsigned level) {
    if (thread.work) {
        debugger->session->stop.thread = thread;
        debugger->selected_frame = level;
    }
}

/* A data breakpoint's id is the expression for `watch`. */
static json_t *describe_watch(Debugger *debugger, Reference parent, const char *name) {
    const char *text = !parent.expression ? name
                                          : phrase(debugger->sim, "(%s)%s%s", parent.expression,
                                                   *name == '[' ? "" : ".", name);
    focus_on(debugger, parent.thread, parent.level);
    element_argument(debugger, text);
    return json_pack("{so so s[s]}", "dataId", record_json_text(text), "description",
                     record_json_text(text), "accessTypes", "write");
}

/* "editor WHAT NUMBER TEXT", where the number is a thread's or a reference's. */
void command_editor(Debugger *debugger, const char *what) {
    char *text;
    const long number = strtol(what + strcspn(what, " "), &text, 10);
    text += *text == ' ';
    json_t *body;
    if (str_starts_with(what, "focus"))
        focus_on(debugger, thread_numbered(debugger, number), 0);
    if (str_starts_with(what, "select"))
        focus_on(debugger, reference_numbered(debugger, number).thread,
                 reference_numbered(debugger, number).level);
    if (str_starts_with(what, "threads"))
        body = list_threads(debugger);
    else if (str_starts_with(what, "stackTrace"))
        body = list_frames(debugger, thread_numbered(debugger, number));
    else if (str_starts_with(what, "variables"))
        body = list_children(debugger, reference_numbered(debugger, number), text);
    else if (str_starts_with(what, "evaluate"))
        body = evaluate(debugger, reference_numbered(debugger, number), text, text);
    else if (str_starts_with(what, "dataBreakpointInfo"))
        body = describe_watch(debugger, reference_numbered(debugger, number), text);
    else
        body = describe_stop(debugger);
    AUTO_FREE char *json = json_dumps(body, JSON_COMPACT);
    json_decref(body);
    say(debugger, "%s\n", json);
}
