/** @file coverage.c
 *  Threads against elements, to one scale. */
#include "harness/picture/pictures.h"

#include <math.h>

enum { BAR_HEIGHT = 34, THREADS_TOP = 34, ELEMENTS_TOP = 122 };

/* Neighbouring parts that look alike are drawn as one. */
static void draw_elements(Svg *svg, const json_t *percents, double width) {
    const size_t count = json_array_size(percents);
    for (size_t first = 0, end; first < count; first = end) {
        const json_int_t percent = json_integer_value(json_array_get(percents, first));
        for (end = first + 1;
             json_equal(json_array_get(percents, end), json_array_get(percents, first)) &&
             (percent == 0 || percent == 100);)
            end++;
        const Box part = {SVG_LEFT + width * (double)first / (double)count, ELEMENTS_TOP,
                          width * (double)(end - first) / (double)count, BAR_HEIGHT};
        const double written = part.width * (double)percent / 100;
        if (percent > 0)
            svg_box(svg, LOOK_GOOD, (Box){part.x, part.y, written, part.height});
        if (percent < 100)
            svg_box(svg, LOOK_BAD,
                    (Box){part.x + written, part.y, fmax(part.width - written, 2), part.height});
    }
}

static void draw_threads(Svg *svg, const json_t *detail, double width) {
    const long long blocks = number_field(detail, "blocks"),
                    size = number_field(detail, "block_threads");
    if (!blocks) {
        svg_text(svg, LOOK_ABSENT, AT_START, (Point){SVG_LEFT, THREADS_TOP + 20},
                 "no kernel wrote to it");
        return;
    }
    svg_text(svg, LOOK_PLAIN, AT_START, (Point){SVG_LEFT, THREADS_TOP - 10},
             "threads of '%s': %lld × %lld = %lld", text_field(detail, "kernel"), blocks, size,
             blocks * size);
    svg_box(svg, LOOK_GOOD, (Box){SVG_LEFT, THREADS_TOP, width, BAR_HEIGHT});
    const int arrows = (int)fmin(width / 40 + 1, 12);
    for (int i = 0; i < arrows; i++) {
        const double x = SVG_LEFT + width * (i + 0.5) / arrows;
        svg_arrow(svg, LOOK_GOOD, (Point){x, THREADS_TOP + BAR_HEIGHT},
                  (Point){x, ELEMENTS_TOP - 26});
    }
}

void draw_coverage(StrBuf *out, const json_t *detail) {
    const long long elements = number_field(detail, "elements"),
                    missed = number_field(detail, "unwritten");
    const double threads =
        (double)(number_field(detail, "blocks") * number_field(detail, "block_threads"));
    const double scale = SVG_SPAN / fmax(fmax(threads, (double)elements), 1);
    const char *unit = number_field(detail, "element_size") == 1 ? "bytes" : "elements";
    Svg svg =
        svg_begin(out, 216, "%.0f threads were launched, and %lld of %lld %s were never written.",
                  threads, missed, elements, unit);
    draw_threads(&svg, detail, fmax(threads * scale, 2));
    svg_text(&svg, LOOK_PLAIN, AT_START, (Point){SVG_LEFT, ELEMENTS_TOP - 10}, "%s of %s: %lld",
             unit, text_field(detail, "title"), elements);
    draw_elements(&svg, json_object_get(detail, "percent_written"),
                  fmax((double)elements * scale, 64));
    svg_box(&svg, LOOK_GOOD, (Box){SVG_LEFT, 180, 22, 16});
    svg_text(&svg, LOOK_GOOD, AT_START, (Point){SVG_LEFT + 30, 193}, "written: %lld",
             elements - missed);
    svg_box(&svg, LOOK_BAD, (Box){240, 180, 22, 16});
    svg_text(&svg, LOOK_BAD, AT_START, (Point){270, 193}, "never written: %lld, from index %lld",
             missed, number_field(detail, "first_unwritten"));
    svg_end(&svg);
}
