/** @file undefined.c
 *  uninitialized-read. It is reported at the load, once something depends on the value. */

#include <inttypes.h>

#include "sim/check/causes.h"
#include "sim/check/checkers.h"
#include "sim/check/naming.h"
#include "sim/exec/values/definedness.h"

enum { MOST_LAUNCHES_DRAWN = 4 };

typedef struct {
    Simulator *sim;
    Origin padding; /* the running launch's read of a row's padding; its work is 0 if none */
} Undefined;

static const LaunchesDetail *describe_launches(Simulator *sim, const Origin *origin, WorkId writer,
                                               const char *element) {
    SharedUse newest_first[MOST_LAUNCHES_DRAWN];
    size_t count = 0;
    for (WorkId id = origin->work; id > 0 && id >= (writer ? writer : origin->work); id--) {
        const Work *work = work_get(sim->work, id);
        if (work->is_launch && (count + 1 < MOST_LAUNCHES_DRAWN || id == writer))
            newest_first[count++] =
                (SharedUse){work->name, (int)site_blame(sim->sites, work->site).line, id == writer,
                            id == origin->work};
    }
    LaunchesDetail *detail = ARENA_NEW(&sim->arena, LaunchesDetail, "shared",
                                       title_of(sim, &origin->object), .element = element);
    while (count > 0)
        ARENA_PUSH(&sim->arena, detail->launches, newest_first[--count]);
    return detail;
}

static void explain_shared(Simulator *sim, Finding *finding, const Origin *origin,
                           const char *element) {
    const WorkId last = *LIST_AT(sim->memory->shared_writers, shared_number_of(&origin->object));
    const WorkId writer = last < origin->work ? last : 0;
    finding_say(finding, "a thread reads %s, which no thread of its block has written", element);
    finding_note(finding, "shared memory does not outlive its block: each block starts with "
                          "whatever another happened to leave there");
    if (writer)
        finding_note(finding, "an earlier launch of '%s' wrote %s, but that ended with its blocks",
                     work_get(sim->work, writer)->name, title_of(sim, &origin->object));
    finding_help(finding, "which thread of this same block is meant to put a value there first?");
    finding->detail.launches = describe_launches(sim, origin, writer, element);
}

static void explain_memory(Simulator *sim, Finding *finding, const Origin *origin) {
    const Object *object = &origin->object;
    const char *element = element_title(sim, object, origin->offset, origin->size);
    if (object->kind == OBJECT_SHARED) {
        explain_shared(sim, finding, origin, element);
        return;
    }
    const Work *work = work_get(sim->work, origin->work);
    finding_say(finding, "%s reads %s, which nothing has written",
                work->is_launch ? "a thread" : work->name, element);
    cite_allocation(sim, finding, object, origin->offset, origin->size);
    finding_note(finding,
                 "new device memory is not cleared; it often holds zeros, which hides this");
    finding_help(finding, "which copy, fill or kernel is meant to write it first, and how many "
                          "bytes does that cover?");
}

static void explain_local(Simulator *sim, Finding *finding, const Origin *origin) {
    const char *name =
        origin->kind == ORIGIN_LOCAL
            ? spell_element(sim, name_of_local(origin->local), origin->offset, origin->size)
        : origin->name ? phrase(sim, "'%s'", origin->name)
                       : NULL;
    finding_say(finding, "a thread reads %s before giving it a value",
                name ? name : "a local variable");
    if (origin->local && debug_type_element(origin->local->type) != origin->local->type) {
        finding_note(
            finding,
            "every thread has its own '%s', so what other threads write to theirs is not seen here",
            origin->local->name);
        finding_help(finding,
                     "which thread was meant to write this element, and into whose array?");
        return;
    }
    finding_note(finding, "every thread has its own copy of a local variable, and it does not "
                          "start at zero");
    finding_help(finding, "on which path to this line does this thread not assign it?");
}

