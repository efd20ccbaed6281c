/** @file pointers.c
 *  host-pointer and pointer-table: where the pointers that a kernel follows came from. */
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/check/checkers.h"
#include "sim/check/counting.h"
#include "sim/check/naming.h"

enum { LOADS_REMEMBERED = 8, NULL_REACH = 1 << 20 };

/* How far past its pointer an address may be and still be taken to come from it. */
static const uint64_t pointer_reach = UINT64_C(1) << 32;

typedef struct {
    Site site;
    const Object *table; /* NULL if this is no load */
    uint32_t offset;
    uint64_t pointer;
} PointerLoad;

static Access recent[LOADS_REMEMBERED];
static unsigned recent_count;
static PointerLoad unfollowed; /* the latest load through a T ** parameter */

static uint64_t word_at(const Object *object, uint32_t offset) {
    uint64_t word;
    memcpy(&word, object->bytes + offset, sizeof word);
    return word;
}

static bool is_device_pointer(uint64_t value) {
    const Object *target = memory_find(value);
    return target && value - target->address <= target->size;
}

static bool is_table_parameter(const Object *object, uint32_t offset) {
    const PointerParameter parameter = parameter_into(object, offset);
    return parameter.debug && debug_type_is_pointer(debug_type_pointee(parameter.debug->type));
}

static json_t *describe_path(PointerLoad load, const char *target, bool is_host) {
    return json_pack("{s:s, s:s, s:I, s:I, s:s, s:b}", "table", title_of(load.table), "entry",
                     element_title(load.table, load.offset, 8), "index",
                     (json_int_t)load.offset / 8, "entries", (json_int_t)load.table->size / 8,
                     "target", target, "is_host", is_host);
}

static void report_table(const Party *party, const Object *target) {
    const PointerLoad load = unfollowed;
    unfollowed.table = NULL;
    Finding *finding = finding_open(FINDING_POINTER_TABLE, party->site, 0, load.table->serial,
                                    lane_count(party->lanes));
    if (!finding)
        return;
    finding_say(finding, "a kernel follows a pointer that it loaded from the table '%s'",
                name_of_object(load.table, load.offset).name);
    finding_site(finding, party->site, "%s is followed by %s",
                 element_title(load.table, load.offset, 8), party_title(party));
    finding_note(finding, "this is valid CUDA if the table and every row are device memory, but "
                          "nvcc cannot check that, and each access costs a second load");
    finding_help(finding, "could one flat allocation and an index do the table's job?");
    finding_detail(finding,
                   describe_path(load, target ? title_of(target) : "host memory", !target));
}

static void note_load(const Access *access) {
    const uint32_t offset = access->offsets[first_lane(access->party.lanes)];
    const uint64_t first = word_at(access->object, offset);
    const uint64_t last = word_at(access->object, offset + access->mode.size - 8);
    recent[recent_count++ % LOADS_REMEMBERED] = *access;
    /* Nearly every double and small integer is ruled out here. */
    if ((first < NULL_REACH || first >> 48) && (last < NULL_REACH || last >> 48))
        return;
    if (access->object->kind == OBJECT_SHARED)
        return;
    if (access->object->kind != OBJECT_CONSTANT &&
        (is_device_pointer(first) || is_device_pointer(last)))
        counters_of_kernel()->pointer_loads += lane_count(access->party.lanes);
    if (is_table_parameter(access->object, offset))
        unfollowed = (PointerLoad){access->party.site, access->object, offset, first};
}

static void check_access(const Access *access) {
    if (unfollowed.table && memory_find(unfollowed.pointer) == access->object)
        report_table(&access->party, access->object);
    if (access->mode.size >= 8 && access->mode.kind == ACCESS_READ)
        note_load(access);
}

static PointerLoad load_that_gave(uint64_t address) {
    PointerLoad best = {.pointer = address - pointer_reach};
    for (unsigned i = 0; i < LOADS_REMEMBERED && i < recent_count; i++) {
        const Access *load = &recent[i];
        FOR_EACH_LANE (lane, load->object->is_freed ? 0 : load->party.lanes)
            for (uint32_t part = 0; part < load->mode.size; part += 8) {
                const uint32_t offset = load->offsets[lane] + part;
                const uint64_t pointer = word_at(load->object, offset);
                if (address - pointer < address - best.pointer)
                    best = (PointerLoad){load->party.site, load->object, offset, pointer};
            }
    }
    return best;
}

