/** @file page.c
 *  The frame of the page, and a section for each finding. */
#include "harness/picture/page.h"

#include <string.h>

#include "base/path.h"
#include "harness/picture/pictures.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "style-src 'unsafe-inline'\">\n"
    "<style>:root{color-scheme:light dark;--paper:#fff;--ink:#1f2328;--soft:#59636e;--rule:#d1d9e0;"
    "--bad:#b3261e;--warn:#855700;--mark:#fff3c4;--link:#0b5cad}\n"
    "@media(prefers-color-scheme:dark){:root{--paper:#14181d;--ink:#e6edf3;--soft:#a3adb8;"
    "--rule:#3d444d;--bad:#ff9b90;--warn:#e8c15a;--mark:#3a3116;--link:#7cc0ff}}\n"
    "body{background:var(--paper);color:var(--ink);font:16px/1.5 system-ui,sans-serif;"
    "max-width:56rem;margin:0 auto;padding:1rem;overflow-wrap:anywhere}a{color:var(--link)}\n"
    "section{border-top:1px solid var(--rule);margin-top:1.5rem}h2{font-size:1.15rem}\n"
    ".error{color:var(--bad)}.warning{color:var(--warn)}.soft{color:var(--soft);font-weight:normal}"
    "\n"
    "figure,.listing{margin:1rem 0;overflow-x:auto}.picture{display:block;max-width:100%;"
    "min-width:560px;height:auto}\n"
    "code,table{font:13px/1.5 ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace}\n"
    "li "
    "code{display:block}table{border-collapse:collapse;width:100%}td{white-space:pre;tab-size:4}\n"
    "th{color:var(--soft);font-weight:normal;text-align:right;padding-right:1em;width:1%;"
    "white-space:nowrap;user-select:none}\n"
    ".hit,.said{background:var(--mark)}.hit{font-weight:bold}.said "
    "td{white-space:normal}</style>\n";

void html_add_element(StrBuf *out, const char *tag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = str_vformat(format, arguments);
    va_end(arguments);
    strbuf_addf(out, "<%s>", tag);
    strbuf_add_html(out, text);
    strbuf_addf(out, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

static Picture *picture_of(const json_t *finding) {
    static const struct {
        const char *kind;
        Picture *draw;
    } pictures[] = {{"unwritten-copy", draw_coverage},   {"out-of-bounds", draw_layout},
                    {"shared-race", draw_timelines},     {"global-race", draw_timelines},
                    {"same-value-race", draw_timelines}, {"uninitialized-read", draw_launches},
                    {"host-pointer", draw_pointer},      {"pointer-table", draw_pointer}};
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        if (str_equal(pictures[i].kind, text_field(finding, "kind")))
            return json_is_object(json_object_get(finding, "detail")) ? pictures[i].draw : NULL;
    return NULL;
}

bool explanation_has_picture(const json_t *finding) {
    return picture_of(finding) != NULL;
}

static void add_sites(StrBuf *out, const json_t *finding, size_t number) {
    const json_t *sites = json_object_get(finding, "sites"), *site;
    size_t index;
    strbuf_add(out, "<ul>\n");
    json_array_foreach(sites, index, site) {
        AUTO_FREE char *link = str_format("a href=\"#site-%zu-%zu\"", number, index);
        AUTO_FREE char *source = str_trimmed(text_field(site, "source"));
        strbuf_add(out, "<li>");
        if (number_field(site, "line"))
            html_add_element(out, link, "%s:%lld", path_name(text_field(site, "file")),
                             number_field(site, "line"));
        strbuf_add_html(out, text_field(site, "label"));
        html_add_element(out, "code", "%s", source);
        strbuf_add(out, "</li>\n");
    }
    strbuf_add(out, "</ul>\n");
}

static void add_finding(StrBuf *out, const json_t *findings, size_t number) {
    const json_t *finding = json_array_get(findings, number - 1);
    const json_t *previous = number > 1 ? json_array_get(findings, number - 2) : NULL;
    const bool is_warning = str_equal(text_field(finding, "severity"), "warning");
    strbuf_addf(out, "<section id=\"finding-%zu\"><h2>", number);
    html_add_element(out, is_warning ? "span class=\"warning\"" : "span class=\"error\"",
                     "%zu. %s:", number, is_warning ? "Warning" : "Error");
    strbuf_add_html(out, text_field(finding, "message"));
    html_add_element(out, "span class=\"soft\"", " [%s]", text_field(finding, "kind"));
    strbuf_add(out, "</h2>\n");
    Picture *draw = picture_of(finding);
    if (draw &&
        !json_equal(json_object_get(finding, "detail"), json_object_get(previous, "detail"))) {
        strbuf_add(out, "<figure>");
        draw(out, json_object_get(finding, "detail"));
        strbuf_add(out, "</figure>\n");
    }
    add_sites(out, finding, number);
    const json_t *notes = json_object_get(finding, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        html_add_element(out, "p", "Note: %s", json_string_value(json_array_get(notes, i)));
    if (number_field(finding, "count") > 1)
        html_add_element(out, "p class=\"soft\"", "Seen %lld times; this is the first.",
                         number_field(finding, "count"));
    if (*text_field(finding, "help")) {
        strbuf_add(out, "<p><b>Help:</b> ");
        strbuf_add_html(out, text_field(finding, "help"));
        strbuf_add(out, "</p>\n");
    }
    strbuf_add(out, "</section>\n");
}

char *explanation_page(const Explanation *explanation) {
    StrBuf out = {0};
    const size_t count = json_array_size(explanation->findings);
    strbuf_add(&out, head);
    html_add_element(&out, "title", "%s", explanation->title);
    strbuf_add(&out, "</head><body>\n");
    html_add_element(&out, "h1", "%s", explanation->title);
    html_add_element(&out, "p", "%s", explanation->summary);
    for (size_t i = 0; i < count && i < MOST_FINDINGS_SHOWN; i++)
        add_finding(&out, explanation->findings, i + 1);
    if (count > MOST_FINDINGS_SHOWN)
        html_add_element(&out, "p", "%zu more findings are not shown; start with the first.",
                         count - MOST_FINDINGS_SHOWN);
    explanation_add_costs(&out, explanation);
    explanation_add_sources(&out, explanation);
    strbuf_add(&out, "</body></html>\n");
    return strbuf_take(&out);
}
