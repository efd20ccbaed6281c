/** @file stream_ordered.c
 *  Memory from cudaMallocAsync exists only once its stream has reached the allocation, and cudaFree
 *  waits for nothing before it takes that memory back. Breaking either rule is a stream-race. */
#include "sim/runtime/check/checks.h"

typedef struct {
    WorkId allocation;
    Clock uses;
} Lifetime;

typedef struct StreamOrdered {
    LIST(Lifetime) lifetimes; /* by Object::index */
} StreamOrdered;

static void report_early_use(Simulator *sim, const Object *object, const Work *user, Site site) {
    Finding *finding =
        finding_open(sim->reporter, FINDING_STREAM_RACE, site, object->created_at, 0, 1);
    if (!finding)
        return;
    finding_say(finding,
                user->is_launch ? "'%s' uses %s before its allocation is known to be done"
                                : "%s uses %s before its allocation is known to be done",
                user->name, title_of(sim, object));
    finding_site(finding, site, "used here");
    if (site != user->site)
        finding_site(finding, user->site, "'%s' is launched here", user->name);
    finding_site(finding, object->created_at, "allocated here, in another stream");
    finding_note(finding, "cudaMallocAsync returns an address at once, but the memory exists only "
                          "when its stream gets to the allocation");
    finding_help(finding,
                 "what makes this stream wait for the one that allocates: an event or the host?");
}

static void note_use(StreamOrdered *state, const Object *object, Site site) {
    WorkLog *log = runtime.sim->work;
    const Work *user = work_get(log, work_current(log));
    Lifetime *lifetime = &state->lifetimes.items[object->index];
    if (clock_get(&lifetime->uses, user->stream) == user->id)
        return;
    clock_include(&lifetime->uses, user->stream, user->id);
    if (!work_precedes(log, lifetime->allocation, log->clock))
        report_early_use(runtime.sim, object, user, site);
}

static void on_access(void *state, const Access *access) {
    if (access->object->is_stream_ordered)
        note_use(state, access->object, access->group.site);
}

static void on_summary(void *state, const Summary *summary) {
    FOR_EACH_FOOTPRINT (footprint, summary)
        if (footprint->object->is_stream_ordered)
            note_use(state, footprint->object, footprint->site);
}

static void on_transfer(void *state, const Transfer *transfer) {
    const Object *object = transfer->object;
    /* A release that overtakes the allocation also races with any use, and that says more. */
    if (object->is_stream_ordered &&
        !(transfer->is_release &&
          ((StreamOrdered *)state)->lifetimes.items[object->index].uses.ahead.count))
        note_use(state, object, transfer->site);
}

void stream_ordered_watch(const Object *object, WorkId allocation) {
    if (!runtime.sim->settings.checks)
        return;
    if (!runtime.stream_ordered)
        events_subscribe(runtime.sim->events,
                         (Observer){RUNTIME_PART(stream_ordered), .on_access = on_access,
                                    .accepts_summaries = true, .on_summary = on_summary,
                                    .on_transfer = on_transfer});
    Lifetime *lifetime = LIST_AT(runtime.stream_ordered->lifetimes, object->index);
    clock_release(&lifetime->uses);
    lifetime->allocation = allocation;
}

static void report_early_free(Simulator *sim, const Object *object, const Work *user) {
    Finding *finding =
        finding_open(sim->reporter, FINDING_STREAM_RACE, call_site(), user->site, 0, 1);
    if (!finding)
        return;
    finding_say(finding,
                user->is_launch ? "cudaFree frees %s while '%s' may still be using it"
                                : "cudaFree frees %s while %s may still be using it",
                title_of(sim, object), user->name);
    finding_site(finding, call_site(), "freed here");
    finding_site(finding, user->site, "nothing has waited for this");
    finding_site(finding, object->created_at, "allocated here");
    finding_note(finding, "for memory from cudaMallocAsync, cudaFree does not wait for the device");
    finding_help(finding, "should the host wait first, or should the release go into the stream?");
}

void check_stream_ordered_free(const Object *object) {
    if (!runtime.stream_ordered)
        return;
    const Clock *uses = &runtime.stream_ordered->lifetimes.items[object->index].uses;
    FOR_EACH (use, uses->ahead)
        if (use->latest > clock_get(&runtime.streams->host_clock, use->stream))
            report_early_free(runtime.sim, object, work_get(runtime.sim->work, use->latest));
}
