/** @file arguments.c
 *  The findings about a library call's arguments. */
#include <inttypes.h>
#include <stdlib.h>

#include "sim/runtime/check/host_memory.h"
#include "sim/runtime/library/library.h"

/* One array of the running work, as a message speaks of it. */
typedef struct {
    const LibraryWork *work;
    const Array *array;
    const char *call, *verb;
    Object *object;
    uint64_t address, reach;
} Use;

static bool is_matrix(const Array *array) {
    return array->step_name && array->step_name[0] == 'l';
}

static Finding *open_finding(const Use *use, FindingKind kind) {
    Finding *finding = finding_open(runtime.sim->reporter, kind, use->work->site, 0,
                                    (unsigned char)*use->array->name, 1);
    if (!finding)
        return NULL;
    const Array *array = use->array;
    const char *name = array->name;
    if (use->work->batch_count > 1)
        name =
            phrase(runtime.sim, "%s, for item %" PRId64 " of the batch,", name, use->work->batch);
    if (is_matrix(array))
        finding_site(finding, use->work->site,
                     "%s has %s and %s, and its leading dimension %s is %" PRId64, name,
                     counted(runtime.sim, array->rows, "row"),
                     counted(runtime.sim, array->columns, "column"), array->step_name, array->step);
    else if (array->step_name)
        finding_site(finding, use->work->site, "%s has %s, and its increment %s is %" PRId64, name,
                     counted(runtime.sim, array->columns, "element"), array->step_name,
                     array->step);
    else
        finding_site(finding, use->work->site, "%s has %s", name,
                     counted(runtime.sim, array->columns, "element"));
    if (use->object && use->object->created_at)
        finding_site(
            finding, use->object->created_at, "allocated here: %s, room for %s",
            counted(runtime.sim, use->object->size, "byte"),
            counted(runtime.sim, use->object->size / library_type_size(array->type), "element"));
    return finding;
}

static void report_no_object(const Use *use) {
    Finding *finding =
        open_finding(use, use->address ? FINDING_HOST_POINTER : FINDING_OUT_OF_BOUNDS);
    if (!finding)
        return;
    finding_say(finding, "%s %s %s on the device, but is given %s", use->call, use->verb,
                use->array->name, use->address ? "a host address" : "a null pointer");
    finding_note(
        finding,
        "on a GPU the library's kernel ends with \"an illegal memory access was encountered\"");
    if (use->array == &use->work->alpha || use->array == &use->work->beta)
        finding_note(finding, "the handle's pointer mode is CUBLAS_POINTER_MODE_DEVICE");
    finding_help(finding,
                 "which call allocated the memory that this points at, and on which side?");
}

static void report_freed(const Use *use) {
    Finding *finding = open_finding(use, FINDING_USE_AFTER_FREE);
    if (!finding)
        return;
    finding_say(finding, "%s %s %s after it was freed", use->call, use->verb,
                title_of(runtime.sim, use->object));
    finding_site(finding, use->object->freed_at, "freed here");
    finding_help(finding,
                 "which is the last use of this memory, and does the release come after it?");
}

static void report_misaligned(const Use *use) {
    Finding *finding = open_finding(use, FINDING_MISALIGNED);
    if (!finding)
        return;
    finding_say(finding, "%s %s elements of %u bytes from byte %" PRId64 " of %s on", use->call,
                use->verb, library_type_size(use->array->type),
                (int64_t)(use->address - use->object->address), title_of(runtime.sim, use->object));
    finding_help(finding, "where was this pointer cast, and what was added to it first?");
}

