/** @file origin.c
 *  `origin`: a search finds the last write to an element, and a traced replay describes it. */
#include "sim/debug/commands/commands.h"

#include <stdlib.h>
#include <string.h>

#include "base/str.h"
#include "sim/check/naming.h"
#include "sim/debug/lab_test.h"
#include "sim/exec/memory/addresses.h"
#include "sim/report/source.h"

/** The scalar at @p offset of an array or a struct, if it has @p size bytes; or else NULL. */
static const DebugType *scalar_in(const DebugType *type, uint64_t offset, uint64_t size) {
    type = debug_type_element(type);
    if (!debug_type_size(type) || type->kind != TYPE_RECORD)
        return debug_type_size(type) == size ? type : NULL;
    offset %= type->size;
    for (const Member *member = type->members; member < type->members + type->member_count;
         member++)
        if (offset - member->offset < debug_type_size(member->type) && member->type != type)
            return scalar_in(member->type, offset - member->offset, size);
    return NULL;
}

/** What a pointer into @p object points to, among the members of @p record; or NULL. */
static const DebugType *target_type_in(const Debugger *debugger, Datum record,
                                       const Object *object) {
    const DebugType *found = NULL;
    for (size_t i = 0; !found && record.type && i < record.type->member_count; i++) {
        const Datum member =
            datum_loaded(debugger, datum_of_member(record, &record.type->members[i]), (View){0});
        if (!member.problem)
            found = debug_type_is_pointer(member.type) && object_contains(object, member.bits, 1)
                        ? member.type->inner
                        : target_type_in(debugger, member, object);
    }
    return found;
}

static Element element_at(Debugger *debugger, const Object *object, uint32_t offset,
                          uint32_t size) {
    Named named = name_of_object(debugger->sim, object, offset);
    for (uint32_t i = 0;
         !named.type && debugger->launch && i < debugger->kernel->ptx->parameter_count; i++)
        named.type = target_type_in(debugger, kernel_parameter(debugger, i, NULL), object);
    Element element = {object->address + offset, size, debugger->session->found.thread,
                       .type = scalar_in(named.type, offset - named.start, size)};
    snprintf(element.name, sizeof element.name, "%s",
             element_title(debugger->sim, object, offset, size));
    return element;
}

/* What is said of a writer is also kept for `make check` and `make explain`. */
static void tell(const Debugger *debugger, const char *sentence, SourceLine line) {
    say(debugger, "%s\n", sentence);
    show_source(debugger, line);
    OriginAnswer *answer = lab_test_answer();
    if (!answer)
        return;
    const size_t used = strlen(answer->writer);
    snprintf(answer->writer + used, sizeof answer->writer - used, "%s\n", sentence);
    const char *source = line.file ? source_text(debugger->sim->sites, line) : NULL;
    if (source)
        snprintf(answer->source, sizeof answer->source, "%u | %s", line.line,
                 source + strspn(source, " \t"));
}

static void list_input(Debugger *debugger, Element element, Tick read_at, const char *rest) {
    Session *session = debugger->session;
    session->inputs[session->input_count++] = (Input){element, read_at, session->slice};
    say(debugger, "%4d: %s%s\n", session->input_count, element.name, rest);
    OriginAnswer *answer = lab_test_answer();
    if (answer && answer->load_count++ < MOST_LOADS_KEPT)
        snprintf(answer->loads[answer->load_count - 1], sizeof *answer->loads, "%s%s", element.name,
                 rest);
}

static void list_loads(Debugger *debugger) {
    const Loads *loads = &debugger->trace.loads;
    Simulator *sim = debugger->sim;
    say(debugger, loads->count ? "It was computed from these loads; 'origin N' follows one:\n"
                               : "No load of global or shared memory went into it.\n");
    for (size_t i = 0; i < loads->count && i < MOST_INPUTS; i++) {
        const Load *load = &loads->items[i];
        const Element element = element_at(debugger, load->object, load->offset, load->size);
        const Datum datum = {element.type ?: &UNSIGNED_LONG_TYPE, .bits = load->bits,
                             .problem = load->is_undefined ? "uninitialized" : NULL};
        AUTO_FREE char *value = datum_text(debugger, datum, (View){0}, element.type ? 0 : 'x');
        list_input(debugger, element, load->tick,
                   phrase(sim, " = %s, read at %s", value,
                          line_name(debugger, site_blame(sim->sites, load->site))));
    }
    if (lab_test_answer())
        lab_test_answer()->load_count = loads->count;
    if (loads->count > MOST_INPUTS)
        say(debugger, "and %zu more loads.\n", loads->count - MOST_INPUTS);
    if (!debugger->trace.is_complete)
        say(debugger, "The thread made too many loads to follow them all.\n");
}