/* The parameter that holds, perhaps inside a struct, a pointer at most @p reach before. */
static const char *parameter_that_gave(uint64_t address, uint64_t reach) {
    const LaunchInfo *launch = running_launch();
    const char *best = NULL;
    for (uint32_t i = 0; i < launch->facts->parameter_count; i++) {
        const PtxVariable *variable = launch->facts->parameters[i];
        const DebugVariable *debug = debug_variable(launch->module, variable->name);
        for (uint64_t pointer, at = 0; debug && at + sizeof pointer <= variable->size; at += 8) {
            memcpy(&pointer, (const char *)launch->request->arguments[i] + at, sizeof pointer);
            if (address - pointer < reach && (pointer || debug_type_is_pointer(debug->type))) {
                reach = address - pointer;
                best = spell_element(name_of_local(debug), (int64_t)at, 8);
            }
        }
    }
    return best;
}

static bool is_mapped_on_host(uint64_t address) {
    unsigned char is_resident;
    const uint64_t page = address - address % (uint64_t)sysconf(_SC_PAGESIZE);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return mincore((void *)(uintptr_t)page, 1, &is_resident) == 0;
}

static void explain_origin(Finding *finding, const Fault *fault, const char *what, bool is_hosts) {
    PointerLoad load = load_that_gave(fault->address);
    /* Any zero that was loaded would seem to be the null pointer. */
    if (load.table && fault->address < NULL_REACH && !is_table_parameter(load.table, load.offset))
        load.table = NULL;
    const char *parameter = parameter_that_gave(
        fault->address, load.table ? fault->address - load.pointer : pointer_reach);
    const char *verb = fault->kind == FAULT_BAD_CALL ? "calls" : access_verb(fault->mode.kind);
    if (parameter) {
        finding_say(finding, "a thread %s through %s, which is %s", verb, parameter, what);
        finding_site(finding, work_get(work_current())->site, "passed to the kernel here");
    } else if (load.table) {
        finding_say(finding, "a thread %s through %s, which holds %s", verb,
                    element_title(load.table, load.offset, 8), what);
        if (site_blame(load.site).line != site_blame(fault->party.site).line)
            finding_site(finding, load.site, "the pointer is loaded here");
        if (!is_hosts) {
            finding_note(finding, "it was loaded from %s; has anything stored pointers there?",
                         title_of(load.table));
            return;
        }
        finding_note(finding,
                     "the pointer was loaded from %s: copying a pointer to the device does "
                     "not copy what it points at",
                     title_of(load.table));
        finding_detail(finding, describe_path(load, "host memory", true));
    } else {
        finding_say(finding, "a thread %s through %s", verb, what);
    }
}

static void check_fault(const Fault *fault) {
    if (fault->kind != FAULT_NO_OBJECT && fault->kind != FAULT_BAD_CALL)
        return;
    if (unfollowed.table && !memory_find(unfollowed.pointer))
        report_table(&fault->party, NULL);
    const bool is_null = fault->address < NULL_REACH;
    const bool is_hosts = !is_null && is_mapped_on_host(fault->address);
    Finding *finding = finding_open(is_hosts ? FINDING_HOST_POINTER : FINDING_OUT_OF_BOUNDS,
                                    fault->party.site, 0, 0, lane_count(fault->party.lanes));
    if (!finding)
        return;
    finding_site(finding, fault->party.site, "followed by %s", party_title(&fault->party));
    explain_origin(finding, fault,
                   is_hosts  ? "a host address"
                   : is_null ? "a null pointer"
                             : "a wild pointer",
                   is_hosts);
    finding_note(finding,
                 "on a GPU the kernel ends with \"an illegal memory access was encountered\"");
    if (fault->kind == FAULT_BAD_CALL)
        finding_help(finding, "was this function's address, or this object with virtual functions, "
                              "made on the host?");
    else if (is_hosts)
        finding_help(finding,
                     "which call allocated the memory that this points at, and on which side?");
    else
        finding_help(finding, "where does this pointer get its value, and did that step succeed?");
}

static void forget_loads(const LaunchInfo *launch) {
    (void)launch;
    recent_count = 0;
    unfollowed.table = NULL;
}

const Observer pointer_observer = {
    .on_launch_begin = forget_loads, .on_access = check_access, .on_fault = check_fault};
