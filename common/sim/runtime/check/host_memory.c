/** @file host_memory.c
 *  AddressSanitizer calls back after each error. A finding takes the place of its own report,
 * and the program goes on as it would without the check. */
#include "sim/runtime/check/host_memory.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <string.h>

#include "sim/runtime/call.h"
#include "sim/support/alloc.h"

void __asan_loadN_noabort(const void *address, size_t size);
void __asan_storeN_noabort(const void *address, size_t size);
int __real_main(int argc, char **argv, char **environment);

#pragma weak __asan_address_is_poisoned
#pragma weak __asan_get_alloc_stack
#pragma weak __asan_get_free_stack
#pragma weak __asan_get_report_access_size
#pragma weak __asan_get_report_access_type
#pragma weak __asan_get_report_address
#pragma weak __asan_get_report_description
#pragma weak __asan_loadN_noabort
#pragma weak __asan_locate_address
#pragma weak __asan_set_error_report_callback
#pragma weak __asan_storeN_noabort
#pragma weak __sanitizer_set_report_fd
#pragma weak __real_main

enum { DEEPEST_STACK = 30, WIDEST_GAP = 4096, WIDEST_ELEMENT = 16 };

typedef struct {
    const char *title;
    uint64_t start, size;
    Site allocated_at, freed_at;
} HostArray;

/* The simulator handles signals and reports CUDA's leaks itself. Memory from malloc is filled, so
 * that reading it unset never gives a lucky zero. The kit's own tests keep the usual options. */
SIM_EXPORT const char *__asan_default_options(void) {
    return !__real_main ? ""
                        : "halt_on_error=0:exitcode=86:symbolize=0:detect_leaks=0:"
                          "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:"
                          "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
                          "detect_odr_violation=0:detect_stack_use_after_return=0:"
                          "allocator_may_return_null=1:quarantine_size_mb=8:"
                          "malloc_fill_byte=254:max_malloc_fill_size=67108864";
}

/* For a project with a sanitizer of its own, which cannot see the pointers in our mapped tables. */
SIM_EXPORT __attribute__((weak)) const char *__lsan_default_suppressions(void) {
    return "leak:libclinic-cudart.so";
}

void host_access_check(const void *buffer, size_t size, bool is_write) {
    if (size > 0 && __asan_loadN_noabort)
        (is_write ? __asan_storeN_noabort : __asan_loadN_noabort)(buffer, size);
}

void host_array_name(uint64_t address, const char *name) {
    *map_slot(&runtime.host_names, &address, sizeof address) =
        (void *)phrase(runtime.sim, "'%s'", name);
}

/* Between two variables, AddressSanitizer may name either. The nearer is the likelier. */
static uint64_t nearest_valid_byte(uint64_t address) {
    for (uint64_t gap = 0; gap < WIDEST_GAP; gap++) {
        if (!__asan_address_is_poisoned(pointer_to(address - gap)))
            return address - gap;
        if (!__asan_address_is_poisoned(pointer_to(address + gap)))
            return address + gap;
    }
    return address;
}

static Site recorded_site(size_t (*get_stack)(void *, void **, size_t, int *), uint64_t address) {
    void *stack[DEEPEST_STACK];
    const int count = (int)get_stack(pointer_to(address), stack, DEEPEST_STACK, NULL);
    const Site site = site_of_host_stack(runtime.sim->sites, stack, count);
    return site_has_user_frame(runtime.sim->sites, site) ? site : 0;
}

static HostArray array_near(uint64_t address) {
    const Object *object = memory_find(runtime.sim->memory, address);
    if (object && object->kind != OBJECT_REGISTERED)
        return (HostArray){title_of(runtime.sim, object), object->address, object->size,
                           object->created_at, 0};
    char name[128] = "";
    void *start = NULL;
    size_t size = 0;
    if (strcmp(__asan_locate_address(pointer_to(address), NULL, 0, &start, &size), "heap") != 0) {
        __asan_locate_address(pointer_to(nearest_valid_byte(address)), name, sizeof name, &start,
                              &size);
        const bool has_name = *name && !strchr("<*", *name); /* temporaries and strings have none */
        return (HostArray){has_name ? phrase(runtime.sim, "'%s'", name) : "an array",
                           address_of(start), size, 0, 0};
    }
    HostArray array = {NULL, address_of(start), size,
                       recorded_site(__asan_get_alloc_stack, address),
                       recorded_site(__asan_get_free_stack, address)};
    if (!array.allocated_at)
        array.title = map_get(&runtime.host_names, &array.start, sizeof array.start);
    array.title = array.title ? array.title : "an array on the heap";
    return array;
}

