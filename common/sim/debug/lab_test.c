/** @file lab_test.c
 *  Follows a result from the kernels that write it, through copies, to the test's array. */
#include "sim/debug/lab_test.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/str.h"
#include "sim/check/naming.h"
#include "sim/debug/commands/commands.h"
#include "sim/report/source.h"
#include "sim/runtime/call.h"
#include "sim/runtime/runtime.h"
#include "sim/sim.h"

/** Shared by all processes, so that it outlasts going back. */
typedef struct {
    DebugType type;
    Input input;                /* its read_at is 0 until it is known */
    char otherwise[SHORT_TEXT]; /* what to say if no element of the device's is behind it */
} Traced;

/* The worker's call has no argument that could carry it. */
static struct {
    Debugger *debugger;
    TestNotes *notes;
    Traced *traced;
    const uint8_t *array; /* the result, while the function runs */
    size_t size;
    Map written;           /* by Object::serial: a flag for each byte that the call has written */
    uint8_t *delivered;    /* for a host array: what it holds unless host code has changed it */
    uint8_t *came_written; /* and for each byte: it was copied from one that had been written */
    Input copied;          /* where its first wrong element or its number was last copied from */
    bool is_in_call;       /* the one that gives a wrong result which is no array */
    const char *last_copy; /* in that call, from the device */
} test;

static uint8_t *written_bytes(const Object *object) {
    void **flags = map_slot(&test.written, &object->serial, sizeof object->serial);
    return *flags = *flags ?: memory_zeroed(object->size + 1, 1);
}

static void on_access(void *state, const Access *access) {
    (void)state;
    if (!test.array || access->mode.kind == ACCESS_READ || access->object->kind == OBJECT_SHARED)
        return;
    uint8_t *written = written_bytes(access->object);
    FOR_EACH_LANE (lane, access->group.lanes)
        memset(written + access->offsets[lane], true, access->mode.size);
}

static void note_delivery(const Transfer *transfer) {
    const uint64_t array = (uintptr_t)test.array, to = transfer->other.address;
    const uint64_t start = to > array ? to : array;
    const uint64_t end =
        to + transfer->size < array + test.size ? to + transfer->size : array + test.size;
    if (start >= end)
        return;
    const Object *object = transfer->object;
    const uint64_t from = transfer->offset + start - to;
    memcpy(test.delivered + (start - array), object->bytes + from, end - start);
    memcpy(test.came_written + (start - array), written_bytes(object) + from, end - start);
    const uint64_t first = array + test.notes->first * test.notes->element_size;
    if (start <= first && first < end)
        test.copied = (Input){{.address = object->address + from + first - start},
                              .read_at = test.debugger->clock.now + 1};
}

/** The type in which the bytes of @p transfer are the wrong number, or NULL. */
static const DebugType *type_of_number(const Transfer *transfer) {
    static const DebugType *const types[] = {&INT_TYPE,  &UNSIGNED_TYPE,      &FLOAT_TYPE,
                                             &LONG_TYPE, &UNSIGNED_LONG_TYPE, &DOUBLE_TYPE};
    const double number = test.notes->number;
    for (size_t i = 0; test.notes->kind == WRONG_NUMBER && i < COUNT_OF(types); i++) {
        Datum datum = {.type = types[i]};
        if (types[i]->size != transfer->size)
            continue;
        memcpy(&datum.bits, transfer->object->bytes + transfer->offset, transfer->size);
        if (datum_real(datum) == number || (isnan(number) && isnan(datum_real(datum))))
            return types[i];
    }
    return NULL;
}

static void note_copy_to_host(const Transfer *transfer) {
    Simulator *sim = test.debugger->sim;
    const SourceLine line = site_blame(sim->sites, transfer->site);
    if (line.file)
        test.last_copy = phrase(sim, "%s at %s", title_of(sim, transfer->object),
                                line_name(test.debugger, line));
    const DebugType *type = type_of_number(transfer);
    if (type)
        test.copied =
            (Input){{transfer->object->address + transfer->offset, type->size, .type = type},
                    .read_at = test.debugger->clock.now + 1};
}

static void on_transfer(void *state, const Transfer *transfer) {
    (void)state;
    if (test.is_in_call && transfer->is_to_host)
        note_copy_to_host(transfer);
    if (!test.array || transfer->is_release)
        return;
    if (transfer->is_write)
        memset(written_bytes(transfer->object) + transfer->offset, true, transfer->size);
    else if (transfer->is_to_host && test.delivered)
        note_delivery(transfer);
}

static bool host_has_changed(size_t index) {
    const size_t size = test.notes->element_size;
    return memcmp(test.array + index * size, test.delivered + index * size, size) != 0;
}

static void mark_unwritten(const Object *object) {
    TestNotes *notes = test.notes;
    const uint8_t *written = object
                                 ? written_bytes(object) + ((uintptr_t)test.array - object->address)
                                 : test.came_written;
    for (size_t i = 0; i < notes->count; i++)
        if (notes->states[i] == ELEMENT_WRONG &&
            !memchr(written + i * notes->element_size, true, notes->element_size) &&
            (object || !host_has_changed(i)))
            notes->states[i] = ELEMENT_UNWRITTEN;
}

