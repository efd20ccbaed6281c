/** @file undefined.c
 *  uninitialized-read. It is told at the load, once something depends on the value. */
#include "sim/check/undefined.h"

#include <inttypes.h>

#include "sim/check/checkers.h"
#include "sim/check/naming.h"
#include "sim/support/map.h"

enum { MOST_LAUNCHES_DRAWN = 4 };

static Map last_writers; /* for each shared variable's serial, the launch that last wrote it */

static void remember_shared_writer(Object *object) {
    static Arena storage;
    if (object->kind != OBJECT_SHARED || !object->last_writer)
        return;
    void **slot = map_slot(&last_writers, &object->serial, sizeof object->serial);
    *slot = *slot ? *slot : arena_alloc(&storage, sizeof(WorkId));
    *(WorkId *)*slot = object->last_writer;
}

static json_t *describe_launches(const Origin *origin, WorkId writer, const char *element) {
    json_t *launches = json_array();
    for (WorkId id = origin->work; id > 0 && id >= (writer ? writer : origin->work); id--)
        if (work_get(id)->is_launch &&
            (json_array_size(launches) + 1 < MOST_LAUNCHES_DRAWN || id == writer))
            json_array_insert_new(launches, 0,
                                  json_pack("{s:s, s:i, s:b, s:b}", "kernel", work_get(id)->name,
                                            "line", (int)site_blame(work_get(id)->site).line,
                                            "writes", id == writer, "reads", id == origin->work));
    return json_pack("{s:s, s:s, s:s, s:o}", "space", "shared", "variable",
                     title_of(&origin->object), "element", element, "launches", launches);
}

static void explain_shared(Finding *finding, const Origin *origin, const char *element) {
    const WorkId *found =
        map_get(&last_writers, &origin->object.serial, sizeof origin->object.serial);
    const WorkId writer = found && *found < origin->work ? *found : 0;
    finding_say(finding, "a thread reads %s, which no thread of its block has written", element);
    finding_note(finding, "shared memory does not outlive its block: each block starts with "
                          "whatever another happened to leave there");
    if (writer)
        finding_note(finding, "an earlier launch of '%s' wrote %s, but that ended with its blocks",
                     work_get(writer)->name, title_of(&origin->object));
    finding_help(finding, "which thread of this same block is meant to put a value there first?");
    finding_detail(finding, describe_launches(origin, writer, element));
}

static void explain_memory(Finding *finding, const Origin *origin) {
    const Object *object = &origin->object;
    const char *element = element_title(object, origin->offset, origin->size);
    if (object->kind == OBJECT_SHARED) {
        explain_shared(finding, origin, element);
        return;
    }
    finding_say(finding, "a thread reads %s, which nothing has written", element);
    cite_allocation(finding, object, origin->offset, origin->size);
    finding_note(finding,
                 "new device memory is not cleared; it often holds zeros, which hides this");
    finding_help(finding, "which copy, fill or kernel is meant to write it first, and how many "
                          "bytes does that cover?");
}

static void explain_local(Finding *finding, const Origin *origin) {
    const char *name = origin->kind == ORIGIN_LOCAL ? spell_element(name_of_local(origin->local),
                                                                    origin->offset, origin->size)
                       : origin->name               ? phrase("'%s'", origin->name)
                                                    : NULL;
    finding_say(finding, "a thread reads %s before giving it a value",
                name ? name : "a local variable");
    if (origin->local && debug_type_element(origin->local->type) != origin->local->type) {
        finding_note(
            finding,
            "every thread has its own '%s', so what other threads write to theirs is not seen here",
            origin->local->name);
        finding_help(finding, "who was meant to write this element, and into whose array?");
        return;
    }
    finding_note(finding, "every thread has its own copy of a local variable, and it does not "
                          "start at zero");
    finding_help(finding, "on which way to this line does this thread not assign it?");
}

void report_undefined(const Origin *origin, Site used_at, const char *use, uint64_t count) {
    /* A register has no load to cite. */
    const bool has_load = origin->kind != ORIGIN_REGISTER && site_has_user_frame(origin->site);
    const Site site = has_load || !site_has_user_frame(used_at) ? origin->site : used_at;
    /* What is read too early in a race is often not written yet; the race is the cause. */
    if (findings_mention(origin->object.kind == OBJECT_SHARED ? FINDING_SHARED_RACE
                                                              : FINDING_GLOBAL_RACE,
                         site) &&
        origin->kind == ORIGIN_MEMORY)
        return;
    Finding *finding =
        finding_open(FINDING_UNINITIALIZED_READ, site, 0, origin->object.serial, count);
    if (!finding)
        return;
    finding_site(finding, site, "read by %s",
                 thread_title(origin->work, origin->block, origin->thread));
    if (site_blame(used_at).line != site_blame(site).line)
        finding_site(finding, used_at, "%s", use);
    if (origin->kind == ORIGIN_MEMORY)
        explain_memory(finding, origin);
    else
        explain_local(finding, origin);
}

static bool may_be_padding(const Origin *origin) {
    if (origin->kind == ORIGIN_REGISTER)
        return !origin->name;
    const Named named = origin->kind == ORIGIN_LOCAL
                            ? name_of_local(origin->local)
                            : name_of_object(&origin->object, origin->offset);
    return !named.type || debug_type_is_record(debug_type_element(named.type));
}

static void check_use(const Party *party, UseKind use, const Origin *origin) {
    static const char *const uses[] = {[USE_COMPUTED] = "the value goes into a calculation here",
                                       [USE_BRANCH] = "the value decides what happens here",
                                       [USE_ADDRESS] = "the value is used as an address here",
                                       [USE_STORED] = "the value is stored for the host here",
                                       [USE_PRINTED] = "the value is printed here"};
    if (origin->kind == ORIGIN_ABSENT_LANE || !site_has_user_frame(party->site) ||
        (use == USE_STORED && !origin->computed_at && may_be_padding(origin)))
        return;
    if (origin->computed_at) /* the nearest line to the cause says most */
        report_undefined(origin, origin->computed_at, uses[USE_COMPUTED], lane_count(party->lanes));
    else
        report_undefined(origin, party->site, uses[use], lane_count(party->lanes));
}

const Observer undefined_observer = {.on_undefined_use = check_use,
                                     .on_object_freed = remember_shared_writer};