const char *host_array_title(uint64_t address) {
    return array_near(address).title;
}

static void explain_overrun(Finding *finding, Site site, const HostArray *array, const char *verb) {
    const int64_t offset = (int64_t)(address_of(__asan_get_report_address()) - array->start);
    const int64_t size = (int64_t)__asan_get_report_access_size();
    finding_say(finding, "host code %s %s of %s", verb,
                offset < 0 ? "before the start" : "past the end", array->title);
    if (!array->size)
        finding_site(finding, site, "the CPU %s %s here", verb, counted(runtime.sim, size, "byte"));
    else if (size > 1 && size <= WIDEST_ELEMENT && offset % size == 0 && array->size % size == 0)
        finding_site(finding, site,
                     "the CPU %s index %" PRId64 ", and there is room for %s of %" PRId64 " bytes",
                     verb, offset / size, counted(runtime.sim, array->size / size, "element"),
                     size);
    else
        finding_site(finding, site, "the CPU %s byte %" PRId64 ", and there is room for %s", verb,
                     offset, counted(runtime.sim, array->size, "byte"));
    finding_note(finding, "C++ does not check indices, so the program may seem to work while it "
                          "uses memory that belongs to something else");
    finding_help(
        finding,
        "which indices does this line reach, and for how many elements was the array made?");
}

static void explain_freed(Finding *finding, Site site, const HostArray *array, const char *verb) {
    finding_say(finding, "host code %s %s after it was freed", verb, array->title);
    finding_site(finding, site, "the CPU %s it here", verb);
    if (array->freed_at)
        finding_site(finding, array->freed_at, "freed here");
    finding_help(finding,
                 "which is the last use of this memory, and does the release come after it?");
}

static void report(const char *error, Site site) {
    const bool is_double_free = strcmp(error, "double-free") == 0;
    const bool is_freed = is_double_free || strcmp(error, "heap-use-after-free") == 0;
    Finding *finding =
        finding_open(runtime.sim->reporter,
                     is_freed ? FINDING_USE_AFTER_FREE : FINDING_HOST_OUT_OF_BOUNDS, site, 0, 0, 1);
    if (!finding)
        return;
    const uint64_t address = address_of(__asan_get_report_address());
    if (!address) {
        finding_say(finding, "host code misuses memory: AddressSanitizer reports '%s'", error);
        finding_site(finding, site, "in this call");
        finding_help(finding,
                     "where does each pointer in this call come from, and how large is its array?");
        return;
    }
    const HostArray array = array_near(address);
    const char *verb = is_double_free                    ? "frees"
                       : __asan_get_report_access_type() ? "writes"
                                                         : "reads";
    (is_freed ? explain_freed : explain_overrun)(finding, site, &array, verb);
    if (array.allocated_at)
        finding_site(finding, array.allocated_at, "allocated here");
}

/* __asan_on_error() would be too early: it holds a lock that __asan_locate_address() needs. */
static void on_error(const char *own_report) {
    (void)own_report;
    runtime_lock();
    lifetime_start();
    report(__asan_get_report_description(), site_of_host_call(runtime.sim->sites));
    lifetime_settle();
    runtime_unlock();
}

__attribute__((constructor(101))) static void take_over_reports(void) {
    if (!__real_main || !__asan_set_error_report_callback)
        return;
    __asan_set_error_report_callback(on_error);
#ifndef __SANITIZE_ADDRESS__ /* where the error may be the simulator's own */
    __sanitizer_set_report_fd(pointer_to(open("/dev/null", O_WRONLY | O_CLOEXEC)));
#endif
}
