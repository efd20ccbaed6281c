/** @file report.c
 *  Words a race: both accesses, the element, and what would have had to order them. */
#include "sim/check/race/report.h"

#include <string.h>

#include "sim/check/naming.h"

static uint32_t thread_of(const OneAccess *access) {
    return access->stamp.warp * WARP_SIZE + access->lane;
}

static const Work *work_of(Simulator *sim, const OneAccess *access) {
    static const Work host = {.name = "the host"};
    return access->stamp.work ? work_get(sim->work, access->stamp.work) : &host;
}

static const char *who(Simulator *sim, const OneAccess *access) {
    const Work *work = work_of(sim, access);
    if (access->stamp.block == UNKNOWN_BLOCK)
        return phrase(sim, "a thread in '%s'", work->name);
    return work->is_launch ? thread_title(sim, work->id, access->stamp.block, thread_of(access))
                           : work->name;
}

static RacingAccess describe(Simulator *sim, const OneAccess *access) {
    const Work *work = work_of(sim, access);
    return (RacingAccess){access_verb(access->stamp.kind),
                          position_text(sim, work->block, thread_of(access)),
                          position_text(sim, work->grid, access->stamp.block),
                          (int)site_blame(sim->sites, access->stamp.site).line};
}

static const char *who_else(Simulator *sim, const OneAccess *access, const OneAccess *first) {
    const RacingAccess place = describe(sim, access);
    if (access->stamp.work != first->stamp.work)
        return who(sim, access);
    if (access->stamp.block == first->stamp.block)
        return phrase(sim, "thread %s of the same block", place.thread);
    return phrase(sim, "thread %s of block %s", place.thread, place.block);
}

/* Two accesses after one barrier, which the source has between them, went round a loop. Returns the
 * line that was reached again, or 0. It only chooses the words of a note. */
static uint32_t line_in_next_pass(Sites *sites, Site one, Site barrier, Site other) {
    const SourceLine a = site_blame(sites, one), b = site_blame(sites, other);
    const SourceLine middle = site_blame(sites, barrier);
    const Site caller = site_blamed_caller(sites, barrier);
    const uint32_t upper = a.line < b.line ? a.line : b.line, lower = a.line + b.line - upper;
    const bool is_one_function = a.file == middle.file && b.file == middle.file &&
                                 site_blamed_caller(sites, one) == caller &&
                                 site_blamed_caller(sites, other) == caller;
    return is_one_function && upper < middle.line && middle.line < lower ? upper : 0;
}

static void explain_missing_order(Simulator *sim, Finding *finding, const Race *race) {
    const Stamp *one = &race->earlier.stamp, *other = &race->later.stamp;
    const uint32_t barrier = site_blame(sim->sites, race->last_barrier).line;
    const uint32_t again =
        line_in_next_pass(sim->sites, one->site, race->last_barrier, other->site);
    if (role_is(one->role, ATOMICS) && role_is(other->role, ATOMICS))
        finding_note(finding, "a _block atomic is atomic only among the threads of one block");
    else if (one->block != other->block)
        finding_note(finding,
                     "blocks run in any order, or at once, and __syncthreads does not reach "
                     "from one to another");
    else if (again)
        finding_note(finding,
                     "both come after the barrier on line %u: the loop has gone round, and line %u "
                     "is in its next pass",
                     barrier, again);
    else if (one->warp == other->warp)
        finding_note(finding,
                     "the two are in one warp, but a warp's threads need not run in lockstep");
    else if (barrier)
        finding_note(finding,
                     "both come after the barrier on line %u, and no other comes between them",
                     barrier);
}

/* For somebody who has tried to order the two, why that was not enough. */
static void explain_attempt(const Order *order, Finding *finding, const Race *race) {
    const RoleSet both = 1u << race->earlier.stamp.role | 1u << race->later.stamp.role;
    const bool spans_blocks = race->earlier.stamp.block != race->later.stamp.block;
    if (both & VOLATILES)
        finding_note(finding, "volatile makes each access happen, but makes nobody wait");
    if (spans_blocks && order->release_scopes & 1u << SCOPE_BLOCK)
        finding_note(finding, "__threadfence_block() orders nothing for the threads of another "
                              "block, and neither does any other release of block scope");
    else if (order->release_scopes)
        finding_note(finding,
                     "a fence makes nobody wait: it releases only what came before it, and "
                     "only through a later write to a flag that the other thread reads");
    else if (spans_blocks && !(both & ATOMICS) && order->sim->counts->launch.global_atomics)
        finding_note(finding, "an atomic can tell that another block got that far, but only a "
                              "fence before it makes that block's writes visible");
}

static bool is_copy(const Order *order, const Stamp *stamp) {
    return stamp->kind == ACCESS_WRITE && stamp->site < order->is_copy_site.count &&
           order->is_copy_site.items[stamp->site];
}

