/** @file matrices.c
 *  warp-mask and misaligned, for the rules that tensor-core instructions have of their own. */
#include <inttypes.h>

#include "sim/check/checkers.h"

static void describe_absent(Simulator *sim, Finding *finding, const MatrixEvent *event) {
    const LaneMask absent = ~event->group.lanes;
    finding_say(finding, "%s needs all 32 lanes of a warp, but is run without %s", event->name,
                lanes_text(sim, absent));
    if (event->other.lanes)
        finding_site(finding, event->other.site, "%s wait%s here instead",
                     lanes_text(sim, event->other.lanes),
                     lane_count(event->other.lanes) == 1 ? "s" : "");
    if (absent & ~event->other.lanes)
        finding_note(finding, "a lane is also missing if it has returned, or if the block's size "
                              "is not a multiple of 32");
    finding_note(
        finding,
        "each lane holds a part of every tensor-core operand, so a GPU may hang or return garbage");
    finding_help(finding, "is each condition on the way to this line the same for the whole warp?");
}

static void describe_difference(Simulator *sim, Finding *finding, const MatrixEvent *event) {
    finding_say(finding, "the lanes of a warp give %s different pointers or leading dimensions",
                event->name);
    finding_note(finding, "the arguments of %s are not those of lane %u",
                 lanes_text(sim, event->other.lanes), first_lane(event->group.lanes));
    finding_note(finding, "the whole warp moves one tile, so all 32 lanes must name the same one");
    finding_help(finding, "does the tile's place depend on the thread, or only on its warp?");
}

static void describe_alignment(Simulator *sim, Finding *finding, const MatrixEvent *event) {
    const char *title = event->object ? title_of(sim, event->object) : "memory";
    if (event->problem == MATRIX_BAD_STRIDE)
        finding_say(finding,
                    "%s is given a leading dimension of %u for %s, which is not a multiple of %u",
                    event->name, event->stride, title, event->multiple);
    else
        finding_say(finding,
                    "%s is given a tile at byte %" PRId64 " of %s, which is not a multiple of %u",
                    event->name, event->offset, title, event->multiple);
    finding_note(finding,
                 "a tile must start at a multiple of 32 bytes, and its rows or columns must be a "
                 "multiple of "
                 "16 bytes apart; otherwise a GPU may end the kernel with \"misaligned address\"");
    finding_help(finding, "%s",
                 event->problem == MATRIX_BAD_STRIDE
                     ? "how far could each row be padded?"
                     : "what is added to the array's start to get this pointer?");
}

static void check_matrix(void *state, const MatrixEvent *event) {
    Simulator *sim = state;
    const bool is_about_lanes = event->problem <= MATRIX_ARGUMENTS_DIFFER;
    Finding *finding =
        finding_open(sim->reporter, is_about_lanes ? FINDING_WARP_MASK : FINDING_MISALIGNED,
                     event->group.site, 0, 0, 1);
    if (!finding)
        return;
    finding_site(finding, event->group.site, "run by %s", group_title(sim, &event->group));
    (!is_about_lanes                         ? describe_alignment
     : event->problem == MATRIX_LANES_ABSENT ? describe_absent
                                             : describe_difference)(sim, finding, event);
}

void matrix_attach(Simulator *sim) {
    events_subscribe(sim->events, (Observer){.state = sim, .on_bad_matrix = check_matrix});
}
