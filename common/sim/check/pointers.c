/** @file pointers.c
 *  host-pointer and pointer-table: where the pointers that a kernel uses came from. */
#include <string.h>

#include "sim/check/causes.h"
#include "sim/check/checkers.h"
#include "sim/check/counting.h"
#include "sim/check/naming.h"

enum { LOADS_REMEMBERED = 8 };

/* How far past its pointer an address may be and still be taken to come from it. */
static const uint64_t pointer_reach = UINT64_C(1) << 32;

typedef struct {
    Site site;
    const Object *table; /* NULL if this is no load */
    uint32_t offset;
    uint64_t pointer;
} PointerLoad;

typedef struct {
    Simulator *sim;
    Access recent[LOADS_REMEMBERED];
    unsigned recent_count;
    Site failed_malloc;
    PointerLoad unfollowed; /* the latest load through a T ** parameter */
} Pointers;

static uint64_t word_at(const Object *object, uint32_t offset) {
    uint64_t word;
    memcpy(&word, object->bytes + offset, sizeof word);
    return word;
}

static bool is_device_pointer(Simulator *sim, uint64_t value) {
    const Object *target = memory_find(sim->memory, value);
    return target && value - target->address <= target->size;
}

static bool is_table_parameter(Simulator *sim, const Object *object, uint32_t offset) {
    const PointerParameter parameter = parameter_into(sim, object, offset);
    return parameter.debug && debug_type_is_pointer(debug_type_pointee(parameter.debug->type));
}

static const PointerDetail *describe_path(Simulator *sim, PointerLoad load, const char *target,
                                          bool is_host) {
    return ARENA_NEW(&sim->arena, PointerDetail, title_of(sim, load.table),
                     element_title(sim, load.table, load.offset, 8), target, load.offset / 8,
                     (long long)load.table->size / 8, is_host);
}

/* A flat array can replace neither one pointer nor pointers to single objects. */
static bool is_table_of_rows(Simulator *sim, PointerLoad load, const Object *target) {
    const DebugType *item = debug_type_pointee(name_of_object(sim, load.table, load.offset).type);
    const bool is_single =
        target && debug_type_is_record(item) &&
        (target->kind == OBJECT_HEAP || target->size < 2 * debug_type_size(item));
    return load.table->size > sizeof load.pointer && !is_single;
}

static void report_table(Pointers *pointers, const LaneGroup *group, const Object *target) {
    Simulator *sim = pointers->sim;
    const PointerLoad load = pointers->unfollowed;
    pointers->unfollowed.table = NULL;
    if (!is_table_of_rows(sim, load, target))
        return;
    Finding *finding = finding_open(sim->reporter, FINDING_POINTER_TABLE, group->site, 0,
                                    load.table->serial, lane_count(group->lanes));
    if (!finding)
        return;
    finding_say(finding, "a kernel dereferences a pointer that it loaded from the table '%s'",
                name_of_object(sim, load.table, load.offset).name);
    finding_site(finding, group->site, "%s is dereferenced by %s",
                 element_title(sim, load.table, load.offset, 8), group_title(sim, group));
    finding_note(finding, "this is valid CUDA if the table and every row are device memory, but "
                          "nvcc cannot check that, and each access costs a second load");
    finding_help(finding, "could one flat allocation and an index do the table's job?");
    finding->detail.pointer =
        describe_path(sim, load, target ? title_of(sim, target) : "host memory", !target);
}

static void note_load(Pointers *pointers, const Access *access) {
    Simulator *sim = pointers->sim;
    const uint32_t offset = access->offsets[first_lane(access->group.lanes)];
    const uint64_t first = word_at(access->object, offset);
    const uint64_t last = word_at(access->object, offset + access->mode.size - 8);
    pointers->recent[pointers->recent_count++ % LOADS_REMEMBERED] = *access;
    /* Nearly every double and small integer is ruled out here. */
    if ((first < NULL_REACH || first >> 48) && (last < NULL_REACH || last >> 48))
        return;
    if (access->object->kind == OBJECT_SHARED)
        return;
    if (access->object->kind != OBJECT_CONSTANT &&
        (is_device_pointer(sim, first) || is_device_pointer(sim, last)))
        sim->counts->launch.pointer_loads += lane_count(access->group.lanes);
    if (is_table_parameter(sim, access->object, offset))
        pointers->unfollowed = (PointerLoad){access->group.site, access->object, offset, first};
}

static void check_access(void *state, const Access *access) {
    Pointers *pointers = state;
    if (pointers->unfollowed.table &&
        memory_find(pointers->sim->memory, pointers->unfollowed.pointer) == access->object)
        report_table(pointers, &access->group, access->object);
    if (access->mode.size >= 8 && access->mode.kind == ACCESS_READ)
        note_load(pointers, access);
}