static void find_first_wrong(const Object *object) {
    const TestNotes *notes = test.notes;
    Traced *traced = test.traced;
    const Element in_place = {.address =
                                  (uintptr_t)test.array + notes->first * notes->element_size};
    traced->input =
        object ? (Input){in_place, .read_at = test.debugger->clock.now + 1} : test.copied;
    Element *element = &traced->input.element;
    element->size = notes->element_size;
    element->type = &traced->type;
    snprintf(element->name, sizeof element->name, "'%s[%zu]'", notes->name, notes->shown_index);
    if (object && notes->is_input && notes->states[notes->first] == ELEMENT_UNWRITTEN)
        snprintf(traced->otherwise, SHORT_TEXT,
                 "Nothing has written %.99s since the test passed it in.", element->name);
    else if (!object && host_has_changed(notes->first))
        snprintf(traced->otherwise, SHORT_TEXT,
                 "Host code wrote %.99s, not a kernel or a copy from the device.", element->name);
    else if (!traced->input.read_at)
        snprintf(traced->otherwise, SHORT_TEXT, "No copy from the device reached %.99s.",
                 element->name);
}

/* A number is followed only if a copy of one number brought just that value. */
static void find_number(void) {
    Traced *traced = test.traced;
    traced->input = test.copied;
    snprintf(traced->input.element.name, SHORT_TEXT, "%s", test.notes->name);
    if (!traced->input.read_at)
        snprintf(traced->otherwise, SHORT_TEXT, "%s; %s%.120s.",
                 test.notes->kind == WRONG_NUMBER
                     ? "It did not come from the device as a single number"
                     : "The test blames no single element",
                 test.last_copy ? "the last copy from the device was of "
                                : "your code copied nothing from the device",
                 test.last_copy ?: "");
}

/* To the rest of the debugger this is a finding in host code, so it is a stop both ways. */
static void stop_at_result(void) {
    Simulator *sim = test.debugger->sim;
    const char *text = phrase(
        sim, "[The function has returned, and the test says: %s. Type 'origin' to trace it]\n",
        test.notes->message);
    test.notes->has_returned = true;
    sim->settings.on_finding(
        &(Finding){.kind = FINDING_UNSUPPORTED, .severity = SEVERITY_ERROR, .text = text});
}

static void follow_array(const uint8_t *array, bool is_ready) {
    test.array = array;
    test.size = test.notes->count * test.notes->element_size;
    const Object *object = memory_find(test.debugger->sim->memory, (uintptr_t)test.array);
    if (!is_ready && !object) {
        test.delivered = memcpy(memory_zeroed(test.size, 1), test.array, test.size);
        test.came_written = memory_zeroed(test.size, 1);
    }
    if (is_ready && (object ? !object->is_freed : test.delivered != NULL)) {
        mark_unwritten(object);
        find_first_wrong(object);
        test.array = NULL;
        stop_at_result();
    }
}

SIM_EXPORT void sim_debug_result(int call, int argument, const void *array, bool is_ready) {
    const TestNotes *notes = test.notes;
    if (!test.traced || call != notes->call || argument != notes->argument)
        return;
    runtime_lock();
    test.is_in_call = !array && !is_ready;
    if (array) {
        follow_array((const uint8_t *)array + notes->offset, is_ready);
    } else if (is_ready) {
        find_number();
        stop_at_result();
    }
    runtime_unlock();
}

Input lab_test_wrong_element(Debugger *debugger) {
    const Traced *traced = test.traced;
    if (!traced)
        fail(debugger, "Name an element, such as out[5].");
    if (*traced->otherwise) {
        snprintf(test.notes->answer.writer, sizeof test.notes->answer.writer, "%s",
                 traced->otherwise);
        fail(debugger, "%s", traced->otherwise);
    }
    if (!traced->input.read_at)
        fail(debugger, "Name an element, or first continue until the function has returned.");
    return traced->input;
}

OriginAnswer *lab_test_answer(void) {
    return test.notes ? &test.notes->answer : NULL;
}

/* The lines are read from the copy, so they stay those that were compiled. */
static void show_under_own_path(Sites *sites, const TestNotes *notes) {
    SourceFile *file = source_file(sites, notes->compiled);
    source_text(sites, (SourceLine){file->path, 1});
    file->path = notes->source;
    *map_slot(&sites->files, notes->source, strlen(notes->source)) = file;
}

void lab_test_attach(Debugger *debugger) {
    const char *path = getenv(TEST_NOTES_VARIABLE);
    const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    TestNotes *notes =
        mmap(NULL, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    test.notes = memory_checked(notes == MAP_FAILED ? NULL : notes);
    test.debugger = debugger;
    show_under_own_path(debugger->sim->sites, notes);
    if (notes->kind == WRONG_NOTHING)
        return;
    test.traced = session_allocate(debugger, sizeof *test.traced);
    test.traced->type = (DebugType){.size = notes->element_size,
                                    .encoding = notes->is_real     ? ENCODING_FLOAT
                                                : notes->is_signed ? ENCODING_SIGNED
                                                                   : ENCODING_UNSIGNED};
    events_subscribe(debugger->sim->events,
                     (Observer){.on_access = on_access, .on_transfer = on_transfer});
}