static void explain_copy_in_flight(Finding *finding, const Race *race, const char *element) {
    finding_say(finding, "a thread %s %s while an asynchronous copy to it is still in flight",
                access_verb(race->later.stamp.kind), element);
    finding_note(finding, "cp.async only starts a copy; it is known to be over once its thread has "
                          "waited for its group, "
                          "or a wait has passed the barrier that it was tied to");
    if (race->may_be_early) {
        finding_note(finding,
                     "no __syncthreads() comes between the copy's start and this line, so either "
                     "this line runs too early, or the copy refills a buffer that is still in use");
        finding_help(finding,
                     "does this line need what the copy brings, or what was there before?");
        return;
    }
    finding_note(finding,
                 "__syncthreads() does not wait for such a copy, even if this run looked right");
    finding_help(finding, "which copies have been waited for when this line runs?");
}

static void explain_race(const Order *order, Finding *finding, const Race *race, bool has_reader,
                         const char *element) {
    explain_missing_order(order->sim, finding, race);
    if (is_copy(order, &race->earlier.stamp) || is_copy(order, &race->later.stamp))
        finding_note(finding,
                     "an asynchronous copy may write at any time from its start until its own "
                     "thread has waited for it, "
                     "and other threads need a barrier before the one and after the other");
    else
        explain_attempt(order, finding, race);
    finding_note(finding, "nothing orders the two, so %s, even if this run looked right",
                 has_reader ? "the reader may get the old or the new value" : "either may be lost");
    if (has_reader)
        finding_help(
            finding,
            "which value of %s does the reader expect, and what guarantees that it is there?",
            element);
    else
        finding_help(finding, "is %s meant to belong to one thread, or to collect from many?",
                     element);
}

static void explain_missing_acquire(const Order *order, Finding *finding, const Race *race) {
    const bool is_lock = race->verdict == VERDICT_UNFENCED_LOCK;
    const bool spans_blocks = race->earlier.stamp.block != race->later.stamp.block;
    finding_note(finding, "the other thread released its access, but %s does not acquire it: %s",
                 is_lock ? "taking the lock" : "seeing the flag",
                 "without a fence after that, this access may be made as if it came first");
    if (spans_blocks && order->release_scopes & 1u << SCOPE_BLOCK)
        finding_note(finding, "a fence of block scope acquires nothing from another block");
    finding_help(finding, "what keeps this access from moving ahead of the %s?",
                 is_lock ? "atomic that takes the lock" : "read of the flag");
}

static void explain(const Order *order, Finding *finding, const Race *race, const OneAccess *first,
                    const OneAccess *second, const char *element) {
    const char *verb = access_verb(first->stamp.kind);
    if (race->verdict == VERDICT_SAME_VALUE) {
        finding_say(finding, "several threads write the same value to %s", element);
        finding_note(
            finding,
            "the result is the same whichever comes last, as long as the values stay equal");
        finding_help(finding, "could one thread do this write, or an atomic?");
    } else if (race->is_in_flight) {
        explain_copy_in_flight(finding, race, element);
    } else if (race->verdict == VERDICT_PEEK) {
        finding_say(finding, "a plain read of %s decides whether an atomic runs", element);
        finding_note(finding,
                     "other threads update it at the same time, so the value may be out of "
                     "date, and the compiler may keep it in a register");
        finding_help(finding, "is the result still right if this read gets an older value?");
    } else if (race->verdict == VERDICT_LDG) {
        finding_say(finding, "__ldg reads %s, which the same launch writes", element);
        finding_note(finding, "__ldg uses the read-only cache, which may keep an old value until "
                              "the launch ends, whatever barriers or fences come between");
        finding_help(finding, "does %s stay unchanged for the whole launch?", element);
    } else if (race->verdict != VERDICT_RACE) {
        finding_say(finding, "a thread %s %s with no fence after %s", verb, element,
                    race->verdict == VERDICT_UNFENCED_LOCK ? "taking a lock" : "reading a flag");
        explain_missing_acquire(order, finding, race);
    } else {
        if (first->stamp.kind == second->stamp.kind)
            finding_say(finding, "two threads %s %s at once",
                        first->stamp.kind == ACCESS_WRITE ? "write" : "update", element);
        else
            finding_say(finding, "one thread %s %s while another %s it", verb, element,
                        access_verb(second->stamp.kind));
        explain_race(order, finding, race, first->stamp.kind == ACCESS_READ, element);
    }
}

