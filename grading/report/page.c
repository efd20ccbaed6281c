/** @file page.c
 *  The frame and the style that the class page and the feedback pages share. */
#include "report/page.h"

#include <string.h>

static const char style[] =
    ":root{color-scheme:light dark;--ink:#1c2330;--dim:#596374;--paper:#fff;--panel:#f4f6f9;"
    "--line:#d5dae2;--link:#0b57b8;--good:#14683a;--bad:#b3261e;--warn:#845400;--bar:#3b73c4;"
    "--bad-back:#fdecea;--warn-back:#fff5dc}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e3e7ee;--dim:#9ca6b6;--paper:#14181f;"
    "--panel:#1d232d;--line:#353d4a;--link:#86b7ff;--good:#6fd49a;--bad:#ff9a90;--warn:#f0c264;"
    "--bar:#6a9fe8;--bad-back:#3b1f1f;--warn-back:#352b14}}\n"
    "*{box-sizing:border-box}\n"
    "body{margin:0 auto;max-width:92rem;padding:1rem 1.5rem 3rem;color:var(--ink);"
    "background:var(--paper);font:16px/1.45 system-ui,sans-serif;overflow-wrap:anywhere}\n"
    "h1{margin:.5rem 0 0}h2{margin:2rem 0 .5rem}h3{margin:1rem 0 .4rem;font-size:1rem}\n"
    "a{color:var(--link)}p{margin:.5rem 0}.dim{color:var(--dim)}\n"
    "pre,code{font:13px/1.5 ui-monospace,monospace;tab-size:4}\n"
    "pre{margin:.5rem 0;padding:.6rem .8rem;background:var(--panel);white-space:pre-wrap}\n"
    "pre span{display:block;padding-left:8ch;text-indent:-8ch}\n"
    "table{border-collapse:collapse;overflow-wrap:break-word}.wide{overflow-x:auto}\n"
    "th,td{padding:.3rem .7rem;text-align:left;vertical-align:top;"
    "border-bottom:1px solid var(--line)}\n"
    ".number,.full,.part,.none,.held{font-variant-numeric:tabular-nums;white-space:nowrap}\n"
    ".full{color:var(--good)}.none{color:var(--bad)}.part,.held{color:var(--warn)}\n"
    ".held{font-style:italic}td small{display:block;color:var(--dim)}\n"
    ".box{margin:1rem 0;padding:.1rem 1rem .4rem;border-left:4px solid var(--warn);"
    "background:var(--warn-back)}\n"
    ".box.gaps{border-color:var(--bad);background:var(--bad-back)}\n"
    ".box ul{margin:.3rem 0;padding-left:1.2rem}.written{white-space:pre-wrap}\n"
    ".cards{display:grid;gap:1rem;grid-template-columns:repeat(auto-fill,minmax(19rem,1fr))}\n"
    ".card{padding:0 1rem 1rem;border:1px solid var(--line);border-radius:6px}\n"
    ".card table{width:100%}.card td{padding:.2rem .3rem}\n"
    "svg{width:100%}svg rect{fill:var(--bar)}svg line{stroke:var(--line)}\n"
    "svg text{fill:var(--dim);font-size:11px;text-anchor:middle}\n"
    ".beside{display:grid;gap:1.5rem;grid-template-columns:minmax(0,4fr) minmax(0,5fr)}\n"
    "@media(max-width:60rem){.beside{display:block}}\n"
    ".source{width:100%;background:var(--panel);font:13px/1.5 ui-monospace,monospace;tab-size:4}\n"
    ".source td{padding:0 .6rem;border:0;white-space:pre-wrap;overflow-wrap:anywhere}\n"
    ".source td:first-child{width:1%;color:var(--dim);text-align:right;white-space:nowrap;"
    "user-select:none}\n"
    ".source .hit{background:var(--bad-back)}.source .said td{color:var(--bad);font-weight:600}\n";

void page_add(StrBuf *page, const char *markup, ...) {
    va_list texts;
    va_start(texts, markup);
    for (const char *gap; (gap = strchr(markup, '$')); markup = gap + 1) {
        strbuf_add_bytes(page, markup, gap - markup);
        strbuf_add_html(page, va_arg(texts, const char *));
    }
    strbuf_add(page, markup);
    va_end(texts);
}

void page_add_box(StrBuf *page, const char *style_name, const char *heading, const StrList *lines) {
    if (lines->count == 0)
        return;
    page_add(page, "<section class='box $'><h3>$</h3><ul>\n", style_name, heading);
    for (size_t i = 0; i < lines->count; i++)
        page_add(page, "<li>$</li>\n", lines->items[i]);
    page_add(page, "</ul></section>\n");
}

void page_begin(StrBuf *page, const char *title) {
    page_add(page,
             "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
             "<meta http-equiv='Content-Security-Policy' "
             "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
             "<meta name='viewport' content='width=device-width, initial-scale=1'>\n" PAGE_SIGNATURE
             "\n<title>$</title>\n",
             title);
    strbuf_addf(page, "<style>\n%s</style></head><body>\n", style);
}

void page_end(StrBuf *page) {
    strbuf_add(page, "</body></html>\n");
}

const char *page_mark_style(MarkStatus status, Points points, Points worth) {
    if (status == MARK_NOT_GRADED || status == MARK_EXCUSED)
        return "held";
    if (points == 0)
        return "none";
    return points >= worth ? "full" : "part";
}

PointsText page_number(long number) {
    return points_text(number * ONE_POINT);
}
