/** @file barrier_map.c
 *  The threads of one block, a warp to a row, and the barrier that each waits at. */
#include "harness/picture/pictures.h"

enum { LANES = 32, ROW_HEIGHT = 18, MAP_TOP = 38, MAP_LEFT = 132, LANE_WIDTH = 19 };
enum { AT_FIRST, AT_SECOND, AT_NEITHER, PLACES };

static const Look LOOKS[PLACES] = {LOOK_GOOD, LOOK_BAD, LOOK_ABSENT};

static int place_of(const BarrierDetail *detail, int thread) {
    const WarpAtBarrier *warp = &detail->warps.items[thread / LANES];
    return warp->first >> thread % LANES & 1    ? AT_FIRST
           : warp->second >> thread % LANES & 1 ? AT_SECOND
                                                : AT_NEITHER;
}

static void draw_key(Svg *svg, const Finding *finding, int place, int threads, double top) {
    const SourceSite *site = &finding->sites.items[place == AT_SECOND];
    AUTO_FREE char *caller = site->called_from
                                 ? str_format(", called from line %d", site->called_from->line)
                                 : str_copy("");
    svg_box(svg, LOOKS[place], (Box){SVG_LEFT, top, 22, 16});
    const Point at = {SVG_LEFT + 30, top + 13};
    if (place != AT_NEITHER)
        svg_text(svg, LOOKS[place], AT_START, at, "%d waiting at the barrier on line %d%s", threads,
                 site->line, caller);
    else
        svg_text(svg, LOOKS[place], AT_START, at, "%d out of the kernel%s", threads,
                 finding->kind == FINDING_EARLY_EXIT ? "" : ", or at a third barrier");
}

void draw_barriers(StrBuf *out, const Finding *finding) {
    const BarrierDetail *detail = finding->detail.barrier;
    const int rows = (int)detail->warps.count;
    if (rows > LANES || detail->threads > rows * LANES || finding->sites.count < 2)
        return;
    int totals[PLACES] = {0}, top = MAP_TOP + rows * ROW_HEIGHT + 10;
    for (int thread = 0; thread < detail->threads; thread++)
        totals[place_of(detail, thread)]++;
    const int keys = !!totals[AT_FIRST] + !!totals[AT_SECOND] + !!totals[AT_NEITHER];
    Svg svg = svg_begin(
        out, top + 24 * keys + 6,
        "Of the %d threads of block %s, %d wait at the barrier on line %d, and %d are elsewhere.",
        detail->threads, detail->block, totals[AT_FIRST], finding->sites.items[0].line,
        detail->threads - totals[AT_FIRST]);
    svg_text(&svg, LOOK_PLAIN, AT_START, (Point){SVG_LEFT, 24},
             "the %d threads of block %s, with one warp to a row", detail->threads, detail->block);
    for (int start = 0, end; start < detail->threads; start = end) {
        const int place = place_of(detail, start), y = MAP_TOP + start / LANES * ROW_HEIGHT;
        for (end = start + 1;
             end % LANES && end < detail->threads && place_of(detail, end) == place;)
            end++;
        if (start % LANES == 0)
            svg_text(&svg, LOOK_PLAIN, AT_END, (Point){MAP_LEFT - 8, y + 12}, "thread %d", start);
        svg_box(&svg, LOOKS[place],
                (Box){MAP_LEFT + start % LANES * LANE_WIDTH, y, (end - start) * LANE_WIDTH - 3,
                      ROW_HEIGHT - 4});
    }
    for (int place = 0; place < PLACES; top += totals[place++] ? 24 : 0)
        if (totals[place])
            draw_key(&svg, finding, place, totals[place], top);
    svg_end(&svg);
}