static void report_between_threads(const Order *order, const Race *race) {
    static const FindingKind warnings[] = {[VERDICT_SAME_VALUE] = FINDING_SAME_VALUE_RACE,
                                           [VERDICT_PEEK] = FINDING_UNGUARDED_PEEK,
                                           [VERDICT_MISSING_ACQUIRE] = FINDING_MISSING_ACQUIRE};
    Simulator *sim = order->sim;
    const Stamp *one = &race->earlier.stamp, *other = &race->later.stamp;
    /* The headline is the reader's, where the wrong value appears, or else the missing fence's. */
    const bool earlier_leads = one->kind == ACCESS_READ &&
                               race->verdict != VERDICT_MISSING_ACQUIRE &&
                               race->verdict != VERDICT_UNFENCED_LOCK;
    const OneAccess *first = earlier_leads ? &race->earlier : &race->later;
    const OneAccess *second = earlier_leads ? &race->later : &race->earlier;
    const FindingKind error =
        race->object->kind == OBJECT_SHARED ? FINDING_SHARED_RACE : FINDING_GLOBAL_RACE;
    Finding *finding = finding_open(
        sim->reporter, race->verdict < COUNT_OF(warnings) ? warnings[race->verdict] : error,
        first->stamp.site, second->stamp.site, race->object->variable ? race->object->serial : 0,
        race->count);
    if (!finding)
        return;
    const char *element = element_title(sim, race->object, (int64_t)race->offset, race->size);
    finding_site(finding, first->stamp.site, "%s by %s", access_participle(first->stamp.kind),
                 who(sim, first));
    finding_site(finding, second->stamp.site, "%s here by %s",
                 access_participle(second->stamp.kind), who_else(sim, second, first));
    explain(order, finding, race, first, second, element);
    const char *within = one->block != other->block ? "grid"
                         : one->warp != other->warp ? "block"
                                                    : "warp";
    finding->detail.race =
        ARENA_NEW(&sim->arena, RaceDetail, element, within, describe(sim, &race->earlier),
                  describe(sim, &race->later), (int)race->barriers_passed,
                  (int)site_blame(sim->sites, race->last_barrier).line);
}

static const char *actor(Simulator *sim, const Work *work) {
    return work->is_launch ? phrase(sim, "'%s'", work->name) : work->name;
}

static void report_between_streams(Simulator *sim, const Race *race) {
    const OneAccess *const both[] = {&race->later, &race->earlier};
    const Work *const works[] = {work_of(sim, both[0]), work_of(sim, both[1])};
    Finding *finding = finding_open(sim->reporter, FINDING_STREAM_RACE, both[0]->stamp.site,
                                    both[1]->stamp.site, 0, race->count);
    if (!finding)
        return;
    finding_say(finding, "%s %s %s while %s may still be %s it", actor(sim, works[0]),
                access_verb(both[0]->stamp.kind), title_of(sim, race->object), actor(sim, works[1]),
                both[1]->stamp.kind == ACCESS_READ ? "reading" : "writing");
    for (int i = 0; i < 2; i++) {
        const char *stream = works[i]->stream ? phrase(sim, ", in stream %u", works[i]->stream)
                                              : ", in the default stream";
        finding_site(finding, both[i]->stamp.site, "%s%s by %s%s",
                     access_participle(both[i]->stamp.kind), i ? " here" : "", who(sim, both[i]),
                     works[i]->id ? stream : "");
    }
    for (int i = 0; i < 2; i++)
        if (works[i]->is_launch)
            finding_site(finding, works[i]->site, "%s is launched here", actor(sim, works[i]));
    if (!works[0]->id) {
        finding_note(finding,
                     "a launch or an asynchronous copy returns at once, long before it is done");
        finding_help(finding, "where does the host wait for that work?");
        return;
    }
    finding_note(finding, "work in different streams may run in any order, or at once");
    if (!works[0]->stream || !works[1]->stream)
        finding_note(finding, "the default stream neither waits for a stream that was made "
                              "with cudaStreamNonBlocking nor holds it up");
    finding_help(finding,
                 "what makes the second wait for the first: a stream, an event or the host?");
}

/* Cooperative groups pass values between the warps of a tile in shared memory of their own. */
static bool is_in_group_scratch(Sites *sites, Site site) {
    const char *file = site_file(sites, site);
    return !site_is_users(sites, site) && strstr(file, "/cooperative_groups") &&
           !strstr(file, "/async.h");
}

/* NVIDIA's headers rely on what their hardware does. Several threads write one value, a shuffle
 * passes an acquire on, and an in-place algorithm overwrites what another block has read. */
static bool is_librarys_own(Sites *sites, const Race *race) {
    const Stamp *one = &race->earlier.stamp, *other = &race->later.stamp;
    if (one->work != other->work || site_is_users(sites, one->site) ||
        site_is_users(sites, other->site))
        return false;
    if (race->verdict == VERDICT_SAME_VALUE)
        return true;
    if (race->object->kind == OBJECT_SHARED && is_in_group_scratch(sites, one->site) &&
        is_in_group_scratch(sites, other->site))
        return true;
    return !site_has_user_frame(sites, one->site) && !site_has_user_frame(sites, other->site) &&
           (race->verdict != VERDICT_RACE ||
            (one->block != other->block && one->kind == ACCESS_READ));
}

void race_report(const Order *order, const Race *race) {
    if (race->earlier.stamp.work != race->later.stamp.work && race->verdict == VERDICT_RACE)
        report_between_streams(order->sim, race);
    else if (!is_librarys_own(order->sim->sites, race))
        report_between_threads(order, race);
}