static void report(Simulator *sim, const Origin *origin, Site used_at, const char *use,
                   uint64_t count, bool is_tentative) {
    if (origin->computed_at) { /* the nearest line to the cause says most */
        used_at = origin->computed_at;
        use = "the value goes into a calculation here";
    }
    /* A register has no load to cite. */
    const bool has_load =
        origin->kind != ORIGIN_REGISTER && site_has_user_frame(sim->sites, origin->site);
    const Site site =
        has_load || !site_has_user_frame(sim->sites, used_at) ? origin->site : used_at;
    Finding *finding = (is_tentative ? finding_open_tentative : finding_open)(
        sim->reporter, FINDING_UNINITIALIZED_READ, site, 0, origin->object.serial, count);
    if (!finding)
        return;
    finding_site(finding, site, "read by %s",
                 thread_title(sim, origin->work, origin->block, origin->thread));
    if (site_blame(sim->sites, used_at).line != site_blame(sim->sites, site).line)
        finding_site(finding, used_at, "%s", use);
    if (origin->kind == ORIGIN_MEMORY)
        explain_memory(sim, finding, origin);
    else
        explain_local(sim, finding, origin);
    if (origin->kind != ORIGIN_MEMORY)
        return;
    const Object *live = memory_find(sim->memory, origin->object.address);
    explain_cause(
        sim, finding,
        &(Evidence){.unwritten = live ? live : &origin->object, .offset = origin->offset});
}

void report_undefined(Simulator *sim, const Origin *origin, Site used_at, const char *use,
                      uint64_t count) {
    report(sim, origin, used_at, use, count, false);
}

static bool may_be_padding(Simulator *sim, const Origin *origin) {
    if (origin->kind == ORIGIN_REGISTER)
        return !origin->name;
    const Named named = origin->kind == ORIGIN_LOCAL
                            ? name_of_local(origin->local)
                            : name_of_object(sim, &origin->object, origin->offset);
    return !named.type || debug_type_is_record(debug_type_element(named.type));
}

static void check_use(void *state, const LaneGroup *group, UseKind use, const Origin *origin) {
    Undefined *undefined = state;
    Simulator *sim = undefined->sim;
    static const char *const uses[] = {[USE_BRANCH] = "the value decides what happens here",
                                       [USE_ADDRESS] = "the value is used as an address here",
                                       [USE_STORED] = "the value is stored for the host here",
                                       [USE_PRINTED] = "the value is printed here"};
    if (origin->kind == ORIGIN_ABSENT_LANE || !site_has_user_frame(sim->sites, group->site) ||
        (use == USE_STORED && !origin->computed_at && may_be_padding(sim, origin)))
        return;
    if (use == USE_KEPT && origin->object.pitch &&
        origin->offset % origin->object.pitch >= origin->object.row_bytes)
        undefined->padding = *origin;
    /* A later launch that passes a result on is not a new occurrence. */
    if (use != USE_KEPT || origin->work == work_current(sim->work))
        report(sim, origin, group->site, uses[use], lane_count(group->lanes), use == USE_KEPT);
}

/* A kernel may update whole rows, padding and all. One that updates padding and stops short of the
 * last row's end has used it in place of the data. */
static void check_padding(void *state, const LaunchInfo *launch) {
    Undefined *undefined = state;
    Simulator *sim = undefined->sim;
    const Origin *origin = &undefined->padding;
    const Object *object = origin->work == work_current(sim->work)
                               ? memory_find(sim->memory, origin->object.address)
                               : NULL;
    (void)launch;
    if (object && object->last_writer == origin->work &&
        byte_state(object, object->size - object->pitch + object->row_bytes - 1) == BYTE_FROM_HOST)
        report_undefined(sim, origin, origin->site, "", 0);
}

static void report_unused(void *state, bool ends_well) {
    Simulator *sim = ((Undefined *)state)->sim;
    (void)ends_well;
    findings_give_up_waiting(sim->reporter, FINDING_UNINITIALIZED_READ,
                             "this is only a warning, because the result was stored in device "
                             "memory and never used, as in a warm-up launch");
}

void undefined_attach(Simulator *sim) {
    events_subscribe(sim->events, (Observer){.state = ARENA_NEW(&sim->arena, Undefined, .sim = sim),
                                             .on_launch_end = check_padding,
                                             .on_undefined_use = check_use,
                                             .on_program_end = report_unused});
}