static PointerLoad load_that_gave(Pointers *pointers, uint64_t address) {
    PointerLoad best = {.pointer = address - pointer_reach};
    for (unsigned i = 0; i < LOADS_REMEMBERED && i < pointers->recent_count; i++) {
        const Access *load = &pointers->recent[i];
        FOR_EACH_LANE (lane, load->object->is_freed ? 0 : load->group.lanes)
            for (uint32_t part = 0; part < load->mode.size; part += 8) {
                const uint32_t offset = load->offsets[lane] + part;
                const uint64_t pointer = word_at(load->object, offset);
                if (address - pointer < address - best.pointer)
                    best = (PointerLoad){load->group.site, load->object, offset, pointer};
            }
    }
    return best;
}

/* The parameter that holds, perhaps inside a struct, a pointer at most @p reach before. */
static void find_parameter(Simulator *sim, uint64_t address, uint64_t reach, Evidence *evidence) {
    const LaunchInfo *launch = sim->launch;
    for (uint32_t i = 0; i < launch->facts->parameter_count; i++) {
        const PtxVariable *variable = launch->facts->parameters[i];
        const DebugVariable *debug = debug_variable(launch->module, variable->name);
        for (uint64_t pointer, at = 0; debug && at + sizeof pointer <= variable->size; at += 8) {
            memcpy(&pointer, (const char *)launch->request->arguments[i] + at, sizeof pointer);
            if (address - pointer < reach && (pointer || debug_type_is_pointer(debug->type))) {
                reach = address - pointer;
                evidence->parameter = debug;
                evidence->pointer_name = spell_element(sim, name_of_local(debug), (int64_t)at, 8);
            }
        }
    }
}

static void explain_origin(Pointers *pointers, Finding *finding, Evidence *evidence,
                           const char *what, bool is_hosts) {
    const Fault *fault = evidence->fault;
    Simulator *sim = pointers->sim;
    PointerLoad load = load_that_gave(pointers, fault->address);
    /* Any zero that was loaded would seem to be the null pointer. */
    if (load.table && fault->address < NULL_REACH &&
        !is_table_parameter(sim, load.table, load.offset))
        load.table = NULL;
    find_parameter(sim, fault->address, load.table ? fault->address - load.pointer : pointer_reach,
                   evidence);
    const char *parameter = evidence->pointer_name;
    const char *verb = fault->kind == FAULT_BAD_CALL ? "calls" : access_verb(fault->mode.kind);
    if (parameter) {
        finding_say(finding, "a thread %s through %s, which is %s", verb, parameter, what);
        finding_site(finding, work_get(sim->work, work_current(sim->work))->site,
                     "passed to the kernel here");
    } else if (load.table) {
        finding_say(finding, "a thread %s through %s, which holds %s", verb,
                    element_title(sim, load.table, load.offset, 8), what);
        if (site_blame(sim->sites, load.site).line !=
            site_blame(sim->sites, fault->group.site).line)
            finding_site(finding, load.site, "the pointer is loaded here");
        evidence->loaded_from = load.table;
        evidence->pointer = load.pointer;
        if (!is_hosts)
            return;
        finding_note(finding,
                     "the pointer was loaded from %s: copying a pointer to the device does "
                     "not copy what it points at",
                     title_of(sim, load.table));
        finding->detail.pointer = describe_path(sim, load, "host memory", true);
    } else {
        finding_say(finding, "a thread %s through %s", verb, what);
    }
}

static void check_fault(void *state, const Fault *fault) {
    Pointers *pointers = state;
    Simulator *sim = pointers->sim;
    if (fault->kind != FAULT_NO_OBJECT && fault->kind != FAULT_BAD_CALL)
        return;

    const bool is_null = fault->address < NULL_REACH;
    const bool is_hosts = !is_null && host_address_is_mapped(fault->address);
    if (is_hosts && pointers->unfollowed.table &&
        !memory_find(sim->memory, pointers->unfollowed.pointer))
        report_table(pointers, &fault->group, NULL);
    Finding *finding =
        finding_open(sim->reporter, is_hosts ? FINDING_HOST_POINTER : FINDING_OUT_OF_BOUNDS,
                     fault->group.site, 0, 0, lane_count(fault->group.lanes));
    if (!finding)
        return;
    finding_site(finding, fault->group.site, "dereferenced by %s", group_title(sim, &fault->group));
    Evidence evidence = {.fault = fault, .failed_malloc = pointers->failed_malloc};
    explain_origin(pointers, finding, &evidence,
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
    explain_cause(sim, finding, &evidence);
}

static void note_heap_full(void *state, const LaneGroup *group) {
    ((Pointers *)state)->failed_malloc = group->site;
}

static void forget_loads(void *state, const LaunchInfo *launch) {
    Pointers *pointers = state;
    (void)launch;
    pointers->recent_count = 0;
    pointers->unfollowed.table = NULL;
}

void pointer_attach(Simulator *sim) {
    Pointers *pointers = ARENA_NEW(&sim->arena, Pointers, .sim = sim);
    events_subscribe(sim->events, (Observer){.state = pointers,
                                             .on_launch_begin = forget_loads,
                                             .on_access = check_access,
                                             .accepts_summaries = true,
                                             .on_heap_full = note_heap_full,
                                             .on_fault = check_fault});
}