static void report_overrun(const Use *use) {
    Finding *finding = open_finding(use, FINDING_OUT_OF_BOUNDS);
    if (!finding)
        return;
    const int64_t size = library_type_size(use->array->type);
    const int64_t first = (int64_t)(use->address - use->object->address) / size;
    finding_say(finding, "%s %s %s of %s", use->call, use->verb,
                first < 0 ? "before the start" : "past the end",
                title_of(runtime.sim, use->object));
    finding_note(finding, "the call reaches from element %" PRId64 " to element %" PRId64, first,
                 first + (int64_t)(use->reach / size) - 1);
    if (is_matrix(use->array)) {
        finding_note(finding, "cuBLAS takes matrices in column-major order: the leading dimension "
                              "is the distance from one column to the next");
        finding_help(
            finding,
            "how is this matrix laid out in memory, and which matrix does cuBLAS see there?");
    } else {
        finding_help(finding, "does the call count elements or bytes, and are they of the type "
                              "that the array was allocated for?");
    }
}

/* Hardware knows pages, not objects. */
static uint8_t *reach_as_hardware(const Use *use) {
    uint8_t *bytes = use->reach <= UINT32_MAX
                         ? memory_packed_bytes(runtime.sim->memory, use->address, use->reach)
                         : NULL;
    if (!bytes)
        runtime.streams->fault = cudaErrorIllegalAddress;
    return bytes;
}

uint8_t *library_check_device(const LibraryWork *work, const Array *array, ArrayUse how,
                              uint64_t address, uint64_t reach) {
    Simulator *sim = runtime.sim;
    Object *object = memory_find(sim->memory, address);
    const Use use = {work,
                     array,
                     work_get(sim->work, work_current(sim->work))->name,
                     how & ARRAY_WRITE ? "writes" : "reads",
                     object,
                     address,
                     reach};
    if (object && address % library_type_size(array->type) != 0) {
        report_misaligned(&use);
        runtime.streams->fault = cudaErrorMisalignedAddress;
    } else if (object && !object->is_freed && object_contains(object, address, reach)) {
        return object->bytes + (address - object->address);
    } else if (!sim->settings.checks) {
        return reach_as_hardware(&use);
    } else if (!object) {
        report_no_object(&use);
        runtime.streams->fault = cudaErrorIllegalAddress;
    } else if (object->is_freed) {
        report_freed(&use);
    } else {
        report_overrun(&use);
        if (how & ARRAY_WRITE) /* the call is skipped, and that is not a second mistake */
            definedness_set(object, 0, object->size, BYTE_COMPUTED);
    }
    return NULL;
}

void library_check_host(const Array *array, uint64_t reach, bool is_write) {
    Simulator *sim = runtime.sim;
    Object *object = memory_find(sim->memory, address_of(array->pointer));
    if (!object) {
        host_access_check(array->pointer, reach, is_write);
        return;
    }
    if (object_is_host_visible(object)) {
        if (!is_write && !object->is_freed &&
            object_contains(object, address_of(array->pointer), 1))
            work_host_access(sim->work, (Place){object, address_of(array->pointer)}, false,
                             clock_view(&runtime.streams->host_clock), call_site());
        return;
    }
    Finding *finding = finding_open(sim->reporter, FINDING_DEVICE_POINTER, call_site(), 0, 0, 1);
    if (finding) {
        finding_say(finding, "%s %s %s on the host, but %s is in device memory", call_name(),
                    is_write ? "writes" : "reads", array->name, title_of(sim, object));
        finding_site(finding, call_site(), "with a GPU, the program crashes here");
        finding_site(finding, object->created_at, "allocated here");
        finding_help(finding,
                     "where does the library expect this argument? That depends on the pointer "
                     "mode of a cuBLAS handle, and on how a cuRAND generator was created");
    }
    lifetime_abandon();
}

void library_report_failure(const char *status) {
    Finding *finding =
        runtime.call.is_explained || runtime.streams->sticky_error
            ? NULL
            : finding_open(runtime.sim->reporter, FINDING_FAILED_CALL, call_site(), 0, 0, 1);
    if (!finding)
        return;
    finding_say(finding, "%s fails", call_name());
    finding_site(finding, call_site(), "returns %s", status);
    if (*runtime.call.reason)
        finding_note(finding, "%s", runtime.call.reason);
    finding_help(finding, "a call that fails does nothing, and says so only in its result; does "
                          "the program look at that result, and what does it do next?");
}