static const char *writer_text(const Debugger *debugger, const Work *work, Site site) {
    Simulator *sim = debugger->sim;
    const char *call = line_name(debugger, site_blame(sim->sites, work->site));
    if (lab_test_answer() && !site_blame(sim->sites, work->site).file)
        return "the test, before it called your function";
    if (!work->is_launch)
        return phrase(sim, "%s at %s", work->name, call);
    return phrase(sim, "%s at %s, in launch %u ('%s', from %s)",
                  thread_name(debugger, debugger->session->found.thread),
                  line_name(debugger, site_blame(sim->sites, site)),
                  launch_number(debugger, work->id), work->name, call);
}

static void describe_copy(Debugger *debugger, const Element *element) {
    const Transfer *to = &debugger->trace.transfer, *from = &debugger->trace.copied_from;
    if (from->work != to->work)
        return;
    const uint64_t into = element->address - to->object->address - to->offset;
    Element source = element_at(debugger, from->object, from->offset + into, element->size);
    source.type = element->type;
    say(debugger, "It was copied from this; 'origin 1' follows it:\n");
    list_input(debugger, source, debugger->session->found.tick, "");
}

/** Where the value that has just been written to @p element came from, if it is undefined. */
static const Origin *unset_origin(const Debugger *debugger, const Element *element) {
    const View view = view_of_thread(debugger, debugger->session->found.thread, 0);
    const Object *object = object_seen_at(debugger, view, element->address);
    const uint64_t offset = object ? element->address - object->address : 0;
    return object && byte_state(object, offset) == BYTE_POISONED && object->origins[offset / 4]
               ? origin_get(debugger->sim->memory, object->origins[offset / 4])
               : NULL;
}

static void describe_unset(const Debugger *debugger, const Origin *origin) {
    Simulator *sim = debugger->sim;
    const SourceLine line = site_blame(sim->sites, origin->site);
    const char *name = origin->local ? origin->local->name : origin->name;
    const char *what = origin->kind == ORIGIN_MEMORY
                           ? element_title(sim, &origin->object, origin->offset, origin->size)
                       : origin->kind == ORIGIN_ABSENT_LANE
                           ? "a lane that took no part in a shuffle"
                       : name ? phrase(sim, "'%s'", name)
                              : "a local variable";
    tell(debugger,
         phrase(sim, "That comes from %s, which had no value when it was read at %s.", what,
                line_name(debugger, line)),
         (SourceLine){0});
    if (lab_test_answer())
        lab_test_answer()->unset_line = (int)line.line;
}

static _Noreturn void describe_write(Debugger *debugger) {
    Simulator *sim = debugger->sim;
    const Session *session = debugger->session;
    const Element *element =
        debugger->trace.part.size ? &debugger->trace.part : &session->goal.element;
    if (debugger->trace.part.size)
        say(debugger, "Of the parts of %s, this one was written last:\n",
            session->goal.element.name);
    const Work *work = work_get(sim->work, debugger->trace.work);
    const Datum datum = {element->type, true, .bits = element->address};
    AUTO_FREE char *value =
        datum_text(debugger, datum, view_of_thread(debugger, session->found.thread, 0), 0);
    const Origin *unset = unset_origin(debugger, element);
    const char *verb = unset           ? " was given an uninitialized value"
                       : element->type ? phrase(sim, " = %s was written", value)
                                       : " was written";
    tell(debugger,
         phrase(sim, "%s%s by %s", element->name, verb,
                writer_text(debugger, work, debugger->trace.site)),
         site_blame(sim->sites, debugger->trace.site));
    if (unset)
        describe_unset(debugger, unset);
    if (lane_count(debugger->trace.lanes) > 1)
        say(debugger, "In that warp, %s wrote it in the same instruction.\n",
            lanes_text(sim, debugger->trace.lanes));
    if (work->is_launch)
        list_loads(debugger);
    else
        describe_copy(debugger, element);
    replay_leave();
}

static _Noreturn void describe_near_miss(Debugger *debugger, const Access *access, unsigned lane) {
    Simulator *sim = debugger->sim;
    tell(debugger,
         phrase(sim, "The nearest write was to %s, by %s",
                element_title(sim, access->object, access->offsets[lane], access->mode.size),
                writer_text(debugger, work_get(sim->work, work_current(sim->work)),
                            access->group.site)),
         site_blame(sim->sites, access->group.site));
    replay_leave();
}

