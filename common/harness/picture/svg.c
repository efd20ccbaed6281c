/** @file svg.c
 *  Shapes and text. */
#include "harness/picture/svg.h"

#include <math.h>
#include <string.h>

/* Of the 13-pixel monospaced font; a little more than any usual one needs. */
static const double character_width = 7.9;

static const char *const classes[] = {"plain", "good", "bad", "absent"};

static const char style[] =
    "<style>.picture{--paper:#fff;--ink:#1f2328;--soft:#59636e;--fill:#eef1f4;--good:#0b5cad;"
    "--good-fill:#cfe5fb;--bad:#b3261e;--bad-fill:#fde7e4;font:13px ui-monospace,Menlo,Consolas,"
    "'DejaVu Sans Mono',monospace}"
    "@media(prefers-color-scheme:dark){.picture{--paper:#14181d;--ink:#e6edf3;--soft:#a3adb8;"
    "--fill:#262d36;--good:#7cc0ff;--good-fill:#17416b;--bad:#ff9b90;--bad-fill:#461c19}}"
    ".picture .plain{--line:var(--soft);--area:var(--fill);--words:var(--ink)}"
    ".picture .good{--line:var(--good);--area:var(--good-fill);--words:var(--good)}"
    ".picture .bad{--line:var(--bad);--words:var(--bad);font-weight:bold;stroke-width:2}"
    ".picture .absent{--line:var(--soft);--area:none;--words:var(--soft);stroke-dasharray:5 4}"
    ".picture rect,.picture line{stroke:var(--line)}.picture rect:not(.bad){fill:var(--area)}"
    ".picture polygon{fill:var(--line)}.picture text{fill:var(--words)}</style>";

Svg svg_begin(StrBuf *out, int height, const char *format, ...) {
    static int pictures;
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *description = str_vformat(format, arguments);
    va_end(arguments);
    Svg svg = {out, ++pictures};
    strbuf_addf(out,
                "<svg class=\"picture\" xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" "
                "viewBox=\"0 0 %d %d\" width=\"%d\" height=\"%d\"><title>",
                SVG_WIDTH, height, SVG_WIDTH, height);
    strbuf_add_html(out, description);
    strbuf_addf(out,
                "</title>%s\n<pattern id=\"hatch%d\" width=\"7\" height=\"7\" "
                "patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">"
                "<path d=\"M0 0h7v7H0z\" style=\"fill:var(--bad-fill)\"/>"
                "<path d=\"M0 0h1.5v7H0z\" style=\"fill:var(--bad)\"/></pattern>\n"
                "<path d=\"M0 0H%dV%dH0z\" style=\"fill:var(--paper)\"/>\n",
                style, svg.number, SVG_WIDTH, height);
    return svg;
}

void svg_end(Svg *svg) {
    strbuf_add(svg->out, "</svg>\n");
}

void svg_box(Svg *svg, Look look, Box box) {
    strbuf_addf(svg->out, "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"",
                classes[look], box.x, box.y, box.width, box.height);
    if (look == LOOK_BAD)
        strbuf_addf(svg->out, " fill=\"url(#hatch%d)\"", svg->number);
    strbuf_add(svg->out, "/>\n");
}

void svg_line(Svg *svg, Look look, Point from, Point to) {
    strbuf_addf(svg->out, "<line class=\"%s\" x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\"/>\n",
                classes[look], from.x, from.y, to.x, to.y);
}

void svg_arrow(Svg *svg, Look look, Point from, Point to) {
    const double angle = atan2(to.y - from.y, to.x - from.x), head = 11, spread = 0.42;
    svg_line(svg, look, from, (Point){to.x - 6 * cos(angle), to.y - 6 * sin(angle)});
    strbuf_addf(svg->out, "<polygon class=\"%s\" points=\"%.1f,%.1f %.1f,%.1f %.1f,%.1f\"/>\n",
                classes[look], to.x, to.y, to.x - head * cos(angle - spread),
                to.y - head * sin(angle - spread), to.x - head * cos(angle + spread),
                to.y - head * sin(angle + spread));
}

static void write_text(Svg *svg, Look look, Anchor anchor, Point at, double room, char *text) {
    static const char *const anchors[] = {"start", "middle", "end"};
    size_t length = strlen(text), most = (size_t)(room / character_width);
    const bool is_cut = length > most && most > 0;
    if (is_cut) {
        for (length = most - 1; length > 0 && (text[length] & 0xC0) == 0x80;)
            length--; /* never in the middle of a character */
        text[length++] = '\0';
    }
    const double width = (double)length * character_width, before = width * anchor / 2;
    at.x = fmin(fmax(at.x, 4 + before), SVG_WIDTH - 4 - (width - before));
    strbuf_addf(svg->out, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">",
                classes[look], at.x, at.y, anchors[anchor]);
    strbuf_add_html(svg->out, text);
    strbuf_add(svg->out, is_cut ? "…</text>\n" : "</text>\n");
}

void svg_text(Svg *svg, Look look, Anchor anchor, Point at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = str_vformat(format, arguments);
    va_end(arguments);
    write_text(svg, look, anchor, at, SVG_SPAN, text);
}

void svg_label(Svg *svg, Look look, Box box, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = str_vformat(format, arguments);
    va_end(arguments);
    const Point centre = {box.x + box.width / 2, box.y + box.height / 2 + 4.5};
    write_text(svg, look, AT_MIDDLE, centre, box.width - 2, text);
}
