/** @file counting.c
 *  Keeps the counts, and gives them out as JSON. */
#include "sim/check/counting.h"

#include "sim/sim.h"
#include "sim/support/map.h"

typedef struct {
    const KernelFacts *facts;
    Counters counters;
    LIST(LineCounts *) lines;
    Map lines_by_site;
} KernelCounts;

static Counters totals, of_launch;
static LIST(KernelCounts *) kernels;
static KernelCounts *current;
static struct {
    Site site;
    LineCounts *line;
} latest;

Counters *counters_of_host(void) {
    return &totals;
}

Counters *counters_of_kernel(void) {
    return &of_launch;
}

void counting_begin(const LaunchInfo *launch) {
    of_launch = (Counters){0};
    latest.line = NULL;
    for (size_t i = 0; i < kernels.count; i++)
        if ((current = kernels.items[i])->facts == launch->facts)
            return;
    current = alloc_zeroed(sizeof *current);
    current->facts = launch->facts;
    LIST_PUSH(kernels, current);
}

#define ADD_TO_BOTH(name, meaning) \
    totals.name += of_launch.name; \
    current->counters.name += of_launch.name;

void counting_end(void) {
    KERNEL_COUNTERS(ADD_TO_BOTH)
    COST_COUNTERS(ADD_TO_BOTH)
}

static LineCounts *find_line(SourceLine where) {
    for (size_t i = 0; i < current->lines.count; i++) {
        LineCounts *line = current->lines.items[i];
        if (line->where.file == where.file && line->where.line == where.line)
            return line;
    }
    LineCounts *line = alloc_zeroed(sizeof *line);
    line->where = where;
    LIST_PUSH(current->lines, line);
    return line;
}

LineCounts *counts_of_line(Site site) {
    if (!latest.line || latest.site != site) {
        void **slot = map_slot(&current->lines_by_site, &site, sizeof site);
        latest.line = *slot = *slot ? *slot : find_line(site_blame(site));
        latest.site = site;
    }
    return latest.line;
}

#define SET_FIELD(name, meaning) \
    json_object_set_new(object, #name, json_integer((json_int_t)counters->name));

static json_t *describe_counters(const Counters *counters) {
    json_t *object = json_object();
    KERNEL_COUNTERS(SET_FIELD)
    COST_COUNTERS(SET_FIELD)
    if (counters == &totals) {
        HOST_COUNTERS(SET_FIELD)
    }
    return object;
}

static json_t *describe_worst_access(const WorstAccess *worst) {
    if (!worst->waste)
        return NULL;
    const Access *access = &worst->access;
    json_t *offsets = json_array();
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        json_array_append_new(offsets, has_lane(access->party.lanes, lane)
                                           ? json_integer(access->offsets[lane])
                                           : json_null());
    return json_pack("{s:b, s:i, s:o}", "store", access->mode.kind != ACCESS_READ, "size",
                     access->mode.size, "offsets", offsets);
}

static json_t *describe_kernel(const KernelCounts *kernel) {
    json_t *lines = json_array();
    for (size_t i = 0; i < kernel->lines.count; i++) {
        const LineCounts *line = kernel->lines.items[i];
        json_array_append_new(
            lines, json_pack("{s:s, s:i, s:o, s:o*, s:o*}", "file",
                             line->where.file ? line->where.file : "", "line",
                             (int)line->where.line, "counters", describe_counters(&line->counters),
                             "worst_global_access", describe_worst_access(&line->worst_global),
                             "worst_shared_access", describe_worst_access(&line->worst_shared)));
    }
    return json_pack("{s:s, s:o, s:o}", "name", kernel->facts->name, "counters",
                     describe_counters(&kernel->counters), "lines", lines);
}

json_t *sim_counters(void) {
    json_t *list = json_array();
    for (size_t i = 0; i < kernels.count; i++)
        json_array_append_new(list, describe_kernel(kernels.items[i]));
    return json_pack("{s:o, s:o}", "totals", describe_counters(&totals), "kernels", list);
}