static void note_write(Debugger *debugger) {
    const Session *session = debugger->session;
    const Access *access = debugger->event.access;
    const unsigned lane = session->found.thread.thread % WARP_SIZE;
    debugger->trace.work = work_current(debugger->sim->work);
    if (!access) {
        debugger->trace.site = work_get(debugger->sim->work, debugger->trace.work)->site;
        debugger->trace.transfer = *debugger->event.transfer;
        debugger->trace.copied_from = debugger->last_read;
        return;
    }
    const Element start = {access->object->address + access->offsets[lane], 1,
                           .owner = session->goal.element.owner};
    debugger->trace.lanes = lanes_touching(debugger, access, &start) | lane_bit(lane);
    if (!lanes_touching(debugger, access, &session->goal.element))
        describe_near_miss(debugger, access, lane);
    const uint64_t into =
        session->goal.element.address - access->object->address - access->offsets[lane];
    debugger->trace.site = access->group.site;
    if (session->goal.element.size > access->mode.size)
        debugger->trace.part =
            element_at(debugger, access->object, access->offsets[lane], access->mode.size);
    debugger->trace.loads =
        tracer_inputs(debugger->trace.tracer, debugger->trace.lanes,
                      into < access->mode.size ? (uint32_t)into : 0, &debugger->trace.is_complete);
}

/* The value is in memory only at the tick after the write. */
void trace_event(Debugger *debugger) {
    const Session *session = debugger->session;
    if (session->interrupted)
        replay_leave();
    if (debugger->clock.now > session->found.tick)
        describe_write(debugger);
    if (debugger->clock.now == session->found.tick)
        note_write(debugger);
    else if (debugger->event.access && debugger->trace.tracer)
        tracer_note_access(debugger->trace.tracer, debugger->event.access);
}

static Input input_argument(Debugger *debugger, const char *text) {
    const Session *session = debugger->session;
    if (!*text)
        return lab_test_wrong_element(debugger);
    long number;
    if (!str_to_long(text, &number)) {
        Input input = {element_argument(debugger, text), .read_at = session->now};
        snprintf(input.element.name, sizeof input.element.name, "'%.200s'", text);
        return input;
    }
    if (number < 1 || number > session->input_count)
        fail(debugger, "The last 'origin' listed no load with the number %ld.", number);
    return session->inputs[number - 1];
}

/** A tick after the last write to @p element or within a page of it, if that is before @p limit. */
static Tick end_of_writes_near(const Debugger *debugger, const Element *element, Tick limit) {
    if (address_is_shared(element->address) || debugger->is_first_process)
        return limit;
    Tick last = 0;
    for (uint64_t at = 0; at < element->size + 4 * PAGE_BYTES; at += PAGE_BYTES) {
        const Tick written = *page_write(debugger, element->address - 2 * PAGE_BYTES + at);
        last = written > last ? written : last;
    }
    return last < limit ? last + 1 : limit;
}

/* A write in a launch that runs in lockstep is first narrowed down to a few blocks. The write that
 * came nearest is needed only if there is none. */
static bool find_last_write(Debugger *debugger, const Input *input) {
    Session *session = debugger->session;
    session->slice = input->slice;
    session->found_in = (Slice){0};
    session->wants_nearest = false;
    if (replay_search(debugger, MODE_LAST,
                      end_of_writes_near(debugger, &input->element, input->read_at))) {
        if (!session->found.block_began && session->found_in.work) {
            session->slice = session->found_in;
            replay_search(debugger, MODE_LAST, session->slice.end);
        }
        const ThreadId writer = session->found.thread;
        session->slice = session->slice.work == writer.work
                             ? (Slice){writer.work, .first = writer.block}
                             : (Slice){0};
        return session->found.reason;
    }
    session->slice = (Slice){0};
    session->wants_nearest = true;
    session->nearest_distance = UINT64_MAX;
    session->nearest.reason = STOP_NONE;
    return replay_search(debugger, MODE_LAST, input->read_at);
}

void command_origin(Debugger *debugger, const char *text) {
    Session *session = debugger->session;
    if (lab_test_answer())
        *lab_test_answer() = (OriginAnswer){0};
    const Input input = input_argument(debugger, text);
    const Goal earlier_goal = session->goal;
    session->goal = (Goal){GOAL_WRITE, .element = input.element};
    if (find_last_write(debugger, &input)) {
        session->input_count = 0;
        replay_trace(debugger);
    } else {
        const Object *object = memory_find(debugger->sim->memory, input.element.address);
        tell(debugger,
             phrase(debugger->sim, "Nothing has written %s%s.", input.element.name,
                    object && object_is_host_visible(object) ? ", unless host code did so directly"
                    : object && object->variable             ? ", which has its initial value"
                                                             : ""),
             (SourceLine){0});
        session->found = session->nearest;
        if (session->found.reason)
            replay_trace(debugger);
    }
    session->writer = session->found;
    session->goal = earlier_goal;
}

void command_writer(Debugger *debugger, const char *arguments) {
    (void)arguments;
    Session *session = debugger->session;
    if (!session->writer.reason)
        fail(debugger, "First let 'origin' find a write.");
    session->goal = (Goal){.kind = GOAL_WRITE};
    session->found = session->writer;
    replay_travel(debugger);
}
